"""Whole campaigns played in memory by stand-ins."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from msgspec import Struct

from italianwars.automa.questions import answer
from italianwars.automa.styles import write_returns
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.outcome import Sealed, Waiting
from italianwars.core.questions import NOTHING_ASKED, Asked, Question
from italianwars.core.returns import Return, printed
from italianwars.core.state import State
from italianwars.season import Umpire, resolve, set_up

# One style for all, or each power's; a power that is not named is played by the automa.
Styles = str | Mapping[str, str]

MOST_RUNS = 200


class Answered(Struct, frozen=True):
    """A turn's outcome, and the `gm` text and memory from which one `resolve` gives it again."""

    outcome: Sealed | Waiting
    gm: str
    asked: Asked


def answer_and_resolve(
    game: Game,
    state: State,
    returns: Iterable[Return],
    gm: str,
    dice: Dice,
    umpire: Umpire,
    asked: Asked = NOTHING_ASKED,
    *,
    unrecorded: bool = False,
) -> Answered:
    """Run the turn again with the umpire's answers, until it seals or the umpire has none.

    With `unrecorded`, the powers' answers are taken as the questions arise, and left out of `gm`.
    """
    returns = tuple(returns)
    for _ in range(MOST_RUNS):
        outcome = resolve(game, state, returns, gm, dice, asked, umpire if unrecorded else None)
        questions = outcome.questions
        lines = [line for question in questions if (line := umpire(outcome.state, question))]
        if not lines:
            return Answered(outcome, gm, asked)
        gm += "\n" * (gm[-1:] not in ("", "\n")) + printed(lines)
        asked = outcome.asked
    raise RuntimeError(f"{state.turn} still asks '{questions[0].name}' after {MOST_RUNS} runs")


def style_of(styles: Styles, power: str) -> str:
    return styles if isinstance(styles, str) else styles.get(power, "automa")


def usual_answer(game: Game, styles: Styles, stopped: State, question: Question) -> str:
    """That of the stand-in of the power asked, or else the first choice: for a battle, dice."""
    if question.asked_of:
        return answer(game, stopped, question, style_of(styles, question.asked_of))
    return f"{question.name}: {question.choices[0]}"


def all_returns(
    game: Game, state: State, styles: Styles, dice: Dice, returns: Iterable[Return] = ()
) -> list[Return]:
    """The Returns given, and a stand-in's in place of each that is missing."""
    given = list(returns)
    sent = {(each.power, each.second) for each in given}
    two = game.settings.has_two_returns(state.turn)
    return given + [
        written
        for power in state.powers
        if (power, False) not in sent or (two and (power, True) not in sent)
        for written in write_returns(game, state, power, style_of(styles, power), dice)
        if (power, written.second) not in sent
    ]


def play_turn(
    game: Game,
    state: State,
    styles: Styles,
    dice: Dice,
    returns: Iterable[Return] = (),
    gm: str = "",
) -> Sealed:
    """Play one turn to its end, with the usual answer to every question."""
    sent = all_returns(game, state, styles, dice, returns)
    umpire = partial(usual_answer, game, styles)
    outcome = answer_and_resolve(game, state, sent, gm, dice, umpire, unrecorded=True).outcome
    assert isinstance(outcome, Sealed)  # the umpire passes nothing
    return outcome


def play_on(
    game: Game, state: State, styles: Styles, dice: Dice, last_year: int
) -> Iterator[Sealed]:
    """Each turn from a state until the end of `last_year`, or of the game."""
    while not state.over and state.turn.year <= last_year:
        sealed = play_turn(game, state, styles, dice)
        state = sealed.state
        yield sealed


def play_campaign(game: Game, styles: Styles, dice: Dice, years: int) -> Iterator[Sealed]:
    """The start with its postings, and then each turn of so many years."""
    start = set_up(game, dice)
    yield start
    yield from play_on(game, start.state, styles, dice, start.turn.year + years - 1)
