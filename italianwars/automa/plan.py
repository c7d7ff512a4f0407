"""A Return in the making, with the position as its orders so far would leave it."""

from functools import cached_property

from msgspec.structs import replace

from italianwars.automa.chance import Chance
from italianwars.core.calendar import Turn
from italianwars.core.cards import Card
from italianwars.core.dice import Dice
from italianwars.core.game import Game, board_of
from italianwars.core.orders import Order
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.units import AUTONOMOUS, Piece, Unit
from italianwars.rules import upkeep
from italianwars.rules.bribes import Bribe
from italianwars.rules.cards import playing
from italianwars.rules.cards.playing import PlayCard
from italianwars.rules.church.absolution import CallCouncil
from italianwars.rules.holdings import destroy
from italianwars.rules.loans import Borrow, falling_due, new_loan
from italianwars.rules.upkeep import Build, Disband, closed_by
from italianwars.views.knowledge import known_state


class WorstDice(Dice):
    """Every die shows 1, so that no plan counts on luck."""

    def faces(self, turn: Turn, name: str, sides: tuple[int, ...]) -> tuple[int, ...]:
        return (1,) * len(sides)


class Plan:
    """Orders are added in the order that the turn carries them out."""

    def __init__(self, game: Game, state: State, power: str, dice: Dice) -> None:
        self.game, self.board, self.power = game, board_of(game, state), power
        self.state = known_state(game, state, power)
        self.orders: list[Order] = []
        self._dice = dice

    @cached_property
    def chance(self) -> Chance:
        return Chance(self._dice, self.state.turn, self.power)

    @property
    def florins(self) -> int:
        return self.state.balance(self.power)

    @property
    def is_halted(self) -> bool:
        """Whether a default, or a council of its own calling, will keep its units from moving."""
        return self.florins < 0 or any(isinstance(order, CallCouncil) for order in self.orders)

    def add(self, order: Order, cost: int = 0) -> None:
        self.orders.append(order)
        self.set_aside(cost)

    def set_aside(self, florins: int) -> None:
        self.state.balances["florins"][self.power] -= florins

    def buy(self, order: Order, keeping: int = 0) -> bool:
        """Add an order if it is legal, and `keeping` would be left after paying for it."""
        at = self.game, self.state, self.power
        return not order.check(*at) and self.spend(order, order.price(*at), keeping)

    def spend(self, order: Order, cost: int, keeping: int = 0) -> bool:
        """The same for an order that is known to be legal, with the sum to set aside for it."""
        if able := cost <= self.florins - keeping:
            self.add(order, cost)
        return able

    def play_card(self, card: Card, target: str | None) -> None:
        """A marriage may be declined: its price is set aside, and its gains are not counted."""
        order = PlayCard(card.id, target)
        if card.is_marriage:
            self.add(order, card.price())
            return
        play = TurnContext(self.game, self.state, WorstDice(b""))
        play.absent.update(self.state.powers)
        held = self.state.cards.hand(self.power)
        playing.play_alone(play, self.power, order)
        self.state = play.state
        hand = self.state.cards.hand(self.power)  # what it draws is not known yet
        self.state.cards.hands[self.power] = tuple(each for each in hand if each in held)
        self.add(order)

    def borrow(self, florins: int, years: int = 1) -> None:
        order = Borrow(florins, years)
        self.state.loans.append(new_loan(self.power, order, self.state.turn))
        self.add(order, -florins)

    def falling_due(self) -> int:
        return falling_due(self.state, self.power)

    def pay_the_bank(self) -> bool:
        """Set aside what is due; False if the power will default, and so can do no more."""
        state = self.state
        self.set_aside(self.falling_due())
        state.loans = [x for x in state.loans if x.power == self.power and x.due > state.turn]
        return self.florins >= 0

    def unit_price(self) -> int:
        return upkeep.unit_price(self.game, self.state, self.power)

    def disband(self, unit: Unit) -> None:
        destroy(self.state, unit)
        self.add(Disband(unit.piece))

    def build_choices(self) -> list[Piece]:
        closed, builds = closed_by(self.orders), Build.legal(self.game, self.state, self.power)
        return [build.unit for build in builds if build.unit.area not in closed]

    def build(self, piece: Piece) -> None:
        self.state.put(Unit(self.power, piece.kind, piece.area))
        self.add(Build(piece), self.unit_price())

    def bribe(self, order: Bribe) -> None:
        """The plan goes on as if the bribe had worked."""
        unit = self.state.place_of(order.target.kind)[order.target.area]
        destroy(self.state, unit)
        if order.aim != "disband":
            owner = self.power if order.aim == "buy" else AUTONOMOUS
            self.state.put(replace(unit, power=owner, siege=0))
        if order.aim == "buy" and self.state.control.get(unit.area) != self.power:
            self.state.rebellions.pop(unit.area, None)
        self.add(order, order.florins)
