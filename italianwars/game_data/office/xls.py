"""Excel's old .xls, by xlrd."""

import io
from itertools import pairwise
from typing import Any

import xlrd
from olefile import OleFileIO

from italianwars.game_data.office.grid import Book, Grid


def read_xls(data: bytes, book: Book) -> None:
    with OleFileIO(io.BytesIO(data)) as file:  # xlrd's own unpacking can loop for ever
        name = "Workbook" if file.exists("Workbook") else "Book"
        if max(file.get_size(name), file.root.size) > len(data):
            raise ValueError("larger than its file")
        records = file.openstream(name).read()
    with xlrd.open_workbook(
        file_contents=records,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    ) as opened:
        for number in range(opened.nsheets):
            page = opened.sheet_by_index(number)
            if grid := book.add(page.name, hidden=bool(page.visibility)):
                _read_sheet(page, grid)
            opened.unload_sheet(number)


def _read_sheet(page: Any, grid: Grid) -> None:
    for row in range(page.nrows):
        grid.spend(page.row_len(row))
        for column, cell in enumerate(page.row(row)):
            if cell.value != "":
                value = _value(cell, page.book)
                grid.put(row, column, value, _struck(page, row, column, str(value)))
    for row, shape in page.rowinfo_map.items():
        if shape.hidden:
            grid.hide_rows(range(row, row + 1))
    for column, shape in page.colinfo_map.items():
        if shape.hidden:
            grid.hide_columns(range(column, column + 1))
    for top, bottom, left, right in page.merged_cells:
        grid.merge(range(top, bottom), range(left, right))


def _value(cell: Any, opened: Any) -> object:
    if cell.ctype == xlrd.XL_CELL_DATE:
        return xlrd.xldate_as_datetime(cell.value, opened.datemode)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[cell.value]
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value


def _struck(page: Any, row: int, column: int, text: str) -> str:
    """Each run is where it starts, and its font."""
    own = page.book.xf_list[page.cell_xf_index(row, column)].font_index
    runs = [(0, own), *page.rich_text_runlist_map.get((row, column), ()), (len(text), own)]
    fonts = page.book.font_list
    return "".join(
        text[start:end] for (start, font), (end, _) in pairwise(runs) if fonts[font].struck_out
    )
