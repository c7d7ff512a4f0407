"""Workbooks of any kind, told apart by what they hold."""

from functools import lru_cache

from italianwars.game_data import limits
from italianwars.game_data.office.grid import Book
from italianwars.game_data.office.packed import COMPOUND_FILE, is_open_document, opening, unzipped
from italianwars.game_data.sheets import Sheet
from italianwars.game_data.text import check_size


@lru_cache(maxsize=16)  # a run looks at each table's workbook several times
def read_workbook(data: bytes, file: str, *, hidden: bool = False) -> tuple[Sheet, ...]:
    """The visible sheets, or with `hidden` all. A formula gives the value saved with it."""
    check_size(data, limits.PACKED_BYTES, file)
    book = Book(file, hidden=hidden)
    # Each library is slow to load, and most campaigns have no workbook.
    with opening(file, "a workbook", "Save it again as .xlsx, or as CSV."):
        if data.startswith(COMPOUND_FILE):
            from italianwars.game_data.office.xls import read_xls

            read_xls(data, book)
        elif is_open_document(archive := unzipped(data, file)):
            from italianwars.game_data.office.open_document import read_ods

            read_ods(archive, book)
        else:
            from italianwars.game_data.office.xlsx import read_xlsx

            read_xlsx(archive, book)
    return tuple(book.sheets())
