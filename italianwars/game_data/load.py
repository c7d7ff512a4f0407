"""A data folder's tables, read and checked."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct, structs

from italianwars.core.board import Board
from italianwars.core.game import Game
from italianwars.core.rule import HouseRule
from italianwars.core.scenario import Prices
from italianwars.core.settings import Settings
from italianwars.core.tables import Tables
from italianwars.core.units import AUTONOMOUS
from italianwars.errors import InputError, Problem
from italianwars.game_data import catalogue as the
from italianwars.game_data import checks, house, limits, tabletop
from italianwars.game_data.catalogue import TableKind
from italianwars.game_data.checks import card_faults
from italianwars.game_data.club.prose_cards import what_is_lost
from italianwars.game_data.folder import OWN_FILES, PassedOver, find_sources, is_stray
from italianwars.game_data.opening import read_opening
from italianwars.game_data.reader import FolderReader, TableSurvey
from italianwars.game_data.text import bare_name
from italianwars.house_rules import in_force, rules_of

_LOADED: dict[object, Tables] = {}  # reading the tables takes longer than playing a turn
_MOST_LOADED = 8


def load_board(folder: Path | str) -> Board:
    """The board of a folder that has the tables of areas and borders."""
    reader = FolderReader(Path(folder), the.BOARD, [])
    board = reader.read_board()
    if reader.problems:
        raise limits.refusal(reader.problems)
    return board


def load_game(folder: Path | str, settings: Settings) -> Game:
    """A folder's tables under the settings, with the house rules that these name."""
    settings = in_force(settings, "house_rules")
    rules = rules_of(settings)
    key = _contents(Path(folder)), settings.least_prices, *rules
    tables = _LOADED.pop(key, None) or load_tables(folder, rules, settings)
    _remember(key, tables)
    return Game(tables, settings, rules)


def _remember(key: object, tables: Tables) -> None:
    _LOADED[key] = tables
    for stale in list(_LOADED)[:-_MOST_LOADED]:
        _LOADED.pop(stale, None)


def _contents(folder: Path) -> object:
    """Equal for two folders that hold the same tables, such as a turn's copy and the campaign's."""
    found = (x for each in ("", house.FOLDER, tabletop.FOLDER) for x in (folder / each).glob("*"))
    try:
        return frozenset(
            (
                path.relative_to(folder),
                path.stat().st_size < limits.PACKED_BYTES and path.read_bytes(),
            )
            for path in found
            if path.is_file() and not is_stray(path.name)
        )
    except OSError:  # reading the tables will say which
        return object()


def table_files(folder: Path, rules: Sequence[HouseRule] = ()) -> list[Path]:
    """The files that the tables are read from, and so all that a copy of them needs."""
    sources = (
        find_sources(folder, _needed(rules)),
        house.house_sources(folder, rules),
        tabletop.tabletop_sources(folder),
    )
    beside = (folder / name for name in OWN_FILES if (folder / name).is_file())
    return sorted({*beside, *(source.path for found in sources for source in found.values())})


def _needed(rules: Iterable[HouseRule]) -> list[TableKind[Struct]]:
    only = {name for rule in rules for name in rule.only_tables}
    return [table for table in the.EVERY_TABLE if table.name in only or not only]


def load_tables(
    folder: Path | str, rules: Sequence[HouseRule] = (), settings: Settings | None = None
) -> Tables:
    """Every table of a folder. Raises InputError with all that is wrong in them."""
    reader = FolderReader(Path(folder), _needed(rules), [])
    tables = _read_tables(reader, rules, settings or Settings())
    if reader.problems:
        raise limits.refusal(reader.problems)
    return tables


def survey_tables(folder: Path, settings: Settings) -> TableSurvey:
    """How each table is read, whether or not all can be."""
    rules, passed = rules_of(settings), list[PassedOver]()
    key = _contents(folder), settings.least_prices, *rules
    try:
        reader = FolderReader(folder, _needed(rules), passed)
        tables = _read_tables(reader, rules, settings)
    except InputError as error:
        return TableSurvey([], passed, list(error.problems))
    if tables.cards:
        reader.layout(the.CARDS).notes += what_is_lost(tables.cards.values())
    passed = [] if any(rule.only_tables for rule in rules) else passed
    reports, problems = list(reader.reports()), reader.problems
    if not problems and key not in _LOADED:
        _remember(key, tables)
    return TableSurvey(reports, passed, problems, None if problems else tables)


def _read_tables(reader: FolderReader, rules: Sequence[HouseRule], settings: Settings) -> Tables:
    board = reader.read_board()
    board_is_sound = not reader.problems
    reader.read_the_rest(board, least_prices=settings.least_prices)
    tables = _assemble(reader, board)
    reader.problems += _misfits(reader, tables)
    if board_is_sound and reader.read(the.START).whole:
        reader.problems += reader.read(the.CARDS).check(lambda card: card_faults(card, tables))
        reader.problems += house.read_house_tables(reader.folder, rules, tables, reader.spellers)
    return tables


def _assemble(reader: FolderReader, board: Board) -> Tables:
    rows = reader.read
    prices = {row.item: row.price for row in rows(the.PRICES)}
    return Tables(
        board=board,
        tabletop=tabletop.read_tabletop(reader.folder),
        start={row.power: row for row in rows(the.START)},
        variable_income={row.row: structs.astuple(row)[1:] for row in rows(the.INCOME)},
        disasters=tuple(rows(the.DISASTERS)),
        prices=Prices(**{item: prices.get(item, 0) for item in Prices.__struct_fields__}),
        troop_types={row.id: row for row in rows(the.ARMIES)},
        allowances={row.power: row.points for row in rows(the.ALLOWANCES)},
        lots={row.id: row for row in rows(the.MERCENARIES)},
        leaders={row.id: row for row in rows(the.LEADERS)},
        innovations={row.id: row for row in rows(the.INNOVATIONS)},
        provinces={row.area: row for row in rows(the.PROVINCES)},
        cards={row.id: row for row in rows(the.CARDS)},
        cardinals={row.id: row for row in rows(the.CARDINALS)},
        chivalry={row.id: row for row in rows(the.CHIVALRY)},
        own_columns=_own_columns(reader),
        opening=read_opening(reader.folder),
    )


def _own_columns(reader: FolderReader) -> dict[str, dict[str, str]]:
    """A column of totals says nothing of one troop unit."""
    return {
        row.id: own
        for table in the.LISTED
        for entry, row in reader.read(table).rows.items()
        if (
            own := {
                key: x for key, x in entry.own.items() if not bare_name(key).startswith("total")
            }
        )
    }


def _misfits(reader: FolderReader, tables: Tables) -> Iterator[Problem]:
    rows = reader.read
    yield from checks.check_start(rows(the.START), tables.board)
    yield from checks.check_disasters(rows(the.DISASTERS), tables.board)
    yield from checks.check_prices(rows(the.PRICES))
    powers = [power for power in tables.start if power != AUTONOMOUS]
    yield from checks.check_armies(rows(the.ARMIES), rows(the.ALLOWANCES), powers)
    yield from checks.check_troops(rows(the.MERCENARIES))
    yield from checks.check_leaders(rows(the.LEADERS))
    yield from checks.check_innovations(rows(the.INNOVATIONS))
    yield from checks.check_chivalry(rows(the.CHIVALRY))
    files: dict[str, str] = {}
    for table in (the.INNOVATIONS, the.ARMIES, the.MERCENARIES, the.LEADERS):
        yield from checks.check_ids(rows(table), files)
