"""Sheets of text as a workbook for a person to edit."""

import re
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill

from italianwars.game_data.sheets import column_letter


def workbook(sheets: Mapping[str, Sequence[Sequence[str]]]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        widths = [min(max(map(len, column)), 70) for column in zip(*rows, strict=True)]
        for number, row in enumerate(rows, 1):
            for index, text in enumerate(row):
                _write(page.cell(number, index + 1), text, wrapped=len(text) > widths[index])
        for index, width in enumerate(widths):
            page.column_dimensions[column_letter(index)].width = width + 3
            heading = page.cell(1, index + 1)
            heading.font, heading.fill = Font(bold=True), PatternFill("solid", "EFE6CD")
        page.freeze_panes = "A2"
    saved = BytesIO()
    book.save(saved)
    return saved.getvalue()


def _write(cell: Any, text: str, *, wrapped: bool) -> None:
    if re.fullmatch(r"-?[1-9][0-9]{0,9}|0", text):
        cell.value = int(text)
    elif text:
        cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", text)
        cell.data_type = "s"  # never a formula
    cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=wrapped)
