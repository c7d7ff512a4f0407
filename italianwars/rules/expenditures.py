"""What all expenditures share (§9.1): each is judged before any of its kind takes effect."""

from collections.abc import Sequence

from italianwars.core.events import Event, Topic
from italianwars.core.game import Game
from italianwars.core.money import money
from italianwars.core.orders import AnyOrder, Order
from italianwars.core.state import State
from italianwars.core.turn import TurnContext, standing_orders


class AreaExpenditure(Order, frozen=True):
    """A fixed sum, spent on a province."""

    RULE, MENU, LABEL = "§9.2", "Expenditures", "Province"

    area: str

    @classmethod
    def examples(cls, game: Game, state: State, power: str) -> Sequence[Order | str]:
        if cls.PATTERN:
            return [cls.PATTERN]
        return [x for x in cls.legal(game, state, power) if state.control.get(x.area) == power]


class Spent(Event, frozen=True):
    """An expenditure, as its payer alone knows it."""

    TOPIC, RULE = Topic.EXPENDITURES, "§9.2"
    power: str
    order: Order
    florins: int

    def sentence(self) -> str:
        return f"{self.power} spent {money(self.florins)} on “{self.order}”."


def spend(play: TurnContext, kind: type[AnyOrder], account: str) -> list[tuple[str, AnyOrder]]:
    """Take payment for each power's last order on each subject; return those paid for."""
    paid = []
    for power, order in standing_orders(play, kind):
        cost = order.price(play.game, play.state, power)
        if power in play.defaulted:
            play.refuse(power, order, "a power in default makes no expenditures", "§16.4")
        elif play.pay(power, order, cost, account):
            play.tell_privately(Spent(power, order, cost), power)
            paid.append((power, order))
    return paid


def areas_paid_for(play: TurnContext, kind: type[AreaExpenditure], account: str) -> list[str]:
    """Take payment, and sort the provinces, lest their order hint at the payers."""
    return sorted(order.area for _, order in spend(play, kind, account))
