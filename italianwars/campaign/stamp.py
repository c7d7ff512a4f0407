"""The inbox's stamp: which turn its files are for, and what that turn has asked and shown."""

from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct
from msgspec.json import decode

from italianwars.campaign.files import to_json, write_whole
from italianwars.campaign.folder import Folder
from italianwars.core.calendar import Turn
from italianwars.core.questions import Asked
from italianwars.errors import InputError, Problem

STAMP = ".turn.json"
_SPARE = "stamp.json"
BOTH_STAMPS = f"inbox/{STAMP} and spares/{_SPARE}"


class PutToPower(Struct, frozen=True):
    power: str
    choices: tuple[str, ...]


class Frozen(Struct, frozen=True):
    """Hashes of what may no longer change; `second` once Spring's second Returns are among them.

    `files` made those Returns. By them, and by the questions `put`, a later reply is known.
    """

    hashes: dict[str, str]
    second: bool
    files: tuple[str, ...] | None = None
    put: dict[str, PutToPower] = {}


# Stands for a stamp that is lost with its spare. No inbox matches it.
UNKNOWN = Frozen({f"inbox/{STAMP}": "lost"}, second=True)


class Stamp(Struct, frozen=True):
    """`follows` is the last sealed turn's seal, and `reopens` counts the rulings already spent.

    While `filling`, files that were set aside for this turn are still being brought back.
    """

    turn: Turn
    follows: str = ""
    asked: Asked = Asked()
    frozen: Frozen | None = None
    reopens: int = 0
    filling: bool = False


def read_stamp(inbox: Path) -> Stamp | None:
    return _read(inbox / STAMP)


def write_stamp(inbox: Path, stamp: Stamp) -> None:
    write_whole(inbox / STAMP, to_json(stamp))


def inbox_stamp(folder: Folder) -> Stamp | None:
    """The open inbox's. If it is deleted or damaged, its spare stands in."""
    try:
        return read_stamp(folder.inbox) or _read(folder.spares / _SPARE)
    except InputError:
        if spare := _read(folder.spares / _SPARE):
            return spare
        raise


def stamp_inbox(folder: Folder, stamp: Stamp) -> None:
    """Write the stamp and its spare, where they say anything else."""
    content = to_json(stamp)
    _write_changed(folder.inbox / STAMP, content)
    with suppress(OSError):  # the stamp counts without it
        _write_changed(folder.spares / _SPARE, content)


def _write_changed(path: Path, content: bytes) -> None:
    if not path.is_file() or path.read_bytes() != content:
        write_whole(path, content)


def _read(path: Path) -> Stamp | None:
    try:
        return decode(path.read_bytes(), type=Stamp)
    except FileNotFoundError:
        return None
    except (DecodeError, UnicodeError):
        place = f"{path.parent.name}/{path.name}"
        remedy = "Restore it; or delete it, if all in the inbox is for the open turn."
        raise InputError(Problem(place, "this file is damaged.", remedy)) from None
