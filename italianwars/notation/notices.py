"""The GM's deadline and announcements. They are news, so no turn's outcome depends on them."""

import re
from contextlib import suppress
from datetime import datetime

from italianwars.notation.words import lines_of, uncommented, without_invisibles

_NOTICE = re.compile(r"(deadline|announce(?:ment)?)\b[\s:]*(.*)", re.I)
_MOMENT = re.compile(
    r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:(?:T|,?\s+(?:at\s+)?)(\d\d?)[:.](\d\d))?\.?", re.ASCII
)
_IN_QUOTES = re.compile(r"""["“„«'‘](.*)["”“»'’]\.?""")


class Unread(Exception):
    """What is wrong with a line of gm.txt, and the remedy."""


def read_notice(line: str) -> datetime | str | None:
    """A deadline, with no time zone; an announcement; or None for any other line."""
    found = _NOTICE.fullmatch(line)
    if not found:
        return None
    if found[1].lower() == "deadline":
        return _moment(found[2])
    quoted = _IN_QUOTES.fullmatch(found[2])
    if text := " ".join((quoted[1] if quoted else found[2]).split()):
        return text
    remedy = 'Write it like: announce "Club night is the 17th"'
    raise Unread("There is nothing to announce.", remedy)


def notices(gm: str) -> tuple[datetime | None, tuple[str, ...]]:
    """The last deadline, and the announcements. `read_gm` reports the lines that are faulty."""
    found = []
    for line in lines_of(gm):
        with suppress(Unread):
            found.append(read_notice(uncommented(without_invisibles(line))))
    deadline = next((each for each in reversed(found) if isinstance(each, datetime)), None)
    return deadline, tuple(dict.fromkeys(each for each in found if isinstance(each, str)))


def _moment(text: str) -> datetime:
    """The year comes first, for 01/02 is read both ways. A day alone lasts to its end."""
    if found := _MOMENT.fullmatch(text):
        year, month, day, hour, minute = found.groups()
        with suppress(ValueError):
            return datetime(int(year), int(month), int(day), int(hour or 23), int(minute or 59))
    raise Unread("That is no date and time.", "Write it like: deadline 2027-01-15 20:00")
