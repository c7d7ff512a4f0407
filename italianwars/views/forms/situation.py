"""What a power has to work with, given the orders that it has written so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from italianwars.model.game import Game
from italianwars.model.orders import AnyOrder, Order
from italianwars.model.orders.armies import Bid, Build, Disband, Generals, Muster
from italianwars.model.orders.cards import Discard, PlayCard, Transfer
from italianwars.model.orders.court import CallCouncil
from italianwars.model.orders.money import Borrow, Bribe, Give, Repay
from italianwars.model.orders.movement import Hold, UnitOrder
from italianwars.model.state import State
from italianwars.model.units import Piece, Unit
from italianwars.rules.play import TurnContext
from italianwars.rules.realm.upkeep import FundingOrder
from italianwars.season.rehearsal import rehearse

_FUNDING = (PlayCard, Discard, Transfer, Borrow, Repay, Give, Build, Disband, Bid, FundingOrder)


@dataclass(frozen=True)
class Situation:
    """`known` is the turn's start as the power knows it; `purse` is what its orders leave."""

    game: Game
    known: State
    power: str
    orders: tuple[Order, ...]
    purse: int
    second: bool = False

    @property
    def ready(self) -> State:
        """The state as movement begins, if its builds, bids and purchases all come off."""
        return self._prepared.state

    @cached_property
    def moved(self) -> State:
        """The state as strategic movement begins, if every other power holds."""
        moves = (x if isinstance(x, UnitOrder) else _preparation(x) for x in self.orders)
        return self._rehearsed(moves).state

    @property
    def halted(self) -> str:
        """Why every unit must hold, if it must: a council called, or a default at the bank."""
        return self._prepared.halted.get(self.power, ("",))[0]

    @property
    def at_start(self) -> tuple[Game, State, str]:
        """The first arguments of the rules' functions; `at_ready` likewise."""
        return self.game, self.known, self.power

    @property
    def at_ready(self) -> tuple[Game, State, str]:
        return self.game, self.ready, self.power

    @property
    def rivals(self) -> list[str]:
        return [power for power in self.known.powers if power != self.power]

    @property
    def units(self) -> list[Unit]:
        """Those that can be given orders, with those being built or bought."""
        return self.ready.units(self.power)

    @property
    def unpaid(self) -> list[Piece]:
        """The units that would be gone before movement, though the Return does not disband them."""
        spared = {unit.piece for unit in self.units} | {x.unit for x in self.written(Disband)}
        return [unit.piece for unit in self.known.units(self.power) if unit.piece not in spared]

    def unit(self, piece: Piece) -> Unit:
        return self.ready.place_of(piece.kind)[piece.area]

    def written(self, kind: type[AnyOrder]) -> list[AnyOrder]:
        return [order for order in self.orders if isinstance(order, kind)]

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


def subject(order: Order) -> object:
    """What an order is about. A new order takes the place of one with the same subject."""
    if isinstance(order, UnitOrder):
        return order.unit
    return (type(order), unit) if (unit := getattr(order, "unit", None)) else order


def _preparation(order: Order) -> Order | None:
    if isinstance(order, UnitOrder):
        return Hold(order.unit)  # units are paid for in the order of their orders
    buys = isinstance(order, Bribe) and order.aim == "buy"
    return order if buys or isinstance(order, (*_FUNDING, Muster, Generals, CallCouncil)) else None
