"""Which file, or which sheet, holds each table."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct, structs

from italianwars.errors import InputError, Problem
from italianwars.game_data import limits
from italianwars.game_data.catalogue import Table
from italianwars.game_data.headings import has_headings
from italianwars.game_data.sheets import Sheet, csv_sheet
from italianwars.game_data.text import fold, read_bytes, read_text
from italianwars.game_data.workbooks import read_workbook

SEPARATED = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xlsm")
OTHER_SPREADSHEETS = (".xls", ".ods", ".numbers", ".xlsb")

_NUMERAL = re.compile(r"^(?:[IVX]+|\d+)[.)]? +")  # as §2.0 numbers the tables
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "ehthumbs.db", "icon\r"}
_BACKUPS = ("~", "#", ".bak", ".swp", ".tmp", ".orig", ".old", ".part", ".crdownload")

Titles = dict[str, Table[Struct]]


class Source(Struct, frozen=True):
    """A file that holds a table. A CSV file's `sheet` is read only when it is wanted."""

    path: Path
    sheet: Sheet | None = None

    def read(self) -> Sheet:
        return self.sheet or csv_sheet(read_text(self.path), self.path.name)


def is_stray(name: str) -> bool:
    """Whether a file was left by the system, an editor or Office, and not by a person."""
    lower = name.casefold()
    return lower.startswith((".", "~")) or lower.endswith(_BACKUPS) or lower in _SYSTEM_FILES


def find_sources(folder: Path, wanted: Iterable[Table[Struct]]) -> dict[str, Source]:
    """Each table's source. A workbook takes the place of a CSV file; two of a kind are refused."""
    if not folder.is_dir():
        remedy = "Name the folder that holds the tables."
        raise InputError(Problem(str(folder), "There is no such folder.", remedy))
    titles = {fold(name): table for table in wanted for name in table.names}
    found: dict[str, list[Source]] = {table.name: [] for table in titles.values()}
    problems: list[Problem] = []
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if not is_stray(path.name) and path.is_file():
            try:
                for table, source in _offered(path, titles):
                    found[table].append(source)
            except InputError as error:
                problems += error.problems
    unreadable = bool(problems)
    for table, sources in found.items():
        sources[:] = [source for source in sources if source.sheet] or sources
        if len(sources) > 1:
            places = " and ".join(s.sheet.place() if s.sheet else s.path.name for s in sources)
            problems.append(Problem(places, f"Each holds the {table} table.", "Keep only one."))
        elif not sources and not unreadable:
            remedy = f'Put it back, or add {table}.xlsx, or a workbook with a sheet "{table}".'
            problems.append(Problem(f"{table}.csv", "This table is missing.", remedy))
    if problems:
        raise limits.refusal(problems)
    return {table: sources[0] for table, sources in found.items()}


def _offered(path: Path, titles: Titles) -> list[tuple[str, Source]]:
    suffix = path.suffix.lower()
    own = titles.get(_title(path.stem))
    if suffix in WORKBOOKS:
        return _in_workbook(path, own, titles)
    if own and suffix in OTHER_SPREADSHEETS:
        remedy = "Save it as .xlsx or CSV, and keep this one in another folder."
        raise InputError(Problem(path.name, f"A {suffix} file cannot be read.", remedy))
    return [(own.name, Source(path))] if own and suffix in SEPARATED else []


def _in_workbook(path: Path, own: Table[Struct] | None, titles: Titles) -> list[tuple[str, Source]]:
    sheets = read_workbook(read_bytes(path, limits.PACKED_BYTES), path.name)
    named = [(titles.get(_title(sheet.name)), sheet) for sheet in sheets]
    offered = [(table.name, Source(path, sheet)) for table, sheet in named if table]
    if own and own.name not in dict(offered):
        others = [sheet for table, sheet in named if sheet.rows and not table]
        fields = structs.fields(own.row)
        others = [sheet for sheet in others if has_headings(sheet, fields)] or others
        if len(others) != 1:
            what = f"It has {len(others)} sheets that could be the {own.name} table."
            remedy = f'Put the whole table on one sheet, and name that "{own.name}".'
            raise InputError(Problem(path.name, what, remedy))
        offered.append((own.name, Source(path, others[0])))
    return offered


def _title(name: str) -> str:
    return fold(_NUMERAL.sub("", name))
