"""CSV files and workbooks, read into rows of text."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from italianwars.errors import InputError, Problem
from italianwars.game_data import limits

_SEPARATORS = ",;\t"
_DECLARED = re.compile(r'"?sep=(.)"?[ ]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')

MarkKind = Literal["hidden", "struck", "merged", "unsaved"]
Shade = Literal["yellow", "blue", "black", "other"]


class CellLook(Struct, frozen=True):
    """How a workbook's cell looks other than its text reads.

    `text` is what is hidden or struck out; or the value that reaches down into an empty, merged
    cell; or a formula that was saved with no value.
    """

    column: int
    kind: MarkKind
    text: str


class Row(Struct, frozen=True):
    """`number` is the row's as a spreadsheet shows it.

    `fills` has the background of each coloured cell that is not empty, as a column and its shade.
    `spans` has the columns of each merged cell that begins in this row.
    """

    number: int
    cells: tuple[str, ...]
    marks: tuple[CellLook, ...] = ()
    fills: tuple[tuple[int, Shade], ...] = ()
    spans: tuple[range, ...] = ()

    def cell(self, index: int) -> str:
        """A cell's text on one line."""
        return self.cells[index].replace("\n", " ") if index < len(self.cells) else ""

    def marked(self, kind: MarkKind) -> dict[int, str]:
        """The text of each such mark, by its column."""
        return {mark.column: mark.text for mark in self.marks if mark.kind == kind}

    def shaded(self, shade: Shade) -> list[int]:
        return [column for column, fill in self.fills if fill == shade]

    def own_cells(self) -> dict[int, str]:
        """By column: those that are not empty, nor merged into it from above."""
        merged = self.marked("merged")
        return {
            index: cell for index, cell in enumerate(self.cells) if cell and index not in merged
        }


class Sheet(Struct, frozen=True):
    """The rows that are not blank. `separator` is empty for a workbook's sheet."""

    file: str
    rows: tuple[Row, ...]
    name: str = ""
    separator: str = ""
    hidden: bool = False

    def place(self, row: int = 0, column: str = "") -> str:
        parts = (
            self.file,
            self.name and f'sheet "{self.name}"',
            f"row {row}" if row else "",
            column and f"column {column}",
        )
        return ", ".join(filter(None, parts))


def csv_sheet(text: str, file: str, separator: str = "") -> Sheet:
    """Separated text as a sheet; the separator is found if not given."""
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    if not separator or separator in '" ':
        separator = _separator(text)
    records: list[list[str]] = []
    spaced = re.sub(f'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    try:
        for record in csv.reader(
            io.StringIO(spaced), delimiter=separator, skipinitialspace=True, strict=True
        ):
            records.append(record)
    except csv.Error:
        what = "A cell here is far too long, or its quotation marks do not pair off."
        remedy = 'Close the quotation, and double any " inside it; or save from a spreadsheet.'
        raise InputError(Problem(f"{file}, row {len(records) + 1}", what, remedy)) from None
    return Sheet(file, rows_of(records, file), separator=separator)


def rows_of(records: Iterable[Iterable[str]], place: str) -> tuple[Row, ...]:
    """The rows with anything in them, each cell's spaces made plain."""
    rows = []
    count = 0
    for number, record in enumerate(records, 1):
        cells = tuple([_plain(cell) if cell else "" for cell in record])
        if not any(cells):
            continue
        count += len(cells)
        if excess := _excess(number, cells, count):
            remedy = "Take out what does not belong."
            raise limits.too_much(f"{place}, row {number}", excess, remedy)
        rows.append(Row(number, cells[: limits.COLUMNS]))
    return tuple(rows)


def column_letter(index: int) -> str:
    """A column's letter in a spreadsheet, from 0 for A."""
    above, last = divmod(index, 26)
    return (column_letter(above - 1) if above else "") + chr(ord("A") + last)


def _plain(cell: str) -> str:
    if "\n" in cell:
        return "\n".join(filter(None, map(_plain, cell.split("\n"))))
    return " ".join(cell.split())


def _excess(number: int, cells: tuple[str, ...], count: int) -> str:
    if number > limits.LINES:
        return f"{limits.LINES:,} rows"
    if any(cells[limits.COLUMNS :]):
        return f"{limits.COLUMNS} columns"
    if count > limits.CELLS:
        return f"{limits.CELLS:,} cells"
    if max(map(len, cells)) > limits.CELL_CHARACTERS:
        return f"{limits.CELL_CHARACTERS:,} characters in a cell"
    return ""


def _separator(text: str) -> str:
    """The mark that splits the most lines alike, so that a title or a decimal comma is no guide."""
    lines = _QUOTED.sub("", text[:20_000]).split("\n")[:60]

    def evenness(mark: str) -> tuple[int, int, bool]:
        counts = [count for line in lines if (count := line.count(mark))]
        alike, width = max(((counts.count(n), n) for n in counts), default=(0, 0))
        return len(counts) + alike, width, mark != ","

    best = max(_SEPARATORS, key=evenness)
    return best if evenness(best)[0] else ","
