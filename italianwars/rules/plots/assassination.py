"""Assassination (§11.1, §11.2). Its effects on the realm follow in the next step."""

from typing import Self

from italianwars.core.court import PlotResult
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form
from italianwars.core.game import Game
from italianwars.core.money import money
from italianwars.core.orders import Situation
from italianwars.core.rule import Rule
from italianwars.core.scenario import PAPACY
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.church.causes import record_cause
from italianwars.rules.plots.attempts import (
    OUTLAY,
    PLAIN_FAILURE,
    WITH_CARDS,
    Attempt,
    PaidPlot,
    agent_fate,
    attempt_price,
    run_plots,
    with_cards,
)
from italianwars.rules.succession import ruler_dies, ruler_name

RULER = "[leader of] <power> [ruler]"
_BLOWS = {"full": "killed the ruler", "partial": "wounded the ruler", "none": "failed"}


class Assassinate(PaidPlot, frozen=True):
    """A plot on a ruler's life. Naming the cards is optional."""

    RULE, TRADE, TITLE, ENDS = "§11.2", "assassination", "Assassinate", ("Killed", "Only wounded")
    SYNTAX = Syntax(
        f"(assassinate~ | murder | poison) ({RULER} & {OUTLAY} & {WITH_CARDS})",
        f"<florins:money> [to] assassinate {RULER} {WITH_CARDS}",
        example="assassinate Milan 12d with 77",
    )

    cards: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"assassinate {self.power} {money(self.florins)}{with_cards(self.cards)}"

    @property
    def cards_named(self) -> tuple[int, ...]:
        return self.cards

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        return [cls(x, attempt_price(game, cls.TRADE)) for x in cls.marks(game, state, power)]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        victim = form.among("Power", at.rivals)
        return cls(victim, *cls.ask_means(form, at, victim))


class AssassinSent(Attempt, frozen=True):
    RULE = "§11.2"

    def sentence(self) -> str:
        return self.words("assassin", _BLOWS[self.band.success])


class RulerAttacked(Event, frozen=True):
    """What everyone hears of an attempt. Only a captured assassin gives it a `sponsor`."""

    TOPIC, RULE = Topic.PLOTS, "§11.2"
    victim: str
    ruler: str
    band: PlotResult
    sponsor: str | None

    def sentence(self) -> str:
        blow = {
            "full": "was struck down by an assassin",
            "partial": "was wounded by an assassin",
            "none": "came unhurt through the attack of an assassin",
        }[self.band.success]
        named = f" and confessed that {self.sponsor} had paid him" if self.sponsor else ""
        return f"In {self.victim}, {self.ruler} {blow}, who {agent_fate(self.band)}{named}."


def send_assassins(play: TurnContext) -> None:
    """All plots strike at once, so a ruler dies only once and a dead ruler's own plot goes on."""
    by_victim: dict[str, list[Attempt]] = {}
    for order, attempts in run_plots(play, Assassinate, "assassinate", AssassinSent):
        for attempt in attempts:
            play.tell_privately(attempt, attempt.sponsor)
        if order.power == PAPACY:
            last = attempts[-1]
            record_cause(play.state, last.sponsor, "assassination", hidden=not last.confessed)
        by_victim.setdefault(order.power, []).extend(attempts)
    for victim, attempts in sorted(by_victim.items()):
        _break_the_news(play, victim, attempts)


def _break_the_news(play: TurnContext, victim: str, attempts: list[Attempt]) -> None:
    """Tell it in an order made of public facts alone, for the sponsors' order would betray them."""
    ruler = ruler_name(play.game, play.state, victim)
    news = [
        RulerAttacked(victim, ruler, each.band, each.confessed)
        for each in attempts
        if each.band != PLAIN_FAILURE
    ]
    deaths = [each for each in news if each.band.success == "full"]
    for each in sorted((x for x in news if x not in deaths), key=lambda x: x.sponsor or ""):
        play.announce(each)
    if deaths:
        play.announce(max(deaths, key=lambda each: each.band.agent == "killed"))
        ruler_dies(play, victim, "assassinated")
        play.turmoil.add(victim)


RULE = Rule(orders=[Assassinate])
