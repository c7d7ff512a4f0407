"""All that stays the same through a turn: the tables and the settings."""

from msgspec import Struct

from italianwars.model.board import Board
from italianwars.model.calendar import FIRST_TURN, Turn
from italianwars.model.cards import Card
from italianwars.model.court import Cardinal, OrderOfChivalry
from italianwars.model.house import HouseRule, adjustable
from italianwars.model.manifests import Innovation, Leader, Lot, Province, TroopType
from italianwars.model.scenario import Disaster, Prices, Start
from italianwars.model.settings import Settings
from italianwars.model.state import State


class Tables(Struct, frozen=True, kw_only=True, eq=False, weakref=True):
    """The data folder, read and checked. Each dict is keyed by ID or name, in the file's order.

    It hashes by identity, so that what is derived from it can be cached.
    """

    board: Board
    start: dict[str, Start]  # Autonomous too
    variable_income: dict[str, tuple[int, ...]]  # ducats for each face of the die
    disasters: tuple[Disaster, ...]
    prices: Prices
    troop_types: dict[str, TroopType]
    allowances: dict[str, int]
    lots: dict[str, Lot]
    leaders: dict[str, Leader]
    innovations: dict[str, Innovation]
    provinces: dict[str, Province]
    cards: dict[int, Card]
    cardinals: dict[str, Cardinal]
    chivalry: dict[str, OrderOfChivalry]
    house: dict[str, object] = {}  # the house rules' own, which they read through `Figures`, `Rows`
    own_columns: dict[str, dict[str, str]] = {}  # by ID: the GM's columns, such as Morale
    opening: State | None = None  # a position to begin from, in place of the START table's

    @property
    def first_turn(self) -> Turn:
        return self.opening.turn if self.opening else FIRST_TURN


class Game(Struct, frozen=True):
    """The tables, the settings and the house rules that a turn is played under."""

    tables: Tables
    settings: Settings
    rules: tuple[HouseRule, ...] = ()

    def __post_init__(self) -> None:
        if tuple(rule.name for rule in self.rules) != self.settings.house_rules:
            raise ValueError("a game with house rules is made by tables.load_game")


@adjustable
def board_of(game: Game, state: State) -> Board:
    """The board as it now stands: the tables', unless a house rule has changed it."""
    return game.tables.board
