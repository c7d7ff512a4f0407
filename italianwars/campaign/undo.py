"""Reopening the last sealed turn."""

import shutil
from contextlib import suppress
from pathlib import Path

from italianwars.campaign import files
from italianwars.campaign.folder import Folder
from italianwars.campaign.inbox import catch_up, changing, current_stamp, sent_files, set_aside
from italianwars.campaign.record import KEPT_STAMP, Record
from italianwars.campaign.spares import spare_path
from italianwars.campaign.stamp import Stamp, stamp_inbox, write_stamp
from italianwars.core.calendar import FIRST_TURN, Turn
from italianwars.errors import InputError, Problem


def undo(folder: Folder, open_turn: Turn | None = None) -> Record:
    """Move the last turn to undone/, and put its inbox back; returns it where it is now kept.

    With `open_turn`, only if that is still the open one.
    """
    with changing(folder, open_turn):
        last = folder.last_record()
        if last is None:
            what = "no turn is sealed, so there is none to undo."
            raise InputError(Problem(folder.root.name, what, ""))
        stamp_inbox(folder, current_stamp(folder))
        _copy_inbox(last, set_aside(folder, last.turn))
        kept = files.first_free(lambda n: folder.undone / f"{last.turn.slug}-{n}")
        spare_path(folder, last).unlink(missing_ok=True)
        files.move(last.path, kept)
        catch_up(folder)
    return Record(kept, last.turn)


def seed_warning(folder: Folder) -> str:
    """What to tell a GM who undoes a turn of a game that has ended, even if only once."""
    ended = folder.records()[-1:]
    ended += [Record(path, FIRST_TURN) for path in files.entries(folder.undone)]
    for record in ended:
        with suppress(InputError):  # it is no turn, or is damaged
            if record.results.state().over:
                return (
                    "The game had ended, and the chronicle then prints the seed. A player who has "
                    "seen the seed can foretell every roll: if you play on, roll real dice."
                )
    return ""


def _copy_inbox(record: Record, target: Path) -> None:
    stamp = record.results.decode(KEPT_STAMP, Stamp)
    if target.exists():  # from an undo that was cut short
        shutil.rmtree(target)
    for sent in sent_files(record.inbox):
        files.copy(sent, target / sent.name)
    write_stamp(target, stamp)
    files.flush_tree(target)
