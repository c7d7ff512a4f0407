"""The order in which contests are settled: all that can be, then rings, then a wave of battles."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from italianwars.core.battles import Battle, Verdict
from italianwars.rules.movement.contests import Array, Contests, Prospect
from italianwars.rules.movement.events import Reason
from italianwars.rules.movement.strength import MOVED

# Gives a battle's verdict, or None while there is none.
Referee = Callable[[Battle], Verdict | None]


class Waves:
    """Decides all that the verdicts allow. Nothing decided is undone, so no battle is voided."""

    def __init__(self, contests: Contests) -> None:
        self.contests = contests
        self._due: list[tuple[Battle, Array | None]] = []
        self._fighting: set[str] = set()  # provinces whose battle has no verdict
        self._approached: set[str] = set()
        self._to_weigh = list(contests.open)

    def run(self, referee: Referee | None) -> None:
        if referee:
            self._due += [(battle, None) for battle in self.contests.meet_on_borders()]
        self._decide_all()
        wave = 0
        while referee and self._due:
            wave += 1
            due, self._due = sorted(self._due, key=lambda each: each[0].name), []
            for battle, array in due:
                if verdict := referee(replace(battle, wave=wave)):
                    self._enter(battle, array, verdict)
            self._decide_all()

    def _enter(self, battle: Battle, array: Array | None, verdict: Verdict) -> None:
        if array:
            self.contests.end_battle(battle, array, verdict)
            self._fighting.difference_update(battle.areas)
        else:
            self.contests.end_border_battle(battle, verdict)
        self._to_weigh = list(self.contests.open)

    def _decide_all(self) -> None:
        contests = self.contests
        while True:
            # Areas with no doubt about their occupant go first: they settle the doubts of others.
            self._to_weigh.sort(key=lambda area: area not in contests.plan.moves)
            while self._to_weigh:
                area = self._to_weigh.pop()
                if area in contests.open and area not in self._fighting:
                    self._weigh(area)
            rings = self._rings()
            if not rings:
                return
            for ring in rings:
                self._break(ring)
            self._to_weigh = list(contests.open)

    def _weigh(self, area: str) -> None:
        contests = self.contests
        occupant, *doubts = contests.occupant(area)
        first = contests.prospect(area, occupant)
        if not doubts and not first.array:
            contests.close(area, occupant, first)
            self._to_weigh += first.fates
            return
        others = [contests.prospect(area, each) for each in doubts]
        self._decide_alike(first, others)
        if first.array and all(each.array == first.array for each in others):
            self._call(area, area, first.array)

    def _decide_alike(self, first: Prospect, others: list[Prospect]) -> None:
        """An army that may yet fight is never decided, for it must come home with its losses."""
        for origin, fate in first.fates.items():
            fates = [fate, *(other.fates[origin] for other in others)]
            fights = any(reason is Reason.UNDECIDED for reason, _ in fates)
            if not fights and fates.count(MOVED) in (0, len(fates)):
                if origin not in self.contests.fates:
                    self._to_weigh.append(origin)
                self.contests.fates[origin] = fate

    def _call(self, name: str, area: str, array: Array) -> None:
        self._fighting.add(area)
        self._due.append((Battle(name, (area,), array.sides), array))

    def _rings(self) -> list[list[str]]:
        """Advances that wait on each other, and on no battle."""
        contests = self.contests
        waiting = {
            origin: to
            for origin, to in contests.plan.moves.items()
            if origin not in contests.fates
            and origin not in contests.borders
            and to not in self._fighting
        }
        return cycles(waiting)

    def _break(self, ring: list[str]) -> None:
        contests = self.contests
        if ring[0] in self._approached:  # and every unit of the ring has won its approach
            contests.fates |= dict.fromkeys(ring, MOVED)
            return
        self._approached.update(ring)
        for area in ring:
            prospect = contests.prospect(area, "leaves")
            if prospect.array:
                self._decide_alike(prospect, [])
                self._call(f"{area} approach", area, prospect.array)
            else:
                contests.narrow(area, prospect)


def cycles(waits_on: Mapping[str, str]) -> list[list[str]]:
    """The cycles among things that each wait on one other."""
    found = []
    seen: set[str] = set()
    for name in waits_on:
        path = []
        while name in waits_on and name not in seen:
            seen.add(name)
            path.append(name)
            name = waits_on[name]
        if name in path:
            found.append(path[path.index(name) :])
    return found
