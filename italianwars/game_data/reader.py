"""A data folder being read, each table after those that it refers to."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from italianwars.core.board import Board
from italianwars.core.english import counted
from italianwars.core.manifests import IRON_SHOT, Allowance
from italianwars.core.scenario import Prices
from italianwars.core.tables import Tables
from italianwars.core.units import AUTONOMOUS
from italianwars.errors import InputError, Problem
from italianwars.game_data import catalogue as the
from italianwars.game_data import checks
from italianwars.game_data.catalogue import CARDS, LISTED, R, TableKind
from italianwars.game_data.cells import cell_text
from italianwars.game_data.club import manifests, prose_cards
from italianwars.game_data.club.bands import Bands, Title
from italianwars.game_data.folder import TAGS_FILE, PassedOver, Source, find_sources
from italianwars.game_data.headings import BadHeadings
from italianwars.game_data.meanings import Meanings
from italianwars.game_data.names import POWERS, Spelling, as_shipped, identifier
from italianwars.game_data.records import (
    Layout,
    Records,
    Speller,
    fill_powers_down,
    lay_out,
    records_of,
)
from italianwars.game_data.sheets import Sheet, column_letter
from italianwars.game_data.text import bare_name, some


class TableReport(Struct, frozen=True):
    """`unknown` has the headings of which the GM could say what they are; `bands`, sub-headings."""

    table: str
    source: str
    rows: int = 0
    columns: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    bands: tuple[str, ...] = ()


class TableSurvey(Struct, frozen=True):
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


def report_on(table: TableKind[Struct], source: Source, layout: Layout) -> TableReport:
    if not layout.sheets:
        note = "Its headings or its text could not be read."
        return TableReport(table.name, str(source), notes=(note,), unknown=tuple(layout.unknown))
    fields = {field.name: field for field in table.fields}
    found = {name: x for _, headings in layout.sheets for name, x in headings.columns.items()}
    columns = tuple(
        fields[name].encode_name
        + f" ({column_letter(x.index)} “{x.heading}”)"
        * (bare_name(x.heading) != bare_name(fields[name].encode_name))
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
    own = tuple(x for x in dict.fromkeys(headed) if x in kept and bare_name(x) != "note")
    fate = "printed with each row" if table in (*LISTED, CARDS) else "not used"
    notes = [f"No column, so the default: {', '.join(defaults)}."] * bool(defaults)
    notes += [f"Columns of your own, {fate}: {', '.join(own)}."] * bool(own)
    bands = tuple(dict.fromkeys(layout.unknown))
    return TableReport(
        table.name, str(source), len(layout.entries), columns, (*notes, *layout.notes), own, bands
    )


_GARBLED = re.compile("[ÃÂÅÄ][\x80-\xbf‘-›ŒœŠšŸŽžƒˆ˜–—€™]|Ã |â€|ï»¿")


class FolderReader:
    """It keeps the names learnt and the problems met. Each table is laid out and read once."""

    def __init__(
        self, folder: Path, wanted: Iterable[TableKind[Struct]], passed: list[PassedOver]
    ) -> None:
        self.folder, self.sources = folder, find_sources(folder, wanted, passed)
        self.problems: list[Problem] = []
        self.spellers: dict[str, Speller] = {
            "ID": identifier,
            "usual area": as_shipped(the.AREAS.name),
            "usual income row": as_shipped(the.INCOME.name),
            "usual power": Spelling(POWERS, aliases=POWERS),
            "usual innovation": Spelling([IRON_SHOT]),
            "price": Spelling(Prices.__struct_fields__, "an item with a price"),
        }
        self._meanings = Meanings(folder)
        self._layouts: dict[TableKind[Struct], Layout] = {}
        self._records: dict[TableKind[Struct], Records[Any]] = {}
        self._powers = Spelling(())
        self._ids: set[str] = set()

    def layout(self, table: TableKind[Struct]) -> Layout:
        """It has no sheets if the table is not there, or cannot be read."""
        if table not in self._layouts:
            source = self.sources.get(table.name)
            try:
                saved = source.read() if source else ()
                sheets = tuple(map(_ungarbled, saved))
                layout = lay_out(sheets, table, self._meanings.of(table.name))
                if sheets != saved:
                    layout.notes.append("Accents that a spreadsheet had garbled were put right.")
            except InputError as error:
                self.problems += error.problems
                layout = Layout(unknown=[*error.unknown] if isinstance(error, BadHeadings) else [])
            self._layouts[table] = layout
        return self._layouts[table]

    def read(self, table: TableKind[R]) -> Records[R]:
        if table not in self._records:
            self._records[table] = self._read(table)
        return self._records[table]

    def reports(self) -> Iterator[TableReport]:
        for table in the.EVERY_TABLE:
            if source := self.sources.get(table.name):
                yield report_on(table, source, self.layout(table))

    def read_board(self) -> Board:
        areas = self.read(the.AREAS)
        names = {area.name: area.aliases for area in areas}
        self._learn("area", areas, names)
        borders = self.read(the.BORDERS)
        board = Board(areas, (each for each in borders if each.a in names and each.b in names))
        self.problems += checks.check_areas(areas)
        self.problems += checks.check_borders(borders, board)
        return board

    def read_the_rest(self, board: Board, *, least_prices: bool) -> None:
        """The seven tables of §2.0 are read with what their layout and colours say."""
        income = self.read(the.INCOME)
        self._learn("income row", income, {row.row: () for row in income})
        start = self.read(the.START)
        powers = (*(row.power for row in start), AUTONOMOUS)
        self._powers = self._learn("power", start, {x: POWERS.get(x, ()) for x in powers})
        self._read_innovations()
        self.read(the.DISASTERS)
        self.read(the.PRICES)
        self._read_armies()
        self._read_lots(least_prices)
        self._read_leaders()
        layout, _ = self._banded(the.PROVINCES)
        manifests.compare_values(layout, self.read(the.PROVINCES), board)
        self._read_cards()
        layout, _ = self._banded(the.CARDINALS)
        manifests.give_ids(layout, "C", set())
        self.read(the.CARDINALS)
        self.read(the.CHIVALRY)

    def _read_innovations(self) -> None:
        layout, _ = self._banded(the.INNOVATIONS)
        manifests.name_arms(layout)
        manifests.give_ids(layout, "I", self._ids)
        innovations = self.read(the.INNOVATIONS)
        self._learn("innovation", innovations, {row.name: (row.id,) for row in innovations})
        self.spellers["skill"] = Spelling(row.name for row in innovations)

    def _read_armies(self) -> None:
        """Allowances among the armies take the place of a CSV file's, but not of a sheet's."""
        layout, titles = self._banded(the.ARMIES)
        fill_powers_down(layout)
        found = manifests.allowances_in(layout, titles, self.problems)
        manifests.name_arms(layout)
        manifests.give_ids(layout, "", self._ids)
        armies, allowances = self.read(the.ARMIES), self.read(the.ALLOWANCES)
        source = self.sources.get(the.ALLOWANCES.name)
        stated = {row.power for row in allowances if source and source.sheets}
        owners = {x.cells["power"]: (x, row.power) for x, row in armies.rows.items()}
        owners |= {power: (entry, power) for entry, power in owners.values()}
        new = {owners[x][0]: Allowance(owners[x][1], found[x]) for x in found if x in owners}
        new = {entry: row for entry, row in new.items() if row.power not in stated}
        allowances.rows |= new
        if told := some((f"{row.power} {row.points}" for row in new.values()), 13):
            layout.notes.append(f"Mercenary allowances, in place of that table's: {told}.")

    def _read_lots(self, least_prices: bool) -> None:
        layout, _ = self._banded(the.MERCENARIES)
        manifests.name_arms(layout)
        manifests.waive_least_prices(layout, wanted=least_prices)
        manifests.give_ids(layout, "M", self._ids)
        self.read(the.MERCENARIES)

    def _read_leaders(self) -> None:
        layout, _ = self._banded(the.LEADERS)
        fill_powers_down(layout)
        manifests.mark_leaders(layout)
        manifests.give_ids(layout, "L", self._ids)
        self.read(the.LEADERS)

    def _read_cards(self) -> None:
        layout, _ = self._banded(the.CARDS)
        prose_cards.read_prose(layout)
        lasting = prose_cards.lasting_entries(layout, self.problems)
        cards, tags = self.read(the.CARDS), prose_cards.read_tags(self.folder, self.problems)
        prose_cards.tag_cards(cards, tags, lasting, self.problems)
        if tags.rows:
            layout.notes.append(f"Tagged in {TAGS_FILE}: {some(str(tag.id) for tag in tags)}.")

    def _banded(self, table: TableKind[Struct]) -> tuple[Layout, list[Title]]:
        layout, meanings = self.layout(table), self._meanings.of(table.name)
        return layout, Bands(table, self._powers, meanings).apply(layout, self.problems)

    def _read(self, table: TableKind[R]) -> Records[R]:
        if table.name not in self.sources:  # it is optional, or a house rule does without it
            whole = table.optional and the.ARMIES.name in self.sources
            return Records(Sheet(table.name, ()), whole=whole)
        if not (layout := self.layout(table)).sheets:
            return Records(Sheet(self.sources[table.name].path.name, ()))
        refers = {"id": "ID"} | table.refers
        spellers = {column: self.spellers[kind] for column, kind in refers.items()}
        return records_of(layout, table, spellers, self.problems)

    def _learn(
        self, kind: str, records: Records[R], names: Mapping[str, Iterable[str]]
    ) -> Spelling:
        """A table with bad rows may lack good names, so others are not blamed for using them."""
        article = "an" if kind[0] in "aeiou" else "a"
        what = f"{article} {kind} in {records.sheet.file}" if records.whole and records.rows else ""
        spelling = self.spellers[kind] = Spelling(names, what, names)
        return spelling


def _ungarbled(sheet: Sheet) -> Sheet:
    """Excel reads UTF-8 that has no byte-order mark as Windows-1252, and saves what it saw."""
    if not _GARBLED.search("\n".join(cell for row in sheet.rows for cell in row.cells)):
        return sheet
    from ftfy import fix_encoding  # slow to load, and seldom needed

    rows = (replace(row, cells=tuple(map(fix_encoding, row.cells))) for row in sheet.rows)
    return replace(sheet, rows=tuple(rows))
