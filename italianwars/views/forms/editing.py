"""Changing one order in a Return's text, and leaving all else as it was typed.

A line's meaning can depend on those round it, so each edit is read back before it is believed.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from italianwars.core.orders import Order
from italianwars.core.returns import Reading
from italianwars.errors import InputError, Problem
from italianwars.notation.words import lines_of, uncommented, visible
from italianwars.season.reading import obeyed
from italianwars.views.forms.situation import subject

Reader = Callable[[str], Sequence[Reading]]


def with_order(text: str, order: Order, read: Reader) -> str:
    """The text with the order added, in the place of any other on the same subject."""
    before = read(text)
    others = _gist([x for x in before if not _same(x, order) or x.order == order == subject(order)])
    wanted = others + Counter([order])
    for attempt in _placings(text, order, before):
        after = read(attempt)
        if _gist(after) == wanted and order in obeyed(after):
            return attempt
    raise _cannot(f"“{order}”", "it would not be read as written in this Return.")


def without(text: str, reading: Reading, read: Reader, *, keep: bool = False) -> str:
    """The text without one reading's order, or with `keep` with that part made a comment."""
    before = read(text)
    stays = _gist(before) - _gist([reading])
    lines, place = _lines(text), reading.line - 1
    rest = _cut(lines, reading, before, [], reading.typed * keep)
    # A blank keeps the numbers of the lines below, by which gm.txt may have settled some.
    for attempt in map(_text, (rest, [*rest[:place], "", *rest[place:]])):
        if _gist(read(attempt)) >= stays:
            return attempt
    raise _cannot(f"Line {reading.line}", "taking it out would change other lines.")


def settled(text: str, reading: Reading, choice: str) -> str:
    """The text with an unclear line replaced by a choice. What was typed stays as a comment."""
    lines = _lines(text)
    lines[reading.line - 1] = f"{choice}  # was: {lines[reading.line - 1].strip()}"
    return _text(lines)


def _placings(text: str, order: Order, before: Sequence[Reading]) -> Iterator[str]:
    lines, line = _lines(text), str(order)
    said = [x.line for x in before if x.status != "not read"]
    places = (max(said), len(lines), 0) if said else (len(lines), 0)
    old = [x for x in before if _same(x, order)]
    if not old or order == subject(order) or _beside(old[-1], before):
        for place in places:  # "all hold" makes room by itself
            for new in ([line], ["", line]):  # a blank line ends a label such as "Retreats:"
                yield _text([*lines[:place], *new, *lines[place:]])
    for new in ([line], ["", line, ""]) if old else ():
        changed, left = lines, list(before)
        for each in reversed(old):
            changed = _cut(changed, each, left, new if each is old[-1] else [])
            left.remove(each)
        yield _text(changed)


def _cut(
    lines: list[str], gone: Reading, readings: Sequence[Reading], new: list[str], aside: str = ""
) -> list[str]:
    """The lines with `new` for one reading. The rest of its line, and its comment, are kept."""
    end = gone.line
    whole = visible(lines[end - 1])
    bare = uncommented(whole)
    wrapped = gone.typed != bare and gone.typed.endswith(bare)
    kept = [str(x.order) if x.order else x.typed for x in _beside(gone, readings)]
    made = [*filter(None, ["; ".join(kept)]), *new, *([f"# {aside}"] if aside else [])]
    if comment := whole[len(bare) :].strip():
        made[-1:] = [f"{''.join(made[-1:])}  {comment}".strip()]
    return [*lines[: end - 1 - wrapped], *made, *lines[end:]]


def _beside(reading: Reading, readings: Sequence[Reading]) -> list[Reading]:
    mates = [x for x in readings if x.line == reading.line]
    mates.remove(reading)
    return mates


def _same(reading: Reading, order: Order) -> bool:
    return reading.order is not None and subject(reading.order) == subject(order)


def _gist(readings: Sequence[Reading]) -> Counter[object]:
    return Counter(x.order or x.typed for x in readings if x.status != "not read")


def _lines(text: str) -> list[str]:
    return lines_of(text.rstrip()) if text.strip() else []


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _cannot(place: str, what: str) -> InputError:
    return InputError(Problem(place, what, "Settle any unclear lines, or change it under Text."))
