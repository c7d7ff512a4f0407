"""Hands: the deal, transfers, discards and the limit (§3.3.0.1)."""

from collections.abc import Iterable, Iterator

from italianwars.model.events.cards import (
    CardsDealt,
    CardsReturned,
    CardTransferred,
    Named,
    Parting,
)
from italianwars.model.game import Game
from italianwars.model.house import adjustable
from italianwars.model.orders.cards import Accept, Discard, HoldCard, Transfer
from italianwars.model.state import State
from italianwars.rules.cards import lasting
from italianwars.rules.court import succession
from italianwars.rules.play import TurnContext

RULE = "§3.3.0.1"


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


@adjustable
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
            play.refuse(power, order, reason, RULE)
            continue
        accepts = [each for each in accepts if each != consent]
        take(play, power, [order.card])
        give(play, order.power, order.card)
        passed = CardTransferred(power, lasting.named(play, order.card), order.power)
        play.tell_privately(passed, power, order.power)
    return accepts


def cannot_use(play: TurnContext, power: str, card: int) -> str | None:
    """Why the power can neither play nor pass on the card now. It never says where a card is."""
    if card not in play.state.cards.hand(power):
        return f"card {card} is not in your hand"
    passed = any(event.card.id == card for event in play.happened(CardTransferred))
    if passed or any(x.id == card for event in play.happened(CardsDealt) for x in event.cards):
        return f"card {card} came to you only this turn"
    return None


def discard(play: TurnContext, power: str, order: Discard) -> None:
    """Put a card back in the deck, from the hand or from play."""
    if order.card in play.state.cards.hand(power):
        put_back(play, power, [order.card], "discarded")
    elif any(each.card == order.card for each in play.state.cards.played_by(power)):
        lasting.end(play, order.card, "discarded")
    else:
        play.refuse(power, order, f"you neither hold card {order.card} nor have it in play", RULE)


def hold(play: TurnContext, power: str, order: HoldCard) -> None:
    if order.card not in play.state.cards.hand(power):
        play.refuse(power, order, f"card {order.card} is not in your hand", RULE)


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


def _names(play: TurnContext, cards: list[int]) -> tuple[Named, ...]:
    return tuple(lasting.named(play, card) for card in cards)
