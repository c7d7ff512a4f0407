"""Which file, or which sheet, holds each table."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct

from italianwars.errors import InputError, Problem
from italianwars.game_data import catalogue as the
from italianwars.game_data import limits
from italianwars.game_data.catalogue import R, TableKind
from italianwars.game_data.headings import has_headings
from italianwars.game_data.meanings import MEANINGS_FILE, SHEETS, Meanings
from italianwars.game_data.names import POWERS, Spelling
from italianwars.game_data.records import Records, Speller, lay_out, records_of
from italianwars.game_data.sheets import Sheet, csv_sheet
from italianwars.game_data.text import bare_name, read_bytes, read_text, some

SEPARATED = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xlsm")
OTHER_SPREADSHEETS = (".xls", ".ods", ".numbers", ".xlsb")

_NUMERAL = re.compile(r"^(?:[IVX]+|\d+)[.)]? +")  # as §2.0 numbers the tables
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "ehthumbs.db", "icon\r"}
_BACKUPS = ("~", "#", ".bak", ".swp", ".tmp", ".orig", ".old", ".part", ".crdownload")

TAGS_FILE, OPENING_FILE = "card-tags.csv", "opening.json"
OWN_FILES = (MEANINGS_FILE, TAGS_FILE, OPENING_FILE)  # beside the tables, and sealed with them
_POWERS = Spelling(POWERS, aliases=POWERS)


class Source(Struct, frozen=True):
    """A file that holds a table, on some `sheets`. A CSV file is read only when it is wanted."""

    path: Path
    sheets: tuple[Sheet, ...] = ()

    def read(self) -> tuple[Sheet, ...]:
        return self.sheets or (csv_sheet(read_text(self.path), self.path.name),)

    def records(
        self, table: TableKind[R], spellers: Mapping[str, Speller], problems: list[Problem]
    ) -> Records[R]:
        """Its first sheet, as a plain table."""
        return records_of(lay_out(self.read()[:1], table), table, spellers, problems)

    def __str__(self) -> str:
        if len(self.sheets) > 1:
            return f"{self.path.name}, sheets {some(sheet.name for sheet in self.sheets)}"
        return self.sheets[0].place() if self.sheets else self.path.name


class PassedOver(Struct, frozen=True):
    """A file or sheet that is not read. The GM may say which table has that `title`."""

    place: str
    why: str = ""  # none, for a CSV file whose place a workbook takes
    title: str = ""


def is_stray(name: str) -> bool:
    """Whether a file was left by the system, an editor or Office, and not by a person."""
    lower = name.casefold()
    return lower.startswith((".", "~")) or lower.endswith(_BACKUPS) or lower in _SYSTEM_FILES


def find_sources(
    folder: Path, wanted: Iterable[TableKind[Struct]], passed: list[PassedOver] | None = None
) -> dict[str, Source]:
    """Each table's source. A workbook takes the place of a CSV file; two of a kind are refused."""
    if not folder.is_dir():
        remedy = "Name the folder that holds the tables."
        raise InputError(Problem(str(folder), "There is no such folder.", remedy))
    search = TableSearch(wanted, Meanings(folder), [] if passed is None else passed)
    found: dict[TableKind[Struct], list[Source]] = {table: [] for table in search.titles.values()}
    problems: list[Problem] = []
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if not is_stray(path.name) and path.is_file() and path.name not in OWN_FILES:
            try:
                for table, source in search.offered(path).items():
                    found[table].append(source)
            except InputError as error:
                problems += error.problems
    unreadable = bool(problems)
    for table, sources in found.items():
        name, books = table.name, [source for source in sources if source.sheets]
        search.passed += (PassedOver(str(x)) for x in sources if books and not x.sheets)
        sources[:] = books or sources
        if len(sources) > 1:
            places = " and ".join(map(str, sources))
            problems.append(Problem(places, f"Each holds the {name} table.", "Keep only one."))
        elif not sources and not unreadable and not table.optional:
            remedy = f'Put it back, or add {name}.xlsx, or a workbook with a sheet "{name}".'
            problems.append(Problem(f"{name}.csv", "This table is missing.", remedy))
    if problems:
        raise limits.refusal(problems)
    return {table.name: sources[0] for table, sources in found.items() if sources}


class TableSearch:
    """Tells tables by the titles of files and sheets, and adds the rest to `passed`."""

    def __init__(
        self, wanted: Iterable[TableKind[Struct]], meanings: Meanings, passed: list[PassedOver]
    ) -> None:
        usual = {bare_name(name): table for table in wanted for name in table.names}
        said = meanings.of(SHEETS).items()
        self.titles = usual | {
            _title(x): usual[bare_name(means)] for x, means in said if bare_name(means) in usual
        }
        self._meanings, self.passed = meanings, passed

    def offered(self, path: Path) -> dict[TableKind[Struct], Source]:
        suffix, own = path.suffix.lower(), self._named(path.stem)
        if suffix in WORKBOOKS:
            return self._in_workbook(path, own)
        if own and suffix in OTHER_SPREADSHEETS:
            remedy = "Save it as .xlsx or CSV, and keep this one in another folder."
            raise InputError(Problem(path.name, f"A {suffix} file cannot be read.", remedy))
        if own and suffix in SEPARATED:
            return {own: Source(path)}
        if suffix in SEPARATED:
            self._pass(path.name, path.stem)
        else:
            self.passed.append(PassedOver(path.name, "Tables are read from .xlsx and CSV files."))
        return {}

    def _named(self, title: str) -> TableKind[Struct] | None:
        return self.titles.get(bare_name(title)) or self.titles.get(_title(title))

    def _in_workbook(
        self, path: Path, own: TableKind[Struct] | None
    ) -> dict[TableKind[Struct], Source]:
        from italianwars.game_data.workbooks import read_workbook  # most campaigns have none

        sheets = read_workbook(read_bytes(path, limits.PACKED_BYTES), path.name)
        found: dict[TableKind[Struct], list[Sheet]] = {}
        rest = []
        for sheet in sheets:
            if table := self._named(sheet.name) or self._of_a_power(sheet, own):
                found.setdefault(table, []).append(sheet)
            elif sheet.rows and (own or sheet.name not in the.POSITION_SHEETS):
                rest.append(sheet)
        if own and own not in found:
            fitting = [sheet for sheet in rest if self._fits(sheet, own)] or rest
            if len(fitting) != 1:
                what = f"It has {len(fitting)} sheets that could be the {own.name} table."
                remedy = f'Put the whole table on one sheet, and name that "{own.name}".'
                raise InputError(Problem(path.name, what, remedy))
            found[own] = fitting
        if not found:
            self._pass(path.name, path.stem)
        for sheet in rest if found else ():
            if own is None or sheet not in found[own]:
                self._pass(sheet.place(), sheet.name)
        return {table: Source(path, tuple(each)) for table, each in found.items()}

    def _of_a_power(self, sheet: Sheet, own: TableKind[Struct] | None) -> TableKind[Struct] | None:
        """A sheet that bears a power's name is its part of the armies or the leaders."""
        if len(_POWERS.among(sheet.name)[0]) != 1 or not sheet.rows:
            return None
        if own in (the.ARMIES, the.LEADERS):
            return own
        parted = (x for x in (the.ARMIES, the.LEADERS) if x in self.titles.values())
        return next((table for table in parted if self._fits(sheet, table)), None)

    def _fits(self, sheet: Sheet, table: TableKind[Struct]) -> bool:
        return has_headings(sheet, table, self._meanings.of(table.name))

    def _pass(self, place: str, title: str) -> None:
        like = next((x.name for name, x in self.titles.items() if name in bare_name(title)), "")
        why = f"If it is the {like} table, name it so." if like else "It bears no table's name."
        self.passed.append(PassedOver(place, why, title))


def _title(name: str) -> str:
    return bare_name(_NUMERAL.sub("", name))
