"""A season as a pure function. It keeps nothing half-done: a new answer replays the turn."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

from italianwars.core.answers import Answers
from italianwars.core.calendar import FIRST_TURN
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.gm import GmLine
from italianwars.core.outcome import Sealed, Waiting
from italianwars.core.questions import NOTHING_ASKED, Asked, Question
from italianwars.core.returns import HeldFile, Return
from italianwars.core.state import State
from italianwars.core.turn import AnswersNeeded, Step, TurnContext
from italianwars.reading.gm import read_gm
from italianwars.rules.rulings import LineNotUsed, rule_on_answers
from italianwars.rules.start import take_up_position
from italianwars.season.reading import read_returns, read_second_returns
from italianwars.season.steps import opening_steps, season_steps

# Raised when a corrected rule could make a sealed turn replay differently.
RULES_VERSION = 2

# Gives a question's line of gm.txt from the state as it then stands, or None to pass.
Umpire = Callable[[State, Question], str | None]
AnyOutcome = TypeVar("AnyOutcome", Sealed, Waiting)


def set_up(game: Game, dice: Dice) -> Sealed:
    """The START table laid out: the state in which Spring 1494 begins, with its postings."""
    play = TurnContext(game, game.tables.opening or State(turn=FIRST_TURN), dice)
    for step in [take_up_position] if game.tables.opening else opening_steps(game):
        step(play)
    return _outcome(Sealed, play)


def resolve(
    game: Game,
    state: State,
    returns: Iterable[Return],
    gm: str,
    dice: Dice,
    asked: Asked = NOTHING_ASKED,
    umpire: Umpire | None = None,
    held: Sequence[HeldFile] = (),
) -> Sealed | Waiting:
    """Play the turn as far as the GM's lines allow. Raises InputError for a bad one.

    An `umpire` answers the powers' questions as they arise, which spares a simulation a run.
    """
    play = TurnContext(game, state, dice, Answers(read_gm(gm, game, state), asked), tuple(returns))
    play.held = held
    if umpire:
        play.prompter = partial(_prompt, game, play.state, umpire)
    steps = season_steps(game, state.turn)
    for index, step in enumerate(steps):
        try:
            step(play)
            play.wait()
            if play.answers.lines:
                rule_on_answers(play)
        except AnswersNeeded:
            return _waiting(play, steps[index:])
    for line, stale in play.answers.unused():
        play.tell_privately(LineNotUsed(line.place, line.typed, stale))
    play.state.turn = play.turn.next(game.settings.seasons)
    return _outcome(Sealed, play)


def _prompt(game: Game, now: State, umpire: Umpire, question: Question) -> GmLine | None:
    line = umpire(now, question) if question.asked_of else None
    return _read_answer(line, game) if line else None


@lru_cache(maxsize=4096)
def _read_answer(line: str, game: Game) -> GmLine:
    """An umpire writes every name in full, so its line reads alike on any board."""
    return read_gm(line, game, State(turn=FIRST_TURN))[0]


def _outcome(kind: type[AnyOutcome], play: TurnContext, **stop: Any) -> AnyOutcome:
    return kind(
        turn=play.turn,
        state=play.state,
        events=tuple(play.events),
        postings=tuple(play.postings),
        rolls=tuple(play.rolls),
        readings=play.readings,
        asked=NOTHING_ASKED if play.prompter and not play.questions else play.answers.memory(),
        **stop,
    )


def _waiting(play: TurnContext, left: Sequence[Step]) -> Waiting:
    for line, stale in play.answers.unused():
        if stale:  # the rest may yet be wanted by a later step
            play.tell_privately(LineNotUsed(line.place, line.typed, stale))
    return _outcome(
        Waiting,
        play,
        questions=tuple(play.questions),
        dislodged=tuple(play.dislodged),
        ready_battles=tuple(play.ready_battles),
        wants_returns=left[0] in (read_returns, read_second_returns),
        wants_second_returns=left[0] is read_second_returns,
        before_second_returns=read_second_returns in left,
    )
