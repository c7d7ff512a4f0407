"""What a list may hold, and how the program fills what it leaves out (§7.2)."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from msgspec import Struct

from italianwars.core.english import counted, tallied
from italianwars.core.forms import Form, Limit, Option
from italianwars.core.manifests import Arm, Innovation, TroopType
from italianwars.core.orders import Situation
from italianwars.core.state import State
from italianwars.core.tables import Tables
from italianwars.core.units import Troop, Unit

FULL_POINTS = {"A": 700, "G": 350}

# For a garrison with no Army Composition to draw on, as the autonomous ones have none.
MILITIA = TroopType("militia", "", "Town militia", "infantry", 4, 500, 50, standard=14)


class Pointed(Protocol):
    @property
    def points(self) -> int: ...


Item = TypeVar("Item", bound=Pointed)


def points_of(items: Iterable[Pointed]) -> int:
    return sum(item.points for item in items)


def totals(items: Sequence[Pointed], limit: int) -> list[int]:
    """Every total up to the limit that some of the items make, from the least."""
    made = _reachable(items, limit)[0]
    return [points for points in range(limit + 1) if made >> points & 1]


def pack(items: Sequence[Item], limit: int) -> list[Item]:
    """The items that come nearest the limit without passing it, the earlier preferred."""
    reachable = _reachable(items, limit)
    wanted = reachable[0].bit_length() - 1
    chosen = []
    for item, by_the_rest in zip(items, reachable[1:], strict=True):
        if item.points <= wanted and by_the_rest >> (wanted - item.points) & 1:
            chosen.append(item)
            wanted -= item.points
    return chosen


def _reachable(items: Sequence[Pointed], limit: int) -> list[int]:
    """For each tail of the items, the totals that it can make, as the bits of an integer."""
    mask = (2 << limit) - 1
    tails = [1]
    for item in reversed(items):
        tails.append((tails[-1] | tails[-1] << item.points) & mask)
    return tails[::-1]


class Billet(Struct, frozen=True):
    """All that decides what may serve in a unit, apart from hired lots."""

    tables: Tables
    power: str
    kind: str
    innovations: tuple[str, ...]

    @property
    def points(self) -> int:
        return FULL_POINTS[self.kind]

    @property
    def allowance(self) -> int:
        """A garrison, being half an army, has half the allowance."""
        return self.tables.allowances.get(self.power, 0) * self.points // FULL_POINTS["A"]

    @property
    def free(self) -> tuple[TroopType, ...]:
        return free_troops(self.tables, self.power, self.innovations)


class Roster(Struct, frozen=True):
    """A legal list: what was `chosen`, what the program `filled` in, and what was left out."""

    chosen: tuple[TroopType, ...]
    filled: tuple[TroopType, ...]
    left_out: tuple[tuple[TroopType, str], ...]


def billet_for(tables: Tables, state: State, power: str, kind: str) -> Billet:
    return Billet(tables, power, kind, state.innovations.get(power, ()))


@lru_cache(maxsize=256)
def free_troops(tables: Tables, power: str, innovations: tuple[str, ...]) -> tuple[TroopType, ...]:
    """What a power may field without hiring: its Army Composition and its innovations' troops."""
    known = [tables.innovations[each] for each in innovations if each in tables.innovations]
    keys = {"", *(each.id for each in known), *(each.name for each in known)}
    own = [t for t in tables.troop_types.values() if t.power == power and t.innovation in keys]
    new = [_innovation_troop(each, each.arm) for each in known if each.arm and each.points]
    return (*(own or [MILITIA]), *new)


def as_troop_type(tables: Tables, source: str) -> TroopType | None:
    """The troop unit that an ID in any of the tables describes, if it describes one."""
    if (lot := tables.lots.get(source)) and lot.arm in ("infantry", "cavalry", "artillery"):
        return TroopType(
            lot.id, "", lot.name, lot.arm, lot.stands, lot.men, lot.points, False, 0, 1, lot.skills
        )
    if (innovation := tables.innovations.get(source)) and innovation.arm:
        return _innovation_troop(innovation, innovation.arm)
    return tables.troop_types.get(source)


def _innovation_troop(new: Innovation, arm: Arm) -> TroopType:
    name, skills = new.troop or new.name, (new.name,)
    return TroopType(
        new.id, "", name, arm, new.stands, new.men, new.points, False, 0, new.most, skills
    )


def by_id(tables: Tables, unit: Unit) -> dict[str, Troop]:
    """A unit's troops. A hired lot also goes by its own ID, which is known before the muster."""
    lots = {troop.source: troop for troop in unit.troops if troop.source in tables.lots}
    return lots | {troop.id: troop for troop in unit.troops}


def enrol(troop_id: str, row: TroopType) -> Troop:
    """A troop unit at full strength."""
    return Troop(
        troop_id, row.id, row.name, row.arm, row.stands, row.men, row.men, row.points, row.skills
    )


@lru_cache(maxsize=512)
def enrol_all(unit_id: str, rows: tuple[TroopType, ...]) -> tuple[Troop, ...]:
    return tuple(enrol(f"{unit_id}.{number}", row) for number, row in enumerate(rows, 1))


@lru_cache(maxsize=2048)
def draw_up_roster(billet: Billet, wanted: tuple[TroopType, ...] = ()) -> Roster:
    """Take the troops wanted, in order, as far as the rules let; then fill up with free ones."""
    chosen: list[TroopType] = []
    left_out = []
    for row in wanted:
        if reason := _no_room(billet, chosen, row):
            left_out.append((row, reason))
        else:
            chosen.append(row)
    while (filled := _fill(billet, chosen)) is None:
        last = max(index for index, row in enumerate(chosen) if not row.core)
        left_out.append((chosen.pop(last), _CORE_HALF))
    return Roster(tuple(chosen), filled, tuple(left_out))


_CORE_HALF = "at least half the points must come from the core list"


def list_limits(billet: Billet) -> list[Limit]:
    return [
        Limit("points", billet.points, "Points"),
        Limit("hired", billet.allowance, "Hired"),
        Limit("not core", billet.points // 2, "Not core"),
    ]


def room_taken(billet: Billet, row: TroopType) -> dict[str, int]:
    """How much one such troop uses of each of the `list_limits`, and of its own number."""
    hired, other = row.id in billet.tables.lots, not row.core
    return {
        "points": row.points,
        "hired": row.points * hired,
        "not core": row.points * other,
        row.id: 1,
    }


def _no_room(billet: Billet, chosen: Sequence[TroopType], row: TroopType) -> str | None:
    together = [*chosen, row]
    if together.count(row) > row.most:
        return f"a unit may have at most {row.most} of {row.name}"
    if points_of(together) > billet.points:
        return f"it would bring the list to {points_of(together)} points, of {billet.points}"
    hired = points_of(each for each in together if each.id in billet.tables.lots)
    if hired > billet.allowance:
        return (
            f"it would make {hired} points of mercenaries, and the allowance is {billet.allowance}"
        )
    if 2 * points_of(each for each in together if not each.core) > billet.points:
        return _CORE_HALF
    return None


def _fill(billet: Billet, chosen: Sequence[TroopType]) -> tuple[TroopType, ...] | None:
    """Free troops to come nearest the full points with half of them core; None if none can."""
    room = billet.points - points_of(chosen)
    spare = _spare(billet, chosen)
    core, others = [row for row in spare if row.core], [row for row in spare if not row.core]
    core_lead = sum(row.points if row.core else -row.points for row in chosen)
    core_totals = totals(core, room)
    splits = [
        (core_totals[bisect(core_totals, room - other) - 1], other)
        for other in totals(others, room)
    ]
    legal = [(ours, other) for ours, other in splits if core_lead + ours >= other]
    if not legal:
        return None
    usual = _usual_others(billet) - points_of(row for row in chosen if not row.core)
    ours, other = max(legal, key=lambda split: (sum(split), -abs(split[1] - usual)))
    return tuple(sorted([*pack(core, ours), *pack(others, other)], key=billet.free.index))


def _spare(billet: Billet, chosen: Sequence[TroopType]) -> list[TroopType]:
    """Each free troop unit still to be had: the standard army's first, evenly through its types."""
    ranked = [
        ((2 * taken + 1) / (2 * row.standard) if taken < row.standard else 1 + taken, index, row)
        for index, row in enumerate(billet.free)
        for taken in range(chosen.count(row), min(row.most, billet.points // row.points))
    ]
    return [row for _, _, row in sorted(ranked, key=lambda each: each[:2])]


def _usual_others(billet: Billet) -> int:
    """The points that a standard unit of this size has from outside the core list."""
    in_an_army = sum(row.standard * row.points for row in billet.free if not row.core)
    return in_an_army * billet.points // FULL_POINTS["A"]


def roster_words(troops: tuple[Troop, ...]) -> str:
    points = counted(points_of(troops), "point")
    return f"{points} ({tallied(troop.name for troop in troops)})"


def ask_part(
    form: Form, at: Situation, label: str, unit: Unit, limit: int, start: Iterable[str]
) -> tuple[tuple[str, ...], int]:
    """The IDs of some of a unit's troops, within a limit, and of any generals; and their points."""

    leaders = at.game.tables.leaders
    every = [
        Option(x.id, f"{x.name} · {x.points}", x.id, uses={"points": x.points}) for x in unit.troops
    ]
    every += (Option(leader, leaders[leader].name, leader) for leader in unit.generals)
    taken = form.several(
        label,
        lambda taken: (each for each in every if each.value not in taken),
        start,
        may_be_empty=True,
        limits=[Limit("points", limit, "Points")],
    )
    return taken, points_of(troop for troop in unit.troops if troop.id in taken)
