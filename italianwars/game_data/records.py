"""A sheet's rows, read as a table's records."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Generic

from msgspec import Struct, structs
from msgspec.structs import FieldInfo

from italianwars.errors import Problem
from italianwars.game_data.catalogue import R, Table
from italianwars.game_data.cells import BadCell, Habits, Reader, quoted, reader_for
from italianwars.game_data.headings import Column, find_headings
from italianwars.game_data.sheets import Row, Sheet
from italianwars.game_data.text import fold

Speller = Callable[[object], object]
Fault = tuple[str, str, str]  # the field, what is wrong, and the remedy

_THOUSANDS = {",": ",", ";": "."}
_NOTHING = {"", "-", "–", "—", "n/a", "N/A"}
_SUMS = {"total", "totals", "subtotal", "grandtotal", "sum"}
_FORMULA_ERRORS = ("#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "###")


class Records(Struct, Generic[R]):
    """A table's good rows by their numbers. It is `whole` if there were no others."""

    sheet: Sheet
    columns: dict[str, Column] = {}
    rows: dict[int, R] = {}
    whole: bool = False
    typed: dict[int, Row] = {}

    def __iter__(self) -> Iterator[R]:
        return iter(self.rows.values())

    def problem(self, number: int, field: str, what: str, remedy: str) -> Problem:
        return Problem(self.sheet.place(number, str(self.columns.get(field, field))), what, remedy)

    def check(self, faults: Callable[[R], Iterable[Fault]]) -> Iterator[Problem]:
        for number, record in self.rows.items():
            yield from (self.problem(number, *fault) for fault in faults(record))

    def expect_cells(self, fields: tuple[str, ...], of: Callable[[R], bool]) -> Iterator[Problem]:
        """Columns that may be empty, but not in these rows, where a default would mislead."""
        numbers = [number for number, record in self.rows.items() if of(record)]
        for field in fields if numbers else ():
            if not (column := self.columns.get(field)):
                yield Problem(self.sheet.place(), f"There is no column {field}.", "Add it.")
                continue
            for number in numbers:
                if self.typed[number].cell(column.index) in _NOTHING:
                    yield self.problem(number, field, "This cell is empty.", "Fill it in.")

    def expect_rows(self) -> Iterator[Problem]:
        if self.whole and not self.rows:
            yield Problem(self.sheet.place(), "There are no rows.", "Put them back.")


def read_records(
    sheet: Sheet, table: Table[R], spellers: Mapping[str, Speller], problems: list[Problem]
) -> Records[R]:
    """Read every row, adding to `problems`. A speller puts right the names in its column."""
    fields = structs.fields(table.row)
    headings, columns = find_headings(sheet, fields)
    records: Records[R] = Records(sheet, columns)
    readers = [
        (field, columns[field.name].index, _reader(field, sheet, columns[field.name], spellers))
        for field in fields
        if field.name in columns
    ]
    before = len(problems)
    body = _filled_down(_body(sheet, headings), fields, columns)
    width = max(len(headings.cells), min((len(row.cells) for row in body[1:]), default=0))
    for row in body:
        values, faults = _values(row, readers)
        spilt = any(row.cells[len(headings.cells) :]) or (faults and len(row.cells) > width)
        if sheet.separator and spilt:
            what = "This row has more cells than there are headings."
            remedy = f"Put quotation marks round any cell that holds {sheet.separator!r}."
            problems.append(Problem(sheet.place(row.number), what, remedy))
            continue
        problems += (records.problem(row.number, *fault) for fault in faults)
        if not faults:
            records.rows[row.number] = table.row(**values)
            records.typed[row.number] = row
    records.whole = len(problems) == before
    problems += repeats(records, table.key)
    return records


def repeats(records: Records[R], key: tuple[str, ...]) -> Iterator[Problem]:
    """A problem for each row that has the same key as an earlier one."""
    seen: dict[tuple[str, ...], int] = {}
    for number, record in records.rows.items():
        typed = [str(getattr(record, name)) for name in key]
        first = seen.setdefault(tuple(map(fold, typed)), number)
        if first != number:
            what = f"{quoted(', '.join(typed))} is already in row {first}."
            yield records.problem(number, key[-1], what, "Change or delete one of the two.")


def _reader(
    field: FieldInfo, sheet: Sheet, column: Column, spellers: Mapping[str, Speller]
) -> Reader:
    read = reader_for(field.type, Habits(_THOUSANDS.get(sheet.separator, ""), column.coin))
    spell = spellers.get(field.name)
    return cache((lambda text: spell(read(text))) if spell else read)


def _values(
    row: Row, readers: list[tuple[FieldInfo, int, Reader]]
) -> tuple[dict[str, object], list[Fault]]:
    values: dict[str, object] = {}
    faults = []
    for field, index, read in readers:
        text = row.cell(index)
        if text.startswith(_FORMULA_ERRORS):
            faults.append((field.name, f"A formula gave {quoted(text)}.", "Type the value."))
        elif text not in _NOTHING:
            try:
                values[field.name] = read(text)
            except BadCell as bad:
                faults.append((field.name, bad.what, bad.remedy))
        elif field.required:
            faults.append((field.name, "This cell is empty.", "Fill it in, or delete the row."))
    return values, faults


def _body(sheet: Sheet, headings: Row) -> list[Row]:
    """The rows under the headings, but for comments, totals and the headings over again."""
    return [
        row
        for row in sheet.rows
        if row.number > headings.number and row.cells != headings.cells and not _is_aside(row)
    ]


def _is_aside(row: Row) -> bool:
    first = next(filter(None, row.cells))
    if first.startswith("#"):
        return not first[1:2].isdigit() and not first.startswith(_FORMULA_ERRORS)
    return first.casefold().replace(" ", "").rstrip(":") in _SUMS


def _filled_down(
    rows: list[Row], fields: tuple[FieldInfo, ...], columns: dict[str, Column]
) -> list[Row]:
    """In a table grouped by power, each power is named once, in its first row or above it."""
    if not any(field.name == "power" and field.required for field in fields):
        return rows
    index = columns["power"].index
    named = [row.cell(index) for row in rows if row.cell(index)]
    if len(set(named)) != len(named) or len(named) * 2 > len(rows):
        return rows
    power, filled = "", []
    for row in rows:
        power = row.cell(index) or power
        before = (*row.cells, *[""] * index)[:index]
        if any(before) or any(row.cells[index + 1 :]):
            filled.append(Row(row.number, (*before, power, *row.cells[index + 1 :])))
    return filled
