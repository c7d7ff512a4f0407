"""Cards by which the Church claims its property (§12.1)."""

from collections.abc import Iterable
from typing import Literal, Self

from italianwars.core.card_clauses import WITH_A_POWER, Target
from italianwars.core.cards import Act, Effect
from italianwars.core.game import Game
from italianwars.core.money import Posting, money
from italianwars.core.orders import Order, Phase, first_refusal
from italianwars.core.questions import Question
from italianwars.core.rule import Rule
from italianwars.core.scenario import PAPACY
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.cards.lasting import CardEvent
from italianwars.rules.church.causes import CauseGiven, record_cause
from italianwars.rules.control import hand_over


class IfClaimed(Order, frozen=True):
    """The answer to any claim of Church property this turn, so that the power is not asked."""

    RULE, PHASE = "§12.1", Phase.FUNDING
    MENU, TITLE, LABEL = "The Church", "If asked for Church property", "Answer"
    SYNTAX = Syntax(
        "[if (asked | claimed) [,]] (return <answer=return> | (refuse [to return] | keep)"
        " <answer=refuse>) church property [[,] if (asked | claimed)]",
        example="if asked return Church property",
    )

    answer: Literal["return", "refuse"]

    def __str__(self) -> str:
        return f"if asked {self.answer} Church property"

    @property
    def subject(self) -> str:
        return "Church property"

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> Iterable[Self]:
        return [cls("return"), cls("refuse")] if game.settings.cards and power != PAPACY else []


class ClaimQuestion(Question, frozen=True, kw_only=True):
    WORD = "card"


class ChurchAnswered(CardEvent, frozen=True):
    """`claim` is a sum or a province."""

    RULE = "§12.1"
    claim: str
    returned: bool

    def sentence(self) -> str:
        did = "returned" if self.returned else "refused to return"
        return f"{self.power} {did} {self.claim} to the Church."


class Claim(Effect, frozen=True):
    ASKS = True

    def check(self, game: Game, state: State, act: Act) -> str | None:
        return first_refusal(
            (PAPACY not in state.powers, f"the {PAPACY} are out of the game"),
            (act.other == PAPACY, f"the {PAPACY} cannot be asked to return Church property"),
        )

    def is_met(self, play: TurnContext, act: Act, claim: str) -> bool:
        """Ask the holder. An absent power does nothing, and so refuses."""
        holder = act.other or ""
        able = play.state.balance(holder) >= self.slots.amount
        choices = ("return", "refuse") if able else ("refuse",)
        unable = "" if able else " Its treasury cannot pay."
        question = ClaimQuestion(
            name=act.question,
            prompt=f"{act.power} plays {act.named}. Will {holder} return Church property ({claim}) "
            f"to the {PAPACY}? Refusing is a cause for excommunication.{unable}",
            rule="§12.1",
            choices=choices,
            asked_of=holder,
            about=act.facts | {"claim": claim, "able": able},
        )
        given = [x.answer for x in play.orders_by(holder, IfClaimed) if x.answer in choices]
        answer = "refuse" if holder in play.absent else play.choice(question, *given[-1:])
        if answer:
            play.announce(ChurchAnswered(holder, claim, answer == "return"))
        if answer == "refuse":
            record_cause(play.state, holder, "refusal")
            play.announce(CauseGiven(holder, "refusal"))
        return answer == "return"


class ClaimsMoney(Claim, frozen=True):
    PHRASE, TARGETS = "church property worth {money}", WITH_A_POWER
    TEXT = (
        "that power must return Church property, paying {money} to the Papal States, or give cause "
        "for excommunication"
    )

    def apply(self, play: TurnContext, act: Act) -> None:
        holder, florins = act.other or "", self.slots.amount
        if self.is_met(play, act, money(florins)):
            play.post(Posting(holder, PAPACY, florins, "florins", self.ACCOUNT, str(act.named)))


class ClaimsLand(Claim, frozen=True):
    PHRASE, TARGETS = "church land", (Target.RIVAL_PROVINCE,)
    TEXT = (
        "its controller must return the province to the Papal States, or give cause for "
        "excommunication"
    )

    def apply(self, play: TurnContext, act: Act) -> None:
        if self.is_met(play, act, act.area):
            hand_over(play, act.area, PAPACY)


RULE = Rule(orders=[IfClaimed], questions=[ClaimQuestion])
