"""Legal orders to units, picked by chance: first the kind of order, then one of that kind."""

from italianwars.automa.plan import Plan
from italianwars.core.units import Unit
from italianwars.rules.armies.garrisons import Detach, cannot_detach
from italianwars.rules.armies.sieges import Besiege, cannot_besiege
from italianwars.rules.battles.sheet import Send
from italianwars.rules.movement.convoys import convoy_choices
from italianwars.rules.movement.orders import Advance, Hold, UnitOrder, advance_choices
from italianwars.rules.movement.retreats import Retreat, retreat_choices
from italianwars.rules.movement.strait import Allow, Passage
from italianwars.rules.movement.strategic import Strategic, marches
from italianwars.rules.movement.supports import Support, SupportPower


def give_orders(plan: Plan, rivals: list[str]) -> None:
    chance, units = plan.chance, plan.state.units(plan.power)
    orders = [_order(plan, unit, rivals) for unit in units]
    plan.orders += orders
    for unit, order in zip(units, orders, strict=True):
        if chance.one_in(2):
            ways = retreat_choices(plan.game, plan.state, unit)
            first = chance.below(len(ways) or 1)
            plan.orders += [Retreat(unit.piece, (*ways[first:], *ways[:first]))] * bool(ways)
        if isinstance(order, Support) and unit.kind != "F" and chance.one_in(4):
            plan.add(Send(unit.piece, unit.generals[:1] if plan.state.turn.season else ()))
    if rivals and chance.one_in(15):
        plan.add(Allow(chance.pick(rivals)))
    if chance.one_in(4):
        _march(plan, units, orders)


def _order(plan: Plan, unit: Unit, rivals: list[str]) -> UnitOrder:
    game, state, chance, piece = plan.game, plan.state, plan.chance, unit.piece
    if not cannot_besiege(game, state, unit) and chance.one_in(2):
        return Besiege(piece)
    at_home = state.control.get(unit.area) == plan.power
    if at_home and chance.one_in(20) and not cannot_detach(game, state, unit):
        return Detach(piece)
    offered: list[UnitOrder] = []
    if plan.board.areas[unit.area].is_sea and chance.one_in(4):
        offered += convoy_choices(game, state, unit)
    elif chance.one_in(2):
        offered += [Advance(piece, to) for to in advance_choices(game, state, unit)]
    elif chance.one_in(2):
        offered += _supports(plan, unit, rivals)
    return chance.pick(offered) if offered else Hold(piece)


def _supports(plan: Plan, unit: Unit, rivals: list[str]) -> list[UnitOrder]:
    """The supports into one area that it could support into."""
    reach, units, chance = plan.board.reach, plan.state.field_units, plan.chance
    offered: list[UnitOrder] = []
    for to in chance.maybe((unit.area,) if unit.kind == "G" else reach[unit.kind][unit.area]):
        near = (units[area] for area in plan.board.neighbours[to] if area in units)
        able = (x for x in near if x is not unit and to in reach[x.kind][x.area])
        offered += [Support(unit.piece, other.piece, to) for other in able]
        offered += [Support(unit.piece, units[to].piece)] if to in units else []
        offered += [SupportPower(unit.piece, x, to) for x in chance.maybe(rivals) if offered[2:]]
    return offered


def _march(plan: Plan, units: list[Unit], orders: list[UnitOrder]) -> None:
    """A strategic move for a unit that holds, by a way that its own orders leave open."""
    if any(isinstance(order, Support | SupportPower) and order.to for order in orders):
        return
    entered = {order.to for order in orders if isinstance(order, Advance)}
    pairs = zip(units, orders, strict=True)
    idle = [unit for unit, order in pairs if isinstance(order, Hold) and unit.kind != "G"]
    for unit in plan.chance.maybe(idle):
        paths = marches(plan.game, plan.state, unit, Passage(plan.board, plan.state.field_units))
        clear = [to for to, path in paths.items() if entered.isdisjoint(path)]
        plan.orders += [Strategic(unit.piece, to) for to in plan.chance.maybe(clear)]
