"""How one power sees the board: what each area would gain it, and the chance of getting there."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from italianwars.automa.geography import points, rings
from italianwars.automa.plan import Plan
from italianwars.core.board import Board
from italianwars.core.units import Kind, Unit
from italianwars.rules.armies.sieges import siege_turns
from italianwars.rules.holdings import home_of

# Gains are in victory points, which are also ducats a year.
HOME_CITY = 0.5  # as a place to build
SURVIVAL = 6.0  # with all its land, what a power loses with its last home city
SEA = 0.4
RAID = 0.3  # the chance that one foreign unit next to an empty province takes it
EACH_STEP = 0.85
NEXT_YEAR = 0.35  # for a goal that cannot be reached before control is settled
EARLY_FALL, LATE_FALL = 1.25, 0.9  # a city taken early leaves time for another prize
NEAR, FAR = 2, 4  # steps, past which it looks only for want of a province, or of anything

# The chance of entering a held area with 0, 1, 2 or more supports. The holder may also leave.
BY_DICE = (0.5, 0.78, 0.93)
BY_STRENGTH = (0.2, 0.8, 0.95)


class Survey:
    """Control is settled only at the year's end, so a gain is that of standing there then."""

    def __init__(self, plan: Plan, *, ambitious: bool) -> None:
        state, power = plan.state, plan.power
        self.game, self.state, self.board, self.power = plan.game, state, plan.board, power
        self.ambitious = ambitious
        self.turns_left = plan.game.settings.seasons - state.turn.season
        self.home = home_of(plan.game, state, power)
        self.foes = {x.area: x for x in state.field_units.values() if x.power != power}
        own = state.units(power)
        self.units = [unit for unit in own if unit.kind != "G"]
        self.garrisons = [unit for unit in own if unit.kind == "G"]
        self.garrisoned = {unit.area for unit in self.garrisons}
        self.deadly = set() if state.modifiers_on(power, "famine-proof") else state.famine
        self.threats = self._in_reach(self.foes.values())
        self._friends = self._in_reach(self.units)
        self.cities = [name for name in sorted(self.home) if self.board.areas[name].city]
        free = (x for x in self.cities if state.control.get(x) == power and x not in self.foes)
        self.footholds = sorted({*free, *self.garrisoned.intersection(self.cities)})
        self.gains = self._gains()
        self._walled = state.garrisons.keys() - self.garrisoned
        self._hard = {*self.foes, *self._walled, *self.deadly}
        self._in_battle = BY_STRENGTH if plan.game.settings.battles == "strength" else BY_DICE
        self._sieges: dict[str, int] = {}

    def may_enter(self, area: str, standing: str = "") -> bool:
        """A caretaker keeps to its own provinces, its home and the empty seas."""
        if self.ambitious or area == standing or area in self.home:
            return True
        at_sea = not self.board.areas[area].is_province and area not in self.foes
        return at_sea or self.state.control.get(area) == self.power

    def prospects(self, kind: Kind, start: str, rank: int = 0) -> list[tuple[float, int, str]]:
        """A unit's goals, made to sort best first: the merit negated, the unit's `rank`, the goal.

        It looks far only if nothing near is good.
        """
        found: list[tuple[float, int, str]] = []
        gains, hard, best, near = self.gains, self._hard, 0.0, min(NEAR, self.turns_left)
        for steps, ring in enumerate(rings(self.board, kind, start)):
            if (steps > FAR and best > SEA) or (steps > near and best >= 1):
                break
            plain = _discount(steps, steps <= self.turns_left)
            for goal in ring:
                if goal in gains:
                    merit = self.merit(kind, goal, steps) if goal in hard else gains[goal] * plain
                    found.append((-merit, rank, goal))
                    if merit > best:
                        best = merit
        return found

    def odds(self, kind: Kind, area: str, backers: int) -> float:
        chances = self._in_battle if kind == self.foes[area].kind == "A" else BY_STRENGTH
        return chances[backers if backers < 2 else 2]

    def merit(self, kind: Kind, goal: str, steps: int) -> float:
        """The gain of a goal so many steps away, less what may go wrong."""
        merit, turns = self.gains.get(goal, 0), steps
        if steps < 2 and goal in self.deadly:
            merit *= EACH_STEP if steps else 0
        if goal in self._walled:
            if kind == "F" and not self.board.areas[goal].port:
                return 0
            done = 0 if steps else self.state.field_units[goal].siege
            turns += self._siege(goal) - done
            merit *= (EARLY_FALL if turns < self.turns_left else LATE_FALL) * (1 + done)
        if goal in self.foes:
            # Of the other units in reach only one is counted on: the rest may have better to do.
            backers = (goal in self.garrisoned) + (self._friends.get(goal, 0) > (steps == 1))
            chance = self.odds(kind, goal, backers)
            merit *= chance if turns >= self.turns_left else chance * (2 - chance)  # two tries
        return merit * _discount(steps, turns <= self.turns_left)

    def _siege(self, area: str) -> int:
        """The turns that a siege takes its unit there, or else one without guns."""
        if area not in self._sieges:
            unit = None if area in self.foes else self.state.field_units.get(area)
            besieger = unit or Unit(self.power, "A", area)
            self._sieges[area] = siege_turns(self.game, self.state, besieger)
        return self._sieges[area]

    def _in_reach(self, units: Iterable[Unit]) -> Counter[str]:
        """How many of the units could step into each area."""
        reach = self.board.reach
        areas: list[str] = []
        for unit in units:
            areas += reach[unit.kind][unit.area]
        return Counter(areas)

    def _gains(self) -> dict[str, float]:
        state, worths = self.state, points(self.board)
        own = [area for area, by in state.control.items() if by == self.power]
        at_stake = SURVIVAL + sum(map(worths.__getitem__, own))
        safety = len(self.footholds) + len(self.garrisoned.intersection(self.footholds))
        gains = _plain_gains(self.board, self.ambitious).copy()
        if not self.ambitious:
            gains |= {area: worths[area] for area in (*self.home, *own)}
        for city in self.cities:
            gains[city] += HOME_CITY + at_stake / 4 ** (safety - 1)
        for area in self.foes:
            if not worths[area]:
                del gains[area]
        for area in own:
            if area in self.foes:
                continue
            if area in state.rebellions:
                gains[area] *= 0.7
            elif area in self.threats:
                gains[area] *= 1 - (1 - RAID) ** self.threats[area]
            else:
                del gains[area]
        return gains


@cache
def _discount(steps: int, in_time: bool) -> float:
    return EACH_STEP**steps * (1 if in_time else NEXT_YEAR)


@lru_cache(maxsize=16)
def _plain_gains(board: Board, ambitious: bool) -> dict[str, float]:
    """For a power with no land, on an empty board."""
    return {x: worth or SEA for x, worth in points(board).items() if ambitious or not worth}
