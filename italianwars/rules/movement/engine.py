"""Movement as one pure function, for the season and the sandbox alike."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from italianwars.core.board import Board
from italianwars.core.state import State
from italianwars.core.units import Unit
from italianwars.rules.movement.contests import Contests
from italianwars.rules.movement.events import Dislodged, OrderResult, Reason
from italianwars.rules.movement.orders import UnitOrder
from italianwars.rules.movement.plan import Plan
from italianwars.rules.movement.results import dislodgements, result_of
from italianwars.rules.movement.strait import Passage
from italianwars.rules.movement.stranding import strand_armies
from italianwars.rules.movement.strength import MOVED
from italianwars.rules.movement.waves import Referee, Waves

# Gives the result of an order that comes to nothing before anything moves: its unit holds.
Veto = Callable[[str, UnitOrder], OrderResult | None]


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
    plan = Plan(board, state, possible, passage)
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
