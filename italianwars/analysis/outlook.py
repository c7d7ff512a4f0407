"""What a forecast starts from: the open turn, without the campaign's dice."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from italianwars.automa.absences import with_answers
from italianwars.campaign.freeze import hashes_of
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.stamp import Frozen
from italianwars.core.dice import Roll
from italianwars.core.game import Game
from italianwars.core.gm import BEFORE, GmLine, RealDice, Ruling
from italianwars.core.outcome import Waiting
from italianwars.core.questions import Asked
from italianwars.core.returns import Return, printed
from italianwars.core.state import State
from italianwars.errors import InputError, Problem
from italianwars.rules.battles.sheet import SendList
from italianwars.rules.returns import Absence
from italianwars.views.receipts import receipt

DRAW = "draw"

# A battle's name and its sides, sorted; and the weight of each side's winning, and of a DRAW.
Fixture = tuple[str, tuple[str, ...]]
Odds = dict[Fixture, dict[str, int]]


class Outlook(Struct, frozen=True):
    """`rolled` has the dice that a waiting turn has already thrown; `styles`, standing automa."""

    game: Game
    state: State
    returns: tuple[Return, ...] = ()
    gm: str = ""
    asked: Asked = Asked()
    styles: dict[str, str] = {}
    rolled: tuple[Roll, ...] = ()
    odds: Odds = {}

    @classmethod
    def of(cls, turn: OpenTurn) -> Self:
        if turn.before.over:
            remedy = "There is nothing left to forecast; make its chronicle."
            raise InputError(Problem(turn.config.name, "the game is over.", remedy))
        lines = turn.gm_lines  # one that no run could read is refused now
        styles, frozen = turn.config.stand_ins, turn.stamp.frozen
        played = _played(turn, frozen) if frozen else ()
        returns = (*turn.sent, *(each for each in played if each.stand_in))
        rolled = _rolled(turn, frozen, played, lines) if frozen and played else ()
        return cls(turn.game, turn.before, returns, turn.gm, turn.stamp.asked, styles, rolled)

    def trying(self, tried: Sequence[Return]) -> tuple[Self, list[str]]:
        """The outlook with these Returns in place of those sent, and the faults of their lines."""
        seats = {(each.power, each.second) for each in tried}
        returns = (*(x for x in self.returns if (x.power, x.second) not in seats), *tried)
        first = {each.power: each for each in returns if not each.second}
        at = (self.game, self.state)
        faults = [
            f"{each.power}, '{line.typed.strip()}': {line.note}"
            for each in tried
            for line in receipt(*at, each, first=first.get(each.power) if each.second else None)
            if line.status in ("refused", "question", "not read")
        ]
        return replace(self, returns=returns), faults


def _played(turn: OpenTurn, frozen: Frozen) -> tuple[Return, ...]:
    """The Returns that the waiting turn was run with, stand-ins' too; none if any has changed."""
    returns = tuple(each for each in turn.returns if frozen.second or not each.second)
    hashes = hashes_of(returns, turn.game.settings, {}, turn.dice.pledge)
    return returns if hashes.items() <= frozen.hashes.items() else ()


def _rolled(
    turn: OpenTurn, frozen: Frozen, returns: tuple[Return, ...], lines: tuple[GmLine, ...]
) -> tuple[Roll, ...]:
    """The last run's rolls: it is played again without later answers, and must stop as it did."""
    asked = turn.stamp.asked
    gm = printed(line.entry for line in lines if _was_read(line, asked, frozen))
    with suppress(InputError):
        stopped = with_answers(turn.game, turn.before, returns, gm, turn.dice, asked).outcome
        if isinstance(stopped, Waiting) and all(
            asked.questions.get(each.name) == each.fingerprint for each in stopped.questions
        ):
            return stopped.rolls
    return ()


def _was_read(line: GmLine, asked: Asked, frozen: Frozen) -> bool:
    entry = line.entry
    if f"{entry} #1" in asked.answers:
        return True
    if isinstance(entry, Ruling):
        return entry.when == BEFORE
    if isinstance(entry, Absence):
        return frozen.second or not entry.name.endswith(" second")
    return isinstance(entry, RealDice | SendList)  # these answer no question
