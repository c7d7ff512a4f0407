"""Conflict by board strength: 1, and 1 for each uncut support."""

from collections.abc import Container, Mapping

from italianwars.core.battles import Backer
from italianwars.rules.movement.cutting import supports
from italianwars.rules.movement.events import Reason
from italianwars.rules.movement.plan import Plan

Fate = tuple[Reason, str]  # with the area or battle that was its cause
MOVED: Fate = (Reason.MOVED, "")


def by_strength(
    plan: Plan, stranded: Container[str], entrants: Mapping[str, list[Backer]], holder: str | None
) -> dict[str, Fate]:
    """The fate of each unit advancing into one area, where the unit `holder` stays."""
    fates = {}
    for origin, backers in entrants.items():
        rival, against = "", -1
        for other, theirs in entrants.items():
            if other != origin and len(theirs) > against:
                rival, against = other, len(theirs)
        if against > len(backers):
            fates[origin] = Reason.OUTMATCHED, rival
        elif holder and (fate := repulse(plan, stranded, origin, backers, holder)):
            fates[origin] = fate
        elif against == len(backers):
            fates[origin] = Reason.STANDOFF, rival
        elif holder and against >= _counting(plan, backers, holder):
            fates[origin] = Reason.OWN_SUPPORT, holder
        else:
            fates[origin] = MOVED
    return fates


def repulse(
    plan: Plan, stranded: Container[str], origin: str, backers: list[Backer], holder: str
) -> Fate | None:
    """Why the advance from `origin` does not overcome the unit that stays in its way."""
    if plan.units[origin].power == plan.units[holder].power:
        return Reason.OWN_UNIT, holder
    # The supports of a unit's own advance defend it only against the unit it meets head to head.
    defended = holder not in plan.moves or plan.opponent(holder) == origin
    defence = len(supports(plan, stranded, holder)) if defended else 0
    if len(backers) <= defence:
        return Reason.REPULSED, holder
    if _counting(plan, backers, holder) <= defence:
        return Reason.OWN_SUPPORT, holder
    return None


def _counting(plan: Plan, backers: list[Backer], holder: str) -> int:
    """No power's support counts toward dislodging its own unit."""
    power = plan.units[holder].power
    return sum(backer.power != power for backer in backers)
