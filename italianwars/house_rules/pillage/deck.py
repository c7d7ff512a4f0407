"""Weak cards, once-only cards and the reserve."""

from italianwars.house_rules.pillage.events import CardSpent, ReserveReleased, WeakCardStruck
from italianwars.house_rules.pillage.figures import once_only_cards, reserve_cards, weak_cards
from italianwars.house_rules.pillage.model import PART
from italianwars.model.cards import Card
from italianwars.model.dice import Roll
from italianwars.model.events.cards import CardPlayed, CardsReturned, Named
from italianwars.model.game import Game
from italianwars.model.house import Usual
from italianwars.model.state import State
from italianwars.rules.cards import effects, lasting, legality, requirements
from italianwars.rules.play import TurnContext


def in_reserve(game: Game, state: State) -> set[int]:
    return reserve_cards(game) - PART.of(state).released


def out_of_deck(usual: Usual[set[int]], game: Game, state: State) -> set[int]:
    held = PART.of(state)
    return usual(game, state) | in_reserve(game, state) | held.spent | held.in_hand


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
    targets = [x for x in legality.targets(*at, card) if not legality.hindrance(*at, card, x)]
    if not targets:
        return
    roll: Roll | None = None
    if len(targets) > 1:
        roll = play.roll(f"target of card {card.id}", len(targets))
    target = sorted(targets, key=str)[roll.total - 1 if roll else 0]
    act = effects.Act(card, power, target, requirements.target_power(play.state, card, target))
    text = " ".join(effect.text(power, act.other or "") for effect in card.effects)
    play.announce(WeakCardStruck(power, act.named, target, roll, text))
    effects.take_effect(play, act, card.effects)


def _taken_effect(play: TurnContext) -> list[Named]:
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
                    held.released.add(_draw(play, card, reserve))


def _draw(play: TurnContext, spent: Named, reserve: list[int]) -> int:
    drawn = reserve[play.roll(f"reserve for card {spent.id}", len(reserve)).total - 1]
    play.tell_privately(ReserveReleased(lasting.named(play, drawn)))
    return drawn
