"""What all expenditures share (§9.1): each is judged before any of its kind takes effect."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from italianwars.model.events.realm import Spent
from italianwars.model.game import Game
from italianwars.model.orders import Order
from italianwars.model.state import State
from italianwars.rules.play import TurnContext
from italianwars.rules.standing_orders import standing_orders

Expenditure = TypeVar("Expenditure", bound=Order)

# What an order costs in florins, or else why it is not allowed.
Pricing = Callable[[Game, State, str, Expenditure], int | str]


def spend(
    play: TurnContext,
    kind: type[Expenditure],
    price: Pricing[Expenditure],
    account: str,
    rule: str,
    subject: Callable[[Expenditure], Hashable] = lambda order: order,
) -> list[tuple[str, Expenditure]]:
    """Take payment for each power's last order on each subject; return those paid for."""

    def cannot(game: Game, state: State, power: str, order: Expenditure) -> str | None:
        cost = price(game, state, power, order)
        return cost if isinstance(cost, str) else None

    paid = []
    for power, order in standing_orders(play, kind, subject, cannot, rule):
        cost = int(price(play.game, play.state, power, order))
        if power in play.defaulted:
            play.refuse(power, order, "a power in default makes no expenditures", "§16.4")
        elif play.pay(power, order, cost, account, rule):
            play.tell_privately(Spent(power, order, cost), power)
            paid.append((power, order))
    return paid
