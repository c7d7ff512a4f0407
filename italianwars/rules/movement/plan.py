"""A turn's orders, matched with each other. An army or fleet is known by the area it starts in."""

from collections.abc import Iterable
from itertools import pairwise

from italianwars.core.battles import Backer
from italianwars.core.board import Board
from italianwars.core.state import State
from italianwars.core.units import Piece
from italianwars.rules.movement.convoys import Convoy
from italianwars.rules.movement.events import OrderResult, Reason
from italianwars.rules.movement.orders import Advance, UnitOrder
from italianwars.rules.movement.routes import Route, routes
from italianwars.rules.movement.strait import Passage
from italianwars.rules.movement.supports import Support, SupportPower


class MovePlan:
    """What the possible orders set out to do. Any other unit holds.

    Every listing is in alphabetical order, so the order of writing never matters.
    """

    def __init__(
        self, board: Board, state: State, orders: Iterable[tuple[str, UnitOrder]], passage: Passage
    ) -> None:
        self.board, self.passage = board, passage
        self.units = dict(state.field_units)
        self.rebellions = state.rebellions

        self.orders: list[tuple[str, UnitOrder]] = []
        self.barred: list[OrderResult] = []  # by a closed strait: they hold
        self.moves: dict[str, str] = {}
        self.attackers: dict[str, list[str]] = {}  # by the area advanced into
        self.routes: dict[str, list[Route]] = {}  # for each army that must go by sea
        self.shut_out: dict[str, str] = {}  # armies with a route closed, and from where
        self.escorts: dict[tuple[str, str], list[str]] = {}  # fleets, by the convoy's two ends
        self.backers: dict[str, list[Backer]] = {}  # by the unit whose order they match
        self.matched: set[Piece] = set()  # the supporters among them

        advances, supports = [], []
        for given in sorted(orders, key=lambda given: given[1].unit.area):
            power, order = given
            if passage.keepers and self._barred(power, order):
                continue
            self.orders.append(given)
            if isinstance(order, Advance):
                advances.append(order)
                self.moves[order.unit.area] = order.to
                self.attackers.setdefault(order.to, []).append(order.unit.area)
            elif isinstance(order, (Support, SupportPower)):
                supports.append((power, order))
            elif isinstance(order, Convoy):
                self.escorts.setdefault((order.army.area, order.to), []).append(order.unit.area)
        for advance in advances:
            if advance.unit.kind == "A":
                self._choose_way(advance)
        for power, support in supports:
            self._match(power, support)

    def opponent(self, area: str) -> str | None:
        """The unit that this one meets head to head, neither going by sea."""
        to = self.moves.get(area)
        if to and self.moves.get(to) == area and area not in self.routes and to not in self.routes:
            return to
        return None

    def _barred(self, power: str, order: UnitOrder) -> bool:
        area, to = order.unit.area, aim(order)
        if order.unit.kind != "F" or not to or not self.passage.closed(power, area, to):
            return False
        guard = self.board.guards[area, to]
        self.barred.append(OrderResult(power, order, Reason.STRAIT_CLOSED, guard))
        return True

    def _choose_way(self, order: Advance) -> None:
        start = order.unit.area
        overland = order.to in self.board.reach["A"][start]
        fleets = self.escorts.get((start, order.to), ())
        if overland and not fleets:
            return
        power = self.units[start].power
        ways = []
        for route in routes(self.board, fleets, start, order.to):
            if self.passage.keepers and (
                guard := self._closed_from(power, (start, *route, order.to))
            ):
                self.shut_out[start] = guard
            else:
                ways.append(route)
        meant = order.via_convoy or any(self.units[sea].power == power for sea in fleets)
        if not overland or (meant and ways):
            self.routes[start] = ways

    def _closed_from(self, power: str, path: Route) -> str | None:
        """A convoy passes a strait if the army's power may, or those of the fleets on each side."""
        for link in pairwise(path):
            if self.passage.closed(power, *link):
                powers = [self.units[area].power for area in link if area != path[-1]]
                if any(self.passage.closed(each, *link) for each in powers):
                    return self.board.guards[link]
        return None

    def _match(self, power: str, order: Support | SupportPower) -> None:
        if isinstance(order, Support):
            area = order.supported.area
            if self.moves.get(area) != order.to:
                return
        else:  # of several, the army that would fight for that power
            units = (self.units[origin] for origin in self.attackers.get(order.to, ()))
            theirs = [unit.piece for unit in units if unit.power == order.power]
            if not theirs:
                return
            area = min(theirs).area
        self.matched.add(order.unit)
        self.backers.setdefault(area, []).append(Backer(power, order.unit.kind, order.unit.area))


def aim(order: UnitOrder) -> str | None:
    """The area that an order advances or supports into."""
    if isinstance(order, Support):
        return order.to or order.supported.area
    return order.to if isinstance(order, (Advance, SupportPower)) else None
