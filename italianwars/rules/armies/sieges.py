"""Sieges, and the siegecraft table (§7.6)."""

from msgspec.structs import replace

from italianwars.model.events.armies import CityFell, SiegePressed
from italianwars.model.events.movement import OrderResult
from italianwars.model.forces import Terms, total
from italianwars.model.game import Game, board_of
from italianwars.model.manifests import IRON_SHOT
from italianwars.model.orders.movement import Besiege
from italianwars.model.state import State
from italianwars.model.units import Unit
from italianwars.rules.armies.hiring import hired_lots
from italianwars.rules.play import TurnContext
from italianwars.rules.realm import control, rebellions

PLAIN_SIEGE = 2
ENGINEERING, IRON_SHOT_CANNON = -1, -4
TRAINS = {"heavy siege train": -2, "siege train": -1}  # the better first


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
    if hired_lots(game, state, unit.power, "engineer"):
        terms.append(("an engineer", ENGINEERING))
    elif state.modifiers_on(unit.power, "architect"):
        terms.append(("a prodigy of military architecture", ENGINEERING))
    if _fires_iron_shot(game, state, unit):
        terms.append(("iron shot cannon", IRON_SHOT_CANNON))
    if train := next((arm for arm in TRAINS if hired_lots(game, state, unit.power, arm)), None):
        terms.append((f"a {train}", TRAINS[train]))
    modifiers = state.modifiers_on(unit.power, "siege")
    modifiers += state.modifiers_on(_defender(state, unit.area), "siege-defence")
    terms += [(f"{each.label}", each.amount) for each in modifiers]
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
    for result in play.happened(OrderResult):
        if not (isinstance(result.order, Besiege) and result.succeeded):
            continue
        unit = state.unit(result.order.unit)
        if unit is None or unit.power != result.power:
            continue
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
