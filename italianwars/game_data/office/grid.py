"""A workbook's cells as a library finds them, made into sheets within the limits."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from italianwars.game_data import limits
from italianwars.game_data.office.packed import COPY
from italianwars.game_data.sheets import CellLook, MarkKind, Row, Shade, Sheet, rows_of
from italianwars.game_data.text import tidy


class Book:
    """Counts all that is passed, since a small file can describe a vast sheet."""

    def __init__(self, file: str, *, hidden: bool) -> None:
        self.file, self._with_hidden = file, hidden
        self._left, self._count = limits.WORKBOOK_SPAN, 0
        self._grids: list[Grid] = []

    def add(self, name: str, *, hidden: bool) -> "Grid | None":
        """The next sheet, to be filled; or None if it is not wanted."""
        self._count += 1
        if self._count > limits.SHEETS:
            raise limits.too_much(self.file, f"{limits.SHEETS} sheets", COPY)
        if hidden and not self._with_hidden:
            return None
        self._grids.append(Grid(self, name, hidden=hidden))
        return self._grids[-1]

    def spend(self, amount: int, place: str) -> None:
        self._left -= max(amount, 0)
        if self._left < 0:
            raise limits.too_much(place, f"{limits.WORKBOOK_SPAN:,} cells and characters", COPY)

    def sheets(self) -> list[Sheet]:
        return [grid.sheet() for grid in self._grids]


class Grid:
    """One sheet. Rows and columns count from 0."""

    def __init__(self, book: Book, name: str, *, hidden: bool) -> None:
        self._book, self._name, self._hidden = book, name, hidden
        self._place = Sheet(book.file, (), name).place()
        self._cells: dict[int, dict[int, str]] = defaultdict(dict)
        self._marks: dict[int, dict[tuple[int, MarkKind], str]] = defaultdict(dict)
        self._fills: dict[int, dict[int, Shade]] = defaultdict(dict)
        self._spans: dict[int, list[range]] = defaultdict(list)
        self._hidden_areas: list[tuple[range, range]] = []
        self._merges: list[tuple[range, range]] = []

    def spend(self, amount: int) -> None:
        self._book.spend(amount, self._place)

    def put(self, row: int, column: int, value: object, struck: str = "") -> None:
        """`struck` is the part of the value that is struck out."""
        self._cells[row][column] = self._text(value)
        self._mark(row, column, "struck", self._text(struck))

    def put_formula(self, row: int, column: int, formula: str) -> None:
        """A formula that was saved with no value."""
        self._cells[row][column] = ""
        self._mark(row, column, "unsaved", self._text(formula))

    def fill(self, row: int, column: int, shade: Shade) -> None:
        self._fills[row][column] = shade

    def hide_rows(self, rows: range) -> None:
        self._hidden_areas.append((rows, range(limits.COLUMNS)))

    def hide_columns(self, columns: range) -> None:
        self._hidden_areas.append((range(limits.LINES), columns))

    def merge(self, rows: range, columns: range) -> None:
        self._merges.append((rows, columns))
        if len(columns) > 1:
            self._spans[rows.start].append(columns[: limits.COLUMNS])

    def sheet(self) -> Sheet:
        self.spend(max(self._cells, default=0))
        read = {row.number - 1: row.cells for row in rows_of(self._records(), self._place)}
        used = sorted(read.keys() | self._marks.keys())
        for rows, columns in self._hidden_areas:
            self._mark_hidden(self._among(used, rows), columns)
        for rows, columns in self._merges:
            below = self._among(used, rows[1:])
            self._mark_hidden(self._among(used, rows[:1]), columns[1:])
            self._mark_hidden(below, columns)
            value = self._cells.get(rows.start, {}).get(columns.start, "")
            for row in below:
                self._mark(row, columns.start, "merged", value)
        made = tuple(self._row(row, read.get(row, ())) for row in used)
        return Sheet(self._book.file, made, self._name, hidden=self._hidden)

    def _text(self, value: object) -> str:
        if value == "":
            return ""
        text = f"{value:.12g}" if isinstance(value, float) else str(value)
        self.spend(len(text))
        return tidy(text.replace("_x000D_", ""), self._place)  # how Excel saves a carriage return

    def _records(self) -> Iterator[list[str]]:
        for row in range(max(self._cells, default=-1) + 1):
            cells = self._cells.get(row, {})
            width = max(cells, default=-1) + 1
            self.spend(width)
            yield [cells.get(column, "") for column in range(width)]

    def _among(self, used: list[int], rows: range) -> list[int]:
        found = used[bisect_left(used, rows.start) : bisect_left(used, rows.stop)]
        self.spend(len(found))
        return found

    def _mark_hidden(self, rows: list[int], columns: range) -> None:
        for row in rows:
            self.spend(len(self._cells[row]))
            for column, text in self._cells[row].items():
                if column in columns:
                    self._mark(row, column, "hidden", text)

    def _mark(self, row: int, column: int, kind: MarkKind, text: str) -> None:
        if column < limits.COLUMNS and (words := text.strip()):
            self.spend(len(words) if kind == "merged" else 0)
            self._marks[row][column, kind] = " ".join(words.split())

    def _row(self, row: int, cells: tuple[str, ...]) -> Row:
        marks = tuple(CellLook(*at, text) for at, text in sorted(self._marks.get(row, {}).items()))
        width = max((mark.column + 1 for mark in marks), default=0)
        fills, spans = tuple(self._fills.get(row, {}).items()), tuple(self._spans.get(row, ()))
        return Row(row + 1, cells + ("",) * (width - len(cells)), marks, fills, spans)
