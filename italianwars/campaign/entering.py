"""Writing into the inbox what the GM enters at the desk."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import count
from types import EllipsisType

from italianwars.campaign.files import write_whole
from italianwars.campaign.folder import Folder
from italianwars.campaign.inbox import changing, gm_file, sent_files
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.received.replies import OfferedAnswer
from italianwars.campaign.received.texts import BETWEEN_FILES, SAVED_OVER, Note
from italianwars.campaign.spelling import unknown
from italianwars.core.calendar import Turn
from italianwars.core.returns import printed
from italianwars.errors import InputError, Problem
from italianwars.game_data.text import decode


def append_gm_lines(
    folder: Folder,
    turn: Turn,
    lines: Iterable[str],
    replacing: Collection[int] = (),
    over: str | None = None,
) -> None:
    """Add to gm.txt, if `turn` is still open and the lines would not make a run refuse.

    The lines numbered in `replacing` go in the same write, if the file still reads as `over`.
    """
    with changing(folder, turn):
        opened = OpenTurn(folder)
        path = gm_file(folder.inbox)
        if replacing and opened.gm != over:
            what = "it has changed since the page was drawn, so nothing was entered."
            raise InputError(Problem(path.name, what, "Press Refresh."))
        kept = (x for n, x in enumerate(opened.gm.splitlines(), 1) if n not in replacing)
        # A line that the last turn had too is marked, or it would be taken for a slip.
        new = (f"{x}  # {turn}" if x.strip() in opened.last_gm_lines else x for x in lines)
        text = printed((*kept, *new))
        text = decode(text.encode(errors="replace"), path.name)
        opened.gm = text
        opened.inputs.resolve(opened.game, opened.before, opened.dice)
        write_whole(path, text.encode())


def save_return(
    folder: Folder,
    turn: Turn,
    power: str,
    text: str,
    *,
    second: bool = False,
    over: str | EllipsisType | None = ...,
) -> str:
    """Make `text` the power's Return, if `turn` is still open; returns the file's name.

    A Return in one .txt file is rewritten. Any other is kept, and replaced by a later revision.
    If `over` is given, the inbox must still have that text; or with None, no such Return.
    """
    with changing(folder, turn):
        opened = OpenTurn(folder)
        if power not in opened.before.powers:
            raise InputError(unknown("Return", "power", power, opened.before.powers))
        stem = "-".join(re.findall(r"\w+", power.lower()) + ["second"] * second)
        name = f"{stem}.txt"
        sent = next((x for x in opened.sent if (x.power, x.second) == (power, second)), None)
        if over is not ... and over != (sent.text if sent else None):
            what = f"the Return of {power} has changed in the inbox meanwhile."
            raise InputError(Problem("Not saved", what, "Reload it, and make the change again."))
        there = [path.name for path in sent_files(folder.inbox) if path != gm_file(folder.inbox)]
        if sent and sent.source.endswith(".txt") and sent.source in there:
            name = sent.source
        elif sent or name in there:
            name = next(x for n in count(2) if (x := f"{stem} v{n}.txt") not in there)
        if name != f"{stem}.txt" or any(note.power == power for note in opened.notes):
            # So that whatever comes afterwards is known to be later, whatever its date.
            own = {*opened.inbox.files.get(power, ()), name}
            older = (x for x in there if x in own or _is_noted(x, power, opened.notes))
            text = text + "\n" * (not text.endswith("\n")) + SAVED_OVER + BETWEEN_FILES.join(older)
        write_whole(folder.inbox / name, decode(text.encode(errors="replace"), name).encode())
        return name


def _is_noted(file: str, power: str, notes: Iterable[Note]) -> bool:
    return any(x.power == power and file in (x.file, x.file.rpartition(" in ")[2]) for x in notes)


def enter_exact_answers(folder: Folder) -> list[OfferedAnswer]:
    """Enter each answer that a player has sent word for word, as by tapping its link."""
    with suppress(InputError):  # a run or a check reports it
        opened = OpenTurn(folder)
        if not opened.inbox.replies:
            return []
        outcome = opened.preview()
        exact = [each for each in opened.offered_answers(outcome.questions) if each.is_exact]
        if exact:
            append_gm_lines(folder, opened.turn, [each.line for each in exact])
        return exact
    return []
