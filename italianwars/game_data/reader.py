"""A data folder being read, a table at a time, with the names learnt and the problems met."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from italianwars.core.manifests import IRON_SHOT
from italianwars.core.scenario import Prices
from italianwars.errors import InputError, Problem
from italianwars.game_data import catalogue as the
from italianwars.game_data.catalogue import R, Table
from italianwars.game_data.folder import PassedOver, find_sources
from italianwars.game_data.headings import BadHeadings
from italianwars.game_data.layout import Layout, lay_out
from italianwars.game_data.meanings import Meanings
from italianwars.game_data.names import POWERS, Spelling, as_shipped, identifier
from italianwars.game_data.records import Records, Speller, records_of
from italianwars.game_data.report import TableReport, report_on
from italianwars.game_data.sheets import Sheet

_CARRIED = (the.ARMIES, the.MERCENARIES, the.LEADERS, the.INNOVATIONS, the.CARDS)
_GARBLED = re.compile("[ÃÂÅÄ][\x80-\xbf‘-›ŒœŠšŸŽžƒˆ˜–—€™]|Ã |â€|ï»¿")


class FolderReader:
    def __init__(
        self, folder: Path, wanted: Iterable[Table[Struct]], passed: list[PassedOver]
    ) -> None:
        self.sources = find_sources(folder, wanted, passed)
        self.meanings = Meanings(folder)
        self.problems: list[Problem] = []
        self.layouts: dict[Table[Struct], Layout] = {}
        self._unread: dict[Table[Struct], tuple[str, ...]] = {}
        self.spellers: dict[str, Speller] = {
            "ID": identifier,
            "usual area": as_shipped(the.AREAS.name),
            "usual income row": as_shipped(the.INCOME.name),
            "usual power": Spelling(POWERS, aliases=POWERS),
            "usual innovation": Spelling([IRON_SHOT]),
            "price": Spelling(Prices.__struct_fields__, "an item with a price"),
        }

    def read(self, table: Table[R], *steps: Callable[[Layout], object]) -> Records[R]:
        """Each of the `steps` makes something of the layout before its rows are read."""
        if table.name not in self.sources:  # a house rule does without it
            return Records(
                Sheet(table.name, ()), whole=table.optional and the.ARMIES.name in self.sources
            )
        refers = {"id": "ID"} | table.refers
        spellers = {column: self.spellers[kind] for column, kind in refers.items()}
        source = self.sources[table.name]
        try:
            saved = source.read()
            sheets = tuple(map(_ungarbled, saved))
            layout = self.layouts[table] = lay_out(sheets, table, self.meanings.of(table.name))
            layout.notes += ["Accents that a spreadsheet had garbled were put right."] * (
                sheets != saved
            )
            for step in steps:
                step(layout)
            return records_of(layout, table, spellers, self.problems)
        except InputError as error:
            self.problems += error.problems
            self._unread[table] = error.unknown if isinstance(error, BadHeadings) else ()
            return Records(Sheet(source.path.name, ()))

    def learn(self, kind: str, records: Records[R], names: Mapping[str, Iterable[str]]) -> Spelling:
        """A table with bad rows may lack good names, so others are not blamed for using them."""
        article = "an" if kind[0] in "aeiou" else "a"
        what = f"{article} {kind} in {records.sheet.file}" if records.whole and records.rows else ""
        spelling = self.spellers[kind] = Spelling(names, what, names)
        return spelling

    def note(self, table: Table[Struct], notes: Iterable[str]) -> None:
        if table in self.layouts:
            self.layouts[table].notes += notes

    def reports(self) -> Iterator[TableReport]:
        for table in the.EVERY_TABLE:
            source = self.sources.get(table.name)
            if source and table in self.layouts:
                yield report_on(table, source, self.layouts[table], carried=table in _CARRIED)
            elif table in self._unread:
                notes = ("Its headings or its text could not be read.",)
                yield TableReport(table.name, str(source), notes=notes, unknown=self._unread[table])


def _ungarbled(sheet: Sheet) -> Sheet:
    """Excel reads UTF-8 that has no byte-order mark as Windows-1252, and saves what it saw."""
    if not _GARBLED.search("\n".join(cell for row in sheet.rows for cell in row.cells)):
        return sheet
    from ftfy import fix_encoding  # slow to load, and seldom needed

    rows = (replace(row, cells=tuple(map(fix_encoding, row.cells))) for row in sheet.rows)
    return replace(sheet, rows=tuple(rows))
