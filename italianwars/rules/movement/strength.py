"""Conflict by board strength: 1, and 1 for each uncut support (§6.3.4)."""

from collections.abc import Container, Mapping

from italianwars.core.battles import Backer
from italianwars.rules.movement.events import Reason
from italianwars.rules.movement.plan import MovePlan


def cutter(plan: MovePlan, stranded: Container[str], area: str, spared: str | None) -> str | None:
    """Another power's unit that attacks the one in `area`, other than from the area `spared`."""
    for origin in plan.attackers.get(area, ()):
        foreign = plan.units[origin].power != plan.units[area].power
        if foreign and origin != spared and origin not in stranded:
            return origin
    return None


def supports(
    plan: MovePlan, stranded: Container[str], area: str, overrun: str | None = None
) -> list[Backer]:
    """The uncut supports for the order of the unit in `area`, the rebels' among them.

    `stranded` are the armies whose convoys fail. A supporter in `overrun` is dislodged.
    """
    into = plan.moves.get(area, area)
    found = []
    for backer in plan.backers.get(area, ()):
        safe = backer.kind == "G" or backer.area not in plan.attackers
        if safe or (backer.area != overrun and not cutter(plan, stranded, backer.area, into)):
            found.append(backer)
    rebellion = plan.rebellions.get(into)
    if rebellion and into != area and rebellion.against != plan.units[area].power:
        found.append(Backer("", "R", into))
    return found


Fate = tuple[Reason, str]  # with the area or battle that was its cause
MOVED: Fate = (Reason.MOVED, "")


def by_strength(
    plan: MovePlan,
    stranded: Container[str],
    entrants: Mapping[str, list[Backer]],
    holder: str | None,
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
    plan: MovePlan, stranded: Container[str], origin: str, backers: list[Backer], holder: str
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


def _counting(plan: MovePlan, backers: list[Backer], holder: str) -> int:
    """No power's support counts toward dislodging its own unit."""
    power = plan.units[holder].power
    return sum(backer.power != power for backer in backers)
