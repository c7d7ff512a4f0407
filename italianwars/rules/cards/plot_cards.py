"""The cards that allow a plot and modify its rolls, all played in secret (§11.1, §11.4)."""

from typing import Literal

from msgspec import Struct

from italianwars.model.card_clauses import Verb
from italianwars.model.cards import Card
from italianwars.model.forces import Terms
from italianwars.model.game import Game
from italianwars.model.orders.cards import PlayCard
from italianwars.model.state import State
from italianwars.rules.cards import hands, requirements
from italianwars.rules.play import TurnContext

Trade = Literal["assassination", "spying"]

_VERBS = {"assassination": (Verb.ACCESS, Verb.ASSASSINATION), "spying": (Verb.SPY, Verb.SPYING)}
_KEYS = {"assassination": "an Access to Household card", "spying": "a spying card"}


class PlotCards(Struct, frozen=True):
    """The cards that a plot uses up, and each modifier's title and amount."""

    cards: tuple[int, ...]
    modifiers: Terms


def serves(card: Card, trade: Trade) -> bool:
    return card.effect(*_VERBS[trade]) is not None


def allows(card: Card, trade: Trade) -> bool:
    return card.effect(_VERBS[trade][0]) is not None


def bonus(card: Card, trade: Trade) -> int:
    return sum(effect.slots.amount for effect in card.effects if effect.verb is _VERBS[trade][1])


def plot_choices(game: Game, state: State, power: str, trade: Trade) -> list[Card]:
    """The cards in hand that could go with a plot, oldest first. One must `allow` it."""
    held = (game.tables.cards.get(card) for card in state.cards.hand(power))
    return [
        card
        for card in held
        if card and serves(card, trade) and not requirements.unmet(game, state, power, card, None)
    ]


def choose(play: TurnContext, power: str, trade: Trade, named: tuple[int, ...]) -> PlotCards | str:
    """The cards for a plot, or why it cannot be made. Nothing is spent yet.

    Those that the Return plays count as named. One card allows the plot: the first named, or
    else the oldest in the hand.
    """
    if not play.settings.cards:
        return f"it needs {_KEYS[trade]}, and this campaign is played without cards"
    usable = {
        card.id: card
        for card in plot_choices(play.game, play.state, power, trade)
        if not hands.cannot_use(play, power, card.id)
    }
    for number in named:
        if number not in usable:
            return hands.cannot_use(play, power, number) or _useless(play, power, trade, number)
    played = [x.card for x in play.orders_of[power] if isinstance(x, PlayCard) and x.card in usable]
    wanted = [usable[number] for number in dict.fromkeys((*named, *played))]
    key = next((card for card in (*wanted, *usable.values()) if allows(card, trade)), None)
    if key is None:
        return f"it needs {_KEYS[trade]}, and you have none that can be played this turn"
    cards = [key, *(card for card in wanted if not allows(card, trade))]
    return PlotCards(
        tuple(card.id for card in cards),
        tuple((card.title, bonus(card, trade)) for card in cards if bonus(card, trade)),
    )


def _useless(play: TurnContext, power: str, trade: Trade, number: int) -> str:
    card = play.tables.cards[number]
    unmet = serves(card, trade) and requirements.unmet(play.game, play.state, power, card, None)
    return unmet or f"card {number} does nothing for {trade}"


def spend(play: TurnContext, power: str, chosen: PlotCards) -> None:
    """The plot is made: its cards go back to the deck."""
    hands.put_back(play, power, chosen.cards, "plot")
