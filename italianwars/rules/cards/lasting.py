"""Cards that are PLAYED/HELD, and their leaving play (§3.3.0.1.2)."""

from typing import Literal

from italianwars.core.cards import CardName, card_label
from italianwars.core.events import Event, Topic
from italianwars.core.turn import TurnContext

Ending = Literal["discarded", "unpaid", "prodigy gone", "eliminated", "ruling"]
_ENDINGS: dict[Ending, str] = {
    "discarded": "{power} discarded {card}, and its effects ended.",
    "unpaid": "{power} could not pay for {card}, and the prodigy left to find another patron.",
    "prodigy gone": "{power} lost {card} with the prodigy who devised it.",
    "eliminated": "With the fall of {power}, {card} went back to the deck.",
    "ruling": "The game master took {card} of {power} out of play.",
}


class CardEvent(Event, frozen=True):
    TOPIC, RULE = Topic.CARDS, "§3.3.0.1"

    power: str


class CardEnded(CardEvent, frozen=True):
    """A lasting card has left play."""

    card: CardName
    why: Ending

    def sentence(self) -> str:
        return _ENDINGS[self.why].format(power=self.power, card=self.card)


def card_name(play: TurnContext, card: int) -> CardName:
    found = play.tables.cards.get(card)
    return CardName(card, found.title if found else "no longer in the manifest")


def end(play: TurnContext, card: int, why: Ending) -> None:
    """Return a card in play to the deck. A prodigy takes the innovations linked to him along."""
    state = play.state
    for each in [each for each in state.cards.in_play if each.card == card]:
        state.cards.in_play.remove(each)
        play.announce(CardEnded(each.power, card_name(play, card), why))
    state.modifiers[:] = [x for x in state.modifiers if x.source != card_label(card) or x.until]
    for linked in [each.card for each in state.cards.in_play if each.prodigy == card]:
        end(play, linked, "prodigy gone")
