"""The rule's figures, and its part of the state."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from italianwars.plugin import Event, Figures, Florins, Roll, Rows, StatePart, Tables, public

NAME = "towns"
DIE = 6

Needed = Annotated[int, Meta(ge=1, le=DIE)]
Points = Annotated[int, Meta(ge=0, le=5000)]


class TownFigures(Struct, frozen=True):
    """Each is explained in towns.csv."""

    major_townsmen: Points
    major_most: Points
    walled_townsmen: Points
    walled_most: Points
    open_townsmen: Points
    open_most: Points
    point_price: Florins
    points_for_a_pip: Annotated[int, Meta(ge=1, le=5000)]
    pass_a_city: Needed
    pass_open_country: Needed
    cross_the_river: Needed
    founding_price: Florins
    founding_roll: Needed
    town_worth: Annotated[int, Meta(ge=1, le=3)]
    conclave_powers: Annotated[int, Meta(ge=1, le=99)]


class Bridge(Struct, frozen=True):
    """A border that the Po runs along, and the fortress that commands it."""

    north: str
    south: str
    fortress: str

    def check(self, tables: Tables) -> Iterator[tuple[str, str, str]]:
        if self.south not in tables.board.reach["A"][self.north]:
            what = f"No army can pass from {self.north} to {self.south}."
            yield "south", what, "Name two provinces that border each other."
        if not tables.board.areas[self.fortress].fortified:
            yield "fortress", f"{self.fortress} has no fortified city.", "Name one that has."


class Towns(Struct):
    """All of it is public."""

    founded: set[str] = set()
    walled: set[str] = set()
    raised: dict[str, tuple[str, int]] = {}  # area: who raised townsmen there, and the points


FIGURES = Figures(NAME, TownFigures)
BRIDGES = Rows(
    "towns-po", Bridge, ("north", "south"), dict.fromkeys(Bridge.__struct_fields__, "area")
)
PART = StatePart(NAME, Towns, public)


class TownRoll(Event, frozen=True):
    """A power's roll for something in an area."""

    RULE = NAME

    power: str
    area: str
    roll: Roll
    needed: int

    @property
    def succeeded(self) -> bool:
        return self.roll.total >= self.needed

    @property
    def dice(self) -> str:
        return f"({self.roll} on the die, needing {self.needed})"
