"""A battle's scenario: the field, where each force starts, and what hangs on the result."""

from typing import Any, Literal

from msgspec import Struct

from italianwars.core.calendar import Turn
from italianwars.core.sheets import BattleSheet, Force

EDGES = ("north", "east", "south", "west")
SQUARE = 12  # inches, near enough: the plan's grid
TOWN, RIVER = "town", "river"

Spot = tuple[float, float]  # inches from the plan's left and top


class GridSquare(Struct, frozen=True, order=True):
    """``B3`` is column 1 and row 2."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{chr(ord('A') + self.column)}{self.row + 1}"


class Scenery(Struct, frozen=True):
    """A piece of terrain. A town has its `area` and `name`, and the level of any `walls`."""

    feature: str
    square: GridSquare
    area: str = ""
    name: str = ""
    walls: int = 0


class River(Struct, frozen=True):
    """`course` runs from edge to edge: `across` from the plan's left to its right, or else down."""

    name: str
    course: tuple[GridSquare, ...]
    across: bool
    bridge: GridSquare
    ford: GridSquare


class Battlefield(Struct, frozen=True):
    """The table. `top` is the edge at the top of the plan, and `coast` the one along the sea."""

    width: int
    depth: int
    top: str
    terrain: str = ""
    scenery: tuple[Scenery, ...] = ()
    river: River | None = None
    coast: str = ""

    @property
    def columns(self) -> int:
        return round(self.width / SQUARE)

    @property
    def rows(self) -> int:
        return round(self.depth / SQUARE)

    @property
    def squares(self) -> list[GridSquare]:
        return [GridSquare(x, y) for x in range(self.columns) for y in range(self.rows)]

    def centre(self, square: GridSquare) -> Spot:
        x, y = square.column + 0.5, square.row + 0.5
        return x * self.width / self.columns, y * self.depth / self.rows

    def place(self, edge: str) -> int:
        """Where an edge is on the plan: 0 at the top, and on clockwise."""
        return (EDGES.index(edge) - EDGES.index(self.top)) % 4

    def length(self, edge: str) -> int:
        return self.depth if self.place(edge) % 2 else self.width

    def spot(self, edge: str, along: float, inward: float = 0) -> Spot:
        """A point so far `along` an edge, clockwise, and so far in from it."""
        right, bottom = self.width, self.depth
        return (
            (along, inward),
            (right - inward, along),
            (right - along, bottom - inward),
            (inward, bottom - along),
        )[self.place(edge)]

    def distance(self, edge: str, spot: Spot) -> float:
        x, y = spot
        return (y, self.width - x, self.depth - y, x)[self.place(edge)]


class Zone(Struct, frozen=True):
    """Where a side deploys: from `start` to `end` along its edge, clockwise, and `depth` in."""

    power: str
    edge: str
    start: int
    end: int
    depth: int

    def box(self, field: Battlefield) -> tuple[float, float, float, float]:
        """Its left, top, right and bottom on the plan."""
        corners = field.spot(self.edge, self.start), field.spot(self.edge, self.end, self.depth)
        xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


class Deployed(Struct, frozen=True):
    """How a force comes on. It `arrives` in that game turn, or at the start with 0.

    `side` is the power that it fights for. A garrison sallies from its `town`.
    """

    side: str
    force: Force
    role: Literal["main", "support"]
    edge: str
    arrives: int
    spot: Spot
    town: GridSquare | None = None


class BattleScenario(Struct, frozen=True):
    """`entries` are in the order of the sheet's forces."""

    field: Battlefield
    weather: str
    zones: tuple[Zone, ...]
    entries: tuple[Deployed, ...]

    def entries_of(self, side: str) -> list[Deployed]:
        return [each for each in self.entries if each.side == side]


class FieldChoices(Struct):
    """What the GM has set. `edges` and `arrivals` are by the force's name, such as ``A Swiss``."""

    redraws: int = 0
    weather: str = ""
    terrain: str = ""
    size: tuple[int, int] | None = None
    river: bool | None = None
    coast: str | None = None
    town: bool = True
    edges: dict[str, str] = {}
    arrivals: dict[str, int] = {}
    squares: dict[GridSquare, str] = {}  # a feature, or nothing to clear it

    @property
    def reshapes(self) -> bool:
        """Whether the ground must be drawn afresh."""
        set_outright = self.river is not None or self.coast is not None
        return bool(self.redraws or self.terrain or self.size or set_outright)


class ArmysLot(Struct, frozen=True):
    """What a result does to one side's army, which stands in `area`.

    It `advances` to `to`; or it `waits` on another battle; or it `retreats`, to one of its
    `refuges`, or to one of the `doubtful` if another battle empties it.
    """

    power: str
    area: str
    fate: Literal["advances", "stays", "waits", "retreats"]
    to: str = ""
    refuges: tuple[str, ...] = ()
    doubtful: tuple[str, ...] = ()


class AtStake(Struct, frozen=True):
    """No `winner` is a draw."""

    winner: str | None
    prospects: tuple[ArmysLot, ...]


# For each of some battles, the winners that will do; None is a draw.
OnlyIf = dict[str, tuple[str | None, ...]]


class ReadyBattle(Struct, frozen=True):
    """A battle ready to play. One not yet called comes `only_if` one of its conditions holds."""

    sheet: BattleSheet
    scenario: BattleScenario
    stakes: tuple[AtStake, ...] = ()
    only_if: tuple[OnlyIf, ...] = ()


class Postponed(Struct, frozen=True):
    """A battle put off in `turn`: its field, and each power's orders that brought it about."""

    turn: Turn
    field: Battlefield
    orders: tuple[tuple[str, dict[str, Any]], ...]


class Captive(Struct, frozen=True):
    power: str
    captor: str


class Aftermath(Struct, frozen=True):
    """What battles leave for later turns: by the battle's name, and by the leader's ID."""

    postponed: dict[str, Postponed] = {}
    captives: dict[str, Captive] = {}
