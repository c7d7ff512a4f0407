"""The rule's part of the state."""

from msgspec import Struct

from italianwars.plugin import Event, StatePart, Topic

NAME = "pillage"
RUINED = 2  # the highest pillage level


class Ravages(Struct, kw_only=True):
    """Which reserve cards are `released` into the deck is known only to the GM."""

    levels: dict[str, int] = {}  # by city; one that is whole is left out
    unpaid: set[str] = set()  # units' IDs
    spent: set[int] = set()  # once-only cards that have been played
    released: set[int] = set()
    in_hand: set[int] = set()  # within a turn: the once-only cards that might yet be played


def _known(ravages: Ravages, power: str | None) -> Ravages:
    return Ravages(levels=ravages.levels, unpaid=ravages.unpaid, spent=ravages.spent)


PART = StatePart(NAME, Ravages, _known)


class PillageEvent(Event, frozen=True):
    TOPIC, RULE = Topic.HOUSE, NAME
