"""Rulers, the Church, chivalry and treaties: their tables' rows and their state."""

from typing import Literal

from msgspec import Struct

from italianwars.core.calendar import Turn

Charge = Literal["attack", "assassination", "refusal"]  # the causes of §12.1
Secret = Literal["cards", "treaties", "treasury"]  # what a spy may seek
PactKind = Literal["treaty", "marriage"]


class Cardinal(Struct, frozen=True):
    """A line of the Directory of Cardinals; `power` owns him in 1494, or is empty."""

    id: str
    name: str
    power: str = ""
    note: str = ""


class OrderOfChivalry(Struct, frozen=True):
    """An order (§19.1), with the `power` that awards it and its `members` in 1494.

    `name` is what players type; `requires` has the IDs of the orders a member must hold first.
    """

    id: str
    name: str
    power: str
    members: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    title: str = ""

    @property
    def full_name(self) -> str:
        return self.title or self.name


class Ban(Struct, frozen=True):
    """An excommunication in force. One that the GM imposed has no `charge`."""

    since: Turn
    charge: Charge | None = None


class Cause(Struct, frozen=True, order=True):
    """A ground for excommunication. A `hidden` one is known only to the power that gave it."""

    power: str
    charge: Charge
    year: int
    hidden: bool = False


class Pact(Struct, frozen=True):
    """A treaty or a marriage. Its `parties` are in alphabetical order."""

    kind: PactKind
    parties: tuple[str, str]
    terms: str
    secret: bool
    since: Turn


class PlotResult(Struct, frozen=True):
    """A line of the tables of §11.2 and §11.4. Partial success is a wound, or half the secret."""

    success: Literal["full", "partial", "none"]
    agent: Literal["escaped", "captured", "killed"]

    @property
    def ends_plot(self) -> bool:
        return self.success == "full" or self.agent == "captured"


class Stake(Struct, frozen=True):
    """Influence assigned for a ban, or against it."""

    power: str
    points: int
    for_ban: bool


class Court(Struct, kw_only=True):
    """The court's part of the state."""

    rulers: dict[str, str] = {}  # power: leader's ID; left out once its line has run out
    cardinals: dict[str, str] = {}  # cardinal's ID: power
    knights: dict[str, tuple[str, ...]] = {}  # order's ID: powers
    awards: dict[str, tuple[int, int]] = {}  # power: the last year it awarded in, and how often
    bans: dict[str, Ban] = {}
    causes: list[Cause] = []
    pacts: list[Pact] = []
