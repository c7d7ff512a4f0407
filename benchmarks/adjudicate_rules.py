"""The rules of movement as plain equations, to check a claimed outcome without the engine."""

from collections.abc import Collection

from italianwars.core.board import Board
from italianwars.rules.movement.convoys import Convoy
from italianwars.rules.movement.orders import Advance, UnitOrder
from italianwars.rules.movement.supports import Support


class Claim:
    """That the units from `moved` moved, and those in `dislodged` were dislodged.

    It covers armies and fleets with possible orders, and no straits. `paradox` are the armies
    whose convoys are claimed to fail by Szykman's rule.
    """

    def __init__(
        self,
        board: Board,
        turn: dict[str, list[UnitOrder]],
        moved: Collection[str],
        dislodged: Collection[str],
        paradox: Collection[str] = (),
    ) -> None:
        self.board, self.moved, self.dislodged = board, set(moved), set(dislodged)
        self.power = {order.unit.area: power for power, orders in turn.items() for order in orders}
        self.order = {order.unit.area: order for orders in turn.values() for order in orders}
        advances = {area: each for area, each in self.order.items() if isinstance(each, Advance)}
        self.to = {area: order.to for area, order in advances.items()}
        self.by_sea = {
            area
            for area, order in advances.items()
            if order.via_convoy or order.to not in board.neighbours[area]
        }
        self.arrives = {
            area for area in self.to if area not in self.by_sea or self._carried(area)
        }.difference(paradox)

    def holds(self) -> bool:
        entered = {self.to[area] for area in self.moved}
        driven_out = {area for area in self.order if area in entered and area not in self.moved}
        return self.dislodged == driven_out and self.moved == set(
            filter(self._enters, self.arrives)
        )

    def _carried(self, army: str) -> bool:
        fleets = [
            area
            for area, order in self.order.items()
            if isinstance(order, Convoy)
            and (order.army.area, order.to) == (army, self.to[army])
            and area not in self.dislodged
        ]
        chain = [army]
        for here in chain:
            chain += [s for s in fleets if s in self.board.neighbours[here] and s not in chain]
        return any(self.to[army] in self.board.neighbours[sea] for sea in chain[1:])

    def _strength(self, unit: str, without: str | None = None) -> int:
        into = self.to.get(unit, unit)
        return 1 + sum(
            isinstance(order, Support)
            and (order.supported.area, order.to) == (unit, self.to.get(unit))
            and self.power[area] != without
            and area not in self.dislodged
            and all(self.power[each] == self.power[area] for each in self._into(area) - {into})
            for area, order in self.order.items()
        )

    def _into(self, area: str) -> set[str]:
        return {origin for origin in self.arrives if self.to[origin] == area}

    def _head_to_head(self, unit: str) -> bool:
        to = self.to[unit]
        return self.to.get(to) == unit and not {unit, to} & self.by_sea

    def _enters(self, unit: str) -> bool:
        to = self.to[unit]
        attack, resistance = self._strength(unit), 0
        if to in self.order and (to not in self.moved or self._head_to_head(unit)):
            attack = (
                0 if self.power[to] == self.power[unit] else self._strength(unit, self.power[to])
            )
            resistance = self._strength(to) if to not in self.to or self._head_to_head(unit) else 1
        rivals = [
            self._strength(rival)
            for rival in self._into(to) - {unit}
            if not (self._head_to_head(rival) and to in self.moved)
        ]
        return attack > max([resistance, *rivals])
