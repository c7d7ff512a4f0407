"""The rule's figures, and its part of the state."""

from typing import Annotated

from msgspec import Meta, Struct

from italianwars.plugin import Count, Event, Figures, Florins, StatePart, Topic

NAME = "pillage"
RUINED = 2  # the highest pillage level


class PillageFigures(Struct, frozen=True, kw_only=True):
    """The file's notes say what each is."""

    small_army: Count
    plunder: Florins
    recovery: Count
    unpaid_again: bool
    looting_die: Annotated[int, Meta(ge=2, le=100)]
    loses_on: int
    percent_lost: Annotated[int, Meta(ge=1, le=100)]
    first_level: int
    second_level: int
    siege: int
    crowd_of: Count
    crowd: int
    mercenary: int
    veteran: int
    outstanding_leader: int
    veteran_skills: tuple[str, ...]


FIGURES = Figures(NAME, PillageFigures)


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
