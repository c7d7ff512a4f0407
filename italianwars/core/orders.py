"""What an order declares. The parser, the season, receipts, forms and stand-ins all read this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import ClassVar, Self, TypeVar

from italianwars.core.english import capital
from italianwars.core.forms import Form, Option
from italianwars.core.game import Game
from italianwars.core.money import money
from italianwars.core.state import State
from italianwars.core.units import Piece, Unit
from italianwars.core.written import Written

# The headings of the Return form, in order, each with its tab of the Orders page.
MENUS = {
    "Units": "Units",
    "Builds and disbands": "Forces",
    "Bids for mercenaries": "Forces",
    "Cards": "Cards",
    "Loans and gifts": "Money",
    "Treaties": "Court",
    "Army lists": "Forces",
    "Walls": "Forces",
    "Expenditures": "Money",
    "Plots": "Court",
    "Chivalry": "Court",
    "The Church": "Court",
    "Press": "Court",
}
AnyOrder = TypeVar("AnyOrder", bound="Order")


class Phase(Enum):
    """Where Spring has two Returns, the funding is over before the second is read."""

    FUNDING = "first"
    ACTION = "second"


class Refusal(str):
    """A check gives its reason as a clause, or None. This is a clause that cites its own rule."""

    rule: str

    def __new__(cls, reason: str, rule: str) -> Self:
        refusal = super().__new__(cls, reason)
        refusal.rule = rule
        return refusal


class Order(Written, frozen=True, tag=True, tag_field="type"):
    """One line of a Player Move Return."""

    RULE: ClassVar[str] = "ruling"  # the § that a refusal cites
    PHASE: ClassVar[Phase] = Phase.ACTION
    MENU: ClassVar[str] = "House rules"  # its heading on the Return form
    PATTERN: ClassVar[str] = ""  # shown there, if its choices are too many to list
    TITLE: ClassVar[str] = ""  # of its form, if it has one
    LABEL: ClassVar[str] = "Order"  # of that form's one list, unless it has an `ask` of its own
    NOTE: ClassVar[str] = ""  # shown below the form
    HOLDS: ClassVar[bool] = False  # its `unit` must hold, so a page gives that no other order

    def check(self, game: Game, state: State, power: str) -> str | None:
        """Why the power cannot give it, apart from the money. It uses only what the power knows."""
        return None

    def price(self, game: Game, state: State, power: str) -> int:
        """The florins that it takes, if it passes its check."""
        return 0

    def proceeds(self, game: Game, state: State, power: str) -> int:
        """The florins that it brings in, or saves."""
        return 0

    @property
    def subject(self) -> Hashable:
        """What it is about. Of two orders of one kind on one subject, the later stands."""
        return getattr(self, "unit", self)

    @property
    def prepares(self) -> bool:
        """Whether it changes what the power has as movement begins."""
        return self.PHASE is Phase.FUNDING

    @property
    def cards_named(self) -> tuple[int, ...]:
        return ()

    def rule_for(self, reason: str) -> str:
        return reason.rule if isinstance(reason, Refusal) else self.RULE

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> Iterable[Self]:
        """The orders worth checking."""
        return [] if cls.__struct_fields__ else [cls()]

    @classmethod
    def legal(cls, game: Game, state: State, power: str) -> list[Self]:
        """The candidates that pass their check. Each is legal alone."""
        return [x for x in cls.candidates(game, state, power) if not x.check(game, state, power)]

    @classmethod
    def examples(cls, game: Game, state: State, power: str) -> Sequence["Order | str"]:
        """For the Return form: legal orders, and as text those that only show how one is typed."""
        return [cls.PATTERN] if cls.PATTERN else cls.legal(game, state, power)

    @classmethod
    def ask(cls, form: Form, at: "Situation") -> "Order":
        """Fill in its form."""
        return form.choice(cls.LABEL, cls.options(at))

    @classmethod
    def options(cls, at: "Situation") -> Iterable[Option["Order"]]:
        """The choices that are not written already, and that the money left will buy."""
        written = {order.subject for order in at.written(cls)}
        fresh = (x for x in cls.legal(*at.at_start) if x.subject not in written)
        yield from (x.option(at) for x in fresh if x.price(*at.at_start) <= max(at.purse, 0))

    def option(self, at: "Situation") -> Option["Order"]:
        unit, price = getattr(self, "unit", None), self.price(*at.at_start)
        area = unit.area if unit else getattr(self, "area", "")
        label = capital(str(unit or area or self)) + f", for {money(price)}" * bool(price)
        return Option(self, label, area=area)


@dataclass(frozen=True)
class Situation(ABC):
    """What a power has to work with, given the `orders` that it has written so far.

    `known` is the turn's start as the power knows it; `purse` is what its orders leave.
    """

    game: Game
    known: State
    power: str
    orders: tuple[Order, ...]
    purse: int
    second: bool = False

    @property
    @abstractmethod
    def ready(self) -> State:
        """The state as movement begins, if its builds, bids and purchases all come off."""

    @property
    @abstractmethod
    def moved(self) -> State:
        """The state as strategic movement begins, if every other power holds."""

    @property
    @abstractmethod
    def halted(self) -> str:
        """Why every unit must hold, if it must: a council called, or a default at the bank."""

    @property
    def at_start(self) -> tuple[Game, State, str]:
        """The arguments of an order's `check`; `at_ready` likewise."""
        return self.game, self.known, self.power

    @property
    def at_ready(self) -> tuple[Game, State, str]:
        return self.game, self.ready, self.power

    @property
    def rivals(self) -> list[str]:
        return [power for power in self.known.powers if power != self.power]

    @property
    def units(self) -> list[Unit]:
        """Those that can be given orders, with those being built or bought."""
        return self.ready.units(self.power)

    def unit(self, piece: Piece) -> Unit:
        return self.ready.place_of(piece.kind)[piece.area]

    def written(self, kind: type[AnyOrder]) -> list[AnyOrder]:
        return [order for order in self.orders if isinstance(order, kind)]

    def ask_unit(self, form: Form, fit: Callable[[Unit], object]) -> Unit:
        """One of the power's units for which `fit` holds."""
        fitting = (Option(x.piece, str(x), area=x.area) for x in self.units if fit(x))
        return self.unit(form.choice("Unit", fitting))

    def places(self, names: Iterable[str]) -> list[Option[str]]:
        """Options that can be chosen on the map, as far as they are areas."""
        return [Option(x, x, area=x * (x in self.game.tables.board.areas)) for x in names]


def first_refusal(*faults: tuple[object, str]) -> str | None:
    """The reason of the first pair whose condition holds."""
    for applies, reason in faults:
        if applies:
            return reason
    return None
