"""What each result would do on the map, and which battles would follow from it."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

from msgspec.structs import replace

from italianwars.core.battlefield import ArmysLot, AtStake, OnlyIf
from italianwars.core.battles import Battle, Side, Verdict
from italianwars.core.state import State
from italianwars.rules.movement.engine import Movement
from italianwars.rules.movement.events import Reason
from italianwars.rules.movement.orders import Advance
from italianwars.rules.movement.waves import Referee

MOST_TRIALS = 1500  # of results, among battles that hang on each other

# Battles' names, each with its winner; None is a draw.
Supposed = frozenset[tuple[str, str | None]]


class Foresight:
    """Tries results on the turn's movement. `given` are the verdicts that are already in."""

    def __init__(
        self, state: State, move: Callable[[Referee], Movement], given: Mapping[str, Verdict]
    ) -> None:
        self._state, self._move, self._given = state, move, given
        self._tried: dict[Supposed, tuple[Movement, list[Battle]]] = {}

    def battles(self) -> list[tuple[Battle, tuple[AtStake, ...], tuple[OnlyIf, ...]]]:
        """Those called, and then those that may follow, the nearest first."""
        movement, called = self._try(frozenset())
        found: dict[Battle, list[Supposed]] = {battle: [frozenset()] for battle in called}
        for areas in _theatres(movement):
            self._explore(areas, found)
        return [
            (battle, tuple(self._stakes(battle, ways[0])), _conditions(ways))
            for battle, ways in sorted(found.items(), key=lambda each: len(each[1][0]))
        ]

    def _try(self, supposed: Supposed) -> tuple[Movement, list[Battle]]:
        if supposed not in self._tried:
            verdicts = {**self._given, **{name: Verdict(winner) for name, winner in supposed}}
            open_battles = []

            def referee(battle: Battle) -> Verdict | None:
                if battle.name not in verdicts:
                    open_battles.append(replace(battle, wave=1))
                return verdicts.get(battle.name)

            self._tried[supposed] = self._move(referee), open_battles
        return self._tried[supposed]

    def _explore(self, areas: set[str], found: dict[Battle, list[Supposed]]) -> None:
        """Fewest results first, so that a battle is credited only to those that it needs."""
        queue: deque[Supposed] = deque([frozenset()])
        seen = set(queue)
        while queue and len(seen) < MOST_TRIALS:
            supposed = queue.popleft()
            for battle in (x for x in self._try(supposed)[1] if x.areas[0] in areas):
                ways = found.setdefault(battle, [])
                if not any(way <= supposed for way in ways):
                    ways.append(supposed)
                further = [supposed | {(battle.name, winner)} for winner in _winners(battle)]
                queue += (each for each in further if each not in seen)
                seen.update(further)

    def _stakes(self, battle: Battle, supposed: Supposed) -> Iterator[AtStake]:
        for winner in _winners(battle):
            movement, _ = self._try(supposed | {(battle.name, winner)})
            yield AtStake(winner, tuple(self._prospect(movement, side) for side in battle.sides))

    def _prospect(self, movement: Movement, side: Side) -> ArmysLot:
        undecided = _undecided(movement)
        beaten = {each.unit.area: each for each in movement.dislodged}
        if side.area in beaten:
            staying = self._state.field_units.keys() - {*movement.moves, *undecided, *beaten}
            closed = {*staying, *movement.moves.values(), *undecided.values()}
            ways = [to for to in beaten[side.area].ways_out if to not in closed]
            sure = tuple(to for to in ways if to not in undecided)
            doubtful = tuple(to for to in ways if to in undecided)
            return ArmysLot(side.power, side.area, "retreats", "", sure, doubtful)
        if side.area in movement.moves:
            return ArmysLot(side.power, side.area, "advances", movement.moves[side.area])
        if side.area in undecided:
            return ArmysLot(side.power, side.area, "waits", undecided[side.area])
        return ArmysLot(side.power, side.area, "stays")


def _winners(battle: Battle) -> list[str | None]:
    return [*(side.power for side in battle.sides), None]


def _undecided(movement: Movement) -> dict[str, str]:
    """The advances that hang on a battle."""
    orders = (each.order for each in movement.results if each.reason is Reason.UNDECIDED)
    return {order.unit.area: order.to for order in orders if isinstance(order, Advance)}


def _theatres(movement: Movement) -> list[set[str]]:
    """Areas joined by undecided advances. No battle bears on one in another theatre."""
    theatres: list[set[str]] = []
    for advance in map(set, _undecided(movement).items()):
        joined = [each for each in theatres if each & advance]
        theatres = [*(each for each in theatres if each not in joined), advance.union(*joined)]
    return theatres


def _conditions(ways: list[Supposed]) -> tuple[OnlyIf, ...]:
    """Those that differ in one battle alone are joined: "if France or Milan wins at Turin"."""
    conditions: list[OnlyIf] = [{name: (x,) for name, x in sorted(way)} for way in ways if way]
    while pair := next((x for x in combinations(conditions, 2) if _differ_in_one(*x)), None):
        one, other = pair
        conditions.remove(other)
        one |= {name: tuple(dict.fromkeys(one[name] + other[name])) for name in one}
    return tuple(conditions)


def _differ_in_one(one: OnlyIf, other: OnlyIf) -> bool:
    return one.keys() == other.keys() and sum(set(one[x]) != set(other[x]) for x in one) == 1
