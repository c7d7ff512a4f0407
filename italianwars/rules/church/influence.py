"""Influence assigned to a case before the Church: who is asked, and how the answer is read."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from italianwars.core.court import Charge, Stake
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form
from italianwars.core.game import Game
from italianwars.core.gm import GmLine, Reply
from italianwars.core.orders import Order, Situation
from italianwars.core.questions import Question
from italianwars.core.rule import Rule
from italianwars.core.scenario import PAPACY
from italianwars.core.state import State
from italianwars.core.turn import TurnContext, reject
from italianwars.core.written import Syntax
from italianwars.rules.cards import playing

KIND = "Influence"
MOST_OFFERED = 10  # a question lists sums up to this; more may be typed

_CARDS = re.compile(r"\bplays?\s*(?:cards?\s*)?#?([0-9]{1,6})\b")
_SIDE = re.compile(r"\b(for|against)\b(?:\s+(?:the\s+)?(?:ban|excommunication)\b)?")
_FILLER = re.compile(r"\b(?:and|influence|points?|none|nothing)\b|[,;.+]")
_POINTS = re.compile(r"[0-9]{0,9}")
INFLUENCE = (
    "[[with | using | spending] (influence <influence:number> | <influence:number> influence)]"
)


def spending_words(influence: int) -> str:
    return f" influence {influence}" if influence else ""


class Staked(Order, frozen=True):
    """An order that may assign influence."""

    MENU = "The Church"

    @staticmethod
    def ask_influence(form: Form, at: Situation) -> int:
        pledged = sum(getattr(order, "influence", 0) for order in at.written(Staked))
        left = at.known.balance(at.power, "influence") - pledged
        return int(form.among("Influence", range(left + 1)))


class DefendWith(Order, frozen=True):
    """If the Pope accuses the power this turn, spend up to this much influence, unasked."""

    RULE, MENU, TITLE = "§12.2", "The Church", "If accused"
    NOTE = "It saves a question, and a day's wait. Nothing is spent unless the Pope accuses you."
    SYNTAX = Syntax(
        "(if (accused | excommunicated) [,] [spend | use | defend with] | defend [with])"
        " [up to] (<influence:number> influence | influence <influence:number>)"
        " [[,] if accused]",
        "(spend | use) [up to] <influence:number> influence"
        " (in (defence | defense) | [,] if accused)",
        example="if accused spend 2 influence",
    )

    influence: int

    def __str__(self) -> str:
        return f"if accused spend {self.influence} influence"

    @property
    def subject(self) -> str:
        return "influence"

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> Iterable[Self]:
        held = min(state.balance(power, "influence"), MOST_OFFERED)
        return map(cls, reversed(range(held + 1))) if power != PAPACY and held else []


class InfluenceQuestion(Question, frozen=True, kw_only=True):
    WORD = "influence"


class InfluenceAssigned(Event, frozen=True):
    """Influence spent on the case of `power`."""

    TOPIC, RULE = Topic.COURT, "§12.2"
    power: str
    stake: Stake

    def sentence(self) -> str:
        stake = self.stake
        side = "for" if stake.for_ban else "against"
        return f"{stake.power} spent {stake.points} influence {side} the ban on {self.power}."


class Case(Struct, frozen=True):
    """A power that the Pope accuses, with `pledged` influence; with no `charge`, its council."""

    power: str
    charge: Charge | None
    pledged: int = 0


class _Voice(Struct, frozen=True):
    """A power with a say in a case. The Influencer has no side until he takes one."""

    power: str
    case: Case
    for_ban: bool | None


def influencers(state: State) -> list[str]:
    return [power for power in state.powers if state.modifiers_on(power, "pope-influencer")]


def cannot_assign(state: State, power: str, points: int) -> str | None:
    held = state.balance(power, "influence")
    return f"it assigns {points} influence and {power} has {held}" if points > held else None


def spend_influence(play: TurnContext, case_of: str, stake: Stake) -> InfluenceAssigned:
    reason = f"assigned {'for' if stake.for_ban else 'against'} the ban on {case_of}"
    play.credit(stake.power, -stake.points, KIND, reason, "influence")
    return InfluenceAssigned(case_of, stake)


def gather_influence(play: TurnContext, cases: list[Case]) -> None:
    """Ask all who have a say, at once and blind; then spend and publish what was assigned."""
    voices = [voice for case in cases for voice in _voices(play, case)]
    asked = Counter(voice.power for voice in voices)
    pledged = sum(case.pledged for case in cases)
    answers = []
    for voice in voices:
        question = _question(play, voice, asked[voice.power], pledged)
        if line := play.answer(question, _standing(play, voice)):
            # Read before waiting, so that a slip is reported while the answer is at hand.
            answers.append((voice, line, _stake(voice, line)))
    play.wait()
    for voice, line, _ in answers:
        for card in _CARDS.findall(_text(line)):
            playing.play_in_answer(play, voice.power, int(card))
    play.wait()  # a card may itself need the GM
    for case in cases:
        _assign(play, case, Stake(PAPACY, case.pledged, for_ban=True))
    for voice, line, stake in answers:
        if stake.points > (held := play.state.balance(voice.power, "influence")):
            reject(line, f"{voice.power} has only {held} influence left.", f"Write at most {held}.")
        _assign(play, voice.case, stake)


def assigned(play: TurnContext, case_of: str, *, for_ban: bool) -> int:
    """The influence on one side of a power's case this turn."""
    return sum(
        event.stake.points
        for event in play.happened(InfluenceAssigned)
        if event.power == case_of and event.stake.for_ban == for_ban
    )


def _assign(play: TurnContext, case: Case, stake: Stake) -> None:
    if stake.points:
        play.announce(spend_influence(play, case.power, stake))


def _voices(play: TurnContext, case: Case) -> list[_Voice]:
    """Those who could add something. Hands are secret, so with cards in play anyone might."""
    party = _Voice(case.power, case, False) if case.charge else _Voice(PAPACY, case, True)
    others = [each for each in influencers(play.state) if each not in (case.power, PAPACY)]
    return [
        voice
        for voice in (*(_Voice(each, case, None) for each in others), party)
        if voice.power in play.state.powers
        and voice.power not in play.absent
        and (play.settings.cards or play.state.balance(voice.power, "influence"))
    ]


def _question(play: TurnContext, voice: _Voice, times_asked: int, pledged: int) -> Question:
    """The sums offered can be paid whatever the power answers in its other cases."""
    power, case, one_of_several = voice.power, voice.case, times_asked > 1
    held = play.state.balance(power, "influence") - (pledged if power == PAPACY else 0)
    sides = (" for", " against") if voice.for_ban is None else ("",)
    sums = range(1, min(held // times_asked, MOST_OFFERED) + 1)
    matter = (
        f"The Pope seeks to excommunicate {case.power} for {case.charge}."
        if case.charge
        else f"A Council of Cardinals is to judge the ban on {case.power}."
    )
    side = {None: "for or against", True: "for", False: "against"}[voice.for_ban]
    ask = f"How much of its {held} influence does {power} assign {side} the ban?"
    if not held:
        ask = f"{power} has no influence to assign {side} the ban."
    card = " A card may be played, as in '0, play 105'." * play.settings.cards
    return InfluenceQuestion(
        name=f"influence {power}" + f" on {case.power}" * (one_of_several and power != case.power),
        prompt=f"{matter} {ask}{card}",
        rule="§12.2" if case.charge else "§12.4",
        choices=("0", *(f"{points}{side}" for side in sides for points in sums)),
        open_ended=True,
        asked_of=power,
        about=(case.power, case.charge or "council"),
    )


def _standing(play: TurnContext, voice: _Voice) -> str | None:
    given = play.orders_by(voice.power, DefendWith)
    if not given or voice.power != voice.case.power:
        return None
    return str(min(given[-1].influence, play.state.balance(voice.power, "influence")))


def _text(line: GmLine) -> str:
    return line.entry.text.casefold() if isinstance(line.entry, Reply) else ""


def _stake(voice: _Voice, line: GmLine) -> Stake:
    text = _CARDS.sub(" ", _text(line))
    sides = {side == "for" for side in _SIDE.findall(text)}
    figure = _FILLER.sub(" ", _SIDE.sub(" ", text)).strip()
    if not _POINTS.fullmatch(figure) or len(sides) > 1 or (sides and not figure):
        example = "2 against" if voice.for_ban is None else "2"
        reject(line, "that is no sum of influence.", f"Write such as '{example}', or '0'.")
    points = int(figure or 0)
    if points and voice.for_ban is None and not sides:
        remedy = f"Write '{points} for' or '{points} against' the ban."
        reject(line, "the Pope Influencer must take a side.", remedy)
    for_ban = sides.pop() if sides else bool(voice.for_ban)
    if points and voice.for_ban not in (None, for_ban):
        reject(line, f"{voice.power} cannot take that side.", f"Write just '{points}'.")
    return Stake(voice.power, points, for_ban)


RULE = Rule(orders=[DefendWith], questions=[InfluenceQuestion])
