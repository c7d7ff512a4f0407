"""How each table was read: its file, its columns, and what was passed over or defaulted."""

from collections.abc import Iterator

from msgspec import Struct

from italianwars.core.english import counted
from italianwars.core.tables import Tables
from italianwars.errors import Problem
from italianwars.game_data.catalogue import CARDS, LISTED, Table
from italianwars.game_data.cells import cell_text
from italianwars.game_data.folder import PassedOver, Source
from italianwars.game_data.records import Layout
from italianwars.game_data.sheets import column_letter
from italianwars.game_data.text import fold


class TableReport(Struct, frozen=True):
    """`unknown` has the headings of which the GM could say what they are; `bands`, sub-headings."""

    table: str
    source: str
    rows: int = 0
    columns: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    bands: tuple[str, ...] = ()


class Survey(Struct, frozen=True):
    """A data folder as far as it can be read. There are no `tables` if there are `problems`."""

    reports: list[TableReport]
    passed_over: list[PassedOver]
    problems: list[Problem]
    tables: Tables | None = None

    def lines(self, *, workbooks_only: bool = False) -> Iterator[str]:
        for each in (x for x in self.reports if not (workbooks_only and x.source.endswith(".csv"))):
            size, columns = counted(each.rows, "row"), ", ".join(each.columns)
            yield f"{each.table}: {each.source}, {size}: {columns}"
            yield from (f"  {note}" for note in each.notes)
        if replaced := [each.place for each in self.passed_over if not each.why]:
            yield f"Not read, since a workbook takes their place: {', '.join(replaced)}."
        yield from (f"Not read: {each.place}. {each.why}" for each in self.passed_over if each.why)


def report_on(table: Table[Struct], source: Source, layout: Layout) -> TableReport:
    if not layout.sheets:
        note = "Its headings or its text could not be read."
        return TableReport(table.name, str(source), notes=(note,), unknown=tuple(layout.unknown))
    fields = {field.name: field for field in table.fields}
    found = {name: x for _, headings in layout.sheets for name, x in headings.columns.items()}
    columns = tuple(
        fields[name].encode_name
        + f" ({column_letter(x.index)} “{x.heading}”)"
        * (fold(x.heading) != fold(fields[name].encode_name))
        for name, x in sorted(found.items(), key=lambda each: each[1].index)
    )
    given = {name for entry in layout.entries for name in entry.cells} | found.keys()
    defaults = [
        f"{name} ({cell_text(x.type, x.default) or 'none'})"
        for name, x in fields.items()
        if name not in given and not x.required
    ]
    headed = (column.heading for _, headings in layout.sheets for column in headings.own)
    kept = {heading for entry in layout.entries for heading in entry.own}
    own = tuple(x for x in dict.fromkeys(headed) if x in kept and fold(x) != "note")
    fate = "printed with each row" if table in (*LISTED, CARDS) else "not used"
    notes = [f"No column, so the default: {', '.join(defaults)}."] * bool(defaults)
    notes += [f"Columns of your own, {fate}: {', '.join(own)}."] * bool(own)
    bands = tuple(dict.fromkeys(layout.unknown))
    return TableReport(
        table.name, str(source), len(layout.entries), columns, (*notes, *layout.notes), own, bands
    )
