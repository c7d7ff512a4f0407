"""Armies that leave a garrison (§6.3.6), or become one (§7.5)."""

from typing import Self

from msgspec.structs import replace

from italianwars.core.english import counted, tallied
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form
from italianwars.core.game import Game, board_of
from italianwars.core.orders import Situation
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext, refuse_parts
from italianwars.core.units import Troop, Unit
from italianwars.core.written import Syntax
from italianwars.rules.armies.leaders import led_by, without
from italianwars.rules.armies.new_units import new_id, renumbered
from italianwars.rules.armies.rosters import (
    FULL_POINTS,
    ask_part,
    by_id,
    pack,
    points_of,
    roster_words,
)
from italianwars.rules.movement.events import stood_ground
from italianwars.rules.movement.orders import UnitOrder
from italianwars.rules.movement.wordings import WILL, is_in_field

SECTION = "§6.3.6"
DETACH = "(detach~ [a] [garrison] | (leave~ | drop~ [off]) [a] garrison)"


class Detach(UnitOrder, frozen=True):
    """Leave half an army as a garrison. To name its troops, add a colon and their IDs."""

    RULE, TITLE, STANDING = SECTION, "Detach troops", "stood its ground"
    NOTE = "The program picks the rest (§6.3.6)."
    SYNTAX = Syntax(
        f"<unit:own> {WILL} {DETACH} [[of | with] <troops:member+>]",
        f"{DETACH} [from | in] <unit:own> [<troops:member+>]",
        example="A Milan detach",
        likely=is_in_field,
    )

    troops: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.unit} detach" + (f": {', '.join(self.troops)}" if self.troops else "")

    def fault(self, game: Game, state: State, unit: Unit) -> str | None:
        return cannot_detach(game, state, unit)

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        unit = at.ask_unit(form, lambda x: not (at.halted or cls(x.piece).check(*at.at_ready)))
        start = (each for x in at.written(cls) if x.unit == unit.piece for each in x.troops)
        troops, points = ask_part(form, at, "Leave in the city", unit, unit.points // 2, start)
        form.say(f"{points} of {unit.points // 2} points, half the army.")
        return cls(unit.piece, troops)


class Detached(Event, frozen=True):
    TOPIC, RULE = Topic.SIEGES, "§6.3.6"
    power: str
    area: str

    def sentence(self) -> str:
        return (
            f"The army of {self.power} in {self.area} left half its strength to garrison the city."
        )


class GarrisonFormed(Event, frozen=True):
    """A new garrison's list. `rest` is the points that stay in the field, or that are dissolved."""

    TOPIC, RULE = Topic.SIEGES, "§6.3.6"
    power: str
    area: str
    id: str
    troops: tuple[Troop, ...]
    rest: int
    filled: tuple[str, ...] = ()

    def sentence(self) -> str:
        words = (
            f"G {self.area} ({self.id}) was formed of {roster_words(self.troops)}, "
            f"leaving {counted(self.rest, 'point')} in the field."
        )
        if len(self.filled) == len(self.troops):
            return f"{words} The program chose the troops."
        return words + f" The program added {tallied(self.filled)}." * bool(self.filled)


class ArmyShutIn(GarrisonFormed, frozen=True):
    """The list of a garrison made from a retreating army."""

    TOPIC, RULE = Topic.RETREATS, "§7.5"

    def sentence(self) -> str:
        words = f"G {self.area} ({self.id}) manned the walls with {roster_words(self.troops)}"
        return (
            words + f"; the army's other {self.rest} points were dissolved" * bool(self.rest) + "."
        )


def cannot_detach(game: Game, state: State, unit: Unit) -> str | None:
    if unit.kind != "A":
        return "only an army may detach a garrison"
    if not board_of(game, state).areas[unit.area].fortified:
        return f"{unit.area} has no fortified city"
    if unit.area in state.garrisons:
        return f"{unit.area} already has a garrison"
    if state.rebels_hold_city(unit.area):
        return f"rebels hold the city of {unit.area}"
    if len(unit.troops) == 1:
        return "an army of one troop unit cannot be divided"
    return None


def detach_garrisons(play: TurnContext) -> None:
    """Each army that stood its ground on a Detach order leaves half its points in the city."""
    for army, order in stood_ground(play, Detach):
        if reason := cannot_detach(play.game, play.state, army):  # a battle may have changed it
            play.refuse(army.power, order, reason)
        else:
            _detach(play, army, order)


def _detach(play: TurnContext, army: Unit, order: Detach) -> None:
    limit = army.points // 2
    named = _named_troops(play, army, order, limit)
    rest = [troop for troop in army.troops if troop not in named]
    # Every other troop unit first, so that each half gets some of each type.
    filled = pack([*rest[1::2], *rest[::2]], limit - points_of(named))
    leaving = [troop for troop in army.troops if troop in named or troop in filled]
    leaders = [each for each in order.troops if each in army.generals]
    unit_id = new_id(play.state, army.power)
    garrison = Unit(army.power, "G", army.area, unit_id, renumbered(unit_id, leaving))
    staying = replace(army, troops=tuple(t for t in army.troops if t not in leaving))
    play.state.put(led_by(play.tables, garrison, dict.fromkeys(leaders)))
    play.state.put(without(play.tables, staying, leaders))
    play.announce(Detached(army.power, army.area))
    names = tuple(troop.name for troop in filled)
    formed = GarrisonFormed(army.power, army.area, unit_id, garrison.troops, staying.points, names)
    play.tell_privately(formed, army.power)


def _named_troops(play: TurnContext, army: Unit, order: Detach, limit: int) -> list[Troop]:
    """The troops listed, as far as they are there and fit in half the army."""
    troops = by_id(play.tables, army)
    named: list[Troop] = []
    refused = []
    for each in order.troops:
        if troops.get(each) in named:
            continue
        if each in troops and points_of(named) + troops[each].points <= limit:
            named.append(troops[each])
        elif each in troops:
            refused.append((each, f"half the army is {limit} points"))
        elif each not in army.generals:
            refused.append((each, f"it is not with {army}"))
    refuse_parts(play, army.power, order, refused)
    return named


def into_garrison(play: TurnContext, army: Unit) -> Unit:
    """The garrison, not yet on the board, that a retreating army makes; the rest is dissolved."""
    for_the_walls = sorted(army.troops, key=lambda troop: troop.arm == "cavalry")
    kept = pack(for_the_walls, FULL_POINTS["G"])
    troops = tuple(troop for troop in army.troops if troop in kept)
    garrison = replace(army, kind="G", troops=troops, siege=0, listed=())
    dissolved = army.points - garrison.points
    play.tell_privately(ArmyShutIn(army.power, army.area, army.id, troops, dissolved), army.power)
    return led_by(play.tables, garrison, army.generals, army.commander)


RULE = Rule(orders=[Detach])
