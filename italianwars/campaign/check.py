"""Looking over the open turn without running it."""

from msgspec import Struct

from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.received.replies import OfferedAnswer
from italianwars.campaign.received.texts import Note
from italianwars.core.calendar import Turn
from italianwars.core.outcome import Sealed, Waiting
from italianwars.core.returns import Reading, Return
from italianwars.errors import InputError, Problem


class Checked(Struct, frozen=True):
    """Where the open turn stands. There is no `outcome` if a run would be refused."""

    turn: Turn
    receipts: list[tuple[Return, tuple[Reading, ...]]]
    missing: list[str]
    notes: tuple[Note, ...]
    outcome: Sealed | Waiting | None
    problems: tuple[Problem, ...]
    offered: list[OfferedAnswer]


def check(folder: Folder) -> Checked:
    """A fault in gm.txt is reported beside the receipts, and does not hide them."""
    opened, outcome = OpenTurn(folder), None
    problems: tuple[Problem, ...] = ()
    try:
        outcome = opened.preview()
    except InputError as error:
        problems = error.problems
    try:
        receipts = opened.receipts(opened.gm)
    except InputError:
        receipts = opened.receipts("")
    senders = {sent.power for sent in (opened.returns if outcome else opened.sent)}
    missing = [power for power in opened.before.powers if power not in senders]
    offered = opened.offered_answers(outcome.questions if outcome else ())
    return Checked(opened.turn, receipts, missing, opened.notes, outcome, problems, offered)
