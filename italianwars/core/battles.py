"""A battle as movement calls it, and what movement needs to know of its result (§7.3)."""

from typing import Literal

from msgspec import Struct


class Backer(Struct, frozen=True):
    """An uncut support. Rebels have the kind R and no power."""

    power: str
    kind: Literal["A", "F", "G", "R"]
    area: str


class Side(Struct, frozen=True):
    """A power's army in a battle. `area` is where it began the turn."""

    power: str
    area: str
    occupant: bool = False
    backers: tuple[Backer, ...] = ()


class Battle(Struct, frozen=True):
    """`name` is ``Turin``, ``Milan/Pavia`` or ``Pavia approach``; waves count from 1."""

    name: str
    areas: tuple[str, ...]
    sides: tuple[Side, ...]
    wave: int = 1


class Verdict(Struct, frozen=True):
    """No `winner` is a draw, in which those who `conceded` have lost all the same."""

    winner: str | None
    conceded: tuple[str, ...] = ()
