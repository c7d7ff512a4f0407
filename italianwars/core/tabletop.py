"""The rows of the tables in ``data/tabletop``. Lengths are in inches."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

WholePercent = Annotated[int, Meta(ge=0, le=100)]
Bonus = Annotated[int, Meta(ge=-90, le=500)]
Worth = Annotated[int, Meta(ge=1, le=500)]
Few = Annotated[int, Meta(ge=0, le=30)]
GameTurn = Annotated[int, Meta(ge=1, le=30)]
Measure = Annotated[int, Meta(ge=0, le=100_000)]

SHORTEST, LONGEST = 36, 240
Length = Annotated[int, Meta(ge=SHORTEST, le=LONGEST)]

Compass = Literal[
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
]


class ProvinceSite(Struct, frozen=True):
    """Where a province lies, in kilometres from any fixed spot, and which way its `coast` is."""

    area: str
    east: Measure
    north: Measure
    river: str = ""
    coast: Compass | None = None


class TableSize(Struct, frozen=True):
    """For so many `sides` and `points`, or more. `gap` parts zones on neighbouring edges."""

    sides: Annotated[int, Meta(ge=2, le=12)]
    points: Measure
    width: Length
    depth: Length
    zone: Annotated[int, Meta(ge=3, le=36)]
    gap: Annotated[int, Meta(ge=0, le=48)]


class Scatter(Struct, frozen=True):
    """How many pieces of a feature a terrain has, on a table of 6 by 4 feet."""

    terrain: str
    feature: str
    least: Few
    most: Few


class WeatherChance(Struct, frozen=True):
    season: Literal["Spring", "Summer", "Fall", "Winter"]
    weather: str
    weight: Annotated[int, Meta(ge=1, le=100)]


class Going(Struct, frozen=True):
    """What a terrain or a weather does: turns of `delay` for supports, and percentages for auto."""

    condition: str
    infantry: Worth = 100
    cavalry: Worth = 100
    artillery: Worth = 100
    defender: Bonus = 0
    delay: Few = 0


class ArrivalTurns(Struct, frozen=True):
    """`detour` is added for a support that must march round the enemy."""

    support: Literal["army", "garrison", "fleet", "rebels"]
    earliest: GameTurn
    latest: GameTurn
    detour: Few = 0


class AutoFigures(Struct, frozen=True):
    """``auto-battle.csv``, whose notes explain each."""

    turns: GameTurn
    outstanding: Bonus
    excellent: Bonus
    good: Bonus
    average: Bonus
    poor: Bonus
    general: Bonus
    missing_arm: Bonus
    modifier: Bonus
    no_troops: Bonus
    steadiness: WholePercent
    draw: WholePercent
    rout: Annotated[int, Meta(ge=0, le=1000)]
    winner_hit: WholePercent
    draw_hit: WholePercent
    loser_hit: WholePercent
    routed_hit: WholePercent
    routed_flees: WholePercent
    killed: WholePercent
    wounded: WholePercent
    captured: WholePercent


class TabletopTables(Struct, frozen=True):
    sites: dict[str, ProvinceSite]
    sizes: tuple[TableSize, ...]
    terrain: tuple[Scatter, ...]
    weather: tuple[WeatherChance, ...]
    going: dict[str, Going]  # by the condition, in lower case
    arrivals: dict[str, ArrivalTurns]
    auto: AutoFigures

    @property
    def terrains(self) -> list[str]:
        return list(dict.fromkeys(row.terrain for row in self.terrain))

    def going_in(self, *conditions: str) -> list[Going]:
        return [self.going[x.casefold()] for x in conditions if x.casefold() in self.going]
