"""Who fights a battle, and with whose support (§7.3)."""

from collections.abc import Container, Mapping

from msgspec import Struct

from italianwars.core.battles import Backer, Side
from italianwars.rules.movement.cutting import cutter, supports
from italianwars.rules.movement.events import Reason
from italianwars.rules.movement.plan import Plan


class Array(Struct):
    """The armies drawn up for one battle.

    `backing` has every support of each army that fights, even those that cannot count in this
    battle. `bystanders` are the units advancing into the area that stay where they are.
    """

    sides: tuple[Side, ...]
    backing: dict[str, list[Backer]]
    bystanders: dict[str, Reason]


def border_sides(plan: Plan, stranded: Container[str], pair: tuple[str, str]) -> tuple[Side, ...]:
    return _sides(plan, {area: supports(plan, stranded, area) for area in pair}, None)


def draw_up(
    plan: Plan, stranded: Container[str], entrants: Mapping[str, list[Backer]], holder: str | None
) -> Array | None:
    """The battle for a province, if armies of different powers contend for it."""
    occupant = holder if holder and plan.units[holder].kind == "A" else None
    armies: dict[str, list[str]] = {plan.units[occupant].power: [occupant]} if occupant else {}
    for origin in entrants:
        if plan.units[origin].kind == "A":
            armies.setdefault(plan.units[origin].power, []).append(origin)
    if len(armies) < 2:
        return None

    bystanders = {area: Reason.KEPT_OUT for area in entrants if plan.units[area].kind == "F"}
    backing = {}
    for power, (first, *others) in armies.items():
        if first != occupant:
            backers = list(entrants[first])
        else:
            backers = [] if first in plan.moves else supports(plan, stranded, first)
        for area in others:
            bystanders[area] = Reason.STOOD_ASIDE
            backers += [backer for backer in entrants[area] if backer.kind != "R"]
            if not cutter(plan, stranded, area, plan.opponent(area)):
                backers.append(Backer(power, "A", area))
        backing[first] = backers
    return Array(_sides(plan, backing, occupant), backing, bystanders)


def _sides(
    plan: Plan, backing: Mapping[str, list[Backer]], occupant: str | None
) -> tuple[Side, ...]:
    """A power with a side of its own supports no other."""
    powers = {plan.units[area].power for area in backing}
    sides = []
    for area, backers in backing.items():
        power = plan.units[area].power
        counted = [each for each in backers if each.power == power or each.power not in powers]
        counted.sort(key=lambda backer: (backer.kind, backer.area))
        sides.append(Side(power, area, area == occupant, tuple(counted)))
    return tuple(sides)
