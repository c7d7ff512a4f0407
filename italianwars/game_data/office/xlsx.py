"""Excel's .xlsx, by openpyxl."""

from io import BytesIO
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from italianwars.game_data.colours import style_fills
from italianwars.game_data.office.grid import Book, Grid

_TRUE = ("1", "true")


class _SheetParser(WorkSheetParser):
    """Used directly: a read-only sheet tells nothing of hidden rows or merges, and a whole one
    makes an object of every cell that a merge covers, however many."""

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        if formula is not None and cell["value"] is None and element.get("t") != "str":
            cell["formula"] = f"={formula.text or ''}"
        return cell


def read_xlsx(archive: BytesIO, book: Book) -> None:
    opened: Any = openpyxl.load_workbook(archive, read_only=True, data_only=True, rich_text=True)
    fonts = (opened._fonts[style.fontId] for style in opened._cell_styles)
    struck_styles = {number for number, font in enumerate(fonts) if font.strike}
    fills = style_fills(opened)
    for page in opened.worksheets:
        if grid := book.add(page.title, hidden=page.sheet_state != "visible"):
            with page._get_source() as source:
                parser = _SheetParser(
                    source,
                    page._shared_strings,
                    data_only=True,
                    epoch=opened.epoch,
                    date_formats=opened._date_formats,
                    timedelta_formats=opened._timedelta_formats,
                    rich_text=True,
                )
                _read_cells(parser, grid, struck_styles, fills)
            _read_layout(parser, grid)


def _read_cells(parser: Any, grid: Grid, struck_styles: set[int], fills: dict[int, str]) -> None:
    reached = 0
    for number, cells in parser.parse():
        grid.spend(number - reached + max((cell["column"] for cell in cells), default=0))
        reached = number
        for cell in cells:
            at, value = (number - 1, cell["column"] - 1), cell["value"]
            if "formula" in cell:
                grid.put_formula(*at, cell["formula"])
            elif value is not None:
                grid.put(*at, value, _struck(value, whole=cell["style_id"] in struck_styles))
                if rgb := fills.get(cell["style_id"]):
                    grid.fill(*at, rgb)


def _struck(value: object, *, whole: bool) -> str:
    """A run with a font of its own does not follow the cell's."""
    runs = value if isinstance(value, CellRichText) else [value]
    return "".join(
        str(run) for run in runs if (run.font.strike if isinstance(run, TextBlock) else whole)
    )


def _read_layout(parser: Any, grid: Grid) -> None:
    for number, row in parser.row_dimensions.items():
        if row.get("hidden") in _TRUE or float(row.get("ht", 1)) == 0:
            grid.hide_rows(range(int(number) - 1, int(number)))
    for columns in parser.column_dimensions.values():
        if columns.get("hidden") in _TRUE or float(columns.get("width", 1)) == 0:
            grid.hide_columns(range(int(columns["min"]) - 1, int(columns["max"])))
    for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
        grid.merge(range(area.min_row - 1, area.max_row), range(area.min_col - 1, area.max_col))
