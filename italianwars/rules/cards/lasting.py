"""Cards that are PLAYED/HELD, and their leaving play (§3.3.0.1.2)."""

from italianwars.model.card_clauses import Verb
from italianwars.model.cards import Card
from italianwars.model.events.cards import CardEnded, Ending, Named
from italianwars.model.game import Game
from italianwars.model.state import State
from italianwars.rules.play import TurnContext


def named(play: TurnContext, card: int) -> Named:
    found = play.tables.cards.get(card)
    return Named(card, found.title if found else "no longer in the manifest")


def label(card: int) -> str:
    """The name of a card's question and of its die, and the source of its modifiers."""
    return f"card {card}"


def prodigies_of(game: Game, state: State, power: str, field: str = "") -> list[Card]:
    """A power's prodigies, or those of one field, longest in its service first."""
    cards = (game.tables.cards.get(each.card) for each in state.cards.played_by(power))
    return [
        card
        for card in cards
        if card and (talent := card.effect(Verb.PRODIGY)) and field in ("", talent.slots.word)
    ]


def end(play: TurnContext, card: int, why: Ending) -> None:
    """Return a card in play to the deck. A prodigy takes the innovations linked to him along."""
    state = play.state
    for each in [each for each in state.cards.in_play if each.card == card]:
        state.cards.in_play.remove(each)
        play.announce(CardEnded(each.power, named(play, card), why))
    state.modifiers[:] = [x for x in state.modifiers if x.source != label(card) or x.until]
    for linked in [each.card for each in state.cards.in_play if each.prodigy == card]:
        end(play, linked, "prodigy gone")
