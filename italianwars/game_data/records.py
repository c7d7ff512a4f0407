"""A table's sheets as entries, which are the rows under the headings; and those as its records."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import Generic

from msgspec import Struct
from msgspec.structs import FieldInfo, replace

from italianwars.errors import Problem
from italianwars.game_data.catalogue import R, TableKind
from italianwars.game_data.cells import BadCell, Reader, quoted, reader_for
from italianwars.game_data.headings import NO_COLUMN, Headings, SheetColumn, find_headings
from italianwars.game_data.sheets import MarkKind, Row, Sheet, csv_sheet
from italianwars.game_data.text import bare_name, read_text, some

Speller = Callable[[object], object]
Fault = tuple[str, str, str]  # the field, what is wrong, and the remedy

_THOUSANDS = {",": ",", ";": "."}
_NOTHING = {"", "-", "–", "—", "n/a", "N/A"}
_SUMS = {"total", "totals", "subtotal", "grandtotal", "sum", "totalpoints"}
_FORMULA_ERRORS = ("#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "###")


class Entry(Struct, eq=False):
    """`cells` has the text of each field that has any, and `own` that of the GM's own columns."""

    sheet: Sheet
    headings: Headings
    row: Row
    cells: dict[str, str]
    own: dict[str, str]

    def place(self, field: str = "") -> str:
        return self.sheet.place(self.row.number, str(self.headings.columns.get(field, field)))

    def problem(self, field: str, what: str, remedy: str) -> Problem:
        return Problem(self.place(field), what, remedy)

    def take_own(self, *names: str) -> str:
        """The text under one of these headings, which is then no longer among `own`."""
        found = [heading for heading in self.own if bare_name(heading) in names]
        return next(iter([self.own.pop(heading) for heading in found]), "")


class Layout(Struct):
    """`notes` tell the GM what was made of it; `unknown` has headings that he could explain."""

    sheets: list[tuple[Sheet, Headings]] = []
    entries: list[Entry] = []
    notes: list[str] = []
    unknown: list[str] = []


def lay_out(
    sheets: Iterable[Sheet], table: TableKind[Struct], meanings: Mapping[str, str] = {}
) -> Layout:
    """Raises InputError if a sheet's headings will not do."""
    layout = Layout()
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
    merged = row.marked("merged")
    return replace(row, cells=tuple(merged.get(n, cell) for n, cell in enumerate(row.cells)))


def _entry(sheet: Sheet, headings: Headings, row: Row) -> Entry:
    cells = {name: row.cell(column.index) for name, column in headings.columns.items()}
    own = {column.heading: row.cell(column.index) for column in headings.own}
    filled = ({key: x for key, x in each.items() if x not in _NOTHING} for each in (cells, own))
    return Entry(sheet, headings, row, *filled)


def _is_aside(row: Row) -> bool:
    """A comment, or a row of totals."""
    first = next(filter(None, row.own_cells().values() if row.marks else row.cells), "")
    if first.startswith("#"):
        return not first[1:2].isdigit() and not first.startswith(_FORMULA_ERRORS)
    return not first or first.casefold().replace(" ", "").rstrip(":") in _SUMS


def _remarks(sheet: Sheet, rows: list[Row]) -> Iterator[str]:
    told: dict[MarkKind, str] = {
        "merged": "A merged cell stands for each of its rows",
        "hidden": "Hidden cells are read like the rest",
        "struck": "Cells that are struck out are read like the rest",
        "unsaved": "A formula that was saved with no value counts as empty",
    }
    for kind, words in told.items():
        if numbers := [x.number for x in rows if x.marks and x.marked(kind)]:
            yield f"{words}: {_rows_of(sheet, numbers)}."
    if numbers := [row.number for row in rows if _is_aside(row) and row.own_cells()]:
        yield f"Passed over as comments or totals: {_rows_of(sheet, numbers)}."


def _rows_of(sheet: Sheet, numbers: list[int]) -> str:
    where = f' of "{sheet.name}"' * bool(sheet.name)
    return f"row{'s' * (len(numbers) > 1)} {some(map(str, numbers))}{where}"


def _names_power(entry: Entry) -> bool:
    """Whether it has a power that is not merged into it from above."""
    column = entry.headings.columns.get("power")
    return "power" in entry.cells and not (column and column.index in entry.row.marked("merged"))


def fill_powers_down(layout: Layout) -> None:
    """In a table grouped by power, each power is named once, in its first row or above it."""
    named = [entry.cells["power"] for entry in layout.entries if _names_power(entry)]
    if not named or len(set(named)) != len(named) or len(named) * 2 > len(layout.entries):
        return
    power = ""
    for entry in layout.entries:
        if power := entry.cells.get("power", power):
            entry.cells["power"] = power
    layout.entries = [x for x in layout.entries if x.own or x.cells.keys() != {"power"}]


class Records(Struct, Generic[R]):
    """A table's good rows, by their entries. It is `whole` if there were no others."""

    sheet: Sheet
    rows: dict[Entry, R] = {}
    whole: bool = False

    def __iter__(self) -> Iterator[R]:
        return iter(self.rows.values())

    def check(self, faults: Callable[[R], Iterable[Fault]]) -> Iterator[Problem]:
        for entry, record in self.rows.items():
            yield from starmap(entry.problem, faults(record))

    def expect_cells(self, fields: tuple[str, ...], of: Callable[[R], bool]) -> Iterator[Problem]:
        """Columns that may be empty, but not in these rows, where a default would mislead."""
        for field in fields:
            lacking = (x for x, record in self.rows.items() if of(record) and field not in x.cells)
            yield from dict.fromkeys(_empty(entry, field, "Fill it in.") for entry in lacking)

    def expect_rows(self) -> Iterator[Problem]:
        if self.whole and not self.rows:
            yield Problem(self.sheet.place(), "There are no rows.", "Put them back.")


def read_optional(path: Path, table: TableKind[R], problems: list[Problem]) -> Records[R]:
    """A CSV file that need not be there."""
    if not path.is_file():
        return Records(Sheet(path.name, ()))
    return records_of(lay_out([csv_sheet(read_text(path), path.name)], table), table, {}, problems)


def records_of(
    layout: Layout, table: TableKind[R], spellers: Mapping[str, Speller], problems: list[Problem]
) -> Records[R]:
    """Read every row, adding to `problems`. A speller puts right the names in its column."""
    fields = table.fields
    if any(field.name == "power" and field.required for field in fields):
        fill_powers_down(layout)
    records: Records[R] = Records(layout.sheets[0][0])
    before = len(problems)
    for sheet, headings in layout.sheets:
        entries = [entry for entry in layout.entries if entry.sheet is sheet]
        readers = [(x, _reader(x, sheet, headings.columns.get(x.name), spellers)) for x in fields]
        headed = len(headings.rows[-1].cells)
        width = max(headed, min((len(x.row.cells) for x in entries[1:]), default=0))
        for entry in entries:
            values, faults = _values(entry, readers)
            cells = entry.row.cells
            if sheet.separator and (any(cells[headed:]) or (faults and len(cells) > width)):
                what = "This row has more cells than there are headings."
                remedy = f"Put quotation marks round any cell that holds {sheet.separator!r}."
                faults = [entry.problem("", what, remedy)]
            problems += faults
            if not faults:
                records.rows[entry] = table.row(**values)
    records.whole = len(problems) == before
    problems += repeats(records, table.key)
    return records


def repeats(records: Records[R], key: tuple[str, ...]) -> Iterator[Problem]:
    """A problem for each row that has the same key as an earlier one."""
    seen: dict[tuple[str, ...], Entry] = {}
    for entry, record in records.rows.items() if key else ():
        typed = [str(getattr(record, name)) for name in key]
        first = seen.setdefault(tuple(map(bare_name, typed)), entry)
        if first is not entry:
            where = f' of "{first.sheet.name}"' * (first.sheet is not entry.sheet)
            what = f"{quoted(', '.join(typed))} is already in row {first.row.number}{where}."
            yield entry.problem(key[-1], what, "Change or delete one of the two.")


def _reader(
    field: FieldInfo, sheet: Sheet, column: SheetColumn | None, spellers: Mapping[str, Speller]
) -> Reader:
    thousands, coin = _THOUSANDS.get(sheet.separator, ""), column.coin if column else ""
    read, spell = reader_for(field.type, thousands, coin), spellers.get(field.name)
    return cache((lambda text: spell(read(text))) if spell else read)


def _values(
    entry: Entry, readers: list[tuple[FieldInfo, Reader]]
) -> tuple[dict[str, object], list[Problem]]:
    values: dict[str, object] = {}
    faults = []
    for field, read in readers:
        name = field.name
        if (text := entry.cells.get(name)) is None:
            if field.required:
                faults.append(_empty(entry, name, "Fill it in, or delete the row."))
        elif text.startswith(_FORMULA_ERRORS):
            faults.append(entry.problem(name, f"A formula gave {quoted(text)}.", "Type the value."))
        else:
            try:
                values[name] = read(text)
            except BadCell as bad:
                faults.append(entry.problem(name, bad.what, bad.remedy))
    return values, faults


def _empty(entry: Entry, field: str, remedy: str) -> Problem:
    if field in entry.headings.columns:
        return entry.problem(field, "This cell is empty.", remedy)
    place = entry.sheet.place(entry.headings.rows[-1].number)
    return Problem(place, f"There is no column {field}.", NO_COLUMN)
