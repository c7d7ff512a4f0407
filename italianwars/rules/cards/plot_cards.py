"""The cards that allow a plot and modify its rolls, all played in secret (§11.1, §11.4)."""

from typing import ClassVar, Literal

from italianwars.core.cards import Card, Effect
from italianwars.core.game import Game
from italianwars.core.orders import Order
from italianwars.core.state import State
from italianwars.rules.cards import requirements
from italianwars.rules.cards.hands import cards_of

Trade = Literal["assassination", "spying"]


class PlotOrder(Order, frozen=True):
    """An order that cards for plots go with."""

    TRADE: ClassVar[Trade]


class ForPlots(Effect, frozen=True):
    """It allows a plot of its `TRADE` if it is a `KEY`, and otherwise adds to each roll."""

    TRADE: ClassVar[Trade]
    KEY: ClassVar[bool] = False
    FOR_PLOTS = True


class OpensHousehold(ForPlots, frozen=True):
    PHRASE, TEXT = "access to household", "Access to Household: allows one assassination plot"
    TRADE, KEY = "assassination", True


class AllowsSpy(ForPlots, frozen=True):
    PHRASE, TEXT, TRADE, KEY = "spy", "allows one spying mission", "spying", True


class AidsAssassin(ForPlots, frozen=True):
    PHRASE, TEXT = "assassination {signed}", "{signed} to each roll of an assassination plot"
    TRADE = "assassination"


class AidsSpy(ForPlots, frozen=True):
    PHRASE, TEXT, TRADE = "spying {signed}", "{signed} to each roll of a spying mission", "spying"


def _serving(card: Card, trade: Trade) -> list[ForPlots]:
    return [x for x in card.effects if isinstance(x, ForPlots) and trade == x.TRADE]


def serves(card: Card, trade: Trade) -> bool:
    return bool(_serving(card, trade))


def allows(card: Card, trade: Trade) -> bool:
    return any(effect.KEY for effect in _serving(card, trade))


def bonus(card: Card, trade: Trade) -> int:
    return sum(effect.slots.amount for effect in _serving(card, trade))


def plot_choices(game: Game, state: State, power: str, trade: Trade) -> list[Card]:
    """The cards in hand that could go with a plot, oldest first. One must `allow` it."""
    serving = (card for card in cards_of(game, state.cards.hand(power)) if serves(card, trade))
    return [card for card in serving if not requirements.unmet(game, state, power, card, None)]
