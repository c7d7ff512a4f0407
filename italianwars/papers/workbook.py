"""The Player Move Return as a workbook, with drop-down lists of the legal choices."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from io import BytesIO

from xlsxwriter import Workbook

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
            row = form.row(
                ["", "", "", "", example and f"such as: {example}"], "entry", merged=True
            )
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
        lists: dict[str, list[str]] = {}
        for verb, target, to in (*orders, *others):
            lists.setdefault(f"{unit}/{verb}", []).append(target)
            lists.setdefault(f"{unit}/{verb}/{target}", []).append(to)
        for key, values in lists.items():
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


def _looked_up(key: str) -> str:
    """The values that the hidden sheet lists under a key."""
    keys = f"{LISTS_SHEET}!$A:$A"
    return f"OFFSET({LISTS_SHEET}!$B$1,MATCH({key},{keys},0)-1,0,COUNTIF({keys},{key}),1)"


class _Form:
    """The visible sheet, written from the top down, and the hidden one with its lists."""

    def __init__(self, template: ReturnTemplate) -> None:
        self._file, self.rows, self._listed = BytesIO(), 0, 0
        self._book = Workbook(self._file, {"in_memory": True})
        self._book.set_properties({"author": "italianwars", "created": _NO_DATE})
        self._styles = {name: self._book.add_format(x) for name, x in _styles(template.power)}
        self._sheet, self._lists = map(self._book.add_worksheet, ("Return", LISTS_SHEET))
        self._lists.hide()
        for column, width in enumerate(COLUMNS.values()):
            self._sheet.set_column(column, column, width)
        self._sheet.hide_gridlines(2)
        self._sheet.fit_to_pages(1, 0)

    def row(self, texts: Sequence[str], style: str, *, merged: bool = False) -> int:
        """Returns its number. With `merged`, all but its last cell are one."""
        if merged:
            self._sheet.merge_range(
                self.rows, 0, self.rows, len(texts) - 2, "", self._styles[style]
            )
        for column, text in enumerate(texts):
            look = self._styles["hint" if style == "entry" and column == len(texts) - 1 else style]
            write = self._sheet.write_string if text else self._sheet.write_blank  # no formulas
            write(self.rows, column, one_line(text), look)
        self._sheet.set_row(self.rows, 24 if style == "title" else 18)
        self.rows += 1
        return self.rows

    def across(self, text: str, style: str) -> None:
        self.row([text, *[""] * (len(COLUMNS) - 1)], style)

    def listing(self, key: str, values: Sequence[str]) -> str:
        """Put a list on the hidden sheet, and give its range; nothing for an empty one."""
        first, key = self._listed + 1, one_line(key)
        for value in dict.fromkeys(filter(None, values)):
            self._lists.write_string(self._listed, 0, key)
            self._lists.write_string(self._listed, 1, one_line(value))
            self._listed += 1
        return f"{LISTS_SHEET}!$B${first}:$B${self._listed}" if self._listed >= first else ""

    def offer(self, cells: str, source: str) -> None:
        """A drop-down list that refuses nothing, since players misorder on purpose."""
        if source:
            rule = {"validate": "list", "source": f"={source}", "show_error": False}
            self._sheet.data_validation(cells, rule)

    def follow(self, first: int, last: int) -> None:
        """Have Target and To offer what fits the cells to their left."""
        key = f'$A{first}&"/"&$B{first}'
        self.offer(f"C{first}:C{last}", _looked_up(key))
        self.offer(f"D{first}:D{last}", _looked_up(f'{key}&"/"&$C{first}'))

    def saved(self) -> bytes:
        self._book.close()
        return self._file.getvalue()


def _styles(power: str) -> Iterator[tuple[str, dict[str, object]]]:
    colours = livery(power)
    looks: dict[str, dict[str, object]] = {
        "title": {"color": colours.ink, "bg_color": colours.colour, "size": 14, "bold": True},
        "head": {"color": PAPER, "bg_color": INK, "bold": True},
        "band": {"color": INK, "bg_color": "#efe6cd", "bold": True},
        "entry": {"color": INK, "bg_color": "#ffffff", "border": 1, "border_color": "#b9ab8b"},
        "hint": {"color": "#6d6253", "size": 9},
    }
    usual = {"font": "Georgia", "align": "left", "valign": "vcenter", "indent": 1}
    return ((name, look | usual | {"num_format": "@"}) for name, look in looks.items())
