"""The board: areas, and who may pass between them."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct


class Area(Struct, frozen=True):
    """A province or a sea. `city` is its city's worth, 0 for none."""

    name: str
    kind: Literal["land", "coast", "sea"]
    city: Annotated[int, Meta(ge=0, le=9)] = 0
    fortified: bool = False
    port: bool = False
    aliases: tuple[str, ...] = ()

    @property
    def is_sea(self) -> bool:
        return self.kind == "sea"

    @property
    def victory_points(self) -> int:
        """1 for a province, and its city's worth; Venice, a sea, scores its city alone (§3.2)."""
        return self.city + (self.kind != "sea")

    @property
    def is_province(self) -> bool:
        """Whether it can be controlled: all land, and Venice."""
        return self.kind != "sea" or self.city > 0


class Border(Struct, frozen=True):
    """A `crossing` joins two shores. At a strait, a fleet in the `guard` can bar the way."""

    a: str
    b: str
    army: bool
    fleet: bool
    crossing: bool = False
    guard: str = ""


class Board:
    """Areas and borders, indexed. Every listing is in alphabetical order."""

    def __init__(self, areas: Iterable[Area], borders: Iterable[Border]) -> None:
        self.areas = {area.name: area for area in sorted(areas, key=lambda area: area.name)}
        self.borders = tuple(borders)
        self.provinces = tuple(name for name, area in self.areas.items() if area.is_province)
        self.neighbours = self._index(self.borders)
        self.reach = {
            "A": self._index(border for border in self.borders if border.army),
            "F": self._index(border for border in self.borders if border.fleet),
        }
        self.guards = {
            way: border.guard
            for border in self.borders
            if border.guard
            for way in ((border.a, border.b), (border.b, border.a))
        }

    def _index(self, borders: Iterable[Border]) -> dict[str, tuple[str, ...]]:
        found: dict[str, set[str]] = {name: set() for name in self.areas}
        for border in borders:
            found[border.a].add(border.b)
            found[border.b].add(border.a)
        return {name: tuple(sorted(others)) for name, others in found.items()}

    def can_hold(self, kind: str, name: str) -> bool:
        """Whether an army, fleet or garrison could ever stand in the area."""
        area = self.areas[name]
        if kind == "G":
            return area.fortified
        return area.kind != ("sea" if kind == "A" else "land")

    def __repr__(self) -> str:
        return f"<Board of {len(self.areas)} areas and {len(self.borders)} borders>"
