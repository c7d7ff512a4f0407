"""Writing into the inbox what the GM enters at the desk."""

import re
from collections.abc import Collection, Iterable
from types import EllipsisType

from italianwars.campaign.files import write_whole
from italianwars.campaign.folder import Folder
from italianwars.campaign.inbox import changing, gm_file
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.repeats import as_intended
from italianwars.campaign.spelling import unknown
from italianwars.core.calendar import Turn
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
        text = "".join(f"{line}\n" for line in (*kept, *as_intended(opened.last, turn, lines)))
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
        if sent:
            alone = sent.source.endswith(".txt") and (folder.inbox / sent.source).is_file()
            numbers = map(int, re.findall(r"(?<!\d)\d{1,3}(?!\d)", sent.source))
            name = sent.source if alone else f"{stem} v{max(numbers, default=1) + 1}.txt"
        write_whole(folder.inbox / name, decode(text.encode(errors="replace"), name).encode())
        return name
