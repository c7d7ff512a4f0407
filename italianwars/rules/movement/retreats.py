"""Retreats (§7.5)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Literal, Self

from msgspec.structs import replace

from italianwars.core.english import unit_of
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form
from italianwars.core.game import Game, board_of
from italianwars.core.gm import Answer
from italianwars.core.hooks import hook
from italianwars.core.orders import Order, Situation
from italianwars.core.questions import Question
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext, reject
from italianwars.core.units import DISBAND, GARRISON, KIND_NAMES, Piece, Unit
from italianwars.core.written import Syntax
from italianwars.notation.line import Context
from italianwars.rules.armies import garrisons
from italianwars.rules.movement.events import Dislodged
from italianwars.rules.movement.orders import Advance, Hold, may_enter_city
from italianwars.rules.movement.wordings import GOES, HOLD, WILL, is_near

LossCause = Literal["nowhere to go", "disbanded", "collided", "no troops"]
IF_BEATEN = (
    "[[,] (if | when)"
    " ([it is] (dislodged | beaten | defeated | needed | necessary) | it loses) [,]]"
)
RETREAT = "(retreat~ | r | ret | withdraw~ | fall~ back)"
_LOSSES = {
    "nowhere to go": "had nowhere to retreat, and was lost",
    "disbanded": "disbanded rather than retreat",
    "collided": "retreated into {} together with another unit, and was lost",
    "no troops": "had no troops left to retreat with",
}


def retreat_name(unit: Piece) -> str:
    return f"retreat {unit}"


def retreating_from(name: str) -> str:
    """The area in a name that `retreat_name` made."""
    return name.split(" ", 2)[2]


def _can_retreat(order: Retreat, context: Context) -> bool:
    areas = (choice for choice in order.choices if choice not in (GARRISON, DISBAND))
    return order.unit.kind != "G" and all(is_near(order.unit, area, context) for area in areas)


class Retreat(Order, frozen=True):
    """Where to go if dislodged, best first. The words garrison and disband are choices too."""

    RULE, MENU, TITLE = "§7.5", "Units", "Retreat"
    SYNTAX = (
        Syntax(
            f"<unit:own> {WILL} ({GOES} <to:area> | {HOLD}) [, | ;] [and] {IF_BEATEN}"
            f" (retreat~ | fall~ back) (to | on | -) <choices:refuge+> {IF_BEATEN}",
            example="A Avignon - Turin",
            make=lambda unit, choices, to=None: [
                Advance(unit, to) if to else Hold(unit),
                Retreat(unit, choices),
            ],
        ),
        Syntax(
            f"{IF_BEATEN} {RETREAT} [for] <unit:own> [-] <choices:refuge+> {IF_BEATEN}",
            f"{IF_BEATEN} <unit:own> {IF_BEATEN} {WILL} {RETREAT} [-]"
            f" <choices:refuge+> {IF_BEATEN}",
            "if <unit:own> is (dislodged | beaten | defeated) [,] [then] [it]"
            f" {RETREAT} [-] <choices:refuge+>",
            example="retreat A Turin: Saluzzo, garrison",
            likely=_can_retreat,
        ),
    )

    unit: Piece
    choices: tuple[str, ...]

    def __str__(self) -> str:
        return f"retreat {self.unit}: {', '.join(self.choices)}"

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        unit = at.ask_unit(form, lambda each: each.kind != "G")
        ways = at.places(retreat_choices(at.game, at.ready, unit))
        ranked = form.several(
            "If dislodged, in order of preference",
            lambda taken: [x for x in ways if x.value not in taken and DISBAND not in taken],
            (to for order in at.written(cls) if order.unit == unit.piece for to in order.choices),
        )
        return cls(unit.piece, ranked)


class RetreatQuestion(Question, frozen=True, kw_only=True):
    NAMING = Syntax("retreat <unit:piece>", example="retreat A Turin: Saluzzo", make=retreat_name)


def _within_reach(answer: RetreatTo, context: Context) -> bool:
    area = retreating_from(answer.name)
    areas = (choice for choice in answer.choices if choice in context.board.areas)
    return all(choice in context.board.neighbours[area] for choice in areas)


class RetreatTo(Answer, frozen=True):
    """Where a dislodged unit goes: an area, garrison or disband."""

    SYNTAX = Syntax(
        "retreat <unit:piece> [-] <choices:refuge+>",
        example="retreat A Turin: Saluzzo",
        make=lambda unit, choices: RetreatTo(retreat_name(unit), choices),
        likely=_within_reach,
    )

    choices: tuple[str, ...]

    def body(self) -> str:
        return ", ".join(self.choices)


class Retreated(Event, frozen=True):
    """`to` is the unit's own area where an army went into the city as a garrison."""

    TOPIC, RULE = Topic.RETREATS, "§7.5"
    power: str
    unit: Piece
    to: str

    @property
    def into_city(self) -> bool:
        return self.to == self.unit.area

    def sentence(self) -> str:
        where = "into the city, and became its garrison" if self.into_city else f"to {self.to}"
        return f"The {unit_of(self.power, self.unit)} retreated {where}."


class LostInRetreat(Event, frozen=True):
    """`to` is where it ran into another retreating unit."""

    TOPIC, RULE = Topic.RETREATS, "base game"
    power: str
    unit: Piece
    cause: LossCause
    to: str = ""

    def sentence(self) -> str:
        return f"The {unit_of(self.power, self.unit)} {_LOSSES[self.cause].format(self.to)}."


def make_retreats(play: TurnContext) -> None:
    """All retreat at once, so nothing is done until every choice is in."""
    events = {event.unit: event for event in play.happened(Dislodged)}
    ways = {unit: refuges(play, events[unit.piece]) for unit in play.dislodged}
    chosen = {
        unit: _choose(play, unit, events[unit.piece], open_ways)
        for unit, open_ways in ways.items()
        if open_ways and not _destroyed(unit)
    }
    play.wait()
    arrivals = Counter(chosen.values())
    for unit in play.dislodged:
        to = chosen.get(unit)
        if to is None:
            cause: LossCause = "no troops" if _destroyed(unit) else "nowhere to go"
            play.announce(LostInRetreat(unit.power, unit.piece, cause))
        elif to == DISBAND:
            play.announce(LostInRetreat(unit.power, unit.piece, "disbanded"))
        elif to == GARRISON:
            play.state.put(garrisons.into_garrison(play, unit))
            play.announce(Retreated(unit.power, unit.piece, unit.area))
        elif arrivals[to] > 1:
            play.announce(LostInRetreat(unit.power, unit.piece, "collided", to))
        else:
            play.state.put(replace(unit, area=to))
            play.announce(Retreated(unit.power, unit.piece, to))
    play.dislodged.clear()


@hook
def refuges(play: TurnContext, dislodged: Dislodged) -> tuple[str, ...]:
    """Where a dislodged unit may go: areas in alphabetical order, then GARRISON."""
    return tuple(to for to in dislodged.ways_out if to not in play.state.field_units)


def _destroyed(unit: Unit) -> bool:
    return unit.kind == "A" and not unit.troops


def _choose(play: TurnContext, unit: Unit, event: Dislodged, ways: tuple[str, ...]) -> str | None:
    choices = (*ways, DISBAND)
    ranked = [x.choices for x in play.orders_by(unit.power, Retreat) if x.unit == unit.piece]
    if ranked and (choice := _first(ranked[-1], choices)):
        return choice
    if unit.power in play.absent:
        return ways[0]
    question = RetreatQuestion(
        name=retreat_name(unit.piece),
        prompt=f"{event.by} has dislodged the {KIND_NAMES[unit.kind]} of {unit.power} from "
        f"{unit.area}. Where does it retreat?",
        rule="§7.5",
        choices=choices,
        asked_of=unit.power,
        about=(unit.power, choices),
    )
    line = play.answer(question)
    if line is None:
        return None
    answered = line.entry.choices if isinstance(line.entry, RetreatTo) else ()
    remedy = f"Write one of: {', '.join(choices)}."
    return _first(answered, choices) or reject(line, f"{unit} cannot retreat there.", remedy)


def _first(ranked: Sequence[str], legal: Sequence[str]) -> str | None:
    return next((choice for choice in ranked if choice in legal), None)


def retreat_choices(game: Game, state: State, unit: Unit) -> list[str]:
    """What a retreat written in advance may rank. Which are open is known only after movement."""
    if unit.kind == "G":
        return []
    board = board_of(game, state)
    city = may_enter_city(board, state, unit)
    return [*board.reach[unit.kind][unit.area], *[GARRISON] * city, DISBAND]


RULE = Rule(orders=[Retreat], questions=[RetreatQuestion], answers=[RetreatTo])
