"""The rule's part of the state."""

from msgspec import Struct

from italianwars.plugin import Event, StatePart, Topic, public

NAME = "sea-war"
SPRING, SUMMER, FALL = range(3)
KNIGHTS = "the Knights of Malta"


class Cruise(Struct, frozen=True):
    """Where a corsair or the Knights lie in wait, and for whom."""

    sea: str
    power: str | None = None


class Seas(Struct, kw_only=True):
    """All of it is public."""

    damage: dict[str, int] = {}  # by fleet's ID; a sound fleet is left out
    convoys: dict[str, int] = {}  # those in the Levant, by port, each with its damage
    dealt: dict[str, int] = {}  # by power: the damage dealt toward its next point of prestige
    corsairs: dict[str, Cruise] = {}  # those at sea, by base
    cowed: set[str] = set()  # the bases of those ended for the year
    knights: Cruise | None = None


PART = StatePart(NAME, Seas, public)


class SeaEvent(Event, frozen=True):
    TOPIC, RULE = Topic.HOUSE, NAME
