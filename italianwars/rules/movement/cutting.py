"""Which supports count (§6.3.4)."""

from collections.abc import Container

from italianwars.core.battles import Backer
from italianwars.rules.movement.plan import Plan


def cutter(plan: Plan, stranded: Container[str], area: str, spared: str | None) -> str | None:
    """Another power's unit that attacks the one in `area`, other than from the area `spared`."""
    for origin in plan.attackers.get(area, ()):
        foreign = plan.units[origin].power != plan.units[area].power
        if foreign and origin != spared and origin not in stranded:
            return origin
    return None


def supports(
    plan: Plan, stranded: Container[str], area: str, overrun: str | None = None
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
