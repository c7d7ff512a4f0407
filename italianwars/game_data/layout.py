"""A table's sheets as entries: the rows under the headings, with their cells by field."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from italianwars.game_data.catalogue import Table
from italianwars.game_data.headings import Headings, find_headings
from italianwars.game_data.sheets import MarkKind, Row, Sheet
from italianwars.game_data.text import fold

_NOTHING = {"", "-", "–", "—", "n/a", "N/A"}
_SUMS = {"total", "totals", "subtotal", "grandtotal", "sum", "totalpoints"}
FORMULA_ERRORS = ("#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "###")


class Entry(Struct, eq=False):
    """`cells` has the text of each field that has any, and `own` that of the GM's own columns."""

    sheet: Sheet
    headings: Headings
    row: Row
    cells: dict[str, str]
    own: dict[str, str]

    def place(self, field: str = "") -> str:
        return self.sheet.place(self.row.number, str(self.headings.columns.get(field, field)))

    def take_own(self, *names: str) -> str:
        """The text under one of these headings, which is then no longer among `own`."""
        found = [heading for heading in self.own if fold(heading) in names]
        return next(iter([self.own.pop(heading) for heading in found]), "")


class Layout(Struct):
    """`notes` tell the GM what was made of it; `unknown` has headings that he could explain."""

    sheets: list[tuple[Sheet, Headings]]
    entries: list[Entry]
    notes: list[str] = []
    unknown: list[str] = []


def lay_out(
    sheets: Iterable[Sheet], table: Table[Struct], meanings: Mapping[str, str] = {}
) -> Layout:
    """Raises InputError if a sheet's headings will not do."""
    layout = Layout([], [])
    for saved in sheets:
        sheet = replace(saved, rows=tuple(map(_unmerged, saved.rows)))
        headings = find_headings(sheet, table, meanings)
        layout.sheets.append((sheet, headings))
        again = [row.cells for row in headings.rows]
        below = [x for x in sheet.rows if x.number > headings.rows[-1].number and any(x.cells)]
        below = [row for row in below if row.cells not in again]
        layout.entries += (_entry(sheet, headings, row) for row in below if not _is_aside(row))
        layout.notes += _remarks(sheet, below)
    return layout


def _unmerged(row: Row) -> Row:
    """A cell that is merged downwards stands for each of its rows."""
    if not row.marks:
        return row
    merged = {mark.column: mark.text for mark in row.marks if mark.kind == "merged"}
    return replace(row, cells=tuple(merged.get(n, cell) for n, cell in enumerate(row.cells)))


def _entry(sheet: Sheet, headings: Headings, row: Row) -> Entry:
    cells = {name: row.cell(column.index) for name, column in headings.columns.items()}
    own = {column.heading: row.cell(column.index) for column in headings.own}
    filled = ({key: x for key, x in each.items() if x not in _NOTHING} for each in (cells, own))
    return Entry(sheet, headings, row, *filled)


def _is_aside(row: Row) -> bool:
    """A comment, or a row of totals."""
    first = next(filter(None, own_cells(row) if row.marks else row.cells), "")
    if first.startswith("#"):
        return not first[1:2].isdigit() and not first.startswith(FORMULA_ERRORS)
    return not first or first.casefold().replace(" ", "").rstrip(":") in _SUMS


def own_cells(row: Row) -> list[str]:
    """Those that are not empty, nor merged into it from above."""
    merged = {mark.column for mark in row.marks if mark.kind == "merged"}
    return [cell for index, cell in enumerate(row.cells) if cell and index not in merged]


def _remarks(sheet: Sheet, rows: list[Row]) -> Iterator[str]:
    told: dict[MarkKind, str] = {
        "merged": "A merged cell stands for each of its rows",
        "hidden": "Hidden cells are read like the rest",
        "struck": "Cells that are struck out are read like the rest",
        "unsaved": "A formula that was saved with no value counts as empty",
    }
    for kind, words in told.items():
        if numbers := [x.number for x in rows if x.marks and any(m.kind == kind for m in x.marks)]:
            yield f"{words}: {_rows_of(sheet, numbers)}."
    if numbers := [row.number for row in rows if _is_aside(row) and own_cells(row)]:
        yield f"Passed over as comments or totals: {_rows_of(sheet, numbers)}."


def _rows_of(sheet: Sheet, numbers: list[int]) -> str:
    where = f' of "{sheet.name}"' * bool(sheet.name)
    return f"row{'s' * (len(numbers) > 1)} {some(map(str, numbers))}{where}"


def some(items: Iterable[str], most: int = 8) -> str:
    """A list, cut short where it is long."""
    every = list(items)
    return ", ".join(every[:most]) + f" and {len(every) - most} more" * (len(every) > most)


def _merged(entry: Entry, field: str) -> bool:
    column = entry.headings.columns.get(field)
    return any(column and (x.kind, x.column) == ("merged", column.index) for x in entry.row.marks)


def fill_powers_down(layout: Layout) -> None:
    """In a table grouped by power, each power is named once, in its first row or above it."""
    named = [
        x.cells["power"] for x in layout.entries if "power" in x.cells and not _merged(x, "power")
    ]
    if not named or len(set(named)) != len(named) or len(named) * 2 > len(layout.entries):
        return
    power = ""
    for entry in layout.entries:
        if power := entry.cells.get("power", power):
            entry.cells["power"] = power
    layout.entries = [x for x in layout.entries if x.own or x.cells.keys() != {"power"}]
