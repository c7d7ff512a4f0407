"""Posting leaders to units at the Spring muster (§4.5.2.1, §7.2)."""

from italianwars.model.manifests import Leader
from italianwars.model.orders.armies import Generals
from italianwars.model.units import Piece, Unit
from italianwars.rules.armies.leaders import (
    MAY_COMMAND,
    MOST_GENERALS,
    cannot_serve,
    general_choices,
    standing,
)
from italianwars.rules.play import TurnContext
from italianwars.rules.standing_orders import refuse_parts

Staffs = dict[Piece, list[Leader]]


def post_generals(
    play: TurnContext, power: str, units: list[Unit], orders: list[Generals]
) -> Staffs:
    """The Return's lists; then last year's; then hired leaders; then commanders where none is."""
    free = {each.id: each for each in general_choices(play.game, play.state, power)}
    staffs: Staffs = {unit.piece: [] for unit in units}
    for order in orders:
        _follow(play, power, order, staffs[order.unit], free)
    ordered = {order.unit for order in orders}
    unordered = [unit for unit in units if unit.piece not in ordered]
    for unit in unordered:
        kept = [each for each in unit.generals if each in free][:MOST_GENERALS]
        staffs[unit.piece] += [free.pop(each) for each in kept]
    for leader in [each for each in free.values() if each.id in play.state.forces.hired]:
        _find_a_post(free.pop(leader.id), staffs, ordered)
    for unit in unordered:
        staff = staffs[unit.piece]
        if len(staff) < MOST_GENERALS and not _chief(unit.piece, staff):
            # No ruler or heir is put in harm's way unasked.
            commoners = [each for each in free.values() if not each.seniority]
            if chief := _chief(unit.piece, commoners):
                staff.insert(0, free.pop(chief.id))
    return staffs


def _follow(
    play: TurnContext, power: str, order: Generals, staff: list[Leader], free: dict[str, Leader]
) -> None:
    refused = []
    for leader_id in dict.fromkeys(order.leaders):
        reason = cannot_serve(play.game, play.state, power, leader_id)
        if not reason and leader_id not in free:
            reason = f"{play.tables.leaders[leader_id].name} is already with another unit"
        if not reason and len(staff) == MOST_GENERALS:
            reason = f"a unit has at most {MOST_GENERALS} generals"
        if reason:
            refused.append((leader_id, reason))
        else:
            staff.append(free.pop(leader_id))
    refuse_parts(play, power, order, refused, "§4.5.2.1")


def _chief(unit: Piece, staff: list[Leader]) -> Leader | None:
    return next((each for each in staff if each.command in MAY_COMMAND[unit.kind]), None)


def _find_a_post(leader: Leader, staffs: Staffs, ordered: set[Piece]) -> None:
    """Put a hired leader where he is most needed; he never displaces the Return's commander."""
    with_room = [unit for unit, staff in staffs.items() if len(staff) < MOST_GENERALS]
    if not with_room:
        return
    unit = min(with_room, key=lambda each: (each in ordered, each.kind, len(staffs[each])))
    chief = _chief(unit, staffs[unit])
    leads = unit not in ordered and chief is not None and standing(leader) < standing(chief)
    staffs[unit].insert(0 if leads else MOST_GENERALS, leader)
