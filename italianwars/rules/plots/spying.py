"""Spying (§11.4)."""

from collections.abc import Sequence
from typing import Self, TypeVar, get_args

from msgspec.structs import replace

from italianwars.core.court import Pact, Secret
from italianwars.core.english import listed
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form
from italianwars.core.game import Game
from italianwars.core.money import DUCAT, money
from italianwars.core.orders import Situation
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.plots.attempts import (
    OUTLAY,
    WITH_CARDS,
    Attempt,
    PaidPlot,
    attempt_price,
    run_plots,
    with_cards,
)
from italianwars.rules.treaties import known_pacts, pact_words

Item = TypeVar("Item")

ROUGHLY = 5 * DUCAT  # a treasury partly learnt is known to the nearest such sum

SECRETS: tuple[Secret, ...] = get_args(Secret)
SEEKING = (
    "[for | on | about] [their] ((cards | card | hand) <seeking=cards>"
    " | (treaties | treaty | marriages | treaties and marriages) <seeking=treaties>"
    " | (treasury | money) <seeking=treasury>)"
)
_FINDS = {"full": "learnt all he sought", "partial": "learnt part of it", "none": "learnt nothing"}


class Spy(PaidPlot, frozen=True):
    """Send a spy for a power's cards, treaties or treasury."""

    RULE, TRADE, TITLE, ENDS = "§11.4", "spying", "Spy", ("All is learnt", "Only part")
    SYNTAX = Syntax(
        f"spy~ ([on] <power> & {OUTLAY} & {SEEKING} & {WITH_CARDS})",
        example="spy Venice 1d cards",
    )

    seeking: Secret
    cards: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"spy {self.power} {money(self.florins)} {self.seeking}{with_cards(self.cards)}"

    @property
    def cards_named(self) -> tuple[int, ...]:
        return self.cards

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        price = attempt_price(game, cls.TRADE)
        return [cls(x, price, secret) for x in cls.marks(game, state, power) for secret in SECRETS]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        victim, seeking = form.among("Power", at.rivals), form.among("Seeking", SECRETS)
        florins, cards = cls.ask_means(form, at, victim)
        return cls(victim, florins, seeking, cards)


class SpySent(Attempt, frozen=True):
    RULE = "§11.4"

    def sentence(self) -> str:
        return self.words("spy", _FINDS[self.band.success])


class SpyCaught(Event, frozen=True):
    """A spy taken alive names his `sponsor`; one who is killed does not."""

    TOPIC, RULE = Topic.PLOTS, "§11.4"
    victim: str
    sponsor: str | None

    def sentence(self) -> str:
        if self.sponsor:
            return f"{self.victim} captured a spy, who confessed that {self.sponsor} had sent him."
        return f"A spy was killed in {self.victim} before he could say who had sent him."


class SpyReported(Event, frozen=True):
    """What a spy learnt: `cards` by number and title, `pacts` or `florins`, as he was `seeking`."""

    TOPIC, RULE = Topic.PLOTS, "§11.4"
    sponsor: str
    victim: str
    seeking: Secret
    whole: bool
    cards: tuple[tuple[int, str], ...] = ()
    pacts: tuple[Pact, ...] = ()
    florins: int = 0

    def sentence(self) -> str:
        victim, share = self.victim, "all" if self.whole else "half"
        if self.seeking == "treasury":
            sum_ = money(self.florins) + ", to the nearest 5d" * (not self.whole)
            return f"The spy put the treasury of {victim} at {sum_}."
        if self.seeking == "cards":
            if not self.cards:
                return f"The spy found that {victim} held no cards."
            cards = listed(f"{number} ({title})" for number, title in self.cards)
            return f"The spy saw {share} the hand of {victim}: {cards}."
        if not self.pacts:
            return f"The spy found no treaty or marriage that {victim} hid from {self.sponsor}."
        found = "; ".join(map(pact_words, self.pacts))
        return f"The spy copied {share} the secret pacts of {victim}: {found}."


def send_spies(play: TurnContext) -> None:
    caught = []
    for order, attempts in run_plots(play, Spy, "spy", SpySent):
        for attempt in attempts:
            play.tell_privately(attempt, attempt.sponsor)
            if attempt.band.success != "none":
                play.tell_privately(_report(play, attempt, order.seeking), attempt.sponsor)
            if attempt.band.agent != "escaped":
                caught.append(SpyCaught(attempt.victim, attempt.confessed))
    # The sponsors' order would hint at whose the dead spies were.
    for news in sorted(caught, key=lambda each: (each.victim, each.sponsor or "")):
        play.announce(news)


def _report(play: TurnContext, attempt: Attempt, seeking: Secret) -> SpyReported:
    state, victim, whole = play.state, attempt.victim, attempt.band.success == "full"
    report = SpyReported(attempt.sponsor, victim, seeking, whole)
    if seeking == "treasury":
        held = state.balance(victim)
        rounded = (held + ROUGHLY // 2) // ROUGHLY * ROUGHLY
        return replace(report, florins=held if whole else rounded)
    if seeking == "cards":
        seen = _learnt(play, attempt, sorted(state.cards.hand(victim)))
        return replace(report, cards=tuple((card, play.tables.cards[card].title) for card in seen))
    known = known_pacts(state, attempt.sponsor)
    unknown = [pact for pact in known_pacts(state, victim) if pact not in known]
    return replace(report, pacts=_learnt(play, attempt, unknown))


def _learnt(play: TurnContext, attempt: Attempt, items: Sequence[Item]) -> tuple[Item, ...]:
    """All the items; or for a partial success half, rounded up, with a die to pick each."""
    if attempt.band.success == "full" or len(items) < 2:
        return tuple(items)
    left = list(range(len(items)))
    roll = play.roll(f"{attempt.roll.name} picks", *range(len(items), len(items) // 2, -1))
    return tuple(items[index] for index in sorted(left.pop(face - 1) for face in roll.faces))


RULE = Rule(orders=[Spy])
