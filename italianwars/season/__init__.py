"""A season as a pure function. It keeps nothing half-done: a new answer replays the turn."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import asdict, replace

from italianwars.model.calendar import FIRST_TURN
from italianwars.model.dice import Dice
from italianwars.model.events.general import LineNotUsed
from italianwars.model.game import Game
from italianwars.model.gm import GmLine
from italianwars.model.outcome import Sealed, Waiting
from italianwars.model.questions import NOTHING_ASKED, Asked, Question
from italianwars.model.returns import Return
from italianwars.model.state import State
from italianwars.notation import read_gm
from italianwars.rules.answers import Answers
from italianwars.rules.play import AnswersNeeded, Step, TurnContext
from italianwars.rules.realm.start import take_up_position
from italianwars.rules.rulings.steps import rule_on_answers
from italianwars.season.steps import opening_steps, season_steps

# Raised when a corrected rule could make a sealed turn replay differently.
RULES_VERSION = 1


# Gives a question's line of gm.txt from the state as it then stands, or None to pass.
Umpire = Callable[[State, Question], str | None]


def set_up(game: Game, dice: Dice) -> Sealed:
    """The START table laid out: the state in which Spring 1494 begins, with its postings."""
    play = TurnContext(game, game.tables.opening or State(turn=FIRST_TURN), dice)
    for step in [take_up_position] if game.tables.opening else opening_steps(game):
        step(play)
    return _sealed(play)


def resolve(
    game: Game,
    state: State,
    returns: Iterable[Return],
    gm: str,
    dice: Dice,
    asked: Asked = NOTHING_ASKED,
    umpire: Umpire | None = None,
) -> Sealed | Waiting:
    """Play the turn as far as the GM's lines allow. Raises InputError for a bad one.

    An `umpire` answers the powers' questions as they arise, which spares a simulation a run.
    """
    play = TurnContext(game, state, dice, Answers(read_gm(gm, game, state), asked), tuple(returns))
    if umpire:
        play.prompter = partial(_prompt, game, state, play.state, umpire)
    steps = season_steps(game, state.turn)
    for index, step in enumerate(steps):
        try:
            step(play)
            play.wait()
            rule_on_answers(play)
        except AnswersNeeded:
            return _waiting(play, steps[index:])
    for line, stale in play.answers.unused():
        play.tell_privately(LineNotUsed(line.place, line.typed, stale))
    play.state.turn = play.turn.next(game.settings.seasons)
    return _sealed(play)


def _prompt(
    game: Game, before: State, now: State, umpire: Umpire, question: Question
) -> GmLine | None:
    line = umpire(now, question) if question.asked_of else None
    return read_gm(line, game, before)[0] if line else None


def _sealed(play: TurnContext) -> Sealed:
    return Sealed(
        turn=play.turn,
        state=play.state,
        events=tuple(play.events),
        postings=tuple(play.postings),
        rolls=tuple(play.rolls),
        readings=play.readings,
        asked=play.answers.memory(),
    )


def _waiting(play: TurnContext, left: Sequence[Step]) -> Waiting:
    for line, stale in play.answers.unused():
        if stale:  # the rest may yet be wanted by a later step
            play.tell_privately(LineNotUsed(line.place, line.typed, stale))
    so_far = replace(
        _sealed(play), questions=tuple(play.questions), dislodged=tuple(play.dislodged)
    )
    return Waiting(**asdict(so_far), steps_left=tuple(step.__name__ for step in left))
