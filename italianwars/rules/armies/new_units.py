"""Units that are raised or change sides, and troops that the GM adds or takes away."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from italianwars.core.card_clauses import PROVINCES, Target
from italianwars.core.cards import Act, Effect
from italianwars.core.game import Game, board_of
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling, RulingForm
from italianwars.core.orders import first_refusal
from italianwars.core.rule import Rule
from italianwars.core.scenario import power_code
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.units import Kind, Piece, Troop, Unit
from italianwars.core.written import Syntax
from italianwars.rules.armies.rosters import (
    as_troop_type,
    billet_for,
    draw_up_roster,
    enrol,
    enrol_all,
)
from italianwars.rules.rulings import on_land


def raise_unit(play: TurnContext, power: str, kind: Kind, area: str) -> Unit:
    """A unit with a new ID and its power's standard roster, not yet on the board."""
    unit_id = new_id(play.state, power)
    if kind == "F":
        return Unit(power, kind, area, unit_id)
    roster = draw_up_roster(billet_for(play.tables, play.state, power, kind))
    return Unit(power, kind, area, unit_id, enrol_all(unit_id, roster.filled))


def change_sides(play: TurnContext, unit: Unit, power: str) -> Unit:
    """The unit under another power, not yet on the board: it keeps its troops, not its generals."""
    unit_id = new_id(play.state, power)
    return Unit(power, unit.kind, unit.area, unit_id, renumbered(unit_id, unit.troops))


def new_id(state: State, power: str) -> str:
    number = state.forces.raised[power] = state.forces.raised.get(power, 0) + 1
    return f"{power_code(power)}-{number}"


def renumbered(unit_id: str, troops: Iterable[Troop]) -> tuple[Troop, ...]:
    return tuple(replace(each, id=f"{unit_id}.{n}") for n, each in enumerate(troops, 1))


class Raises(Effect, frozen=True):
    RAISES: ClassVar[Kind]
    TARGETS = (Target.OWN_PROVINCE,)
    MOVES_UNITS = True

    def check(self, game: Game, state: State, act: Act) -> str | None:
        board, kind, area = board_of(game, state), self.RAISES, act.area
        fits = board.can_hold(kind, area) and (kind != "F" or board.areas[area].port)
        foreign = any(unit.power != act.power for unit in state.units_in(area))
        return first_refusal(
            (not fits, f"no such unit can be raised in {area}"),
            (foreign or area in state.place_of(kind), f"{area} is occupied"),
            (area in state.famine or area in state.rebellions, f"{area} is in famine or rebellion"),
        )

    def apply(self, play: TurnContext, act: Act) -> None:
        play.state.put(raise_unit(play, act.power, self.RAISES, act.area))


class RaisesArmy(Raises, frozen=True):
    PHRASE, TEXT, RAISES = "army is raised", "{who} raises an army there", "A"


class RaisesFleet(Raises, frozen=True):
    PHRASE, TEXT, RAISES = "fleet is raised", "{who} raises a fleet there", "F"


class RaisesGarrison(Raises, frozen=True):
    PHRASE, TEXT, RAISES = "garrison is raised", "{who} raises a garrison there", "G"


class GarrisonJoins(Effect, frozen=True):
    PHRASE, TEXT = "autonomous garrison joins player", "its autonomous garrison joins {who}"
    TARGETS, RAISES = PROVINCES, "G"
    MOVES_UNITS = True

    def check(self, game: Game, state: State, act: Act) -> str | None:
        garrison = state.garrisons.get(act.area)
        free = garrison and garrison.power not in state.powers
        return None if free else f"{act.area} has no autonomous garrison"

    def apply(self, play: TurnContext, act: Act) -> None:
        play.state.put(change_sides(play, play.state.garrisons[act.area], act.power))


def _ask_men(form: RulingForm) -> "SetMen":
    units = form.state.units(form.owner())
    troops = {f"{x.id} {x.name} ({unit})": x.id for unit in units for x in unit.troops}
    return SetMen(form.among("Troop unit", troops), form.number("Men or guns"))


def _ask_recruits(form: RulingForm) -> "Enlist":
    tables, power = form.tables, form.owner()
    own = [each.id for each in tables.troop_types.values() if each.power == power]
    rows = (as_troop_type(tables, each) for each in (*own, *tables.lots, *tables.innovations))
    return Enlist(power, form.unit(power), form.row("Troops", filter(None, rows)))


class SetMen(Ruling, frozen=True):
    """Give a troop unit so many men, or guns; 0 takes it off its roster."""

    FORM = DeskForm("Armies: men in a troop unit", _ask_men)
    SYNTAX = Syntax("men <troop:id> <men:number>", example="men FR-2.3: 250")

    troop: str
    men: int

    def body(self) -> str:
        return f"men {self.troop}: {self.men}"

    def apply(self, play: TurnContext) -> None:
        found = ((u, t) for u in play.state.units() for t in u.troops if t.id == self.troop)
        unit, troop = next(found, (None, None))
        if unit is None or troop is None:
            remedy = "Use an ID from an order of battle; 'enlist' brings back one that is lost."
            raise InvalidRuling(f"no roster has {self.troop}.", remedy)
        if not 0 <= self.men <= troop.full_men:
            what = f"the full strength of {troop.name} is {troop.full_men}."
            raise InvalidRuling(what, "Give a number from 0 up to that.")
        troops = (replace(each, men=self.men) if each is troop else each for each in unit.troops)
        play.state.put(replace(unit, troops=tuple(each for each in troops if each.men)))


class Enlist(Ruling, frozen=True):
    """Add a troop unit at full strength, by its name or ID in the tables, whatever the limits."""

    FORM = DeskForm("Armies: add a troop unit", _ask_recruits)
    SYNTAX = Syntax(
        "enlist <power:owner> <unit:piece> <troop>",
        example="enlist France A Swiss: Gendarmes",
    )

    power: str
    unit: Piece
    troop: str

    def body(self) -> str:
        return f"enlist {self.power} {self.unit}: {self.troop}"

    def apply(self, play: TurnContext) -> None:
        unit = on_land(play, self.power, self.unit)
        tables = play.tables
        names = {each.troop: each.id for each in tables.innovations.values()}
        names |= {
            each.name: each.id for each in tables.troop_types.values() if each.power == unit.power
        }
        row = as_troop_type(tables, names.get(self.troop, self.troop))
        if row is None:
            raise InvalidRuling(f"{self.troop} is no troop unit.", "Give its ID in the tables.")
        number = 1 + max((int(troop.id.rpartition(".")[2]) for troop in unit.troops), default=0)
        play.state.put(replace(unit, troops=(*unit.troops, enrol(f"{unit.id}.{number}", row))))


RULE = Rule(rulings=[SetMen, Enlist])
