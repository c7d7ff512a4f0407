"""What a power's orders so far would leave it, learnt by rehearsing them."""

from collections.abc import Iterable
from functools import cached_property

from italianwars.core.orders import Order, Situation
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.units import Piece
from italianwars.rules.movement.orders import Hold, UnitOrder
from italianwars.rules.upkeep import Disband
from italianwars.season.rehearsal import rehearse


class RehearsedSituation(Situation):
    @property
    def ready(self) -> State:
        return self._prepared.state

    @cached_property
    def moved(self) -> State:
        moves = (x if isinstance(x, UnitOrder) else _preparation(x) for x in self.orders)
        return self._rehearsed(moves).state

    @property
    def halted(self) -> str:
        return self._prepared.halted.get(self.power, ("",))[0]

    @property
    def unpaid(self) -> list[Piece]:
        """The units that would be gone before movement, though the Return does not disband them."""
        spared = {unit.piece for unit in self.units} | {x.unit for x in self.written(Disband)}
        return [unit.piece for unit in self.known.units(self.power) if unit.piece not in spared]

    @cached_property
    def _prepared(self) -> TurnContext:
        return self._rehearsed(map(_preparation, self.orders))

    def _rehearsed(self, orders: Iterable[Order | None]) -> TurnContext:
        play = rehearse(self.game, self.known, self.power, list(filter(None, orders)))
        # Others' troops are hidden, and the rosters that a rehearsal musters for them are made up.
        for unit in self.known.units():
            standing = play.state.place_of(unit.kind).get(unit.area, unit)
            if self.power not in (unit.power, standing.power):
                play.state.put(unit)
        return play


def _preparation(order: Order) -> Order | None:
    if isinstance(order, UnitOrder):
        return Hold(order.unit)  # units are paid for in the order of their orders
    return order if order.prepares else None
