"""The inbox's stamp: which turn its files are for, and what that turn has asked and shown."""

from pathlib import Path

from msgspec import DecodeError, Struct
from msgspec.json import decode

from italianwars.campaign.files import to_json, write_whole
from italianwars.errors import InputError, Problem
from italianwars.model.calendar import Turn
from italianwars.model.questions import Asked

STAMP = ".turn.json"


class Frozen(Struct, frozen=True):
    """Hashes of what may no longer change; `second` once Spring's second Returns are among them."""

    hashes: dict[str, str]
    second: bool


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
    path = inbox / STAMP
    try:
        return decode(path.read_bytes(), type=Stamp)
    except FileNotFoundError:
        return None
    except (DecodeError, UnicodeError):
        remedy = "Restore it; or delete it, if all in the inbox is for the open turn."
        raise InputError(Problem(f"inbox/{STAMP}", "this file is damaged.", remedy)) from None


def write_stamp(inbox: Path, stamp: Stamp) -> None:
    write_whole(inbox / STAMP, to_json(stamp))
