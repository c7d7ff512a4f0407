"""The contest for each area, by battle or by strength.

Once convoys are settled, all that a contest can hang on is whether the area's occupant gets away.
While that is unknown it is judged both ways, and whatever comes out the same is decided. A support
cut by dislodgement hangs on the same thing, since only the occupant can dislodge without cutting.
"""

from collections.abc import Container, Iterator, Mapping
from typing import Literal

from msgspec import Struct

from italianwars.core.battles import Backer, Battle, Side, Verdict
from italianwars.rules.movement.events import Reason
from italianwars.rules.movement.plan import MovePlan
from italianwars.rules.movement.strength import MOVED, Fate, by_strength, cutter, repulse, supports

# What becomes of an area's occupant. It is "gone" if there is none, or it has lost a battle.
Occupant = Literal["stays", "leaves", "gone"]
UNDECIDED: Fate = (Reason.UNDECIDED, "")


class Array(Struct):
    """The armies drawn up for one battle.

    `backing` has every support of each army that fights, even those that cannot count in this
    battle. `bystanders` are the units advancing into the area that stay where they are.
    """

    sides: tuple[Side, ...]
    backing: dict[str, list[Backer]]
    bystanders: dict[str, Reason]


def border_sides(
    plan: MovePlan, stranded: Container[str], pair: tuple[str, str]
) -> tuple[Side, ...]:
    return _sides(plan, {area: supports(plan, stranded, area) for area in pair}, None)


def draw_up(
    plan: MovePlan,
    stranded: Container[str],
    entrants: Mapping[str, list[Backer]],
    holder: str | None,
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
    plan: MovePlan, backing: Mapping[str, list[Backer]], occupant: str | None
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


class Rout(Struct, frozen=True):
    """A dislodgement, by the units from `attackers`."""

    attackers: tuple[str, ...]
    battle: str = ""


class Prospect(Struct):
    """How a contest goes if the occupant does one thing. `array` is the battle that it needs."""

    entrants: dict[str, list[Backer]]
    fates: dict[str, Fate]
    array: Array | None = None


class Contests:
    """What is decided so far, and the rules that decide more."""

    def __init__(self, plan: MovePlan, stranded: dict[str, Fate], battles: bool) -> None:
        self.plan, self.stranded, self.battles = plan, stranded, battles
        self.fates = dict(stranded)  # of each advance that is decided
        self.routs: dict[str, Rout] = {}
        self.standoffs: set[str] = set()
        self.fought: dict[str, str] = {}  # the last battle that each army fought
        # The units still contending for each unsettled area.
        self.open = {
            area: landed
            for area, origins in plan.attackers.items()
            if (landed := [origin for origin in origins if origin not in stranded])
        }
        self.borders: set[str] = set()  # armies whose border battle has no verdict
        self._narrowed: set[str] = set()  # areas from which a battle or approach turned units back
        self._winners: dict[str, list[Backer]] = {}  # with the supports they won with

    # Borders

    def meet_on_borders(self) -> Iterator[Battle]:
        """Settle the meetings head to head that need no battle, and call those that do."""
        plan = self.plan
        for area in plan.moves:
            other = plan.opponent(area)
            if not other or plan.units[area].kind != "A":
                continue
            army, foe = plan.units[area], plan.units[other]
            if foe.kind == "A" and foe.power != army.power:
                self.borders.add(area)
                if area < other:
                    sides = border_sides(plan, self.stranded, (area, other))
                    yield Battle(f"{area}/{other}", (area, other), sides)
            elif foe.kind == "A" or self._has_rival_army(area, other):
                backers = supports(plan, self.stranded, area)
                if fate := repulse(plan, self.stranded, area, backers, other):
                    self._turn_back(area, fate)

    def _has_rival_army(self, origin: str, area: str) -> bool:
        units = self.plan.units
        rivals = (units[other] for other in self.open[area])
        return any(unit.kind == "A" and unit.power != units[origin].power for unit in rivals)

    def end_border_battle(self, battle: Battle, verdict: Verdict) -> None:
        self.borders.difference_update(battle.areas)
        for side, fate in self._verdict_on(battle, verdict).items():
            self._turn_back(side, fate)
            if fate[0] is Reason.LOST_BATTLE:
                self.routs[side] = Rout((self.plan.moves[side],), battle.name)

    def _turn_back(self, origin: str, fate: Fate) -> None:
        self.fates[origin] = fate
        self.open[self.plan.moves[origin]].remove(origin)

    # Provinces

    def occupant(self, area: str) -> tuple[Occupant, ...]:
        """All that may yet become of the area's occupant."""
        if area not in self.plan.units or area in self.routs:
            return ("gone",)
        if area in self.fates:
            return ("leaves",) if self.fates[area] is MOVED else ("stays",)
        if area in self.borders:
            return ("stays", "leaves", "gone")
        return ("stays", "leaves") if area in self.plan.moves else ("stays",)

    def prospect(self, area: str, occupant: Occupant) -> Prospect:
        plan, stranded = self.plan, self.stranded
        overrun = plan.moves[area] if occupant == "leaves" else None
        holder = area if occupant == "stays" else None
        entrants = {}
        fates: dict[str, Fate] = {}
        for origin in self.open[area]:
            if origin in self.borders and occupant != "gone":
                fates[origin] = UNDECIDED
            elif origin == overrun and plan.opponent(area):
                fates[origin] = Reason.REPULSED, area
            elif origin in self._winners:
                entrants[origin] = self._winners[origin]
            else:
                entrants[origin] = supports(plan, stranded, origin, overrun)
        array = draw_up(plan, stranded, entrants, holder) if self.battles else None
        if array:
            fates |= {each: (array.bystanders.get(each, UNDECIDED[0]), area) for each in entrants}
        else:
            fates |= by_strength(plan, stranded, entrants, holder)
        return Prospect(entrants, fates, array)

    def close(self, area: str, occupant: Occupant, prospect: Prospect) -> None:
        """Settle an area for which no battle is left to fight."""
        self.fates |= prospect.fates
        winners = tuple(origin for origin, fate in prospect.fates.items() if fate is MOVED)
        if winners and occupant == "stays":
            self.routs[area] = Rout(winners)
        elif not winners and occupant != "stays" and (prospect.entrants or area in self._narrowed):
            self.standoffs.add(area)
        del self.open[area]

    def narrow(self, area: str, prospect: Prospect) -> None:
        """Keep only the unit that wins an approach by strength: the losers stay for good."""
        lost = {origin: fate for origin, fate in prospect.fates.items() if fate is not MOVED}
        self._keep(area, lost)

    def end_battle(self, battle: Battle, array: Array, verdict: Verdict) -> None:
        """Leave only the winner contending, to meet any fleet or, after an approach, any army."""
        (area,) = battle.areas
        lost = self._verdict_on(battle, verdict)
        occupant = lost.pop(area, None)
        if occupant and occupant[0] is Reason.LOST_BATTLE:
            beaten = {side for side, fate in lost.items() if fate[0] is Reason.LOST_BATTLE}
            attackers = (side for side in array.backing if side != area and side not in beaten)
            self.routs[area] = Rout(tuple(attackers), battle.name)
        self._keep(area, lost | {each: (why, area) for each, why in array.bystanders.items()})
        self._winners |= {
            each: array.backing[each] for each in array.backing if each in self.open[area]
        }

    def _keep(self, area: str, lost: dict[str, Fate]) -> None:
        for origin, fate in lost.items():
            self._turn_back(origin, fate)
        self._narrowed.add(area)

    def _verdict_on(self, battle: Battle, verdict: Verdict) -> dict[str, Fate]:
        """The fate of each side but the winner. Where all concede, nobody has beaten anybody."""
        self.fought |= {side.area: battle.name for side in battle.sides}
        others = [side for side in battle.sides if side.power != verdict.winner]
        beaten = [side for side in others if verdict.winner or side.power in verdict.conceded]
        if len(beaten) == len(battle.sides):
            beaten = []
        return {
            side.area: (Reason.LOST_BATTLE if side in beaten else Reason.DREW_BATTLE, battle.name)
            for side in others
        }
