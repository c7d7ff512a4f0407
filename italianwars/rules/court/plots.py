"""What assassination and spying share: the table, the price of each roll, and when rolls stop."""

from collections import Counter
from typing import Generic, TypeVar

from msgspec import Struct

from italianwars.model.court import Band
from italianwars.model.events.court import Attempt
from italianwars.model.forces import Terms
from italianwars.model.game import Game
from italianwars.model.money import money
from italianwars.model.orders.court import Assassinate, Spy
from italianwars.model.state import State
from italianwars.rules.cards import plot_cards
from italianwars.rules.cards.plot_cards import Trade
from italianwars.rules.court.parties import not_a_rival
from italianwars.rules.play import TurnContext

PlotOrder = TypeVar("PlotOrder", Assassinate, Spy)


DIE = 10
RULES: dict[Trade, str] = {"assassination": "§11.2", "spying": "§11.4"}

# §11.2 and §11.4 have the same bands: the least total for each.
_TABLE = (
    (11, Band("full", "escaped")),
    (10, Band("full", "killed")),
    (9, Band("partial", "escaped")),
    (7, Band("partial", "captured")),
    (4, Band("none", "captured")),
)
PLAIN_FAILURE = Band("none", "escaped")


class Plot(Struct, Generic[PlotOrder], frozen=True):
    """An order that has been paid for. Its rolls are numbered on from `first`."""

    sponsor: str
    order: PlotOrder
    first: int
    paid: int
    modifiers: Terms


def band(total: int) -> Band:
    """What a modified roll comes to."""
    return next((found for least, found in _TABLE if total >= least), PLAIN_FAILURE)


def trade_of(order: Assassinate | Spy) -> Trade:
    return "spying" if isinstance(order, Spy) else "assassination"


def price(game: Game, trade: Trade) -> int:
    prices = game.tables.prices
    return prices.spying if trade == "spying" else prices.assassination


def rolls_bought(game: Game, order: Assassinate | Spy) -> int:
    """One for each whole price; one in all if the GM has made plots free."""
    each = price(game, trade_of(order))
    return order.florins // each if each else 1


def defences(state: State, victim: str, trade: Trade) -> Terms:
    """The victim's modifiers to each roll, which are public."""
    guards = state.modifiers_on(victim, f"{trade}-defence")
    return tuple((each.label, -each.amount) for each in guards)


def cannot_plot(game: Game, state: State, power: str, order: Assassinate | Spy) -> str | None:
    """Why not, apart from the cards and the money in hand."""
    if not rolls_bought(game, order):
        return f"each attempt costs {money(price(game, trade_of(order)))}"
    return not_a_rival(state, power, order.power)


def fund_plots(play: TurnContext, kind: type[PlotOrder]) -> list[Plot[PlotOrder]]:
    """Take the money and cards for every plot of a kind before any is rolled: they are at once."""
    plots: list[Plot[PlotOrder]] = []
    numbered: Counter[tuple[str, str]] = Counter()
    for power, order in play.orders(kind):
        if any((plot.sponsor, plot.order) == (power, order) for plot in plots):
            reason = "it was written twice, and is paid for once"
            play.refuse(power, order, reason, RULES[trade_of(order)])
        elif (modifiers := _fund(play, power, order)) is not None:
            paid = rolls_bought(play.game, order)
            plots.append(Plot(power, order, numbered[power, order.power] + 1, paid, modifiers))
            numbered[power, order.power] += paid
    return plots


def roll_plot(
    play: TurnContext, plot: Plot[PlotOrder], verb: str, kind: type[Attempt]
) -> list[Attempt]:
    """The plot's rolls, until one ends it or all that were paid for are made."""
    attempts = []
    victim, bonus = plot.order.power, sum(amount for _, amount in plot.modifiers)
    for made in range(plot.paid):
        roll = play.roll(f"{verb} {victim} by {plot.sponsor} {plot.first + made}", DIE)
        result = band(roll.total + bonus)
        attempts.append(
            kind(plot.sponsor, victim, made + 1, plot.paid, roll, plot.modifiers, result)
        )
        if result.ends_plot:
            break
    return attempts


def _fund(play: TurnContext, power: str, order: Assassinate | Spy) -> Terms | None:
    """Pay for a plot and give its modifiers, or refuse it and take nothing."""
    trade = trade_of(order)
    if power in play.defaulted:
        play.refuse(power, order, "a power in default makes no expenditures this turn", "§16.4")
        return None
    reason = cannot_plot(play.game, play.state, power, order)
    chosen = reason or plot_cards.choose(play, power, trade, order.cards)
    if isinstance(chosen, str):
        play.refuse(power, order, chosen, RULES[trade])
        return None
    cost = rolls_bought(play.game, order) * price(play.game, trade)
    if not play.pay(power, order, cost, trade.capitalize(), RULES[trade]):
        return None
    plot_cards.spend(play, power, chosen)
    return (*chosen.modifiers, *defences(play.state, order.power, trade))
