"""Armies, fleets and garrisons, and the troops in them (§7.2)."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

Kind = Literal["A", "F", "G"]
KIND_NAMES: dict[str, str] = {"A": "army", "F": "fleet", "G": "garrison"}
AUTONOMOUS = "Autonomous"

GARRISON = "garrison"
DISBAND = "disband"


class Piece(Struct, frozen=True, order=True):
    """A unit as an order names it: ``A Turin``."""

    kind: Kind
    area: str

    def __str__(self) -> str:
        return f"{self.kind} {self.area}"


class Troop(Struct, frozen=True, dict=True, cache_hash=True):
    """A troop unit on a roster. `id` is such as FR-2.3; `source` is its ID in the tables."""

    id: str
    source: str
    name: str
    arm: str
    stands: int
    men: int
    full_men: int
    full_points: int
    skills: tuple[str, ...] = ()

    @cached_property
    def points(self) -> int:
        """Points fall with the men, to the nearest point."""
        return (2 * self.full_points * self.men + self.full_men) // (2 * self.full_men)


class Unit(Struct, frozen=True, dict=True):
    """A unit on the board. `id` is such as FR-2; `siege` counts its turns of unbroken siege."""

    power: str
    kind: Kind
    area: str
    id: str = ""
    troops: tuple[Troop, ...] = ()
    generals: tuple[str, ...] = ()  # leaders' IDs, the commander first
    siege: int = 0
    commander: str = ""  # one of the generals; with none, an unnamed general leads
    listed: tuple[str, ...] = ()  # the tables' IDs of the troops its power chose, for next Spring

    @property
    def piece(self) -> Piece:
        return Piece(self.kind, self.area)

    @cached_property
    def as_others_see_it(self) -> "Unit":
        """Without its troops and generals (§7.1)."""
        return Unit(self.power, self.kind, self.area, self.id, siege=self.siege)

    @property
    def points(self) -> int:
        return sum(troop.points for troop in self.troops)

    def __str__(self) -> str:
        return f"{self.kind} {self.area}"
