"""Keeping the inbox in step with the open turn.

Sealing and undoing are each one rename in turns/. The inbox follows afterwards, in steps that can
all be taken again, so whoever next finds its stamp out of step finishes the job.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from italianwars.campaign.digests import digest, digests
from italianwars.campaign.files import discard, entries, move, write_whole
from italianwars.campaign.folder import Folder
from italianwars.campaign.letters.inbox import GM_FILE
from italianwars.campaign.record import Record
from italianwars.campaign.stamp import STAMP, Stamp, read_stamp, write_stamp
from italianwars.errors import InputError, Problem
from italianwars.game_data.folder import is_stray
from italianwars.game_data.text import read_text
from italianwars.model.calendar import Turn

_GM_NAMES = (GM_FILE, "gm.txt.txt", "gm")  # as it is saved where extensions are hidden


def sent_files(inbox: Path) -> list[Path]:
    """What belongs to the turn. Folders and stray files are left alone."""
    return [path for path in entries(inbox) if path.is_file() and not is_stray(path.name)]


def gm_file(inbox: Path) -> Path:
    found = [path for path in sent_files(inbox) if path.name.lower() in _GM_NAMES]
    if len(found) > 1:
        what = f"there is both {found[0].name} and {found[1].name}."
        raise InputError(Problem("inbox", what, f"Put all their lines in {GM_FILE}."))
    return found[0] if found else inbox / GM_FILE


def gm_text(inbox: Path) -> str:
    path = gm_file(inbox)
    return read_text(path) if path.exists() else ""


def set_aside(folder: Folder, turn: Turn) -> Path:
    """Where a turn's inbox waits while another turn is open."""
    return folder.undone / "inboxes" / turn.slug


def current_stamp(folder: Folder) -> Stamp:
    """The open turn's stamp, after finishing what a crash may have left to do."""
    stamp = read_stamp(folder.inbox)
    if stamp and not _in_step(folder, stamp):
        with changing(folder):
            stamp = read_stamp(folder.inbox)
    return stamp or _fresh_stamp(folder)


@contextmanager
def changing(folder: Folder, turn: Turn | None = None) -> Iterator[None]:
    """Hold the campaign for one change, which if `turn` is given must be to that open turn."""
    with folder.locked():
        catch_up(folder)
        folder.expect_open(turn)
        yield


def catch_up(folder: Folder) -> None:
    """Make the inbox the open turn's. The caller holds the lock."""
    stamp = read_stamp(folder.inbox)
    if stamp is None or _in_step(folder, stamp):
        return
    fresh = _fresh_stamp(folder)
    if stamp.turn != fresh.turn:
        if stamp.turn in folder.sealed():
            _clear_played(folder.inbox, folder.record(stamp.turn))
        else:
            _put_by(folder, stamp, fresh.turn)
        for paper in entries(folder.outbox):
            discard(paper)
        write_stamp(folder.inbox, replace(fresh, filling=True))
    waiting = set_aside(folder, fresh.turn)
    _move_all(waiting, folder.inbox)
    write_stamp(folder.inbox, replace(read_stamp(waiting) or fresh, follows=fresh.follows))
    discard(waiting)


def _in_step(folder: Folder, stamp: Stamp) -> bool:
    return stamp.turn == folder.open_turn() and not stamp.filling


def _fresh_stamp(folder: Folder) -> Stamp:
    return Stamp(folder.open_turn(), folder.last_seal())


def _clear_played(inbox: Path, record: Record) -> None:
    """Remove what the record holds. Anything put in since is for the next turn."""
    played = digests(record.inbox, sent_files(record.inbox)).items()
    for path in sent_files(inbox):
        if digests(inbox, [path]).items() <= played:
            path.unlink()
        elif path.name.lower() in _GM_NAMES:
            spent = Counter(record.inputs().gm.splitlines())
            lines = []
            for line in read_text(path).splitlines():
                spent[line] -= 1
                lines += [f"{line}\n"] * (spent[line] < 0)
            write_whole(path, "".join(lines).encode())


def _put_by(folder: Folder, stamp: Stamp, reopened: Turn) -> None:
    """After an undo, keep what had come in for the later turn."""
    if read_stamp(set_aside(folder, reopened)) is None:
        what = f"it is stamped for {stamp.turn}, but turns/{reopened.slug} is missing."
        remedy = (
            f"Restore that folder; or, to play {reopened} from this inbox, delete inbox/{STAMP}."
        )
        raise InputError(Problem("inbox", what, remedy))
    write_stamp(set_aside(folder, stamp.turn), stamp)
    _move_all(folder.inbox, set_aside(folder, stamp.turn))


def _move_all(source: Path, target: Path) -> None:
    """Move the files, and where a different one has the name already, keep both."""
    for path in sent_files(source):
        place = target / path.name
        while place.exists() and digest(place) != digest(path):
            place = place.with_name(f"0 earlier {place.name}")  # a revision that replaces none
        move(path, place)
