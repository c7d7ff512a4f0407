"""Saying why a line could not be read."""

from italianwars.core.english import either
from italianwars.notation.line import Line
from italianwars.notation.words import LONGEST_LINE, MOST_WORDS, shortened


def too_long(line: Line) -> str:
    """Why the line is past the limits, if it is."""
    if len(line.text) > LONGEST_LINE:
        return f"The line has more than {LONGEST_LINE:,} characters."
    return f"The line has more than {MOST_WORDS} words." if len(line.words) > MOST_WORDS else ""


def stumble(line: Line) -> str:
    """Where the form that got furthest came to a stop, and what it wanted there."""
    at, wanted = line.stuck, list(dict.fromkeys(line.wanted))
    if not at:
        return ""
    if at >= len(line.words):
        return f"It stops short of {either(wanted[:2])}." if wanted else ""
    if not wanted:
        return f"“{shortened(line.typed(at, len(line.words)))}” is not understood."
    word = shortened(line.typed(at, at + 1))
    if "an area" in wanted and word.isalpha() and line.words[at] not in line.reserved:
        return f"There is no area called “{word}” on this board."
    return f"“{word}” is not {either(wanted[:2])}."
