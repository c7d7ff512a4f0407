"""Reading a data folder: each table after those that it refers to."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct, structs

from italianwars.core.board import Board
from italianwars.core.cards import Card
from italianwars.core.court import Cardinal, OrderOfChivalry
from italianwars.core.game import Game
from italianwars.core.manifests import (
    Allowance,
    Innovation,
    Leader,
    Lot,
    Province,
    TroopType,
)
from italianwars.core.rule import HouseRule
from italianwars.core.scenario import Disaster, Prices, Start
from italianwars.core.settings import Settings
from italianwars.core.state import State
from italianwars.core.tables import Tables
from italianwars.core.tabletop import TabletopTables
from italianwars.core.units import AUTONOMOUS
from italianwars.errors import InputError, Problem
from italianwars.game_data import board_checks, house, limits, manifest_checks, tabletop
from italianwars.game_data import catalogue as the
from italianwars.game_data.card_checks import card_faults
from italianwars.game_data.catalogue import IncomeRow, Price, Table
from italianwars.game_data.club.prose_cards import what_is_lost
from italianwars.game_data.club.tables import ClubTables
from italianwars.game_data.folder import OWN_FILES, PassedOver, find_sources, is_stray
from italianwars.game_data.house import house_sources, read_house_tables
from italianwars.game_data.names import POWERS, Spelling
from italianwars.game_data.opening import read_opening
from italianwars.game_data.reader import FolderReader
from italianwars.game_data.records import Records
from italianwars.game_data.report import Survey
from italianwars.game_data.tabletop import read_tabletop, tabletop_sources
from italianwars.game_data.text import fold
from italianwars.house_rules import in_force, rules_of

_LOADED: dict[object, Game] = {}  # reading the tables takes longer than playing a turn
_MOST_LOADED = 8


def load_board(folder: Path | str) -> Board:
    """The board of a folder that has the tables of areas and borders."""
    reader = FolderReader(Path(folder), the.BOARD, [])
    board = _read_board(reader)
    if reader.problems:
        raise limits.refusal(reader.problems)
    return board


def load_game(folder: Path | str, settings: Settings) -> Game:
    """A folder's tables under the settings, with the house rules that these name."""
    settings = in_force(settings, "house_rules")
    rules = rules_of(settings)
    key = _contents(Path(folder)), settings.least_prices, *map(id, rules)
    if not (game := _LOADED.pop(key, None)):
        game = Game(load_tables(folder, rules, settings), settings, rules)
    _LOADED[key] = game  # which keeps the rules, and so their ids
    for stale in list(_LOADED)[:-_MOST_LOADED]:
        _LOADED.pop(stale, None)
    return Game(game.tables, settings, rules)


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
        house_sources(folder, rules),
        tabletop_sources(folder),
    )
    beside = (folder / name for name in OWN_FILES if (folder / name).is_file())
    return sorted({*beside, *(source.path for found in sources for source in found.values())})


def _needed(rules: Iterable[HouseRule]) -> list[Table[Struct]]:
    only = {name for rule in rules for name in rule.only_tables}
    return [table for table in the.EVERY_TABLE if table.name in only or not only]


def load_tables(
    folder: Path | str, rules: Sequence[HouseRule] = (), settings: Settings | None = None
) -> Tables:
    """Every table of a folder. Raises InputError with all that is wrong in them."""
    reader = FolderReader(Path(folder), _needed(rules), [])
    tables = _read_tables(reader, Path(folder), rules, settings or Settings())
    if reader.problems:
        raise limits.refusal(reader.problems)
    return tables


def survey_tables(folder: Path, settings: Settings) -> Survey:
    """How each table is read, whether or not all can be."""
    rules, passed = rules_of(settings), list[PassedOver]()
    try:
        reader = FolderReader(folder, _needed(rules), passed)
        tables = _read_tables(reader, folder, rules, settings)
    except InputError as error:
        return Survey([], passed, list(error.problems))
    reader.note(the.CARDS, what_is_lost(tables.cards.values()) if tables.cards else ())
    passed = [] if any(rule.only_tables for rule in rules) else passed
    return Survey(
        list(reader.reports()), passed, reader.problems, None if reader.problems else tables
    )


def _read_tables(
    reader: FolderReader, folder: Path, rules: Sequence[HouseRule], settings: Settings
) -> Tables:
    board = _read_board(reader)
    board_is_sound = not reader.problems
    rows = _read_rows(reader, board, folder, settings)
    tables = _assemble(board, rows, read_tabletop(folder), read_opening(folder))
    reader.problems += _misfits(tables, rows)
    if board_is_sound and rows.start.whole:
        reader.problems += _own_checks(tables, rows)
        reader.problems += read_house_tables(folder, rules, tables, reader.spellers)
    return tables


class _Rows(Struct, frozen=True):
    """The good rows of every table but the board's."""

    income: Records[IncomeRow]
    start: Records[Start]
    innovations: Records[Innovation]
    disasters: Records[Disaster]
    prices: Records[Price]
    armies: Records[TroopType]
    allowances: Records[Allowance]
    lots: Records[Lot]
    leaders: Records[Leader]
    provinces: Records[Province]
    cards: Records[Card]
    cardinals: Records[Cardinal]
    chivalry: Records[OrderOfChivalry]


def _read_board(reader: FolderReader) -> Board:
    areas = reader.read(the.AREAS)
    names = {area.name: area.aliases for area in areas}
    reader.learn("area", areas, names)
    borders = reader.read(the.BORDERS)
    board = Board(areas, (each for each in borders if each.a in names and each.b in names))
    reader.problems += board_checks.check_areas(areas)
    reader.problems += board_checks.check_borders(borders, board)
    return board


def _read_rows(reader: FolderReader, board: Board, folder: Path, settings: Settings) -> _Rows:
    income = reader.read(the.INCOME)
    reader.learn("income row", income, {row.row: () for row in income})
    start = reader.read(the.START)
    powers = (*(row.power for row in start), AUTONOMOUS)
    club = ClubTables(reader, reader.learn("power", start, {x: POWERS.get(x, ()) for x in powers}))
    innovations = club.innovations()
    reader.learn("innovation", innovations, {row.name: (row.id,) for row in innovations})
    reader.spellers["skill"] = Spelling(row.name for row in innovations)
    disasters, prices = reader.read(the.DISASTERS), reader.read(the.PRICES)
    armies, allowances = club.armies()
    return _Rows(
        income=income,
        start=start,
        innovations=innovations,
        disasters=disasters,
        prices=prices,
        armies=armies,
        allowances=allowances,
        lots=club.lots(least_prices=settings.least_prices),
        leaders=club.leaders(),
        provinces=club.provinces(board),
        cards=club.cards(folder),
        cardinals=club.cardinals(),
        chivalry=reader.read(the.CHIVALRY),
    )


def _assemble(board: Board, rows: _Rows, tabletop: TabletopTables, opening: State | None) -> Tables:
    prices = {row.item: row.price for row in rows.prices}
    return Tables(
        board=board,
        tabletop=tabletop,
        start={row.power: row for row in rows.start},
        variable_income={row.row: structs.astuple(row)[1:] for row in rows.income},
        disasters=tuple(rows.disasters),
        prices=Prices(**{item: prices.get(item, 0) for item in Prices.__struct_fields__}),
        troop_types={row.id: row for row in rows.armies},
        allowances={row.power: row.points for row in rows.allowances},
        lots={row.id: row for row in rows.lots},
        leaders={row.id: row for row in rows.leaders},
        innovations={row.id: row for row in rows.innovations},
        provinces={row.area: row for row in rows.provinces},
        cards={row.id: row for row in rows.cards},
        cardinals={row.id: row for row in rows.cardinals},
        chivalry={row.id: row for row in rows.chivalry},
        own_columns=_own_columns(rows),
        opening=opening,
    )


def _own_columns(rows: _Rows) -> dict[str, dict[str, str]]:
    """A column of totals says nothing of one troop unit."""
    listed = (rows.armies.rows, rows.lots.rows, rows.leaders.rows, rows.innovations.rows)
    return {
        row.id: own
        for each in listed
        for entry, row in each.items()
        if (own := {key: x for key, x in entry.own.items() if not fold(key).startswith("total")})
    }


def _misfits(tables: Tables, rows: _Rows) -> Iterator[Problem]:
    yield from board_checks.check_start(rows.start, tables.board)
    yield from board_checks.check_disasters(rows.disasters, tables.board)
    yield from manifest_checks.check_prices(rows.prices)
    powers = [power for power in tables.start if power != AUTONOMOUS]
    yield from manifest_checks.check_armies(rows.armies, rows.allowances, powers)
    yield from manifest_checks.check_troops(rows.lots)
    yield from manifest_checks.check_leaders(rows.leaders)
    yield from manifest_checks.check_innovations(rows.innovations)
    yield from manifest_checks.check_chivalry(rows.chivalry)
    files: dict[str, str] = {}
    yield from manifest_checks.check_ids(rows.innovations, files)
    yield from manifest_checks.check_ids(rows.armies, files)
    yield from manifest_checks.check_ids(rows.lots, files)
    yield from manifest_checks.check_ids(rows.leaders, files)


def _own_checks(tables: Tables, rows: _Rows) -> Iterator[Problem]:
    yield from rows.cards.check(lambda card: card_faults(card, tables))
    for records in structs.astuple(rows):
        yield from manifest_checks.own_checks(records, tables)
