"""The position that a campaign began from, if that was not the START table's."""

from pathlib import Path

from msgspec import DecodeError
from msgspec.json import decode

from italianwars.core.calendar import FIRST_TURN, Turn
from italianwars.core.state import State
from italianwars.errors import InputError, Problem
from italianwars.game_data.folder import OPENING_FILE


def read_opening(folder: Path) -> State | None:
    path = folder / OPENING_FILE
    return opening_in(path.read_bytes() if path.is_file() else None)


def opening_in(content: bytes | None) -> State | None:
    try:
        return None if content is None else decode(content, type=State)
    except (DecodeError, UnicodeError):
        remedy = "Restore it from a backup, or copy it from a sealed turn's data."
        raise InputError(Problem(OPENING_FILE, "This file is damaged.", remedy)) from None


def first_turn_of(folder: Path) -> Turn:
    opening = read_opening(folder)
    return opening.turn if opening else FIRST_TURN
