"""Who is on the table at what strength, and what each support sends (§7.3)."""

from __future__ import annotations

from functools import lru_cache
from operator import attrgetter
from typing import Self

from msgspec.structs import replace

from italianwars.core.battles import Backer, Battle, Side
from italianwars.core.forces import Terms
from italianwars.core.forms import Form
from italianwars.core.game import Game
from italianwars.core.gm import Answer, GmLine
from italianwars.core.hooks import hook
from italianwars.core.orders import Order, Situation
from italianwars.core.questions import Question
from italianwars.core.rule import Rule
from italianwars.core.sheets import BattleSheet, Force, Ground, Host, ListedBy, Reinforcement
from italianwars.core.state import State
from italianwars.core.turn import TurnContext, reject
from italianwars.core.units import Piece, Troop, Unit
from italianwars.core.written import Syntax
from italianwars.notation.phrases import NO_ONE
from italianwars.rules.armies.leaders import generals_of
from italianwars.rules.armies.rosters import ask_part, by_id, pack, points_of
from italianwars.rules.battles.events import BattleFought
from italianwars.rules.holdings import not_own

SECTION = "§7.3"


class Send(Order, frozen=True):
    """What a supporting unit sends to a battle: troops' and leaders' IDs, or "nothing"."""

    RULE, MENU, TITLE = SECTION, "Units", "Send to battle"
    NOTE = "They go if the unit's support brings it to a battle (§7.3)."
    SYNTAX = Syntax(
        "send~ [from] <unit:own> (nothing | none | nobody | <sent:member+>)",
        "<unit:own> sends (nothing | none | nobody | <sent:member+>)",
        example="send A Swiss: FR-2.1, FR-2.4, L07",
    )

    unit: Piece
    sent: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"send {self.unit}: {', '.join(self.sent) or 'nothing'}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        if reason := not_own(state, power, self.unit):
            return reason
        unit = state.place_of(self.unit.kind)[self.unit.area]
        present = {*unit.generals, *by_id(game.tables, unit)}
        if missing := [each for each in self.sent if each not in present]:
            return f"{self.unit} does not have {', '.join(missing)}"
        points = points_of(_troops_named(game, unit, self.sent))
        if points > support_limit(unit):
            return (
                f"the list comes to {points} points, and a third of {unit} is {support_limit(unit)}"
            )
        return None

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        unit = at.ask_unit(form, attrgetter("troops"))
        start = (each for x in at.written(cls) if x.unit == unit.piece for each in x.sent)
        sent, points = ask_part(form, at, "Send", unit, support_limit(unit), start)
        form.say(f"{points} of {support_limit(unit)} points, a third of the unit.")
        return cls(unit.piece, sent)


def _send(unit: Piece, battle: str = "", sent: tuple[str, ...] = ()) -> SendList:
    return SendList(f"send {unit}" + f" to {battle}" * bool(battle), sent)


class SendList(Answer, frozen=True):
    """A supporting unit's list, in place of its power's. Add "to" and a battle for one alone."""

    SYNTAX = Syntax(
        f"send <unit:piece> [to <battle>] ({NO_ONE} | <sent:member+>)",
        example="send A Swiss: FR-2.1, L07",
        make=_send,
    )

    sent: tuple[str, ...]

    def body(self) -> str:
        return ", ".join(self.sent) or "nothing"


class SupportQuestion(Question, frozen=True, kw_only=True):
    """It lapses when the battle is fought without the list (§7.3)."""

    @property
    def title(self) -> str:
        return f"The list of {self.name.removeprefix('send ')}"


def support_limit(unit: Unit) -> int:
    """A third of the unit's present points."""
    return unit.points // 3


def proposed_support(unit: Unit) -> tuple[str, ...]:
    """The troops nearest the limit, the strongest preferred; the leaders stay at home."""
    return _strongest_within(unit.troops, support_limit(unit))


@lru_cache(maxsize=512)
def _strongest_within(troops: tuple[Troop, ...], limit: int) -> tuple[str, ...]:
    return tuple(troop.id for troop in pack(sorted(troops, key=lambda x: -x.points), limit))


def _troops_named(game: Game, unit: Unit, sent: tuple[str, ...]) -> tuple[Troop, ...]:
    named = {troop.id for each, troop in by_id(game.tables, unit).items() if each in sent}
    return tuple([troop for troop in unit.troops if troop.id in named])


def vet_support_lists(play: TurnContext) -> None:
    """Refuse a list that cannot go whether or not a battle comes, so that a receipt shows it."""
    for power, order in play.orders(Send):
        unit = play.state.unit(order.unit)
        if unit and unit.power == power:  # another's may yet be bought
            _goes(play, power, order)


def _goes(play: TurnContext, power: str, order: Send) -> bool:
    """Whether a Return's list can go. One that cannot is refused, and dropped."""
    if reason := order.check(play.game, play.state, power):
        play.refuse(power, order, f"{reason}; the program's list goes instead")
        play.orders_of[power].remove(order)
    return reason is None


@hook
def draw_sheet(play: TurnContext, battle: Battle) -> BattleSheet:
    """Who is on the table, and with what."""
    sides = tuple(_host(play, side, battle.name) for side in battle.sides)
    ground = tuple(_ground(play, area) for area in battle.areas)
    return BattleSheet(battle.name, sides, ground, battle.wave)


def _host(play: TurnContext, side: Side, battle: str) -> Host:
    army = play.state.field_units.get(side.area) or Unit(side.power, "A", side.area)
    supports = tuple(_reinforcement(play, backer, battle) for backer in side.backers)
    modifiers = battle_modifiers(play.state, side.power)
    return Host(_force(play, army), side.occupant, supports, modifiers)


def battle_modifiers(state: State, power: str) -> Terms:
    return tuple((each.label, each.amount) for each in state.modifiers_on(power, "battle"))


def _force(play: TurnContext, unit: Unit) -> Force:
    generals = generals_of(play.tables, unit)
    return Force(unit.power, unit.kind, unit.area, unit.id, unit.troops, generals)


def _reinforcement(play: TurnContext, backer: Backer, battle: str) -> Reinforcement:
    unit = None if backer.kind == "R" else play.state.unit(Piece(backer.kind, backer.area))
    if unit is None or unit.kind == "F":
        noted = Force(backer.power, backer.kind, backer.area)
        return Reinforcement(noted, noted)
    sent, listed_by = _list_for(play, unit, battle)
    whole = _force(play, unit)
    generals = tuple(replace(each, commands=False) for each in whole.generals if each.id in sent)
    force = replace(whole, troops=_troops_named(play.game, unit, sent), generals=generals)
    return Reinforcement(force, whole, support_limit(unit), listed_by)


def _list_for(play: TurnContext, unit: Unit, battle: str) -> tuple[tuple[str, ...], ListedBy]:
    """The GM's list, or else the Return's if it is legal, or else the program's or none."""
    line = play.answers.named(f"send {unit} to {battle}")
    if line is None and (again := _survivors_of_last_list(play, unit)):
        return again
    line = line or play.answers.named(f"send {unit}")
    if line and isinstance(line.entry, SendList):
        return _vetted(play, unit, line, line.entry), "GM"
    written = [each for each in play.orders_by(unit.power, Send) if each.unit == unit.piece]
    if written and _goes(play, unit.power, written[-1]):
        return written[-1].sent, "player"
    if play.settings.support_lists == "proposed":
        return proposed_support(unit), "program"
    line = _ask_for_list(play, unit, battle)
    if line and isinstance(line.entry, SendList):
        return _vetted(play, unit, line, line.entry), "player"
    return (), "nobody"


def _vetted(play: TurnContext, unit: Unit, line: GmLine, listed: SendList) -> tuple[str, ...]:
    if reason := Send(unit.piece, listed.sent).check(play.game, play.state, unit.power):
        reject(line, f"{reason}.", f"Choose from {_roster(unit) or 'its leaders'}.")
    return listed.sent


def _roster(unit: Unit) -> str:
    return ", ".join(f"{troop.id} ({troop.points})" for troop in unit.troops)


def _ask_for_list(play: TurnContext, unit: Unit, battle: str) -> GmLine | None:
    """Dice and strength take no notice of troops, and an absent power is asked nothing."""
    name = f"send {unit}"
    idle = play.settings.battles in ("dice", "strength") or unit.power in play.absent
    if idle or unit.power not in play.state.powers or any(x.name == name for x in play.questions):
        return None
    question = SupportQuestion(
        name=name,
        prompt=(
            f"What does {unit} send to the battle of {battle}? It may send any leaders, and up to "
            f"{support_limit(unit)} points from {_roster(unit)}. With no list before the game, it "
            "sends nothing."
        ),
        rule=SECTION,
        choices=tuple(filter(None, (", ".join(proposed_support(unit)), "nothing"))),
        open_ended=True,
        asked_of=unit.power,
        about=unit.id,
    )
    return play.answer(question)


def _survivors_of_last_list(
    play: TurnContext, unit: Unit
) -> tuple[tuple[str, ...], ListedBy] | None:
    """A support that has fought once this turn sends the same again, within its new third."""
    sides = (side for fought in play.happened(BattleFought) for side in fought.sheet.sides)
    earlier = [each for side in sides for each in side.supports if each.force.id == unit.id]
    if not earlier:
        return None
    last = earlier[-1]
    before = tuple(troop.id for troop in last.force.troops)
    troops = pack(_troops_named(play.game, unit, before), support_limit(unit))
    return (*(t.id for t in troops), *(g.id for g in last.force.generals)), last.listed_by


def _ground(play: TurnContext, area: str) -> Ground:
    state, summary = play.state, play.tables.provinces.get(area)
    garrison, besieger = state.garrisons.get(area), state.field_units.get(area)
    return Ground(
        area,
        terrain=summary.terrain if summary else "",
        town=summary.town if summary else "",
        controller=state.control.get(area, ""),
        walls=state.walls.get(area, 0),
        garrison=garrison.power if garrison else "",
        siege=besieger.siege if besieger else 0,
    )


RULE = Rule(orders=[Send], answers=[SendList])
