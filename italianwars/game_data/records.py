"""A table's entries, read as its records."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Generic

from msgspec import Struct, structs
from msgspec.structs import FieldInfo

from italianwars.errors import Problem
from italianwars.game_data.catalogue import R, Table
from italianwars.game_data.cells import BadCell, Habits, Reader, quoted, reader_for
from italianwars.game_data.headings import NO_COLUMN, Column
from italianwars.game_data.layout import FORMULA_ERRORS, Entry, Layout, fill_powers_down, lay_out
from italianwars.game_data.sheets import Sheet
from italianwars.game_data.text import fold

Speller = Callable[[object], object]
Fault = tuple[str, str, str]  # the field, what is wrong, and the remedy

_THOUSANDS = {",": ",", ";": "."}


class Records(Struct, Generic[R]):
    """A table's good rows, by their entries. It is `whole` if there were no others."""

    sheet: Sheet
    rows: dict[Entry, R] = {}
    whole: bool = False

    def __iter__(self) -> Iterator[R]:
        return iter(self.rows.values())

    def check(self, faults: Callable[[R], Iterable[Fault]]) -> Iterator[Problem]:
        for entry, record in self.rows.items():
            yield from (Problem(entry.place(field), *rest) for field, *rest in faults(record))

    def expect_cells(self, fields: tuple[str, ...], of: Callable[[R], bool]) -> Iterator[Problem]:
        """Columns that may be empty, but not in these rows, where a default would mislead."""
        for field in fields:
            lacking = (x for x, record in self.rows.items() if of(record) and field not in x.cells)
            yield from dict.fromkeys(_empty(entry, field, "Fill it in.") for entry in lacking)

    def expect_rows(self) -> Iterator[Problem]:
        if self.whole and not self.rows:
            yield Problem(self.sheet.place(), "There are no rows.", "Put them back.")


def read_records(
    sheet: Sheet, table: Table[R], spellers: Mapping[str, Speller], problems: list[Problem]
) -> Records[R]:
    """Read every row, adding to `problems`. A speller puts right the names in its column."""
    return records_of(lay_out([sheet], table), table, spellers, problems)


def records_of(
    layout: Layout, table: Table[R], spellers: Mapping[str, Speller], problems: list[Problem]
) -> Records[R]:
    fields = structs.fields(table.row)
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
                faults = [Problem(entry.place(), what, remedy)]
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
        first = seen.setdefault(tuple(map(fold, typed)), entry)
        if first is not entry:
            where = f' of "{first.sheet.name}"' * (first.sheet is not entry.sheet)
            what = f"{quoted(', '.join(typed))} is already in row {first.row.number}{where}."
            yield Problem(entry.place(key[-1]), what, "Change or delete one of the two.")


def _reader(
    field: FieldInfo, sheet: Sheet, column: Column | None, spellers: Mapping[str, Speller]
) -> Reader:
    habits = Habits(_THOUSANDS.get(sheet.separator, ""), column.coin if column else "")
    read, spell = reader_for(field.type, habits), spellers.get(field.name)
    return cache((lambda text: spell(read(text))) if spell else read)


def _values(
    entry: Entry, readers: list[tuple[FieldInfo, Reader]]
) -> tuple[dict[str, object], list[Problem]]:
    values: dict[str, object] = {}
    faults = []
    for field, read in readers:
        name = field.name
        if (text := entry.cells.get(name)) is None:
            faults += (
                [_empty(entry, name, "Fill it in, or delete the row.")] if field.required else []
            )
        elif text.startswith(FORMULA_ERRORS):
            faults.append(
                Problem(entry.place(name), f"A formula gave {quoted(text)}.", "Type the value.")
            )
        else:
            try:
                values[name] = read(text)
            except BadCell as bad:
                faults.append(Problem(entry.place(name), bad.what, bad.remedy))
    return values, faults


def _empty(entry: Entry, field: str, remedy: str) -> Problem:
    if field in entry.headings.columns:
        return Problem(entry.place(field), "This cell is empty.", remedy)
    place = entry.sheet.place(entry.headings.rows[-1].number)
    return Problem(place, f"There is no column {field}.", NO_COLUMN)
