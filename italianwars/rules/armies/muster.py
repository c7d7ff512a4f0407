"""New units, and the Spring muster of all of them (§7.2)."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

from msgspec.structs import replace

from italianwars.model.events.armies import LeftIdle, Mustered
from italianwars.model.game import Game
from italianwars.model.manifests import TroopType
from italianwars.model.orders.armies import Generals, Muster
from italianwars.model.scenario import power_code
from italianwars.model.state import State
from italianwars.model.units import AUTONOMOUS, Kind, Piece, Troop, Unit
from italianwars.rules.armies.generals import post_generals
from italianwars.rules.armies.leaders import generals_of, led_by
from italianwars.rules.armies.rosters import (
    Billet,
    as_troop_type,
    billet_for,
    draw_up,
    enrol_all,
    free_troops,
)
from italianwars.rules.armies.sheet import vet_support_lists
from italianwars.rules.play import TurnContext
from italianwars.rules.standing_orders import refuse_parts, standing_orders

RULE = "§7.2"
Lists = dict[Piece, tuple[TroopType, ...]]


def raise_unit(play: TurnContext, power: str, kind: Kind, area: str) -> Unit:
    """A unit with a new ID and its power's standard roster, not yet on the board."""
    unit_id = new_id(play.state, power)
    if kind == "F":
        return Unit(power, kind, area, unit_id)
    roster = draw_up(billet_for(play.tables, play.state, power, kind))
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


def muster_choices(game: Game, state: State, power: str) -> list[TroopType]:
    """The troops that a power may list: its free ones, then the lots that it has hired."""
    tables = game.tables
    lots = state.forces.hired_by(power)
    hired = (as_troop_type(tables, lot) for lot in lots if lot in tables.lots)
    return [*free_troops(tables, power, state.innovations.get(power, ())), *filter(None, hired)]


def cannot_muster(game: Game, state: State, power: str, order: Muster | Generals) -> str | None:
    """Why a unit can be given no list of troops, or of generals."""
    if not state.turn.is_spring:
        return "army lists are drawn up only in Spring"
    if order.unit.kind == "F":
        return "a fleet has no troops or generals"
    unit = state.unit(order.unit)
    return None if unit and unit.power == power else f"{power} has no {order.unit}"


def muster_forces(play: TurnContext) -> None:
    """In Spring, bring all armies and garrisons to full strength; always, vet `send` lists."""
    musters = standing_orders(play, Muster, attrgetter("unit"), cannot_muster, RULE)
    staffs = standing_orders(play, Generals, attrgetter("unit"), cannot_muster, RULE)
    if play.turn.is_spring:
        _muster_all(play, musters, staffs)
    vet_support_lists(play)


def _muster_all(
    play: TurnContext, musters: list[tuple[str, Muster]], staffs: list[tuple[str, Generals]]
) -> None:
    on_land = [unit for unit in play.state.units() if unit.kind != "F"]
    for power in (*play.state.powers, AUTONOMOUS):
        units = [unit for unit in on_land if unit.power == power]
        lists = _list_troops(play, power, units, [each for by, each in musters if by == power])
        orders = [each for by, each in staffs if by == power]
        posts = post_generals(play, power, units, orders)
        named = {leader for order in orders for leader in order.leaders}
        for unit in units:
            _muster(play, unit, lists[unit.piece], [each.id for each in posts[unit.piece]], named)
        _report_the_idle(play, power)


def _list_troops(play: TurnContext, power: str, units: list[Unit], orders: list[Muster]) -> Lists:
    """The Return's lists; then hired lots that are in none; then last year's lists."""
    choices = muster_choices(play.game, play.state, power)
    billets = {u.piece: billet_for(play.tables, play.state, power, u.kind) for u in units}
    lots = [row for row in choices if row.id in play.tables.lots]
    lists: Lists = dict.fromkeys(billets, ())
    for order in orders:
        lists[order.unit] = _follow(play, order, billets[order.unit], choices, lots)
        lots = [lot for lot in lots if lot not in lists[order.unit]]
    ordered = {order.unit for order in orders}
    former = {source: unit.piece for unit in units for source in unit.listed}
    for lot in sorted(lots, key=lambda lot: -lot.points):
        _find_a_place(lot, lists, billets, ordered, former.get(lot.id))
    free = {row.id: row for row in choices if row.id not in play.tables.lots}
    for unit in units:
        if unit.piece not in ordered:
            lists[unit.piece] += tuple(free[each] for each in unit.listed if each in free)
    return lists


def _follow(
    play: TurnContext,
    order: Muster,
    billet: Billet,
    choices: list[TroopType],
    lots: list[TroopType],
) -> tuple[TroopType, ...]:
    """The legal part of a list. The rest is refused."""
    wanted: list[TroopType] = []
    refused: list[tuple[object, str]] = []
    for pick in order.picks:
        key = pick.troop.casefold()
        row = next((r for r in choices if key in (r.id.casefold(), r.name.casefold())), None)
        if row is None:
            if reason := _not_a_choice(play, billet.power, pick.troop):
                refused.append((pick, reason))
        elif row.id in play.tables.lots and row not in lots:
            refused.append((pick, f"{row.name} is already with another unit"))
        else:
            wanted += [row] * min(pick.count, billet.points)
    roster = draw_up(billet, tuple(wanted))
    for (row, reason), count in Counter(roster.left_out).items():
        refused.append((row.id if row.id in play.tables.lots else f"{count} {row.name}", reason))
    refuse_parts(play, billet.power, order, refused, RULE)
    return roster.chosen


def _not_a_choice(play: TurnContext, power: str, troop: str) -> str | None:
    """Why a troop cannot be listed; None for a hired engineer or train, which need no place."""
    tables = play.tables
    if lot := tables.lots.get(troop):
        hired = play.state.forces.hired.get(troop) == power
        return None if hired else f"{power} has not hired {lot.name}"
    for row in tables.troop_types.values():
        if row.power == power and troop in (row.id, row.name):
            needed = tables.innovations.get(row.innovation)
            return f"{row.name} needs the innovation {needed.name if needed else row.innovation}"
    for innovation in tables.innovations.values():
        if troop in (innovation.id, innovation.troop) and innovation.arm:
            return f"{innovation.troop or troop} needs the innovation {innovation.name}"
    return f"{troop} is not among the troops of {power}"


def _find_a_place(
    lot: TroopType,
    lists: Lists,
    billets: dict[Piece, Billet],
    ordered: set[Piece],
    former: Piece | None,
) -> None:
    """Add a hired lot to a list with room, without displacing anything that the Return names."""
    for unit in sorted(lists, key=lambda u: (u in ordered, u != former, u.kind, len(lists[u]))):
        if not draw_up(billets[unit], (*lists[unit], lot)).left_out:
            lists[unit] += (lot,)
            return


def _muster(
    play: TurnContext, unit: Unit, wanted: tuple[TroopType, ...], staff: list[str], named: set[str]
) -> None:
    roster = draw_up(billet_for(play.tables, play.state, unit.power, unit.kind), wanted)
    troops = enrol_all(unit.id, (*roster.chosen, *roster.filled))
    listed = tuple(row.id for row in roster.chosen)
    fresh = led_by(play.tables, replace(unit, troops=troops, listed=listed), staff)
    play.state.put(fresh)
    if unit.power != AUTONOMOUS:
        generals = generals_of(play.tables, fresh)
        filled = tuple(row.name for row in roster.filled)
        posted = tuple(g.name for g in generals if g.id not in named and g.id not in unit.generals)
        event = Mustered(unit.power, unit.piece, unit.id, troops, generals, filled, posted)
        play.tell_privately(event, unit.power)


def _report_the_idle(play: TurnContext, power: str) -> None:
    hired = play.state.forces.hired_by(power)
    if not hired:
        return
    placed = {each for unit in play.state.units(power) for each in (*unit.listed, *unit.generals)}
    idle = (
        play.tables.leaders.get(each) or as_troop_type(play.tables, each)
        for each in hired
        if each not in placed
    )
    if names := tuple(each.name for each in idle if each):
        play.tell_privately(LeftIdle(power, names), power)
