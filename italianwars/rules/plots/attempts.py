"""What assassination and spying share: the table, the price of each roll, and when rolls stop."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, TypeVar

from msgspec import Struct

from italianwars.core.cards import Card
from italianwars.core.court import PlotResult
from italianwars.core.dice import Roll
from italianwars.core.english import roll_with
from italianwars.core.events import Event, Topic
from italianwars.core.forces import Terms, total
from italianwars.core.forms import Form, Option
from italianwars.core.game import Game
from italianwars.core.money import money
from italianwars.core.odds import percentage
from italianwars.core.orders import Situation
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.rules.cards import hands, requirements
from italianwars.rules.cards.hands import unused
from italianwars.rules.cards.playing import PlayCard
from italianwars.rules.cards.plot_cards import PlotOrder, Trade, allows, bonus, plot_choices, serves
from italianwars.rules.parties import not_a_rival

DIE = 10

# §11.2 and §11.4 have the same bands: the least total for each.
_TABLE = (
    (11, PlotResult("full", "escaped")),
    (10, PlotResult("full", "killed")),
    (9, PlotResult("partial", "escaped")),
    (7, PlotResult("partial", "captured")),
    (4, PlotResult("none", "captured")),
)
PLAIN_FAILURE = PlotResult("none", "escaped")

OUTLAY = "[for | with | spending | paying] <florins:money>"
WITH_CARDS = "[(with | using | playing) <cards:card+>]"

_KEYS = {"assassination": "an Access to Household card", "spying": "a spying card"}
_MOST_ATTEMPTS = 10  # offered; more can be typed

AnyPlot = TypeVar("AnyPlot", bound="PaidPlot")


class PaidPlot(PlotOrder, frozen=True):
    """A sum spent against another power, which buys a roll for each whole price."""

    ENDS: ClassVar[tuple[str, str]]  # the words for a full and for a partial success
    MENU = "Plots"

    power: str
    florins: int

    def rolls(self, game: Game) -> int:
        """One in all, if the GM has made plots free."""
        each = attempt_price(game, self.TRADE)
        return self.florins // each if each else 1

    def check(self, game: Game, state: State, power: str) -> str | None:
        """The cards are judged as the plot is funded."""
        if not self.rolls(game):
            return f"each attempt costs {money(attempt_price(game, self.TRADE))}"
        return not_a_rival(state, power, self.power)

    def price(self, game: Game, state: State, power: str) -> int:
        return self.rolls(game) * attempt_price(game, self.TRADE)

    @classmethod
    def marks(cls, game: Game, state: State, power: str) -> list[str]:
        """Its rivals, if the power has the card and the money."""
        if not game.settings.cards or state.balance(power) < attempt_price(game, cls.TRADE):
            return []
        able = any(allows(x, cls.TRADE) for x in plot_choices(game, state, power, cls.TRADE))
        return [each for each in state.powers if able and each != power]

    @classmethod
    def ask_means(cls, form: Form, at: Situation, victim: str) -> tuple[int, tuple[int, ...]]:
        """The sum and the cards."""
        trade, price = cls.TRADE, attempt_price(at.game, cls.TRADE)
        usable = plot_choices(*at.at_start, trade) if at.game.settings.cards else []
        key = form.choice("Card", unused(at, (x for x in usable if allows(x, trade))))
        aids = [x for x in usable if not allows(x, trade)]
        helps = form.several(
            "Cards that help",
            lambda taken: unused(at, (x for x in aids if x.id not in taken)) if aids else (),
            may_be_empty=True,
        )
        counts = range(1, (min(at.purse // price, _MOST_ATTEMPTS) if price else 1) + 1)
        count = form.choice("Attempts", (Option(n, f"{n}, for {money(n * price)}") for n in counts))
        cards = (key, *helps)
        added = sum(bonus(at.game.tables.cards[card], trade) for card in cards)
        added += total(defences(at.known, victim, trade))
        success, partial, exposed = _chances(count, added)
        form.say(
            f"{cls.ENDS[0]}: {success}. {cls.ENDS[1]}: {partial}.",
            f"The agent is caught, and names {at.power}: {exposed}.",
            f"Each attempt is 1D{DIE}{added:+} ({cls.RULE}).",
        )
        return count * price, cards


@lru_cache(maxsize=256)
def _chances(attempts: int, modifier: int) -> tuple[str, ...]:
    odds = plot_odds(attempts, modifier)
    return tuple(map(percentage, (odds.success, odds.partial, odds.exposed)))


def with_cards(cards: tuple[int, ...]) -> str:
    return f" with {', '.join(map(str, cards))}" if cards else ""


class Attempt(Event, frozen=True):
    """One roll of a plot, as its sponsor alone hears of it: the `number`th of those `paid` for."""

    TOPIC = Topic.PLOTS

    sponsor: str
    victim: str
    number: int
    paid: int
    roll: Roll
    modifiers: Terms
    band: PlotResult

    @property
    def confessed(self) -> str | None:
        """The sponsor, if his agent was taken alive."""
        return self.sponsor if self.band.agent == "captured" else None

    def words(self, agent: str, deed: str) -> str:
        dice = roll_with(self.roll, *self.modifiers)
        return (
            f"The {agent} of {self.sponsor} in {self.victim} {deed} and {agent_fate(self.band)} "
            f"(attempt {self.number} of {self.paid}; rolled {dice})."
        )


def band_of(score: int) -> PlotResult:
    """What a modified roll comes to."""
    return next((found for least, found in _TABLE if score >= least), PLAIN_FAILURE)


def attempt_price(game: Game, trade: Trade) -> int:
    prices = game.tables.prices
    return prices.spying if trade == "spying" else prices.assassination


def defences(state: State, victim: str, trade: Trade) -> Terms:
    """The victim's modifiers to each roll, which are public."""
    guards = state.modifiers_on(victim, f"{trade}-defence")
    return tuple((each.label, -each.amount) for each in guards)


def run_plots(
    play: TurnContext, kind: type[AnyPlot], verb: str, event: type[Attempt]
) -> Iterator[tuple[AnyPlot, list[Attempt]]]:
    """Each plot of a kind, with its rolls until one ends it or all that were paid for are made.

    All take their money and cards before any is rolled, for they are at once.
    """
    funded: dict[tuple[str, AnyPlot], Terms] = {}
    for power, order in play.orders(kind):
        if (power, order) in funded:
            play.refuse(power, order, "it was written twice, and is paid for once")
        elif (modifiers := _fund(play, power, order)) is not None:
            funded[power, order] = modifiers
    earlier: Counter[tuple[str, str]] = Counter()  # rolls are numbered on, from plot to plot
    for (sponsor, order), modifiers in funded.items():
        victim, paid, attempts = order.power, order.rolls(play.game), []
        for number in range(1, paid + 1):
            name = f"{verb} {victim} by {sponsor} {earlier[sponsor, victim] + number}"
            roll = play.roll(name, DIE)
            band = band_of(roll.total + total(modifiers))
            attempts.append(event(sponsor, victim, number, paid, roll, modifiers, band))
            if band.ends_plot:
                break
        earlier[sponsor, victim] += paid
        yield order, attempts


def _fund(play: TurnContext, power: str, order: PaidPlot) -> Terms | None:
    """Pay for a plot and give its modifiers, or refuse it and take nothing."""
    trade, at = order.TRADE, (play.game, play.state, power)
    if power in play.defaulted:
        play.refuse(power, order, "a power in default makes no expenditures this turn", "§16.4")
        return None
    usable = {x.id: x for x in plot_choices(*at, trade) if not hands.cannot_use(play, power, x.id)}
    if reason := order.check(*at) or _cannot_use_cards(play, power, order, usable):
        play.refuse(power, order, reason)
        return None
    if not play.pay(power, order, order.price(*at), trade.capitalize()):
        return None
    cards = _cards_for(play, power, order, usable)
    hands.put_back(play, power, [card.id for card in cards], "plot")
    helps = ((card.title, bonus(card, trade)) for card in cards if bonus(card, trade))
    return (*helps, *defences(play.state, order.power, trade))


def _cannot_use_cards(
    play: TurnContext, power: str, order: PaidPlot, usable: dict[int, Card]
) -> str | None:
    trade, needs = order.TRADE, f"it needs {_KEYS[order.TRADE]}"
    if not play.settings.cards:
        return f"{needs}, and this campaign is played without cards"
    for number in (each for each in order.cards_named if each not in usable):
        if reason := hands.cannot_use(play, power, number):
            return reason
        card = play.tables.cards[number]
        unmet = serves(card, trade) and requirements.unmet(play.game, play.state, power, card, None)
        return unmet or f"card {number} does nothing for {trade}"
    if not any(allows(card, trade) for card in usable.values()):
        return f"{needs}, and you have none that can be played this turn"
    return None


def _cards_for(
    play: TurnContext, power: str, order: PaidPlot, usable: dict[int, Card]
) -> list[Card]:
    """Those that the Return plays count as named.

    One card allows the plot: the first named, or else the oldest in the hand.
    """
    played = [x.card for x in play.orders_by(power, PlayCard) if x.card in usable]
    wanted = [usable[number] for number in dict.fromkeys((*order.cards_named, *played))]
    key = next(card for card in (*wanted, *usable.values()) if allows(card, order.TRADE))
    return [key, *(card for card in wanted if not allows(card, order.TRADE))]


class PlotOdds(Struct, frozen=True):
    """How a whole plot ends. `success`, `partial` and `failure` add up to 1.

    `success` is a death or the whole secret; `partial` is a wound or half the secret, and no
    better. `exposed` is a capture, which names the sponsor.
    """

    success: Fraction
    partial: Fraction
    failure: Fraction
    exposed: Fraction


def plot_odds(attempts: int = 1, modifier: int = 0) -> PlotOdds:
    """The odds of an assassination or of spying, which share their bands (§11.2, §11.4)."""
    bands = [band_of(face + modifier) for face in range(1, DIE + 1)]

    def share(*, ends: bool, success: tuple[str, ...]) -> Fraction:
        return Fraction(sum(x.ends_plot == ends and x.success in success for x in bands), DIE)

    def rolls_made(goes_on: Fraction) -> Fraction:
        """The expected number of rolls, if each leads to another with that chance."""
        return Fraction(attempts) if goes_on == 1 else (1 - goes_on**attempts) / (1 - goes_on)

    rolls = rolls_made(share(ends=False, success=("none", "partial")))
    success = rolls * share(ends=True, success=("full",))
    exposed = rolls * Fraction(sum(x.agent == "captured" for x in bands), DIE)
    blank = share(ends=False, success=("none",))
    failure = blank**attempts + rolls_made(blank) * share(ends=True, success=("none",))
    return PlotOdds(success, 1 - success - failure, failure, exposed)


def agent_fate(band: PlotResult) -> str:
    if band.agent == "escaped":
        return "left no trail" if band.success == "full" else "escaped"
    return "was killed" if band.agent == "killed" else "was captured"
