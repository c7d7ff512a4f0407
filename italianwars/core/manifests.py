"""The rows of the military tables: §2.0 II, III, IV, VI and VII."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from italianwars.core.money import Florins
from italianwars.core.scenario import Count

Arm = Literal["infantry", "cavalry", "artillery"]
Stands = Annotated[int, Meta(ge=1, le=6)]  # the columns of the §20.3 table
Men = Annotated[int, Meta(ge=1, le=100_000)]  # for artillery, guns
Points = Annotated[int, Meta(ge=1, le=700)]

IRON_SHOT = "Iron Shot Cannon"  # the innovation that the siegecraft table names


class TroopType(Struct, frozen=True, cache_hash=True):
    """A line of a power's Army Composition.

    `standard` of them are in its standard army of 700 points, and at most `most` in any one army.
    One with an `innovation` may be fielded only by a power that has it.
    """

    id: str
    power: str
    name: str
    arm: Arm
    stands: Stands
    men: Men
    points: Points
    core: bool = True
    standard: Count = 0
    most: Count = 99
    skills: tuple[str, ...] = ()
    innovation: str = ""


class Allowance(Struct, frozen=True):
    """The points in each of a power's armies that may come from the Mercenary Manifest."""

    power: str
    points: Count


class Lot(Struct, frozen=True):
    """A line of the Mercenary Manifest. Engineers and trains count no points (§4.5)."""

    id: str
    name: str
    arm: Literal["infantry", "cavalry", "artillery", "engineer", "siege train", "heavy siege train"]
    least_price: Florins
    stands: Stands = 1
    men: Men = 1
    points: Count = 0
    skills: tuple[str, ...] = ()


class Leader(Struct, frozen=True):
    """A line of the Leaders Directory. A ruler has a `seniority`, from 1, and a `diplomacy`."""

    id: str
    power: str
    name: str
    command: Literal["A", "C", "M", "N"]
    capability: Literal["outstanding", "excellent", "good", "average", "poor"] = "average"
    seniority: Count = 0
    diplomacy: Count = 0
    mercenary: bool = False
    least_price: Florins = 0
    inactive: bool = False
    note: str = ""


class Innovation(Struct, frozen=True):
    """A Military Innovation (§18.2). Troops that use it have its name among their skills.

    One with an `arm` also lets any power that has it field the troop unit described.
    `known_to` lists the powers that have it in 1494.
    """

    id: str
    name: str
    date: Count
    text: str = ""
    known_to: tuple[str, ...] = ()
    troop: str = ""
    arm: Arm | None = None
    stands: Stands = 1
    men: Men = 1
    points: Count = 0
    most: Count = 2


class Province(Struct, frozen=True):
    """A line of the Province Summary: what the board's own table does not say."""

    area: str
    region: str = ""
    town: str = ""
    terrain: str = ""
    note: str = ""
