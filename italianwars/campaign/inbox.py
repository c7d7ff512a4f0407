"""Keeping the inbox in step with the open turn.

Sealing and undoing are each one rename in turns/. The inbox follows afterwards, in steps that can
all be taken again, so whoever next finds its stamp out of step finishes the job.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from italianwars.campaign.digests import digest, digests
from italianwars.campaign.files import discard, entries, move, write_whole
from italianwars.campaign.folder import Folder
from italianwars.campaign.received.inbox import GM_FILE
from italianwars.campaign.record import Record
from italianwars.campaign.spares import is_unreadable, keep_spares, rebuild_manifests
from italianwars.campaign.stamp import (
    BOTH_STAMPS,
    UNKNOWN,
    Stamp,
    inbox_stamp,
    read_stamp,
    stamp_inbox,
    write_stamp,
)
from italianwars.core.calendar import Turn
from italianwars.errors import InputError, Problem
from italianwars.game_data.folder import is_stray
from italianwars.game_data.text import read_text

CHRONICLE = "chronicle.html"  # in the outbox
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
    stamp = inbox_stamp(folder)
    if stamp and not _in_step(folder, stamp):
        with changing(folder):
            stamp = inbox_stamp(folder)
    if stamp:
        return stamp
    returns = (path for path in sent_files(folder.inbox) if path.name.lower() not in _GM_NAMES)
    return replace(_fresh_stamp(folder), frozen=UNKNOWN if any(returns) else None)


@contextmanager
def changing(folder: Folder, turn: Turn | None = None) -> Iterator[None]:
    """Hold the campaign for one change, which if `turn` is given must be to that open turn."""
    with folder.locked():
        if (last := folder.last_record()) and is_unreadable(last):
            rebuild_manifests(folder)
        catch_up(folder)
        folder.expect_open(turn)
        with suppress(InputError):  # whatever reads the file reports it
            if (config := folder.config()).site:
                folder.make_keys(config.players)
        yield
        keep_spares(folder)
        if stamp := inbox_stamp(folder):
            with suppress(OSError):  # the change is made
                stamp_inbox(folder, stamp)


def catch_up(folder: Folder) -> None:
    """Make the inbox the open turn's. The caller holds the lock."""
    stamp = inbox_stamp(folder)
    if stamp is None or _in_step(folder, stamp):
        return
    fresh = _fresh_stamp(folder)
    if stamp.turn != fresh.turn:
        if stamp.turn in folder.sealed():
            _clear_played(folder.inbox, folder.record(stamp.turn))
        else:
            _put_by(folder, stamp, fresh.turn)
            discard(folder.outbox / CHRONICLE)  # it tells of the undone turn
        clear_outbox(folder)
        stamp_inbox(folder, replace(fresh, filling=True))
    waiting = set_aside(folder, fresh.turn)
    _move_all(waiting, folder.inbox)
    stamp_inbox(folder, replace(read_stamp(waiting) or fresh, follows=fresh.follows))
    discard(waiting)


def clear_outbox(folder: Folder) -> None:
    """Remove the papers of the last run. The chronicle is not one of them."""
    for paper in entries(folder.outbox):
        if paper.name != CHRONICLE:
            discard(paper)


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
            spent = Counter(gm_text(record.inbox).splitlines())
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
            f"Restore that folder; or, to play {reopened} from this inbox, delete {BOTH_STAMPS}."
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
