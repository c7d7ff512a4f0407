"""The state of the campaign between two turns."""

from operator import attrgetter
from typing import TypeVar

from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import asdict, replace

from italianwars.core.battlefield import Aftermath
from italianwars.core.calendar import Turn
from italianwars.core.cards import Cards
from italianwars.core.court import Court
from italianwars.core.forces import Forces
from italianwars.core.money import Currency
from italianwars.core.units import Piece, Unit

Record = TypeVar("Record", bound=Struct)


_CONTAINERS = frozenset((dict, list, set))
_BY_KIND_AND_AREA = attrgetter("kind", "area")


class Loan(Struct, frozen=True):
    """A loan from the bank (§16). `owed` is what is left of the principal and its interest."""

    power: str
    principal: int
    interest: int
    owed: int
    due: Turn


class Rebellion(Struct, frozen=True):
    """Rebels in a province (§10), who may hold its fortified city too."""

    against: str
    holds_city: bool


class Modifier(Struct, frozen=True):
    """A standing effect on a power, which the rule named by `on` looks for.

    `source` is what put it there, such as ``card 52``; it lapses after the turn `until`.
    """

    power: str
    on: str
    amount: int
    label: str
    source: str
    until: Turn | None = None


class State(Struct, kw_only=True):
    """Everything a turn starts from. A season works on a `draft`, never on the state it is given.

    The values in its dicts, lists and sets are immutable. A saved state has its dicts and sets
    sorted, so no rule may depend on their order.
    """

    turn: Turn  # the one to be played
    powers: list[str] = []  # those still in the game, in the START table's order
    eliminated: list[str] = []
    over: bool = False
    field_units: dict[str, Unit] = {}  # by area: armies and fleets
    garrisons: dict[str, Unit] = {}
    control: dict[str, str] = {}  # a province that nobody controls is left out
    walls: dict[str, int] = {}  # every fortified city
    balances: dict[Currency, dict[str, int]] = {}
    conquests: dict[str, str] = {}  # country: its conqueror
    rebellions: dict[str, Rebellion] = {}
    famine: set[str] = set()
    loans: list[Loan] = []
    defaulters: set[str] = set()
    modifiers: list[Modifier] = []
    innovations: dict[str, tuple[str, ...]] = {}  # power: IDs of the military ones in force
    forces: Forces = field(default_factory=Forces)
    court: Court = field(default_factory=Court)
    cards: Cards = field(default_factory=Cards)
    left_by_battles: Aftermath | UnsetType = UNSET  # so that a saved state has it only if need be
    house: dict[str, object] | UnsetType = UNSET  # read and written through each rule's `Record`

    def draft(self) -> "State":
        """A copy that can be changed freely."""
        fresh = _copied(self)
        fresh.balances = {currency: dict(held) for currency, held in self.balances.items()}
        fresh.forces, fresh.court = _copied(self.forces), _copied(self.court)
        fresh.cards = _copied(self.cards)
        return fresh

    @property
    def aftermath(self) -> Aftermath:
        return self.left_by_battles or Aftermath()

    def units(self, power: str | None = None) -> list[Unit]:
        """All units, or one power's: armies, fleets, then garrisons, each by area."""
        every = [*self.field_units.values(), *self.garrisons.values()]
        if power is not None:
            every = [unit for unit in every if unit.power == power]
        every.sort(key=_BY_KIND_AND_AREA)
        return every

    def unit(self, piece: Piece) -> Unit | None:
        found = self.place_of(piece.kind).get(piece.area)
        return found if found and found.kind == piece.kind else None

    def units_in(self, area: str) -> list[Unit]:
        return [place[area] for place in (self.field_units, self.garrisons) if area in place]

    def place_of(self, kind: str) -> dict[str, Unit]:
        return self.garrisons if kind == "G" else self.field_units

    def put(self, unit: Unit) -> None:
        """Set a unit in its area, in place of whatever stood in its place there."""
        self.place_of(unit.kind)[unit.area] = unit

    def lift(self, unit: Unit) -> None:
        """Take a unit off the board."""
        del self.place_of(unit.kind)[unit.area]

    def provinces(self, power: str) -> list[str]:
        return sorted([area for area, owner in self.control.items() if owner == power])

    def rebels_hold_city(self, area: str) -> bool:
        return area in self.rebellions and self.rebellions[area].holds_city

    def balance(self, power: str, currency: Currency = "florins") -> int:
        return self.balances[currency].get(power, 0)

    def modifiers_on(self, power: str, on: str) -> list[Modifier]:
        return [each for each in self.modifiers if each.on == on and each.power == power]


def _copied(part: Record) -> Record:
    fresh = replace(part)
    for name, value in asdict(part).items():
        if type(value) in _CONTAINERS:
            setattr(fresh, name, value.copy())
    return fresh
