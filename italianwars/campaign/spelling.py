"""Names as a GM types them, and what to say of one that is not known."""

from collections.abc import Iterable

from italianwars.errors import Problem
from italianwars.game_data.text import bare_name, nearest


def spelt_as(typed: str, names: Iterable[str]) -> str | None:
    """The name meant, whatever the case, spaces and dashes."""
    return next((name for name in names if bare_name(name) == bare_name(typed)), None)


def unknown(place: str, noun: str, typed: str, names: Iterable[str]) -> Problem:
    names = list(names)
    remedy = suggestion(typed, names) or f"Choose from: {', '.join(names)}."
    return Problem(place, f"there is no {noun} '{typed}'.", remedy.strip())


def suggestion(typed: str, names: Iterable[str]) -> str:
    close = nearest(typed, list(names))
    return f"Did you mean {close}? " if close else ""
