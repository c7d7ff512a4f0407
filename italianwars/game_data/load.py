"""Reading a data folder: each table after those that it refers to."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct, structs

from italianwars.core.board import Board
from italianwars.core.cards import Card
from italianwars.core.court import Cardinal, OrderOfChivalry
from italianwars.core.game import Game
from italianwars.core.manifests import (
    IRON_SHOT,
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
from italianwars.core.tables import Tables
from italianwars.core.tabletop import TabletopTables
from italianwars.core.units import AUTONOMOUS
from italianwars.errors import InputError, Problem
from italianwars.game_data import board_checks, limits, manifest_checks
from italianwars.game_data import catalogue as the
from italianwars.game_data.card_checks import card_faults
from italianwars.game_data.catalogue import IncomeRow, Price, R, Table
from italianwars.game_data.folder import find_sources
from italianwars.game_data.house import house_sources, read_house_tables
from italianwars.game_data.names import POWERS, Spelling, as_shipped, identifier
from italianwars.game_data.records import Records, Speller, read_records
from italianwars.game_data.sheets import Sheet
from italianwars.game_data.tabletop import read_tabletop, tabletop_sources
from italianwars.house_rules import in_force, rules_of


def load_board(folder: Path | str) -> Board:
    """The board of a folder that has the tables of areas and borders."""
    reader = _Reader(Path(folder), the.BOARD)
    board = _read_board(reader)
    if reader.problems:
        raise limits.refusal(reader.problems)
    return board


def load_game(folder: Path | str, settings: Settings) -> Game:
    """A folder's tables under the settings, with the house rules that these name."""
    settings = in_force(settings, "house_rules")
    rules = rules_of(settings)
    return Game(load_tables(folder, rules), settings, rules)


def table_files(folder: Path, rules: Sequence[HouseRule] = ()) -> list[Path]:
    """The files that the tables are read from, and so all that a copy of them needs."""
    sources = (
        find_sources(folder, _needed(rules)),
        house_sources(folder, rules),
        tabletop_sources(folder),
    )
    return sorted({source.path for found in sources for source in found.values()})


def _needed(rules: Iterable[HouseRule]) -> list[Table[Struct]]:
    only = {name for rule in rules for name in rule.only_tables}
    return [table for table in the.EVERY_TABLE if table.name in only or not only]


def load_tables(folder: Path | str, rules: Sequence[HouseRule] = ()) -> Tables:
    """Every table of a folder. Raises InputError with all that is wrong in them."""
    reader = _Reader(Path(folder), _needed(rules))
    board = _read_board(reader)
    board_is_sound = not reader.problems
    rows = _read_rows(reader)
    tables = _assemble(board, rows, read_tabletop(Path(folder)))
    problems = [*reader.problems, *_misfits(tables, rows)]
    if board_is_sound and rows.start.whole:
        problems += _own_checks(tables, rows)
        problems += read_house_tables(Path(folder), rules, tables, reader.spellers)
    if problems:
        raise limits.refusal(problems)
    return tables


class _Reader:
    """A folder being read, with the names learnt and the problems met so far."""

    def __init__(self, folder: Path, wanted: Iterable[Table[Struct]]) -> None:
        self.sources = find_sources(folder, wanted)
        self.problems: list[Problem] = []
        self.spellers: dict[str, Speller] = {
            "ID": identifier,
            "usual area": as_shipped(the.AREAS.name),
            "usual income row": as_shipped(the.INCOME.name),
            "usual power": Spelling(POWERS, aliases=POWERS),
            "usual innovation": Spelling([IRON_SHOT]),
            "price": Spelling(Prices.__struct_fields__, "an item with a price"),
        }

    def read(self, table: Table[R]) -> Records[R]:
        if table.name not in self.sources:  # a house rule does without it
            return Records(Sheet(table.name, ()))
        refers = {"id": "ID"} | table.refers
        spellers = {column: self.spellers[kind] for column, kind in refers.items()}
        source = self.sources[table.name]
        try:
            return read_records(source.read(), table, spellers, self.problems)
        except InputError as error:
            self.problems += error.problems
            return Records(Sheet(source.path.name, ()))

    def learn(self, kind: str, records: Records[R], names: Mapping[str, Iterable[str]]) -> None:
        """A table with bad rows may lack good names, so others are not blamed for using them."""
        article = "an" if kind[0] in "aeiou" else "a"
        what = f"{article} {kind} in {records.sheet.file}" if records.whole and records.rows else ""
        self.spellers[kind] = Spelling(names, what, names)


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


def _read_board(reader: _Reader) -> Board:
    areas = reader.read(the.AREAS)
    names = {area.name: area.aliases for area in areas}
    reader.learn("area", areas, names)
    borders = reader.read(the.BORDERS)
    board = Board(areas, (each for each in borders if each.a in names and each.b in names))
    reader.problems += board_checks.check_areas(areas)
    reader.problems += board_checks.check_borders(borders, board)
    return board


def _read_rows(reader: _Reader) -> _Rows:
    income = reader.read(the.INCOME)
    reader.learn("income row", income, {row.row: () for row in income})
    start = reader.read(the.START)
    powers = (*(row.power for row in start), AUTONOMOUS)
    reader.learn("power", start, {power: POWERS.get(power, ()) for power in powers})
    innovations = reader.read(the.INNOVATIONS)
    reader.learn("innovation", innovations, {row.name: (row.id,) for row in innovations})
    reader.spellers["skill"] = Spelling(row.name for row in innovations)
    return _Rows(
        income=income,
        start=start,
        innovations=innovations,
        disasters=reader.read(the.DISASTERS),
        prices=reader.read(the.PRICES),
        armies=reader.read(the.ARMIES),
        allowances=reader.read(the.ALLOWANCES),
        lots=reader.read(the.MERCENARIES),
        leaders=reader.read(the.LEADERS),
        provinces=reader.read(the.PROVINCES),
        cards=reader.read(the.CARDS),
        cardinals=reader.read(the.CARDINALS),
        chivalry=reader.read(the.CHIVALRY),
    )


def _assemble(board: Board, rows: _Rows, tabletop: TabletopTables) -> Tables:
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
    )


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
