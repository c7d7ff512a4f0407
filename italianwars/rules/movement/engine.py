"""Movement as one pure function, for the season and the sandbox alike."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from italianwars.core.board import Board
from italianwars.core.state import State
from italianwars.core.units import GARRISON, Unit
from italianwars.rules.movement.contests import UNDECIDED, Contests
from italianwars.rules.movement.convoys import Convoy
from italianwars.rules.movement.events import Dislodged, OrderResult, Reason
from italianwars.rules.movement.orders import Advance, UnitOrder, may_enter_city
from italianwars.rules.movement.plan import MovePlan, aim
from italianwars.rules.movement.routes import Route
from italianwars.rules.movement.strait import Passage
from italianwars.rules.movement.stranding import strand_armies
from italianwars.rules.movement.strength import MOVED, Fate, cutter
from italianwars.rules.movement.supports import Support, SupportPower
from italianwars.rules.movement.waves import Referee, Waves

# Gives the result of an order that comes to nothing before anything moves: its unit holds.
Veto = Callable[[str, UnitOrder], OrderResult | None]
SUPPORTED: Fate = (Reason.SUPPORTED, "")


class Movement(Struct, frozen=True):
    """What the orders come to. While a battle has no verdict, only part is `settled`."""

    results: list[OrderResult]  # by the unit's kind and area
    moves: dict[str, str]
    dislodged: list[Dislodged]
    settled: bool

    def carry_out(self, state: State) -> list[Unit]:
        """Move the state's units, and return those dislodged, which are taken off the board."""
        units = state.field_units
        dislodged = [units.pop(event.unit.area) for event in self.dislodged]
        moved = {to: replace(units.pop(area), area=to) for area, to in self.moves.items()}
        units.update(moved)
        return dislodged


def resolve_movement(
    board: Board,
    state: State,
    orders: Iterable[tuple[str, UnitOrder]],
    passage: Passage,
    veto: Veto,
    referee: Referee | None = None,
) -> Movement:
    """Judge one order for each unit. With no referee it is the board game, which has no battles.

    The referee is called once for each battle, wave by wave.
    """
    results, possible = [], []
    for power, order in orders:
        if vetoed := veto(power, order):
            results.append(vetoed)
        else:
            possible.append((power, order))
    plan = MovePlan(board, state, possible, passage)
    contests = Contests(plan, strand_armies(plan), battles=referee is not None)
    Waves(contests).run(referee)

    results += plan.barred
    results += [result_of(contests, power, order) for power, order in plan.orders]
    results.sort(key=attrgetter("order.unit"))
    moves = {area: to for area, to in plan.moves.items() if contests.fates.get(area) is MOVED}
    return Movement(results, moves, dislodgements(contests, state), settled=not contests.open)


def misordered(power: str, order: UnitOrder, fault: str) -> OrderResult:
    """A veto, from what the order's check finds."""
    return OrderResult(power, order, Reason.IMPOSSIBLE, str(fault), under=order.rule_for(fault))


def result_of(contests: Contests, power: str, order: UnitOrder) -> OrderResult:
    if isinstance(order, Advance):
        return _advance(contests, power, order)
    if isinstance(order, (Support, SupportPower)):
        reason, detail = _support(contests, order)
    elif order.unit.kind == "G":
        reason, detail = Reason.HELD, ""
    elif fate := _driven_out(contests, order.unit.area):
        reason, detail = fate
    elif isinstance(order, Convoy):
        reason, detail = _convoy(contests, order)
    else:
        reason, detail = Reason.HELD, contests.fought.get(order.unit.area, "")
    return OrderResult(power, order, reason, detail)


def dislodgements(contests: Contests, state: State) -> list[Dislodged]:
    plan = contests.plan
    found = []
    for area, rout in sorted(contests.routs.items()):
        unit, attacker = plan.units[area], plan.units[rout.attackers[0]]
        overland = [origin for origin in rout.attackers if origin not in plan.routes]
        ways_out = tuple(
            to
            for to in plan.board.reach[unit.kind][area]
            if to not in overland
            and to not in contests.standoffs
            and not plan.passage.closed(unit.power, area, to)
        )
        if may_enter_city(plan.board, state, unit):
            ways_out += (GARRISON,)
        found.append(
            Dislodged(unit.power, unit.piece, attacker.power, attacker.piece, ways_out, rout.battle)
        )
    return found


def _advance(contests: Contests, power: str, order: Advance) -> OrderResult:
    area = order.unit.area
    fate = contests.fates.get(area, UNDECIDED)
    detail = contests.fought.get(area, "") if fate is MOVED else fate[1]
    ordered = contests.plan.routes.get(area)
    if not ordered:
        return OrderResult(power, order, fate[0], detail)
    route, *_ = _intact(contests, area) or ordered
    return OrderResult(power, order, fate[0], detail, route)


def _support(contests: Contests, order: Support | SupportPower) -> Fate:
    plan, area = contests.plan, order.unit.area
    if order.unit not in plan.matched:
        return Reason.UNMATCHED, ""
    if order.unit.kind == "G" or area not in plan.attackers:
        return SUPPORTED
    if origin := cutter(plan, contests.stranded, area, aim(order)):
        return Reason.CUT, origin
    return _driven_out(contests, area) or SUPPORTED


def _driven_out(contests: Contests, area: str) -> Fate | None:
    """For a unit that is not advancing: its dislodgement, or that it may yet come."""
    if area in contests.routs:
        return Reason.DISLODGED, contests.routs[area].attackers[0]
    return UNDECIDED if area in contests.open else None


def _convoy(contests: Contests, order: Convoy) -> Fate:
    plan, army = contests.plan, order.army.area
    if plan.moves.get(army) != order.to:
        return Reason.UNMATCHED, ""
    if army in contests.stranded:
        return contests.stranded[army]
    used = any(order.unit.area in route for route in _intact(contests, army))
    return (Reason.CONVOYED if used else Reason.NOT_NEEDED), ""


def _intact(contests: Contests, army: str) -> list[Route]:
    return list(filter(contests.routs.keys().isdisjoint, contests.plan.routes.get(army, ())))
