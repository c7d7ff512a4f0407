"""The Player Move Return as a workbook, with drop-down lists of the legal choices."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from italianwars.campaign.received.sheets import LISTS_SHEET
from italianwars.core.units import Unit
from italianwars.game_data.text import one_line
from italianwars.papers.return_template import ReturnTemplate
from italianwars.plots.palette import INK, PAPER, livery
from italianwars.rules.armies.garrisons import Detach
from italianwars.rules.armies.sieges import Besiege
from italianwars.rules.movement import choices
from italianwars.rules.movement.convoys import Convoy
from italianwars.rules.movement.orders import Advance, UnitOrder
from italianwars.rules.movement.retreats import retreat_choices
from italianwars.rules.movement.strategic import strategic_choices
from italianwars.rules.movement.supports import Support, SupportPower
from italianwars.views.house import OrderChoices

COLUMNS = {"Unit": 24, "Order": 13, "Target": 24, "To": 22, "Notes": 44}
_SPARE_ROWS = 3
_NO_DATE = datetime(2000, 1, 1)
_HOW = "Choose from left to right, since each list follows the cell before it. Or just type."

Chosen = tuple[str, str, str]  # the cells under Order, Target and To


def return_workbook(template: ReturnTemplate) -> bytes:
    form = _Form(template)
    for line in template.heading:
        form.across(line, "title")
    form.across(f"# {_HOW}", "hint")
    form.row(list(COLUMNS), "head")
    if template.orders:
        _unit_rows(form, template)
    if template.hand:
        form.across(f"# Cards in hand: {'; '.join(template.hand)}", "hint")
    for offer in (*template.offers, OrderChoices("Anything else, one order a row", ())):
        form.across(f"# {offer.title}", "band")
        listed = form.listing(offer.title, offer.choices)
        count = max(len(offer.examples), 2) + (len(offer.choices) > 40)
        for example in [*offer.examples, *[""] * count][:count]:
            row = form.row(["", "", "", "", example and f"such as: {example}"], "entry")
            form.sheet.merge_cells(f"A{row}:D{row}")
            form.offer(f"A{row}", listed)
    return form.saved()


def unit_choices(template: ReturnTemplate, unit: Unit) -> tuple[list[Chosen], list[Chosen]]:
    """The unit's legal orders, then its retreats and strategic moves, as the cells of a row."""
    at = template.game, template.state, unit
    return [_cells(order) for order in choices.order_choices(*at)], [
        *(("retreat", way, "") for way in retreat_choices(*at)),
        *(("strategic", move.to, "") for move in strategic_choices(*at)),
    ]


def _cells(order: UnitOrder) -> Chosen:
    match order:
        case Advance():
            return "advance", order.to, ""
        case Support():
            return "support", str(order.supported), order.to or ""
        case SupportPower():
            return "supports", f"{order.power} into {order.to}", ""
        case Convoy():
            return "convoy", str(order.army), order.to
        case Besiege():
            return "besiege", "", ""
        case Detach():
            return "detach", "", ""
    return "hold", "", ""


def _unit_rows(form: "_Form", template: ReturnTemplate) -> None:
    units = template.state.units(template.power)
    first = form.rows + 1
    for order, unit in zip(template.orders, units, strict=True):
        orders, others = unit_choices(template, unit)
        row = form.row([str(unit), *_cells(order), ""], "entry")
        form.offer(f"B{row}", form.listing(str(unit), [verb for verb, _, _ in orders]))
        form.listing(f"{unit}+", [verb for verb, _, _ in others])
        for key, values in _dependent(str(unit), [*orders, *others]):
            form.listing(key, values)
    form.follow(first, form.rows)
    form.across("# Retreats written in advance, and strategic moves", "band")
    first, last = form.rows + 1, form.rows + _SPARE_ROWS
    for _ in range(_SPARE_ROWS):
        form.row([""] * len(COLUMNS), "entry")
    mobile = [str(unit) for unit in units if unit.kind != "G"]
    form.offer(f"A{first}:A{last}", form.listing("Units", mobile))
    form.offer(f"B{first}:B{last}", _looked_up(f'$A{first}&"+"'))
    form.follow(first, last)


def _dependent(unit: str, rows: list[Chosen]) -> Iterator[tuple[str, list[str]]]:
    lists: dict[str, list[str]] = {}
    for verb, target, to in rows:
        lists.setdefault(f"{unit}/{verb}", []).append(target)
        lists.setdefault(f"{unit}/{verb}/{target}", []).append(to)
    yield from lists.items()


def _looked_up(key: str) -> str:
    """The values that the hidden sheet lists under a key."""
    keys = f"{LISTS_SHEET}!$A:$A"
    return f"OFFSET({LISTS_SHEET}!$B$1,MATCH({key},{keys},0)-1,0,COUNTIF({keys},{key}),1)"


class _Form:
    """The visible sheet, written from the top down, and the hidden one with its lists."""

    def __init__(self, template: ReturnTemplate) -> None:
        self.book, self.rows, self._listed = Workbook(), 0, 0
        self.sheet: Worksheet = self.book.worksheets[0]
        self.sheet.title = "Return"
        self._lists: Worksheet = self.book.create_sheet(LISTS_SHEET)
        self._lists.sheet_state = "hidden"
        for style in _styles(template.power):
            self.book.add_named_style(style)
        for letter, width in zip("ABCDE", COLUMNS.values(), strict=True):
            self.sheet.column_dimensions[letter].width = width
        self.sheet.sheet_view.showGridLines = False
        self.sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        self.sheet.page_setup.fitToHeight = 0

    def row(self, texts: Sequence[str], style: str) -> int:
        self.rows += 1
        for column, text in enumerate(texts, 1):
            cell = _write(self.sheet, self.rows, column, text)
            cell.style = "hint" if style == "entry" and column == len(COLUMNS) else style
        self.sheet.row_dimensions[self.rows].height = 24 if style == "title" else 18
        return self.rows

    def across(self, text: str, style: str) -> None:
        self.row([text, *[""] * (len(COLUMNS) - 1)], style)

    def listing(self, key: str, values: Sequence[str]) -> str:
        """Put a list on the hidden sheet, and give its range; nothing for an empty one."""
        first = self._listed + 1
        for value in dict.fromkeys(filter(None, values)):
            self._listed += 1
            _write(self._lists, self._listed, 1, key)
            _write(self._lists, self._listed, 2, value)
        return f"{LISTS_SHEET}!$B${first}:$B${self._listed}" if self._listed >= first else ""

    def offer(self, cells: str, source: str) -> None:
        """A drop-down list that refuses nothing, since players misorder on purpose."""
        if source:
            rule = DataValidation(type="list", formula1=source, allow_blank=True, sqref=cells)
            self.sheet.add_data_validation(rule)

    def follow(self, first: int, last: int) -> None:
        """Have Target and To offer what fits the cells to their left."""
        key = f'$A{first}&"/"&$B{first}'
        self.offer(f"C{first}:C{last}", _looked_up(key))
        self.offer(f"D{first}:D{last}", _looked_up(f'{key}&"/"&$C{first}'))

    def saved(self) -> bytes:
        """With no time in it, which openpyxl's own `save` would put in twice."""
        self.book.properties.created = self.book.properties.modified = _NO_DATE
        self.book.properties.creator = "italianwars"
        draft, file = BytesIO(), BytesIO()
        ExcelWriter(self.book, ZipFile(draft, "w")).save()
        with ZipFile(draft) as parts, ZipFile(file, "w") as archive:
            for name in parts.namelist():
                archive.writestr(ZipInfo(name), parts.read(name), ZIP_DEFLATED)
        return file.getvalue()


def _write(sheet: Worksheet, row: int, column: int, text: str) -> Cell:
    cell = sheet.cell(row, column)
    assert isinstance(cell, Cell)
    if text:
        cell.value = one_line(text)
        cell.data_type = "s"  # never a formula
    return cell


def _styles(power: str) -> Iterator[NamedStyle]:
    colours, rule = livery(power), Side("thin", "B9AB8B")
    looks = {
        "title": (colours.ink, colours.colour, 14),
        "head": (PAPER, INK, 11),
        "band": (INK, "#efe6cd", 11),
        "entry": (INK, "#ffffff", 11),
        "hint": ("#6d6253", "", 9),
    }
    for name, (ink, ground, size) in looks.items():
        yield NamedStyle(
            name,
            font=Font("Georgia", size, b=name in ("title", "head", "band"), color=ink[1:]),
            fill=PatternFill("solid", ground[1:]) if ground else PatternFill(),
            border=Border(rule, rule, rule, rule) if name == "entry" else Border(),
            alignment=Alignment(horizontal="left", vertical="center", indent=1),
            number_format="@",
        )
