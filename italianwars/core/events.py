"""What happened in a turn. Each rule declares its own events."""

from enum import StrEnum
from typing import ClassVar, TypeVar

from msgspec import Struct

from italianwars.core.english import whose
from italianwars.core.orders import Order


class Topic(StrEnum):
    """The headings of a turn's account, in order."""

    RULINGS = "The game master's rulings"
    RETURNS = "Returns"
    CARDS = "Cards"
    BANK = "Loans and gifts"
    SPRING = "Upkeep, builds and hiring"
    WORKS = "Fortification"
    EXPENDITURES = "Expenditures"
    PLOTS = "Plots"
    MOVEMENT = "Orders and results"
    BATTLES = "Battles"
    SIEGES = "Sieges and garrisons"
    REBELLIONS = "Rebellions"
    RETREATS = "Retreats and strategic movement"
    COURT = "The court and the Church"
    DISASTERS = "Famine and plague"
    YEAR_END = "Control and conquest"
    INCOME = "Income"
    PRESS = "Press"
    HOUSE = "House rules"
    REFUSED = "Orders refused"


class Event(Struct, frozen=True, kw_only=True, tag=True, tag_field="type"):
    """Something that happened. Only the GM sees it, unless it is `public` or `seen_by` a power."""

    TOPIC: ClassVar[Topic]
    RULE: ClassVar[str]
    NO_SECRET: ClassVar[bool] = False  # private by a ruling only, so `publish_all` publishes it
    public: bool = False
    seen_by: tuple[str, ...] = ()

    @property
    def rule(self) -> str:
        return self.RULE

    def sentence(self) -> str:
        """It in plain text, from its own fields alone."""
        raise NotImplementedError(type(self).__name__)


AnyEvent = TypeVar("AnyEvent", bound=Event)


class Refused(Event, frozen=True):
    """An order that was not carried out. `reason` is a clause: ``Milan is not a port``."""

    TOPIC = Topic.REFUSED
    power: str
    order: Order
    reason: str
    under: str

    @property
    def rule(self) -> str:
        return self.under

    def sentence(self) -> str:
        verb = "cut short" if isinstance(self, Trimmed) else "refused"
        return f"{whose(self.power)} “{self.order}” was {verb}: {self.reason}."


class Trimmed(Refused, frozen=True):
    """An order that stands without some of its entries; `reason` names them."""
