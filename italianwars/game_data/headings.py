"""Finding a table's row of headings, and the field that each column fills."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import FieldInfo

from italianwars.errors import InputError, Problem
from italianwars.game_data.catalogue import TableKind
from italianwars.game_data.cells import quoted
from italianwars.game_data.sheets import Row, Sheet, column_letter
from italianwars.game_data.text import bare_name, nearest

_TITLE_ROWS = 30
_COIN = re.compile(r"\b(?:in )?(?:(ducats?|d)|florins?|fl?)\b", re.IGNORECASE)
_BRACKETS = re.compile(r"[(\[][^(\[]*[)\]]")
_SYNONYMS = {
    "id": "#, no, number, code, ref, id no, card id, card, unit id, leader id, lot, card no",
    "power": "country, nation, state, faction, owner",
    "name": "unit, unit name, troops, troop type, troop, leader, leader name, innovation, "
    "area, cardinal, order",
    "title": "name, event, card name, card title, event name",
    "text": "description, effect, details, card text",
    "note": "notes, comment, comments, remarks",
    "arm": "type, class, branch, unit type",
    "kind": "type",
    "stands": "bases, no of stands, unit stands",
    "men": "strength, manpower, men or guns",
    "points": "pts, point value, allowance, points each, unit points",
    "standard": "quantity, qty, standard army, units, no of units",
    "most": "max, maximum, limit",
    "skills": "skill, special, abilities, special rules",
    "least_price": "price, cost, min price, minimum price, min bid, minimum bid, least bid",
    "price": "cost, amount",
    "command": "rank, command authority, authority",
    "capability": "rating, quality",
    "diplomacy": "dip, diplomacy rating, diplomacy value",
    "mercenary": "merc, for hire",
    "date": "year",
    "area": "province, name",
    "aliases": "alias, abbreviations",
    "ducats": "treasury",
    "a": "from",
    "b": "to",
}
_KNOWN = {bare_name(word) for words in _SYNONYMS.values() for word in words.split(", ")}
_PROSE = {"text", "note"}
NO_COLUMN = "Add it, or give one that heading."


class SheetColumn(Struct, frozen=True):
    """A field's place in a sheet, with the heading as it was typed."""

    index: int
    heading: str

    @property
    def coin(self) -> str:
        """``d`` or ``f`` if the heading says what bare sums are in."""
        found = _COIN.search(self.heading.replace("_", " "))
        return "" if not found else "d" if found[1] else "f"

    def __str__(self) -> str:
        return f"{column_letter(self.index)} ({self.heading})"


class Headings(Struct, frozen=True):
    """The one or two `rows` of headings, each field's column, and the GM's `own` columns."""

    rows: tuple[Row, ...]
    columns: dict[str, SheetColumn]
    own: tuple[SheetColumn, ...]


Matched = dict[str, list[SheetColumn]]


class _Found(NamedTuple):
    rows: tuple[Row, ...]
    cells: tuple[str, ...]
    matched: Matched


def find_headings(sheet: Sheet, table: TableKind[Struct], meanings: Mapping[str, str]) -> Headings:
    """The row, or pair of rows, that names the most fields. `meanings` are the GM's own words."""
    fields = table.fields
    rows, cells, matched = _best(sheet, fields, meanings)
    if len(matched) < min(2, len(fields)) and not (matched and table.implied and len(cells) < 4):
        names = ", ".join(field.encode_name for field in fields)
        remedy = f"Put these headings above the table, one to a column: {names}."
        raise BadHeadings(cells, Problem(sheet.place(), "No row of headings was found.", remedy))
    for name in _PROSE & matched.keys():  # a second column of prose is the GM's own
        del matched[name][1:]
    taken = {column.index for columns in matched.values() for column in columns}
    own = tuple(SheetColumn(index, x) for index, x in enumerate(cells) if x and index not in taken)
    unsure = [
        x.heading
        for x in own
        if _word(x.heading) not in meanings and _bare(x.heading) not in _KNOWN
    ]
    if problems := _faults(sheet.place(rows[-1].number), table, matched, unsure):
        doubled = (x.heading for columns in matched.values() if columns[1:] for x in columns)
        raise BadHeadings([*(x.heading for x in own), *doubled], *problems)
    return Headings(rows, {name: columns[0] for name, columns in matched.items()}, own)


class BadHeadings(InputError):
    """With the headings of which the GM could say what they mean."""

    def __init__(self, unknown: Iterable[str], *problems: Problem) -> None:
        super().__init__(*problems)
        self.unknown = tuple(filter(None, unknown))


def has_headings(sheet: Sheet, table: TableKind[Struct], meanings: Mapping[str, str]) -> bool:
    matched = _best(sheet, table.fields, meanings).matched
    return len(matched) > 1 and table.needed <= matched.keys()


def _best(sheet: Sheet, fields: Sequence[FieldInfo], meanings: Mapping[str, str]) -> _Found:
    top = sheet.rows[:_TITLE_ROWS]
    best = _Found(top[:1], top[0].cells if top else (), {})
    for at, row in enumerate(top):
        matched = _match(row.cells, fields, meanings)
        if len(matched) > len(best.matched):
            best = _Found((row,), row.cells, matched)
        if below := next((x for x in top[at + 1 : at + 2] if _may_go_on(row, x)), None):
            cells = _joined(row, below, fields, meanings)
            paired = _match(cells, fields, meanings)
            if matched and len(paired) + bool(row.spans) > len(best.matched):
                best = _Found((row, below), cells, paired)
        if len(best.matched) == len(fields):
            break
    return best


def _may_go_on(upper: Row, lower: Row) -> bool:
    """Whether the lower row could be the second of the headings: words, under wider headings."""
    own = lower.own_cells()
    return (
        lower.number == upper.number + 1
        and len(own) > 1
        and sum(map(bool, upper.cells)) > 1
        and not any(cell[0].isdigit() for cell in own.values())
        and any(not upper.cell(index) for index in own)
    )


def _joined(
    upper: Row, lower: Row, fields: Sequence[FieldInfo], meanings: Mapping[str, str]
) -> tuple[str, ...]:
    """Each column's heading: both rows' words if they name a field, or else one row's."""
    cells, group = [], ""
    for index in range(max(len(upper.cells), len(lower.cells))):
        above, below = upper.cell(index), lower.cell(index)
        group = above or group
        heads_several = not upper.cell(index + 1) and lower.cell(index + 1)
        tries = (f"{group} {below}", below, above * (not heads_several))
        known = (x for x in tries if below and _match([x], fields, meanings))
        cells.append(next(known, below or above))
    return tuple(cells)


def _match(
    cells: Sequence[str], fields: Sequence[FieldInfo], meanings: Mapping[str, str]
) -> Matched:
    """The GM's word comes first, then a field's own name, and then a synonym."""
    free = [
        SheetColumn(index, " ".join(x.split())) for index, x in enumerate(cells) if 0 < len(x) < 80
    ]
    matched: Matched = {}
    for column in [x for x in free if _word(x.heading) in meanings]:
        free.remove(column)
        meant = _word(meanings[_word(column.heading)])
        for field in (x for x in fields if _word(x.encode_name) == meant):
            matched.setdefault(field.name, []).append(column)
    for spell, synonyms in ((_word, False), (_bare, False), (_bare, True)):
        spelt = [(spell(column.heading), column) for column in free]
        for field in fields:
            if field.name in matched or not free:
                continue
            names = _SYNONYMS.get(field.name, "").split(", ") if synonyms else [field.encode_name]
            words = {_word(name) for name in names if name}
            if columns := [column for word, column in spelt if word in words and column in free]:
                matched[field.name] = columns
                free = [column for column in free if column not in columns]
    return matched


def _word(heading: str) -> str:
    return bare_name(heading) or heading


def _bare(heading: str) -> str:
    """A heading without what it says in brackets, or of its coin."""
    return _word(_COIN.sub("", _BRACKETS.sub("", heading).replace("_", " ")))


def _faults(
    place: str, table: TableKind[Struct], matched: Matched, spare: list[str]
) -> list[Problem]:
    problems = []
    for field in table.fields:
        name, columns = field.encode_name, matched.get(field.name, [])
        if len(columns) > 1:
            what = f"Columns {' and '.join(map(str, columns))} could each be {name}."
            remedy = "Delete or rename all but one."
        elif not columns and spare and (slip := nearest(name, spare, 0.8)):
            what = f"The heading {quoted(slip)} is nearly {name}."
            remedy = f"Write {name}, or something quite different if it is a column of your own."
        elif not columns and field.name in table.needed:
            what, remedy = f"There is no column {name}.", NO_COLUMN
        else:
            continue
        problems.append(Problem(place, what, remedy))
    return problems
