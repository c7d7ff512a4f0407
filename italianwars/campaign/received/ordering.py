"""Which of a power's texts is the later, by what survives zipping and copying."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple, Self

from italianwars.campaign.received.kinds import is_mail, stem_of
from italianwars.campaign.received.owners import words_in_name
from italianwars.campaign.received.texts import Received
from italianwars.notation.words import fold

TAKEN_IN = "taken in %Y-%m-%d %H%M%S"  # in the name of a file that the Desk takes in, in UTC

_TAKEN_IN = re.compile(r"taken in \d{4}-\d\d-\d\d \d{6}")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_ISO_DATE = re.compile(r"\d{4}([-_. ])\d\d\1\d\d(?:[-_. T]\d\d[-_.h]?\d\d(?:[-_.]?\d\d)?)?")
_NOT_A_REVISION = re.compile(
    rf"{_ISO_DATE.pattern}|\d\d?[-_.]\d\d?[-_.]\d{{2,4}}|(?<![a-z])(?:turn|part) ?\d+"
    rf"|\d\d?(?:st|nd|rd|th)?[-_. ]?{_MONTH}|(?<![a-z]){_MONTH}[-_. ]?\d\d?(?!\d)"
    r"|\d+(?:st|nd|rd|th)|\d\d?[.:]?\d\d ?[ap]m",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?!\d)")
_MARKED_NUMBER = re.compile(r"(?<![a-z])(?:v|r|rev|revision|version)[-_. ]?(\d{1,3})(?!\d)", re.I)
_COPY = re.compile(
    r"(?<![a-z])(copy|copia|copie|kopie|conflict\w*|konflikt\w*|(desktop|laptop)-\w{7})(?![a-z])",
    re.IGNORECASE,
)
_REVISED = {"revised", "corrected", "updated", "new", "final"}
_LATER = _REVISED | {"correction", "amended", "update", "thoughts"}
_ADDS = {"extra", "addendum", "addition", "additions", "additional"}


class Arrival(NamedTuple):
    """A text's place among a power's texts. A file that is no mail has no date."""

    revision: int
    sent: float
    attachment_revision: int
    dated: str
    is_named_later: bool

    @classmethod
    def of(cls, received: Received) -> Self:
        names = (received.file, received.attachment)
        dated = not is_copy(received) and _ISO_DATE.search(" ".join(names))
        return cls(
            _revision(received.file, marked=is_mail(received.file)),
            _time(received),
            _revision(received.attachment, marked=False),
            re.sub(r"\D", "", dated[0]) if dated else "",
            bool(_LATER & set(words_in_name(" ".join(names)))),
        )


def in_order(texts: Iterable[Received]) -> list[Received]:
    """The earliest first. What comes after the GM has saved or dropped a file comes after it."""
    ordered = sorted(texts, key=lambda x: (Arrival.of(x), is_copy(x), fold(_stems(x)), x.source))
    if taken := [_time(x) for x in ordered if _TAKEN_IN.search(x.file)]:
        ordered.sort(key=lambda x: _time(x) if _time(x) >= min(taken) else 0)
    for saved in [each for each in ordered if each.saved_over][-1:]:
        older = saved.saved_over
        ordered.sort(key=lambda x: 1 if x is saved else 0 if x.file in older else 2)
    return sorted(ordered, key=lambda x: is_extra(x) and x.sent is None)


def why_later(earlier: Received, later: Received) -> str:
    """Empty if nothing shows that it is."""
    one, other = Arrival.of(earlier), Arrival.of(later)
    if earlier.file in later.saved_over:
        return "which the GM saved in its place"
    if is_revision_of(earlier, later):
        return "which has a higher revision number"
    if earlier.saved_over or _TAKEN_IN.search(later.file):
        return "which came later"
    if one.sent != other.sent:
        return "a mail" if earlier.sent is None else "which was sent later"
    return "whose name says that it is later" if one != other else ""


def is_revision_of(earlier: Received, later: Received) -> bool:
    one, other = Arrival.of(earlier), Arrival.of(later)
    in_one_mail = one.sent == other.sent and other.attachment_revision > one.attachment_revision
    numbered = _MARKED_NUMBER.search(f"{later.subject} {later.attachment}")
    before = _MARKED_NUMBER.search(f"{earlier.subject} {earlier.attachment}")
    in_subject = numbered and int(numbered[1]) > (int(before[1]) if before else 1)
    return other.revision > one.revision or in_one_mail or bool(in_subject)


def is_named_as_whole(received: Received) -> bool:
    """``milan revised.txt``. A mail's name is only its subject."""
    name = received.attachment if is_mail(received.file) else received.file
    return bool(_REVISED & set(words_in_name(name)))


def is_extra(received: Received) -> bool:
    return bool(_ADDS & set(words_in_name(received.file)))


def is_copy(received: Received) -> bool:
    """As a file manager or a tool that syncs folders names one."""
    return not is_mail(received.file) and bool(_COPY.search(received.file))


def _stems(received: Received) -> str:
    return stem_of(received.file) + stem_of(received.attachment)


def _time(received: Received) -> float:
    if not received.sent and (taken := _TAKEN_IN.search(received.file)):
        with suppress(ValueError):
            return datetime.strptime(taken[0], TAKEN_IN).replace(tzinfo=UTC).timestamp()
    return received.sent.timestamp() if received.sent else float("-inf")


def _revision(name: str, *, marked: bool) -> int:
    """A mail is saved under its subject, where only such as ``v2`` is a revision."""
    numbers = _MARKED_NUMBER.findall(name)
    if not (numbers or marked or _COPY.search(name) or _TAKEN_IN.search(name)):
        numbers = _NUMBER.findall(_NOT_A_REVISION.sub(" ", name))
    return int(numbers[-1]) if numbers else 0
