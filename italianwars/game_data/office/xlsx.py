"""Excel's .xlsx, by openpyxl."""

import re
from colorsys import hls_to_rgb, rgb_to_hls, rgb_to_hsv
from io import BytesIO
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.xml.functions import fromstring

from italianwars.game_data.office.grid import Book, Grid
from italianwars.game_data.sheets import Shade

_TRUE = ("1", "true")
_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)))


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
    fills = _style_fills(opened)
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


def _read_cells(parser: Any, grid: Grid, struck_styles: set[int], fills: dict[int, Shade]) -> None:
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
                if shade := fills.get(cell["style_id"]):
                    grid.fill(*at, shade)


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


def _style_fills(workbook: Any) -> dict[int, Shade]:
    """For each of the workbook's cell styles that has a background."""
    theme = _theme(workbook.loaded_theme)
    fills = {}
    for number, style in enumerate(workbook._cell_styles):
        fill = workbook._fills[style.fillId]
        colours = [stop.color for stop in getattr(fill, "stop", ())]
        if getattr(fill, "patternType", None):
            colours = [fill.fgColor]
        shown = [_rgb(colour, theme, workbook._colors) for colour in colours]
        if strongest := max(
            shown, key=lambda rgb: rgb_to_hsv(*_parts(rgb or "FFFFFF"))[1], default=""
        ):
            fills[number] = _shade(strongest)
    return fills


def _shade(rgb: str) -> Shade:
    """What a person would call it. Pale tints count, and so does gold; white and grey do not."""
    turn, strength, light = rgb_to_hsv(*_parts(rgb))
    if light < 0.2 or (light < 0.3 and strength < 0.2):
        return "black"
    if 42 <= turn * 360 <= 70 and light > 0.7 and strength > 0.12:
        return "yellow"
    return "blue" if 175 <= turn * 360 <= 255 and strength >= 0.07 else "other"


def _theme(xml: bytes | None) -> list[str]:
    scheme = fromstring(xml).find(f".//{_DRAWING}clrScheme") if xml else None
    if scheme is None:
        return ["FFFFFF", "000000"]
    colours = (scheme.find(f"{_DRAWING}{name}/*") for name in _THEME_ORDER)
    return ["" if x is None else x.get("lastClr") or x.get("val", "") for x in colours]


def _rgb(colour: Any, theme: list[str], palette: list[str]) -> str:
    if colour.type == "rgb":
        rgb = colour.rgb[-6:]
    else:
        listed = theme if colour.type == "theme" else palette
        rgb = listed[colour.value][-6:] if colour.value < len(listed) else ""
    if not re.fullmatch("[0-9A-Fa-f]{6}", rgb):
        return ""
    if not colour.tint:
        return str(rgb)
    hue, light, strength = rgb_to_hls(*_parts(rgb))
    light += colour.tint * (light if colour.tint < 0 else 1 - light)
    return bytes(round(part * 255) for part in hls_to_rgb(hue, light, strength)).hex().upper()


def _parts(rgb: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(rgb)]
