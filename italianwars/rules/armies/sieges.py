"""Sieges, and the siegecraft table (§7.6)."""

from __future__ import annotations

from msgspec.structs import replace

from italianwars.core.english import added
from italianwars.core.events import Event, Topic
from italianwars.core.forces import Terms, total
from italianwars.core.game import Game, board_of
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling
from italianwars.core.manifests import IRON_SHOT
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.units import AUTONOMOUS, Piece, Unit
from italianwars.core.written import Syntax
from italianwars.rules import control, rebellions
from italianwars.rules.battles.postponing import orders_to_renew
from italianwars.rules.hiring import hired_arms
from italianwars.rules.movement.events import stood_ground
from italianwars.rules.movement.orders import Hold, UnitOrder
from italianwars.rules.movement.wordings import BESIEGE, WILL, is_in_field

PLAIN_SIEGE = 2
ENGINEERING, IRON_SHOT_CANNON = -1, -4
TRAINS = {"heavy siege train": -2, "siege train": -1}  # the better first


def _besiege(unit: Piece, where: str | None = None) -> Besiege | None:
    """To besiege somewhere else might mean to march there, so it is not read."""
    return Besiege(unit) if where in (None, unit.area) else None


class Besiege(UnitOrder, frozen=True):
    """Besiege the city where the unit stands."""

    RULE, STANDING = "§7.6", "stood its ground"
    SYNTAX = Syntax(
        f"<unit:own> {WILL} {BESIEGE} [[to | of] (city | garrison | [g] <where:area>)]",
        f"{BESIEGE} [to | of | at | with] <unit:own>",
        f"{BESIEGE} [to | of] <where:area> with <unit:own>",
        example="A Lucca besiege",
        make=_besiege,
        likely=is_in_field,
    )

    def __str__(self) -> str:
        return f"{self.unit} besiege"

    def fault(self, game: Game, state: State, unit: Unit) -> str | None:
        return cannot_besiege(game, state, unit)


class SiegePressed(Event, frozen=True):
    """The `turn`th turn of a siege that now needs `needed`. `defender` is empty for rebels."""

    TOPIC, RULE = Topic.SIEGES, "§7.6"
    power: str
    unit: Piece
    defender: str
    turn: int
    needed: int
    reckoning: Terms

    def sentence(self) -> str:
        (label, turns), *others = self.reckoning
        floor = ", but never less than 1" * (total(self.reckoning) < self.needed)
        verb = "laid siege to" if self.turn == 1 else "kept up the siege of"
        return (
            f"{self.power} {verb} {self.unit.area}, held by {_defenders(self.defender)}: turn "
            f"{self.turn} of {self.needed} ({turns} for {label}{added(tuple(others))}{floor})."
        )


class CityFell(Event, frozen=True):
    """`defender` is empty for rebels."""

    TOPIC, RULE = Topic.SIEGES, "§7.6"
    power: str
    area: str
    defender: str

    def sentence(self) -> str:
        defenders = _defenders(self.defender)
        return f"{self.area} opened its gates to {self.power}, and {defenders} surrendered."


def form_orders(game: Game, state: State, power: str) -> list[UnitOrder]:
    """What a blank Return orders: a postponed battle or a siege goes on, and other units hold."""
    renewed = orders_to_renew(game, state, power)
    return [
        renewed.get(x.piece)
        or (Besiege(x.piece) if x.siege and not cannot_besiege(game, state, x) else Hold(x.piece))
        for x in state.units(power)
    ]


def cannot_besiege(game: Game, state: State, unit: Unit) -> str | None:
    area = board_of(game, state).areas[unit.area]
    if unit.kind == "G":
        return "a garrison cannot besiege"
    if not area.fortified:
        return f"{area.name} has no fortified city"
    if unit.kind == "F" and not area.port:
        return f"a fleet can besiege only a port, and {area.name} is none"
    if garrison := state.garrisons.get(area.name):
        return f"the garrison of {area.name} is its own" if garrison.power == unit.power else None
    rebels = state.rebellions.get(area.name)
    if rebels and rebels.holds_city and rebels.against == unit.power:
        return None
    return f"{area.name} has no garrison to besiege"


def siege_reckoning(game: Game, state: State, unit: Unit) -> Terms:
    """The turns that the siegecraft table adds and deducts for a unit's siege where it stands."""
    level = state.walls.get(unit.area, 1)
    terms = [("any siege", PLAIN_SIEGE), (f"walls of level {level}", level - 1)]
    hired = hired_arms(game, state, unit.power)
    if "engineer" in hired:
        terms.append(("an engineer", ENGINEERING))
    elif state.modifiers_on(unit.power, "architect"):
        terms.append(("a prodigy of military architecture", ENGINEERING))
    if unit.troops and _fires_iron_shot(game, state, unit):
        terms.append(("iron shot cannon", IRON_SHOT_CANNON))
    if train := next((arm for arm in TRAINS if arm in hired), None):
        terms.append((f"a {train}", TRAINS[train]))
    modifiers = state.modifiers_on(unit.power, "siege")
    modifiers += state.modifiers_on(_defender(state, unit.area), "siege-defence")
    terms += [(each.label, each.amount) for each in modifiers]
    return tuple((label, turns) for label, turns in terms if turns)


def siege_turns(game: Game, state: State, unit: Unit) -> int:
    """How many turns running the unit must besiege its city, as things now stand."""
    return max(1, total(siege_reckoning(game, state, unit)))


def _fires_iron_shot(game: Game, state: State, unit: Unit) -> bool:
    """Guns with that skill do, and so do any guns of a power that has the innovation."""
    known = (game.tables.innovations.get(each) for each in state.innovations.get(unit.power, ()))
    learnt = any(each and each.name == IRON_SHOT for each in known)
    return any(IRON_SHOT in t.skills or (learnt and t.arm == "artillery") for t in unit.troops)


def _defender(state: State, area: str) -> str:
    garrison = state.garrisons.get(area)
    return garrison.power if garrison else ""


def press_sieges(play: TurnContext) -> None:
    """Count a turn for each unit that stood its ground on a Besiege order."""
    game, state = play.game, play.state
    for unit, _ in stood_ground(play, Besiege):
        if cannot_besiege(game, state, unit):  # the garrison fell in battle
            state.put(replace(unit, siege=0))
            continue
        turn, needed = unit.siege + 1, siege_turns(game, state, unit)
        state.put(replace(unit, siege=turn))
        reckoning, defender = siege_reckoning(game, state, unit), _defender(state, unit.area)
        play.announce(SiegePressed(unit.power, unit.piece, defender, turn, needed, reckoning))
        if turn >= needed:
            surrender(play, unit.area)


def surrender(play: TurnContext, area: str) -> None:
    """The city falls to the unit in its province, whose power controls both at once."""
    state = play.state
    besieger = state.field_units[area]
    play.announce(CityFell(besieger.power, area, _defender(state, area)))
    state.put(replace(besieger, siege=0))
    if state.garrisons.pop(area, None) is None:
        rebellions.end_rebellion(play, area, "the city surrendered")
    control.hand_over(play, area, besieger.power)


class SetSiege(Ruling, frozen=True):
    """Set the turns of siege that the unit in an area has behind it."""

    FORM = DeskForm(
        "Cities: turns of siege", lambda form: SetSiege(form.area(), form.among("Turns", range(10)))
    )
    SYNTAX = Syntax("siege <area> <turns:number> [turn~]", example="siege Lucca: 2")

    area: str
    turns: int

    def body(self) -> str:
        return f"siege {self.area}: {self.turns}"

    def apply(self, play: TurnContext) -> None:
        unit = play.state.field_units.get(self.area)
        if unit is None:
            raise InvalidRuling(f"no army or fleet is in {self.area}.", "Name the besieger's area.")
        if self.turns and (reason := cannot_besiege(play.game, play.state, unit)):
            raise InvalidRuling(f"{reason}.", "Name another area.")
        play.state.put(replace(unit, siege=self.turns))


def _defenders(power: str) -> str:
    if power == AUTONOMOUS:
        return "the autonomous garrison"
    return f"the garrison of {power}" if power else "the rebels"


RULE = Rule(orders=[Besiege], rulings=[SetSiege])
