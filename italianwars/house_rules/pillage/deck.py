"""Weak cards, once-only cards and the reserve."""

from collections.abc import Iterator

from msgspec import Struct

from italianwars.house_rules.pillage.state import PART, PillageEvent
from italianwars.plugin import (
    Card,
    CardName,
    CardPlayed,
    CardsReturned,
    Count,
    DeskForm,
    Devises,
    Game,
    InvalidRuling,
    MarriesInSecret,
    Roll,
    Rows,
    RulerDies,
    Ruling,
    RulingForm,
    State,
    Syntax,
    Tables,
    Topic,
    TurnContext,
    Usual,
    act_of,
    card_hindrance,
    card_name,
    card_targets,
    take_effect,
)


class MarkedCard(Struct, frozen=True):
    card: Count
    weak: bool = False
    once_only: bool = False
    reserve: bool = False

    def check(self, tables: Tables) -> Iterator[tuple[str, str, str]]:
        card = tables.cards.get(self.card)
        if card is None:
            yield "card", f"The manifest has no card {self.card}.", "Take out this row."
            return
        if self.weak and _must_be_meant(card):
            yield "weak", f"Card {card.id} cannot take effect unless it is played.", "Write no."
        if self.once_only and (card.for_plots or card.effect(MarriesInSecret)):
            what = f"Card {card.id} is played in secret, and its loss would betray that."
            yield "once_only", what, "Write no."


def _must_be_meant(card: Card) -> bool:
    """An answer or a patron is needed, which a card thrown away cannot have."""
    asks = any(effect.ASKS for effect in card.effects) or card.effect(Devises, RulerDies)
    return card.lasting or card.for_plots or card.needs_ruling or bool(asks)


CARDS = Rows("pillage-cards", MarkedCard, key=("card",))


def weak_cards(game: Game) -> set[int]:
    return {row.card for row in CARDS.of(game) if row.weak}


def once_only_cards(game: Game) -> set[int]:
    return {row.card for row in CARDS.of(game) if row.once_only}


def reserve_cards(game: Game) -> set[int]:
    return {row.card for row in CARDS.of(game) if row.reserve}


class WeakCardStruck(PillageEvent, frozen=True):
    """`roll` picked the `target`, where there were several."""

    TOPIC = Topic.CARDS
    power: str
    card: CardName
    target: str | None
    roll: Roll | None
    effects: str

    def sentence(self) -> str:
        target = f" on {self.target}" if self.target else ""
        die = f", picked by a roll of {self.roll}" if self.roll else ""
        return (
            f"{self.power} threw away {self.card}, but it is a weak card and took effect"
            f"{target}{die}. {self.effects}"
        )


class CardSpent(PillageEvent, frozen=True):
    TOPIC = Topic.CARDS
    card: CardName
    replaced: bool

    def sentence(self) -> str:
        reserve = "A reserve card was shuffled in" if self.replaced else "The reserve is empty"
        return f"Once played, {self.card} never returns to the deck. {reserve}."


class ReserveReleased(PillageEvent, frozen=True):
    TOPIC = Topic.CARDS
    card: CardName

    def sentence(self) -> str:
        return f"The reserve gave up {self.card} to the deck."


def out_of_deck(usual: Usual[set[int]], game: Game, state: State) -> set[int]:
    held = PART.of(state)
    withheld = reserve_cards(game) - held.released
    return usual(game, state) | withheld | held.spent | held.in_hand


def note_once_only(play: TurnContext) -> None:
    """Keep a once-only card that is played from being drawn again in the same turn."""
    with PART.changing(play.state) as held:
        held.in_hand = play.state.cards.out_of_deck() & once_only_cards(play.game)


def strike_with_discards(play: TurnContext) -> None:
    _strike(play, "discarded")


def strike_with_surplus(play: TurnContext) -> None:
    _strike(play, "over limit")


def _strike(play: TurnContext, why: str) -> None:
    weak = weak_cards(play.game)
    for event in play.happened(CardsReturned):
        for named in event.cards if event.why == why else ():
            if named.id in weak and named not in _taken_effect(play):
                _take_effect(play, event.power, play.tables.cards[named.id])


def _take_effect(play: TurnContext, power: str, card: Card) -> None:
    """On a target picked by a die. A card that could not have been played does nothing."""
    at = play.game, play.state, power
    targets = [x for x in card_targets(*at, card) if not card_hindrance(*at, card, x)]
    if not targets:
        return
    roll: Roll | None = None
    if len(targets) > 1:
        roll = play.roll(f"target of card {card.id}", len(targets))
    target = sorted(targets, key=str)[roll.total - 1 if roll else 0]
    act = act_of(play.state, card, power, target)
    text = " ".join(effect.text(power, act.other or "") for effect in card.effects)
    play.announce(WeakCardStruck(power, act.named, target, roll, text))
    take_effect(play, act, card.effects)


def _taken_effect(play: TurnContext) -> list[CardName]:
    return [x.card for x in play.events if isinstance(x, CardPlayed | WeakCardStruck)]


def expand_the_deck(play: TurnContext) -> None:
    """Each once-only card played this turn leaves the game, and lets a reserve card in."""
    with PART.changing(play.state) as held:
        held.in_hand = set()
        for card in _taken_effect(play):
            if card.id in once_only_cards(play.game):
                held.spent.add(card.id)
                reserve = sorted(reserve_cards(play.game) - held.released)
                play.announce(CardSpent(card, bool(reserve)))
                if reserve:
                    roll = play.roll(f"reserve for card {card.id}", len(reserve))
                    held.released.add(drawn := reserve[roll.total - 1])
                    play.tell_privately(ReserveReleased(card_name(play, drawn)))


def _ask_card(form: RulingForm, numbers: set[int]) -> int:
    return int(form.row("Card", [form.tables.cards[number] for number in sorted(numbers)]))


class SetSpent(Ruling, frozen=True):
    """Say whether a once-only card has left the game."""

    FORM = DeskForm(
        "Pillage: a once-only card",
        lambda form: SetSpent(_ask_card(form, once_only_cards(form.game)), form.flag("Spent")),
    )
    SYNTAX = Syntax("spent <card*> <spent:flag>", example="spent 42: no")

    card: int
    spent: bool

    def body(self) -> str:
        return f"spent {self.card}: {'yes' if self.spent else 'no'}"

    def apply(self, play: TurnContext) -> None:
        _must_be_listed(self.card, once_only_cards(play.game), "once-only")
        with PART.changing(play.state) as held:
            held.spent = held.spent | {self.card} if self.spent else held.spent - {self.card}


class SetReserve(Ruling, frozen=True):
    """Say whether a reserve card is still withheld from the deck."""

    FORM = DeskForm(
        "Pillage: a reserve card",
        lambda form: SetReserve(_ask_card(form, reserve_cards(form.game)), form.flag("In reserve")),
    )
    SYNTAX = Syntax("reserve <card*> <withheld:flag>", example="reserve 12: no")

    card: int
    withheld: bool

    def body(self) -> str:
        return f"reserve {self.card}: {'yes' if self.withheld else 'no'}"

    def apply(self, play: TurnContext) -> None:
        _must_be_listed(self.card, reserve_cards(play.game), "reserve")
        card = {self.card}
        with PART.changing(play.state) as held:
            held.released = held.released - card if self.withheld else held.released | card


def _must_be_listed(card: int, cards: set[int], kind: str) -> None:
    if card not in cards:
        numbers = ", ".join(map(str, sorted(cards))) or "none"
        raise InvalidRuling(f"card {card} is no {kind} card.", f"Those that are: {numbers}.")
