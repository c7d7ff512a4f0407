"""How the stand-ins use the rule."""

from italianwars.house_rules.sea_war import fleets
from italianwars.house_rules.sea_war.convoys import due_to_sail
from italianwars.house_rules.sea_war.figures import FIGURES, routes
from italianwars.house_rules.sea_war.raiders import SendCorsair, SendKnights
from italianwars.house_rules.sea_war.state import PART, SPRING
from italianwars.house_rules.sea_war.tasks import Raid, ShowOfForce, moving
from italianwars.plugin import (
    Advance,
    Hold,
    Order,
    Piece,
    Plan,
    Strategic,
    Support,
    SupportPower,
    Unit,
    UnitOrder,
    Usual,
    distances,
)


def advise(usual: Usual[None], plan: Plan, style: str) -> None:
    usual(plan, style)
    if style == "hold" or plan.is_halted:
        return
    damaged = fleets.damaged_fleets(plan.state)
    crippled = {x.piece: x for x in damaged if fleets.is_crippled(plan.game, plan.state, x)}
    for place, order in enumerate(plan.orders):  # the styles do not ask whether a fleet can support
        if isinstance(order, Support | SupportPower) and order.unit in crippled:
            plan.orders[place] = Hold(order.unit)
    if style == "random":
        _at_random(plan)
        return
    for fleet in crippled.values():
        if fleet.power == plan.power:
            _make_for_port(plan, fleet)
    if style == "automa":
        _employ_idle_fleets(plan)
        _send_raiders(plan)


def _free_tasks(plan: Plan) -> list[Raid | ShowOfForce]:
    leaving = {order.unit for order in plan.orders if isinstance(order, Strategic)}
    at, busy = (plan.game, plan.state, plan.power), leaving | moving(plan.orders)
    tasks: list[Raid | ShowOfForce] = [*Raid.legal(*at), *ShowOfForce.legal(*at)]
    return [task for task in tasks if task.unit not in busy]


def _at_random(plan: Plan) -> None:
    at, chance = (plan.game, plan.state, plan.power), plan.chance
    plan.orders += chance.maybe(_free_tasks(plan))
    plan.orders += chance.maybe(SendCorsair.legal(*at))
    if chance.one_in(25):
        plan.orders += chance.maybe(SendKnights.legal(*at))


def _make_for_port(plan: Plan, fleet: Unit) -> None:
    """A crippled fleet holds in its own port, or takes a free step toward the nearest."""
    game, state, power = plan.game, plan.state, plan.power
    ports = [x for x in state.provinces(power) if fleets.is_own_port(game, state, power, x)]
    taken = {x.to for x in plan.orders if isinstance(x, Advance) and x.unit != fleet.piece}
    steps = [
        (distances(plan.board, "F", port)[area], area)
        for area in (fleet.area, *plan.board.reach["F"][fleet.area])
        if area not in taken | state.famine and state.field_units.get(area, fleet) is fleet
        for port in ports
        if state.field_units.get(port, fleet) is fleet and area in distances(plan.board, "F", port)
    ]
    if steps:
        to = min(steps, key=lambda step: step[0])[1]
        _reorder(plan, Hold(fleet.piece) if to == fleet.area else Advance(fleet.piece, to))


def _reorder(plan: Plan, order: UnitOrder) -> None:
    plan.orders[:] = [
        order if isinstance(old, UnitOrder) and old.unit == order.unit else old
        for old in plan.orders
    ]


def _prey(plan: Plan, sea: str) -> float:
    """How many of its rivals' convoys would pass through the sea unescorted, on average."""
    state = plan.state
    escort = state.field_units.get(sea)
    spared = (None, plan.power, escort and escort.power)
    return sum(
        sum(sea in way for way in ways) / len(ways)
        for port, ways in routes(plan.game).items()
        if state.control.get(port) not in spared
    )


def _employ_idle_fleets(plan: Plan) -> None:
    """A sound fleet that only holds raids, or cows a corsair if its power has trade to guard."""
    trades = any(plan.state.control.get(port) == plan.power for port in routes(plan.game))
    mending = {
        fleet.piece
        for fleet in fleets.damaged_fleets(plan.state)
        if fleets.is_own_port(plan.game, plan.state, plan.power, fleet.area)
    }
    best: dict[Piece, tuple[float, Order]] = {}
    for task in _free_tasks(plan):
        merit = _prey(plan, task.sea) if isinstance(task, Raid) else 0.5 * trades
        if task.unit not in mending and merit > best.get(task.unit, (0,))[0]:
            best[task.unit] = merit, task
    plan.orders += [task for _, task in best.values()]


def _send_raiders(plan: Plan) -> None:
    """It takes the Knights for both voyages or not at all, and only if they should pay."""
    at, figures = (plan.game, plan.state, plan.power), FIGURES.of(plan.game)
    unwatched = [x for x in SendCorsair.legal(*at) if x.sea not in plan.state.field_units]
    if unwatched:
        plan.add(max(unwatched, key=lambda order: _prey(plan, order.sea)))
    choices = SendKnights.legal(*at) if due_to_sail(plan.game, plan.state) else []
    if not choices:
        return
    order = max(choices, key=lambda order: _prey(plan, order.sea))
    if knights := PART.of(plan.state).knights:
        wanted = _prey(plan, order.sea) > _prey(plan, knights.sea)
    else:
        expected = _prey(plan, order.sea) * (figures.raid_die + 1)  # on two voyages
        pays = expected > figures.knights_prestige * figures.damage_for_prestige
        wanted = plan.state.turn.season == SPRING and pays and plan.chance.one_in(4)
    if wanted:
        plan.add(order)
