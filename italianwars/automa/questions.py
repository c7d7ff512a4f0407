"""A stand-in's answers to the questions that a season puts to its power."""

from collections.abc import Callable
from functools import partial

from italianwars.automa import geography
from italianwars.automa.chance import Chance
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.hooks import hook
from italianwars.core.questions import Question
from italianwars.core.scenario import PAPACY
from italianwars.core.state import State
from italianwars.core.units import DISBAND
from italianwars.rules.cards.playing import MarriageQuestion, bears_on_ban
from italianwars.rules.church.claims import ClaimQuestion
from italianwars.rules.church.influence import InfluenceQuestion
from italianwars.rules.movement.retreats import RetreatQuestion, retreating_from
from italianwars.views.knowledge import known_state

MOST_STAKED = 6  # influence: more than cancels the Pope's best modifier


@hook
def answer(game: Game, state: State, question: Question, style: str) -> str:
    """The line of gm.txt. `state` is the one in which the turn stopped."""
    power = question.asked_of or ""
    if style == "random":
        reply = Chance(Dice(b""), state.turn, question.name).pick(question.choices)
    else:
        reply = _considered(game, partial(known_state, game, state, power), question, style)
    return f"{question.name}: {reply}"


def _considered(game: Game, known: Callable[[], State], question: Question, style: str) -> str:
    choices, power = question.choices, question.asked_of or ""
    if isinstance(question, RetreatQuestion) and style != "hold":
        ways = [way for way in choices if way != DISBAND]
        return geography.best_refuge(game, known(), power, retreating_from(question.name), ways)
    if isinstance(question, InfluenceQuestion) and style != "hold":
        return _influence(game, known(), power, choices)
    if isinstance(question, MarriageQuestion):
        return "accept" if style == "automa" else "decline"
    if isinstance(question, ClaimQuestion):
        return choices[0] if power == PAPACY else "refuse"
    return choices[0]


def _influence(game: Game, known: State, power: str, choices: tuple[str, ...]) -> str:
    """It stakes influence only in its own cause, and plays any card that helps."""
    if choices[1:] and not choices[1].isdecimal():
        return "0"
    hand = (game.tables.cards[number] for number in known.cards.hand(power))
    helps = [card for card in hand if bears_on_ban(card) and not card.requires]
    played = f", play {helps[0].id}" if helps and power != PAPACY else ""
    return choices[: MOST_STAKED + 1][-1] + played
