"""Finding a table's row of headings, and the field that each column fills."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import FieldInfo

from italianwars.errors import InputError, Problem
from italianwars.game_data.cells import quoted
from italianwars.game_data.sheets import Row, Sheet, column_letter
from italianwars.game_data.text import fold, nearest

_TITLE_ROWS = 30
_COIN = re.compile(r"\b(?:in )?(?:(ducats?|d)|florins?|fl?)\b", re.IGNORECASE)
_BRACKETS = re.compile(r"[(\[][^(\[]*[)\]]")
_SYNONYMS = {
    "id": "#, no, number, code, ref, id no, card id, card, unit id, leader id, lot",
    "power": "country, nation, state, faction, owner",
    "name": "unit, unit name, troops, troop type, leader, innovation, area, cardinal, order",
    "title": "name, event",
    "text": "description, effect, details",
    "note": "notes, comment, comments, remarks",
    "arm": "type, class, branch",
    "kind": "type",
    "stands": "bases, no of stands, unit stands",
    "men": "strength, manpower, men or guns",
    "points": "pts, point value, allowance",
    "standard": "quantity, qty, standard army",
    "most": "max, maximum, limit",
    "skills": "skill, special, abilities, special rules",
    "least_price": "price, cost, min price, minimum price, min bid, minimum bid",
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


class Column(Struct, frozen=True):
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


def find_headings(sheet: Sheet, fields: Sequence[FieldInfo]) -> tuple[Row, dict[str, Column]]:
    """The row that names the most fields, and each field's column."""
    best: tuple[Row, dict[str, list[Column]]] = (Row(0, ()), {})
    for row in sheet.rows[:_TITLE_ROWS]:
        matched = _match(row, fields)
        if len(matched) > len(best[1]):
            best = row, matched
        if len(matched) == len(fields):
            break
    row, matched = best
    if len(matched) < 2:
        names = ", ".join(field.encode_name for field in fields)
        remedy = f"Put these headings above the table, one to a column: {names}."
        raise InputError(Problem(sheet.place(), "No row of headings was found.", remedy))
    if problems := _faults(sheet, row, fields, matched):
        raise InputError(*problems)
    return row, {name: columns[0] for name, columns in matched.items()}


def has_headings(sheet: Sheet, fields: Sequence[FieldInfo]) -> bool:
    needed = {field.name for field in fields if field.required}
    return any(needed <= _match(row, fields).keys() for row in sheet.rows[:_TITLE_ROWS])


def _match(row: Row, fields: Sequence[FieldInfo]) -> dict[str, list[Column]]:
    """A field's own name comes first; a synonym counts only where that is missing."""
    free = [Column(index, cell) for index, cell in enumerate(row.cells) if 0 < len(cell) < 80]
    matched: dict[str, list[Column]] = {}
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
    return fold(heading) or heading


def _bare(heading: str) -> str:
    """A heading without what it says in brackets, or of its coin."""
    return _word(_COIN.sub("", _BRACKETS.sub("", heading).replace("_", " ")))


def _faults(
    sheet: Sheet, row: Row, fields: Sequence[FieldInfo], matched: dict[str, list[Column]]
) -> list[Problem]:
    problems = []
    taken = {column.index for columns in matched.values() for column in columns}
    spare = [cell for index, cell in enumerate(row.cells) if cell and index not in taken]
    for field in fields:
        name, columns = field.encode_name, matched.get(field.name, [])
        if len(columns) > 1:
            what = f"Columns {' and '.join(map(str, columns))} could each be {name}."
            remedy = "Delete or rename all but one."
        elif not columns and spare and (slip := nearest(name, spare, 0.8)):
            what = f"The heading {quoted(slip)} is nearly {name}."
            remedy = f"Write {name}, or something quite different if it is a column of your own."
        elif not columns and field.required:
            what, remedy = f"There is no column {name}.", "Add it, or give one that heading."
        else:
            continue
        problems.append(Problem(sheet.place(row.number), what, remedy))
    return problems
