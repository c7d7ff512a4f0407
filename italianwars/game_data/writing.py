"""Tables written as a workbook that a person can edit, and that reads back the same."""

import re
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from itertools import starmap, zip_longest
from typing import Any

from msgspec import Struct, structs
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill

from italianwars.core.manifests import Allowance
from italianwars.core.tables import Tables
from italianwars.game_data import catalogue as the
from italianwars.game_data.catalogue import Table
from italianwars.game_data.cells import cell_text
from italianwars.game_data.sheets import column_letter

Cells = list[list[str]]  # the headings, then the rows


def cells_of(
    kind: type[Struct], rows: Iterable[Struct], own: Sequence[Mapping[str, str]] = ()
) -> Cells:
    """`own` has, for each row, the GM's own columns. "No" is left blank where it is the default."""
    fields = structs.fields(kind)
    more = list(dict.fromkeys(heading for each in own for heading in each))
    cells = [[*(field.encode_name for field in fields), *more]]
    for row, extra in zip_longest(rows, own, fillvalue=None):
        values = ((field, getattr(row, field.name)) for field in fields)
        texts = [
            cell_text(x.type, v) * (v is not False or x.default is not False) for x, v in values
        ]
        cells.append([*texts, *((extra or {}).get(heading, "") for heading in more)])
    return cells


def table_sheets(tables: Tables) -> dict[str, Cells]:
    """The tables that are in use, in our own layout."""
    income = (the.IncomeRow(row, *faces) for row, faces in tables.variable_income.items())
    rows: dict[Table[Struct], Iterable[Struct]] = {
        the.ARMIES: tables.troop_types.values(),
        the.ALLOWANCES: starmap(Allowance, tables.allowances.items()),
        the.MERCENARIES: tables.lots.values(),
        the.LEADERS: tables.leaders.values(),
        the.INNOVATIONS: tables.innovations.values(),
        the.CARDS: tables.cards.values(),
        the.CARDINALS: tables.cardinals.values(),
        the.CHIVALRY: tables.chivalry.values(),
        the.PROVINCES: tables.provinces.values(),
        the.PRICES: starmap(the.Price, structs.asdict(tables.prices).items())
        if tables.troop_types
        else (),
        the.START: tables.start.values(),
        the.INCOME: income,
        the.DISASTERS: tables.disasters,
        the.AREAS: tables.board.areas.values(),
        the.BORDERS: tables.board.borders,
    }
    sheets = {}
    for table, found in rows.items():
        if listed := list(found):
            carries = table in (the.ARMIES, the.MERCENARIES, the.LEADERS, the.INNOVATIONS)
            own = [tables.own_columns.get(getattr(x, table.key[0]), {}) for x in listed if carries]
            sheets[table.name] = cells_of(table.row, listed, own)
    return sheets


def workbook(sheets: Mapping[str, Cells]) -> bytes:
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
