"""Stand-ins in a real campaign: whom they play, and what they add to a turn's inputs (§7.8)."""

from collections.abc import Mapping, Sequence

from italianwars.automa.games import Answered, answer_and_resolve
from italianwars.automa.questions import answer
from italianwars.automa.styles import write_returns, write_second
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.questions import Asked, Question
from italianwars.core.returns import Return
from italianwars.core.state import State
from italianwars.rules.returns import absence_name
from italianwars.season.rehearsal import after_rulings

PLAYING = ("automa", "caretaker")  # a power that holds needs no Return


def stand_in_returns(
    game: Game,
    state: State,
    sent: Sequence[Return],
    gm: str,
    dice: Dice,
    standing: Mapping[str, str],
) -> list[Return]:
    """The missing Returns that stand-ins write, with the GM's opening rulings in force.

    `absent Milan` comes before the `standing` style of a power, and that before `absent all`.
    """
    play = after_rulings(game, state, gm, dice=dice)

    def called(power: str, second: bool = False) -> str | None:
        line = play.answers.named(absence_name(power, second))
        return line.entry.body() if line else None

    given = {(each.power, each.second): each for each in sent}
    two = game.settings.has_two_returns(state.turn)
    written = []
    for power in play.state.powers:
        if (first := given.get((power, False))) is None:
            style = called(power) or standing.get(power) or called("all")
            if style in PLAYING:
                written += write_returns(game, play.state, power, style, dice)
        elif two and (style := called(power, True) or called("all", True)) in PLAYING:
            written.append(write_second(game, play.state, first, style, dice))
    return [each for each in written if (each.power, each.second) not in given]


def with_answers(
    game: Game, state: State, returns: Sequence[Return], gm: str, dice: Dice, asked: Asked
) -> Answered:
    """Run the turn, adding to the GM's lines each stand-in's answer to what is left open."""
    styles = {each.power: each.stand_in for each in returns if each.stand_in}

    def umpire(stopped: State, question: Question) -> str | None:
        style = styles.get(question.asked_of or "")
        return style and answer(game, stopped, question, style)

    return answer_and_resolve(game, state, returns, gm, dice, umpire, asked)
