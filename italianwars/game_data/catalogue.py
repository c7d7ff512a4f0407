"""Every table: what its file may be called, its rows, and what their columns refer to."""

from functools import cache
from typing import Generic, TypeVar

from msgspec import Struct, field, structs

from italianwars.core.board import Area, Border
from italianwars.core.cards import Card
from italianwars.core.court import Cardinal, OrderOfChivalry
from italianwars.core.manifests import Allowance, Innovation, Leader, Lot, Province, TroopType
from italianwars.core.money import Florins
from italianwars.core.scenario import Count, Disaster, Start

R = TypeVar("R", bound=Struct, covariant=True)
Listed = TroopType | Lot | Leader | Innovation

fields_of = cache(structs.fields)  # which works out the annotations each time


class IncomeRow(Struct, frozen=True):
    """A row of the variable income table: ducats for each face of the die."""

    row: str
    one: Count = field(name="1")
    two: Count = field(name="2")
    three: Count = field(name="3")
    four: Count = field(name="4")
    five: Count = field(name="5")
    six: Count = field(name="6")


class Price(Struct, frozen=True):
    """`item` is a field of Prices."""

    item: str
    price: Florins


class TableKind(Struct, Generic[R], frozen=True, eq=False):
    """`names` are those its file or sheet may have. No two rows share the columns in `key`.

    `refers` says of a column what kind of name it holds. A field in `implied` needs no column
    where the sheet's layout gives it.
    """

    row: type[R]
    names: tuple[str, ...]
    key: tuple[str, ...]
    refers: dict[str, str] = {}
    implied: tuple[str, ...] = ()
    optional: bool = False

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def fields(self) -> tuple[structs.FieldInfo, ...]:
        return fields_of(self.row)

    @property
    def needed(self) -> set[str]:
        """The fields that must have a column."""
        return {each.name for each in self.fields if each.required} - set(self.implied)


_POWER = {"power": "power"}

AREAS = TableKind(Area, ("areas",), ("name",), {"name": "usual area"})
BORDERS = TableKind(Border, ("borders",), ("a", "b"), dict.fromkeys(("a", "b", "guard"), "area"))
INCOME = TableKind(IncomeRow, ("variable-income",), ("row",), {"row": "usual income row"})
START = TableKind(
    Start,
    ("start-1494", "start"),
    ("power",),
    {"power": "usual power", "variable_income": "income row", "home": "area", "units": "area"},
)
DISASTERS = TableKind(
    Disaster, ("disasters",), ("table", "area", "row", "column"), {"area": "area"}
)
PRICES = TableKind(Price, ("prices",), ("item",), {"item": "price"})
INNOVATIONS = TableKind(
    Innovation,
    ("innovations", "military innovations"),
    ("id",),
    {"name": "usual innovation", "known_to": "power"},
    implied=("id", "date"),
)
ARMIES = TableKind(
    TroopType,
    ("armies", "army compositions", "army composition", "army lists"),
    ("id",),
    _POWER | {"innovation": "innovation", "skills": "skill"},
    implied=("id", "power", "arm"),
)
ALLOWANCES = TableKind(
    Allowance, ("allowances", "mercenary allowances"), ("power",), _POWER, optional=True
)
MERCENARIES = TableKind(
    Lot,
    ("mercenaries", "mercenary manifest", "mercenary units"),
    ("id",),
    {"skills": "skill"},
    implied=("id", "arm", "least_price"),
)
LEADERS = TableKind(
    Leader,
    ("leaders", "leaders directory", "leader directory"),
    ("id",),
    _POWER,
    implied=("id", "power"),
)
PROVINCES = TableKind(Province, ("provinces", "province summary"), ("area",), {"area": "area"})
CARDS = TableKind(
    Card,
    ("cards", "random event cards", "random event card manifest", "rec manifest", "event cards"),
    ("id",),
    implied=("title",),
)
CARDINALS = TableKind(
    Cardinal,
    ("cardinals", "directory of cardinals", "cardinal directory"),
    ("id",),
    _POWER,
    implied=("id",),
)
CHIVALRY = TableKind(
    OrderOfChivalry,
    ("chivalry", "orders of chivalry"),
    ("id",),
    _POWER | {"members": "power", "requires": "ID"},
)

# The sheets of a position, which may share a workbook with the tables.
POSITION_SHEETS = (
    "Read me",
    "Game",
    "Powers",
    "Units",
    "Troops",
    "Control",
    "Loans",
    "Cards in play",
    "Effects",
    "Leaders now",
    "Hired",
    "Cardinals owned",
    "Knights",
    "Causes",
    "Treaties",
    "Other",
)

BOARD = (AREAS, BORDERS)
# Orders name their rows by ID alone, and the GM's own columns go with them to the papers.
LISTED: tuple[TableKind[Listed], ...] = (ARMIES, MERCENARIES, LEADERS, INNOVATIONS)
EVERY_TABLE = (
    *(*BOARD, INCOME, START, DISASTERS, PRICES, INNOVATIONS, ARMIES, ALLOWANCES),
    *(MERCENARIES, LEADERS, PROVINCES, CARDS, CARDINALS, CHIVALRY),
)
