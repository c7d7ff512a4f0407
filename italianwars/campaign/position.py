"""Writing a campaign's position to a workbook, and starting a campaign from one."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from italianwars.bundled import bundled
from italianwars.campaign import files
from italianwars.campaign.config import Config
from italianwars.campaign.create import starter_tables
from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.settings import read_assignments, read_settings
from italianwars.core.calendar import FIRST_TURN, Turn
from italianwars.errors import InputError, Problem
from italianwars.game_data import limits, load_game, load_tables
from italianwars.game_data.catalogue import POSITION_SHEETS, TableKind
from italianwars.game_data.cells import BadCell
from italianwars.game_data.folder import OPENING_FILE
from italianwars.game_data.position import rows as the
from italianwars.game_data.position.book import PositionBook
from italianwars.game_data.position.export import position_sheets
from italianwars.game_data.position.names import turn_slug
from italianwars.game_data.position.reading import read_position
from italianwars.game_data.text import bare_name, read_bytes
from italianwars.game_data.writing import Cells, table_sheets


def position_workbook(folder: Folder) -> bytes:
    """The open turn's start, with each table that is not as the program ships it."""
    opened = OpenTurn(folder)
    if opened.before.over:
        remedy = "Undo its last turn first."
        raise InputError(Problem(folder.root.name, "the game is over.", remedy))
    shipped = table_sheets(load_tables(bundled("data")))
    own = {name: x for name, x in table_sheets(opened.game.tables).items() if x != shipped[name]}
    return _workbook(position_sheets(opened.game, opened.before, opened.config.name) | own)


def tables_workbook(folder: Folder) -> bytes:
    return _workbook(table_sheets(load_game(folder.data, folder.config().settings).tables))


def _workbook(sheets: Mapping[str, Cells]) -> bytes:
    from italianwars.game_data.office.xlsx_writing import workbook  # slow to load

    return workbook(sheets)


def scenarios() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("data", "scenarios").glob("*.xlsx"))}


def read_start(path: Path, assignments: Iterable[str] = ()) -> tuple[Config, dict[str, bytes]]:
    """The configuration, and the files for the data folder. Raises InputError for every mistake."""
    path = path if path.exists() else scenarios().get(str(path), path)
    return start_in(read_bytes(path, limits.PACKED_BYTES), path.name, assignments)


def start_in(
    data: bytes, name: str, assignments: Iterable[str] = ()
) -> tuple[Config, dict[str, bytes]]:
    book = PositionBook(data, name)
    filled = (sheet.name for sheet in book.sheets.values() if sheet.rows)
    has_tables = any(name not in POSITION_SHEETS for name in filled)
    if not (has_tables or any(map(book.has, (the.GAME, the.POWERS, the.UNITS, the.CONTROL)))):
        remedy = "Make one with 'italianwars export', and edit that."
        raise InputError(Problem(name, "it holds no position and no tables.", remedy))
    config, turn = _read_game(book, assignments)
    own = {Path(name).with_suffix(".xlsx").name: data} if has_tables else {}
    try:
        with TemporaryDirectory() as scratch:
            files.write_all(Path(scratch), starter_tables(config.settings) | own)
            game = load_game(scratch, config.settings)
    except InputError as error:
        raise limits.refusal([*book.problems, *error.problems]) from None
    if not any(book.has(x) for x in vars(the).values() if isinstance(x, TableKind)):
        return config, own
    return config, own | {OPENING_FILE: files.to_json(read_position(book, game, turn))}


def _read_game(book: PositionBook, assignments: Iterable[str]) -> tuple[Config, Turn]:
    """What the command line sets wins over the sheet."""
    rows = {
        bare_name(row.item): (entry, row)
        for entry, row in book.read(the.GAME).rows.items()
        if row.value
    }
    named, when, values = rows.pop("name", None), rows.pop("turn", None), {}
    for entry, row in rows.values():
        try:
            read_settings({row.item: row.value}, entry.place("value"))
            values[row.item] = row.value
        except InputError as error:
            book.problems += error.problems
    settings = read_assignments(assignments, read_settings(values, book.file))
    turn = FIRST_TURN
    if when:
        try:
            turn = Turn.from_slug(turn_slug(settings.seasons, when[1].value))
        except BadCell as bad:
            book.fault(when[0], "value", bad.what, bad.remedy)
        if turn.year > (settings.last_year or turn.year):
            what = f"This is after last_year, {settings.last_year}."
            book.fault(when[0], "value", what, "Change one of the two.")
    return Config(name=named[1].value if named else Config().name, settings=settings), turn
