"""XLSX workbooks, measured before they are unpacked."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator

from italianwars.errors import InputError, Problem
from italianwars.game_data import limits
from italianwars.game_data.sheets import Sheet, rows_of
from italianwars.game_data.text import check_size, tidy

_COPY = "Copy only the cells that matter into a new workbook."


def read_workbook(data: bytes, file: str) -> list[Sheet]:
    """The visible sheets. A formula gives the value that was saved with it."""
    check_size(data, limits.PACKED_BYTES, file)
    try:
        _measure(data, file)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and drop-downs, which are not read
            return _sheets(data, file)
    except InputError:
        raise
    except Exception:  # openpyxl and zipfile raise errors of every kind on a damaged file
        what = "This is not a workbook that can be opened: it is damaged, or has a password."
        raise InputError(Problem(file, what, "Save it again as .xlsx, or as CSV.")) from None


def _measure(data: bytes, file: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
    if len(parts) > limits.WORKBOOK_PARTS:
        raise limits.too_much(file, f"{limits.WORKBOOK_PARTS} parts in a workbook", _COPY)
    # zipfile never unpacks more than the size declared here.
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        raise limits.too_much(file, f"{limits.megabytes(limits.UNPACKED_BYTES)} unpacked", _COPY)


def _sheets(data: bytes, file: str) -> list[Sheet]:
    import openpyxl  # slow to load, and most campaigns have no workbook

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    if len(book.worksheets) > limits.SHEETS:
        raise limits.too_much(file, f"{limits.SHEETS} sheets", _COPY)
    scanner = _Scanner()
    sheets = []
    for page in book.worksheets:
        if page.sheet_state == "visible":
            page.reset_dimensions()  # some programs save wrong ones
            place = Sheet(file, (), page.title).place()
            records = scanner.records(page.iter_rows(values_only=True), place)
            sheets.append(Sheet(file, rows_of(records, place), page.title))
    return sheets


class _Scanner:
    """Counts all that it passes, since a small file can describe a vast sheet."""

    def __init__(self) -> None:
        self.left = limits.WORKBOOK_SPAN

    def records(self, rows: Iterable[tuple[object, ...]], place: str) -> Iterator[list[str]]:
        for values in rows:
            self._spend(1 + len(values), place)
            yield [self._text(value, place) if value is not None else "" for value in values]

    def _text(self, value: object, place: str) -> str:
        text = f"{value:.12g}" if isinstance(value, float) else str(value)
        self._spend(len(text), place)
        return tidy(text.replace("_x000D_", ""), place)  # how Excel saves a carriage return

    def _spend(self, amount: int, place: str) -> None:
        self.left -= amount
        if self.left < 0:
            raise limits.too_much(place, f"{limits.WORKBOOK_SPAN:,} cells and characters", _COPY)
