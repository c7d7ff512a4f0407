"""Hands: the deal, transfers, discards and the limit (§3.3.0.1)."""

from collections.abc import Iterable, Iterator
from typing import Literal, Self

from italianwars.core.cards import Act, Card, CardName, Effect
from italianwars.core.english import counted, listed
from italianwars.core.forms import Form, Option
from italianwars.core.game import Game
from italianwars.core.hooks import hook
from italianwars.core.orders import Order, Phase, Situation
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.notation import slots
from italianwars.notation.line import Line
from italianwars.notation.names import SHORT, Hit
from italianwars.rules import succession
from italianwars.rules.cards import lasting
from italianwars.rules.cards.lasting import CardEvent, card_name

SECTION = "§3.3.0.1"

Parting = Literal["discarded", "over limit", "surrendered", "plot", "withdrawn", "ruling"]

NO_CARDS = "this campaign is played without cards"
_PARTINGS: dict[Parting, str] = {
    "discarded": "{power} discarded {cards}.",
    "over limit": "{power} held more cards than its Diplomacy allows, and lost {cards}.",
    "surrendered": "{power} gave up its hand: {cards}.",
    "plot": "{power} played {cards} in secret.",
    "withdrawn": "{power} lost {cards}.",
    "ruling": "The game master took {cards} from the hand of {power}.",
}


@slots.slot("held", "a card's number")
def held(line: Line, at: int) -> list[Hit]:
    """Never a title cut short, which after "hold" may be an area or mere talk."""
    return [hit for hit in line.hits(slots.card, at) if hit.cost < SHORT]


class CardOrder(Order, frozen=True):
    """What a power does with one card."""

    RULE, PHASE, MENU = SECTION, Phase.FUNDING, "Cards"

    card: int

    @property
    def cards_named(self) -> tuple[int, ...]:
        return (self.card,)

    @staticmethod
    def ask_card(form: Form, at: Situation, numbers: Iterable[int]) -> int:
        return form.choice("Card", unused(at, cards_of(at.game, numbers)))


class Discard(CardOrder, frozen=True):
    """Give up a card, from the hand or from play."""

    TITLE = "Discard"
    SYNTAX = Syntax("(discard~ | throw away | bin | ditch) <card*>", example="discard 12")

    def __str__(self) -> str:
        return f"discard {self.card}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        held = self in self.candidates(game, state, power)
        return None if held else f"you neither hold card {self.card} nor have it in play"

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        played = (each.card for each in state.cards.played_by(power))
        return [cls(card) for card in (*state.cards.hand(power), *played)]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        return cls(cls.ask_card(form, at, (each.card for each in cls.legal(*at.at_start))))


class HoldCard(CardOrder, frozen=True):
    """Lose this card last, if the hand is over its limit."""

    PHASE, TITLE, NOTE = Phase.ACTION, "Hold", "A hand over its limit loses this card last."
    SYNTAX = Syntax(
        "(hold~ | keep~ | retain) [on to] <card:held*> | <card:held> [is] held",
        example="hold 63",
    )

    def __str__(self) -> str:
        return f"hold {self.card}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        return not_in_hand(state, power, self.card)

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        return cls(cls.ask_card(form, at, at.known.cards.hand(at.power)))


class Transfer(CardOrder, frozen=True):
    """Offer a card to another power."""

    TITLE, NOTE = "Transfer", "It passes only if the other power's Return accepts it."
    SYNTAX = Syntax(
        "(transfer~ | pass | trade) <card*> (to | -) <power>",
        "(give | send | hand) (card | cards) <card*> (to | -) <power>",
        "(give | send | hand | transfer | pass) <power> (card | cards) <card*>",
        example="transfer 105 to Milan",
    )

    power: str

    def __str__(self) -> str:
        return f"transfer {self.card} to {self.power}"

    @classmethod
    def examples(cls, game: Game, state: State, power: str) -> list[str]:
        return [f"transfer {card} to POWER" for card in state.cards.hand(power)[:1]]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        card = cls.ask_card(form, at, at.known.cards.hand(at.power))
        return cls(card, form.among("To", at.rivals))


class Accept(CardOrder, frozen=True):
    """Take a card that is offered, or consent to a marriage."""

    TITLE, NOTE = "Accept", "It comes only if the other power's Return offers it."
    SYNTAX = Syntax("(accept~ | receive~) <card*> from <power>", example="accept 105 from France")

    power: str

    def __str__(self) -> str:
        return f"accept {self.card} from {self.power}"

    @classmethod
    def examples(cls, game: Game, state: State, power: str) -> list[str]:
        return ["accept CARD from POWER"] * game.settings.cards

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        """Any card that another power might hold, for all that this one knows."""
        seen = at.known.cards.out_of_deck()
        unseen = (x for x in at.game.tables.cards if at.game.settings.cards and x not in seen)
        return cls(cls.ask_card(form, at, unseen), form.among("From", at.rivals))


class CardsDealt(CardEvent, frozen=True):
    """`due` is more than were dealt only when the deck ran out."""

    cards: tuple[CardName, ...]
    due: int

    def sentence(self) -> str:
        short = f" It was due {counted(self.due, 'card')}, but the deck ran out."
        return f"{self.power} drew {listed(self.cards)}." + short * (len(self.cards) < self.due)


class CardsReturned(CardEvent, frozen=True):
    """Cards gone from a hand to the deck, unseen by others."""

    cards: tuple[CardName, ...]
    why: Parting

    def sentence(self) -> str:
        return _PARTINGS[self.why].format(power=self.power, cards=listed(self.cards))


class CardTransferred(CardEvent, frozen=True):
    card: CardName
    to: str

    def sentence(self) -> str:
        return f"{self.power} passed {self.card} to {self.to}, who may play it from next turn."


def deal_new_cards(play: TurnContext) -> None:
    """Each power draws its Diplomacy in cards: at the start, and then for each Spring."""
    state = play.state
    deal(play, {power: succession.diplomacy(play.game, state, power) for power in state.powers})


def deal(play: TurnContext, due: dict[str, int], name: str = "deal", in_use: int = 0) -> None:
    """Deal a card at a time round the table, so that a short deck is shared fairly."""
    cards = play.state.cards
    taken = out_of_deck(play.game, play.state) | {in_use}  # a card never draws itself
    rankings = {power: _ranking(play, f"{name} {power}") for power in due}
    drawn: dict[str, list[int]] = {power: [] for power in due}
    for lap in range(max(due.values(), default=0)):
        for power in due:
            if lap < due[power] and not taken.issuperset(play.tables.cards):
                card = next(card for card in rankings[power] if card not in taken)
                taken.add(card)
                drawn[power].append(card)
    for power, new in drawn.items():
        if due[power]:
            cards.hands[power] = (*cards.hand(power), *new)
            play.tell_privately(CardsDealt(power, _names(play, new), due[power]), power)


@hook
def out_of_deck(game: Game, state: State) -> set[int]:
    """The cards that cannot be dealt."""
    return state.cards.out_of_deck()


def _ranking(play: TurnContext, name: str) -> Iterator[int]:
    """The whole manifest in an order of the power's own, rolled only as far as it is read.

    What others hold can then change a draw only where they hold the very card that came up.
    """
    left = sorted(play.tables.cards)
    for count in range(1, len(left) + 1):
        yield left.pop(play.roll(f"{name} {count}", len(left)).total - 1)


def transfer_cards(play: TurnContext) -> list[tuple[str, Accept]]:
    """Pass each card that both Returns name; return the acceptances that are left over."""
    accepts = play.orders(Accept)
    for power, order in play.orders(Transfer):
        consent = (order.power, Accept(order.card, power))
        reason = cannot_use(play, power, order.card)
        if not reason and order.power == power:
            reason = "a card can only be transferred to another power"
        if not reason and consent not in accepts:
            reason = f"it needs '{consent[1]}' in the Return of {order.power}"
        if reason:
            play.refuse(power, order, reason)
            continue
        accepts = [each for each in accepts if each != consent]
        take(play, power, [order.card])
        give(play, order.power, order.card)
        passed = CardTransferred(power, card_name(play, order.card), order.power)
        play.tell_privately(passed, power, order.power)
    return accepts


def cannot_use(play: TurnContext, power: str, card: int) -> str | None:
    """Why the power can neither play nor pass on the card now. It never says where a card is."""
    if reason := not_in_hand(play.state, power, card):
        return reason
    passed = any(event.card.id == card for event in play.happened(CardTransferred))
    if passed or any(x.id == card for event in play.happened(CardsDealt) for x in event.cards):
        return f"card {card} came to you only this turn"
    return None


def discard(play: TurnContext, power: str, card: int) -> None:
    """Put a card back in the deck, from the hand or from play."""
    if card in play.state.cards.hand(power):
        put_back(play, power, [card], "discarded")
    else:
        lasting.end(play, card, "discarded")


def cut_hands(play: TurnContext) -> None:
    """A hand larger than its ruler's Diplomacy loses its oldest cards, and those held last."""
    for power in play.state.powers:
        if hand := play.state.cards.hand(power):
            over = len(hand) - succession.diplomacy(play.game, play.state, power)
            held = {order.card for order in play.orders_by(power, HoldCard)}
            put_back(play, power, sorted(hand, key=held.__contains__)[: max(over, 0)], "over limit")


def drop_withdrawn(play: TurnContext) -> None:
    """Forget any card that the GM has taken out of the manifest."""
    cards, known = play.state.cards, play.tables.cards
    for power in play.state.powers:
        put_back(play, power, [x for x in cards.hand(power) if x not in known], "withdrawn")
    for card in [each.card for each in cards.in_play if each.card not in known]:
        lasting.end(play, card, "ruling")


def surrender_hand(play: TurnContext, power: str) -> None:
    """§12.4: the price of a council. Cards in play stay."""
    put_back(play, power, play.state.cards.hand(power), "surrendered")


def return_all_cards(play: TurnContext, power: str) -> None:
    """An eliminated power's cards, held or in play, go back to the deck."""
    cards = play.state.cards
    surrender_hand(play, power)
    cards.hands.pop(power, None)
    cards.coming.pop(power, None)
    for each in cards.played_by(power):
        lasting.end(play, each.card, "eliminated")


def put_back(play: TurnContext, power: str, cards: Iterable[int], why: Parting) -> None:
    """Return cards from a hand to the deck, telling only their holder."""
    if gone := list(cards):
        take(play, power, gone)
        play.tell_privately(CardsReturned(power, _names(play, gone), why), power)


def take(play: TurnContext, power: str, cards: list[int]) -> None:
    held = play.state.cards
    held.hands[power] = tuple(card for card in held.hand(power) if card not in cards)


def give(play: TurnContext, power: str, card: int) -> None:
    play.state.cards.hands[power] = (*play.state.cards.hand(power), card)


def _names(play: TurnContext, cards: list[int]) -> tuple[CardName, ...]:
    return tuple(card_name(play, card) for card in cards)


def not_in_hand(state: State, power: str, card: int) -> str | None:
    return None if card in state.cards.hand(power) else f"card {card} is not in your hand"


def cards_of(game: Game, numbers: Iterable[int]) -> Iterator[Card]:
    return (game.tables.cards[number] for number in numbers if number in game.tables.cards)


def unused(at: Situation, cards: Iterable[Card]) -> Iterator[Option[int]]:
    """The cards that the Return does not name already, with what each does."""
    named = {card for order in at.orders for card in order.cards_named}
    return (Option(x.id, f"{x.id} {x.title}", x.rules) for x in cards if x.id not in named)


class Draws(Effect, frozen=True):
    PHRASE, TEXT, UNSEEN = "player draws {number}", "{who} draws {number} more from the deck", True

    def apply(self, play: TurnContext, act: Act) -> None:
        deal(play, {act.power: self.slots.amount}, f"{act.question} draw", act.card.id)


RULE = Rule(orders=[Discard, HoldCard, Transfer, Accept])
