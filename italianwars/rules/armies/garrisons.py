"""Armies that leave a garrison (§6.3.6), or become one (§7.5)."""

from msgspec.structs import replace

from italianwars.model.events.armies import ArmyShutIn, Detached, GarrisonFormed
from italianwars.model.events.movement import OrderResult
from italianwars.model.game import Game, board_of
from italianwars.model.orders.movement import Detach
from italianwars.model.state import State
from italianwars.model.units import Troop, Unit
from italianwars.rules.armies.leaders import led_by, without
from italianwars.rules.armies.muster import new_id, renumbered
from italianwars.rules.armies.packing import pack, points_of
from italianwars.rules.armies.rosters import FULL_POINTS, by_id
from italianwars.rules.play import TurnContext
from italianwars.rules.standing_orders import refuse_parts

RULE = "§6.3.6"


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
    for result in play.happened(OrderResult):
        order = result.order
        if not (isinstance(order, Detach) and result.succeeded):
            continue
        army = play.state.unit(order.unit)
        if army is None or army.power != result.power:
            continue
        if reason := cannot_detach(play.game, play.state, army):  # a battle may have changed it
            play.refuse(army.power, order, reason, RULE)
        else:
            _detach(play, army, order)


def _detach(play: TurnContext, army: Unit, order: Detach) -> None:
    limit = army.points // 2
    named = _named_troops(play, army, order, limit)
    filled = pack(_evenly([t for t in army.troops if t not in named]), limit - points_of(named))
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
    refuse_parts(play, army.power, order, refused, RULE)
    return named


def _evenly(troops: list[Troop]) -> list[Troop]:
    """Every other troop unit first, so that each half gets some of each type."""
    return [*troops[1::2], *troops[::2]]


def into_garrison(play: TurnContext, army: Unit) -> Unit:
    """The garrison, not yet on the board, that a retreating army makes; the rest is dissolved."""
    for_the_walls = sorted(army.troops, key=lambda troop: troop.arm == "cavalry")
    kept = pack(for_the_walls, FULL_POINTS["G"])
    troops = tuple(troop for troop in army.troops if troop in kept)
    garrison = replace(army, kind="G", troops=troops, siege=0, listed=())
    dissolved = army.points - garrison.points
    play.tell_privately(ArmyShutIn(army.power, army.area, army.id, troops, dissolved), army.power)
    return led_by(play.tables, garrison, army.generals, army.commander)
