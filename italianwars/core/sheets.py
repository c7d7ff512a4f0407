"""The battle sheet: all that the players need to lay out a tabletop game (§7.3)."""

from typing import Literal

from msgspec import Struct

from italianwars.core.forces import Terms
from italianwars.core.units import Troop

ListedBy = Literal["program", "player", "GM", "nobody"]


class General(Struct, frozen=True):
    """A leader with a unit. `command` is his rank."""

    id: str
    name: str
    command: str
    capability: str
    commands: bool = False


class Force(Struct, frozen=True):
    """What one unit brings to the table, at present strength.

    A fleet, or rebels (the kind R), bring nothing. Where no general `commands` a side's own army,
    an unnamed average general does. A house rule's local levy (L) is no unit: `id` says what it is.
    """

    power: str
    kind: Literal["A", "F", "G", "R", "L"]
    area: str
    id: str = ""
    troops: tuple[Troop, ...] = ()
    generals: tuple[General, ...] = ()

    @property
    def points(self) -> int:
        return sum(troop.points for troop in self.troops)

    def __str__(self) -> str:
        if self.kind == "L":
            return f"{self.id} of {self.area}"
        return f"rebels in {self.area}" if self.kind == "R" else f"{self.kind} {self.area}"


class Reinforcement(Struct, frozen=True):
    """A support, which arrives late with at most `limit` points, chosen from its `whole` force."""

    force: Force
    whole: Force
    limit: int = 0
    listed_by: ListedBy = "program"


class Host(Struct, frozen=True):
    """One side: its army, its supports and its power's modifiers to battle."""

    army: Force
    occupant: bool = False
    supports: tuple[Reinforcement, ...] = ()
    modifiers: Terms = ()

    @property
    def power(self) -> str:
        return self.army.power

    @property
    def forces(self) -> tuple[Force, ...]:
        return (self.army, *(support.force for support in self.supports))

    @property
    def wholes(self) -> tuple[Force, ...]:
        """Its `forces`, each with what it left at home."""
        return (self.army, *(support.whole for support in self.supports))

    @property
    def points(self) -> int:
        return sum(force.points for force in self.forces)


class Ground(Struct, frozen=True):
    """An area fought over. `walls` is 0 for no fortified city; `siege` counts turns of siege."""

    area: str
    terrain: str = ""
    town: str = ""
    controller: str = ""
    walls: int = 0
    garrison: str = ""
    siege: int = 0


class BattleSheet(Struct, frozen=True):
    """It holds army lists, so only the GM and its `powers` may see it."""

    name: str
    sides: tuple[Host, ...]
    ground: tuple[Ground, ...] = ()
    wave: int = 1

    @property
    def powers(self) -> tuple[str, ...]:
        """The sides, then any other power with troops or leaders on the table."""
        present = (f.power for side in self.sides for f in side.forces if f.troops or f.generals)
        return tuple(dict.fromkeys([*(side.power for side in self.sides), *present]))
