"""The data folder, as the rules see it."""

from msgspec import Struct

from italianwars.core.board import Board
from italianwars.core.calendar import FIRST_TURN, Turn
from italianwars.core.cards import Card
from italianwars.core.court import Cardinal, OrderOfChivalry
from italianwars.core.manifests import Innovation, Leader, Lot, Province, TroopType
from italianwars.core.scenario import Disaster, Prices, Start
from italianwars.core.state import State
from italianwars.core.tabletop import TabletopTables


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
    tabletop: TabletopTables
    house: dict[str, object] = {}  # the house rules' own, which they read through `Figures`, `Rows`
    own_columns: dict[str, dict[str, str]] = {}  # by ID: the GM's columns, such as Morale
    opening: State | None = None  # a position to begin from, in place of the START table's

    @property
    def first_turn(self) -> Turn:
        return self.opening.turn if self.opening else FIRST_TURN
