"""Patronage: prodigies, what they devise, and what cards in play yield each year (§18.1)."""

from collections.abc import Mapping
from typing import ClassVar

from italianwars.core.card_phrases import AGRICULTURE, ARCHITECTURE, WAR
from italianwars.core.cards import Act, Card, CardName, Effect
from italianwars.core.game import Game
from italianwars.core.money import money
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.rules.cards import lasting
from italianwars.rules.cards.lasting import CardEvent, card_name


class Talent(Effect, frozen=True):
    """In some fields the rules themselves give a modifier: §4.4.2, §7.6, §13.4, §18.2."""

    BY_RULE: ClassVar[Mapping[str, tuple[str, int, str]]]

    @property
    def modifier(self) -> tuple[str, int] | None:
        given = self.BY_RULE.get(self.slots.word)
        return given and given[:2]

    @property
    def wording(self) -> str:
        given = self.BY_RULE.get(self.slots.word)
        return f"{self.TEXT}: {given[2]}" if given else self.TEXT


class TakesProdigy(Talent, frozen=True):
    PHRASE, ACCOUNT = "prodigy of {field} at {money} a year", "Patronage"
    TEXT = "{who} takes on a prodigy of {field}, for {money} now and at each year's end"
    PAID = LASTS = True
    BY_RULE: ClassVar = {
        WAR: ("military-prodigy", 5, "+5 to learn from a defeat"),
        ARCHITECTURE: ("architect", 2, "+2 to fortify, and sieges a turn shorter"),
    }


class Devises(Talent, frozen=True):
    PHRASE = "innovation of {field}"
    TEXT = "an innovation by the patron's prodigy of {field}, in force from next Spring"
    BY_RULE: ClassVar = {
        ARCHITECTURE: ("architect", 5, "the prodigy gives +5 to fortify"),
        AGRICULTURE: ("famine-proof", 1, "famine is cancelled for the patron"),
    }

    def check(self, game: Game, state: State, act: Act) -> str | None:
        if prodigies_of(game, state, act.power, self.slots.word):
            return None
        return f"it needs a prodigy of {self.slots.word} in your service"


class GainsYearly(Effect, frozen=True):
    PHRASE, TEXT = "player gains {sum} each year", "{who} gains {sum} at each year's end"
    LASTS = True


class ProdigyPaid(CardEvent, frozen=True):
    RULE = "§18.1"
    NO_SECRET = True
    card: CardName
    florins: int

    def sentence(self) -> str:
        return f"{self.power} paid {money(self.florins)} to keep {self.card} for another year."


def prodigies_of(game: Game, state: State, power: str, field: str = "") -> list[Card]:
    """A power's prodigies, or those of one field, longest in its service first."""
    cards = (game.tables.cards.get(each.card) for each in state.cards.played_by(power))
    return [
        card
        for card in cards
        if card and (talent := card.effect(TakesProdigy)) and field in ("", talent.slots.word)
    ]


def pay_prodigies(play: TurnContext) -> None:
    """Each is paid for the coming year, longest in service first. One not paid leaves."""
    for each in list(play.state.cards.in_play):
        card = play.tables.cards.get(each.card)
        if not card or not (talent := card.effect(TakesProdigy)):
            continue
        cost, name = talent.slots.amount, card_name(play, card.id)
        if cost > play.state.balance(each.power):
            lasting.end(play, card.id, "unpaid")
        else:
            play.credit(each.power, -cost, talent.ACCOUNT, str(name))
            play.tell_privately(ProdigyPaid(each.power, name, cost), each.power)
    _yield(play)


def _yield(play: TurnContext) -> None:
    for each in play.state.cards.in_play:
        card = play.tables.cards.get(each.card)
        for effect in card.effects if card and not each.waiting else ():
            if isinstance(effect, GainsYearly):
                name, slots = card_name(play, each.card), effect.slots
                play.credit(each.power, slots.amount, effect.ACCOUNT, str(name), slots.currency)
