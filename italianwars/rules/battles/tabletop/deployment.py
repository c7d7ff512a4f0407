"""Each side's edge and zone, and each support's entry, from the way that it came (§7.2)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from math import atan2, cos, degrees, dist, radians, sin
from typing import TypeVar

from italianwars.core.battlefield import (
    EDGES,
    SQUARE,
    Battlefield,
    Deployed,
    FieldChoices,
    GridSquare,
    Spot,
    Zone,
)
from italianwars.core.calendar import Turn
from italianwars.core.dice import Dice
from italianwars.core.sheets import BattleSheet, Force, Host
from italianwars.core.tabletop import TableSize, TabletopTables

_SUPPORTS = {"A": "army", "G": "garrison", "F": "fleet", "R": "rebels"}
Item = TypeVar("Item")


class FieldDice:
    """Each draw follows from its own name, so setting one part of a field moves few others."""

    def __init__(self, dice: Dice, turn: Turn, name: str) -> None:
        self._dice, self._turn, self._name = dice, turn, name

    def between(self, what: str, least: int, most: int) -> int:
        (face,) = self._dice.faces(self._turn, f"{self._name} {what}", (most - least + 1,))
        return least + face - 1

    def pick(self, what: str, items: Sequence[Item]) -> Item:
        return items[self.between(what, 0, len(items) - 1)]

    def shuffled(self, what: str, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda item: self.between(f"{what} {item}", 1, 1_000_000))


def bearing(tables: TabletopTables, sheet: BattleSheet, area: str) -> int | None:
    """Degrees from north in which an area lies from the field, where the sites tell."""
    names = (area, *(ground.area for ground in sheet.ground))
    if not all(name in tables.sites for name in names):
        return None
    there, *here = (tables.sites[name] for name in names)
    east = sum(there.east - site.east for site in here)
    north = sum(there.north - site.north for site in here)
    return round(degrees(atan2(east, north))) if east or north else None


def off_by(edge: str, degrees_from_north: int) -> int:
    return abs((90 * EDGES.index(edge) - degrees_from_north + 180) % 360 - 180)


def turned(edge: str, quarters: int) -> str:
    return EDGES[(EDGES.index(edge) + quarters) % 4]


def choose_edges(
    tables: TabletopTables,
    sheet: BattleSheet,
    dice: FieldDice,
    choices: FieldChoices,
    kept: Battlefield | None,
) -> dict[str, str]:
    """Each power's edge: the nearest to where it came from that gives two sides opposite ones."""
    bearings = _bearings(tables, sheet, dice)
    fixed = {
        x.power: choices.edges[str(x.army)] for x in sheet.sides if str(x.army) in choices.edges
    }
    sea = kept.coast if kept else choices.coast
    powers = list(bearings)

    def cost(edges: Mapping[str, str]) -> tuple[int, ...]:
        first, *others = edges.values()
        pair = len(powers) == 2
        return (
            sum(edges[power] != edge for power, edge in fixed.items() if power in edges),
            sum(edge == sea for edge in edges.values()),
            pair and others != [turned(first, 2)],
            bool(pair and kept and kept.place(first) % 2),
            sum(off_by(edge, bearings[power]) ** 2 for power, edge in edges.items()),
        )

    chosen: dict[str, str] = {}
    for start in range(0, len(powers), 4):  # a fifth side shares an edge
        some = powers[start : start + 4]
        ways = (dict(zip(some, way, strict=True)) for way in permutations(EDGES, len(some)))
        chosen |= min(ways, key=cost)
    return chosen | fixed


def _bearings(tables: TabletopTables, sheet: BattleSheet, dice: FieldDice) -> dict[str, int]:
    """The occupant stands with its back to wherever the others are not."""
    marching = {}
    for side in (side for side in sheet.sides if not side.occupant):
        known = bearing(tables, sheet, side.army.area)
        marching[side.power] = (
            dice.between(f"road {side.power}", 0, 359) if known is None else known
        )
    east, north = (sum(f(radians(each)) for each in marching.values()) for f in (sin, cos))
    away = round(degrees(atan2(-east, -north)))
    return {side.power: marching.get(side.power, away) for side in sheet.sides}


def lay_zones(field: Battlefield, size: TableSize, edges: Mapping[str, str]) -> tuple[Zone, ...]:
    """Zones of one size. Where two meet at a corner, one stops short of the other."""
    held, depth = set(edges.values()), min(size.zone, field.depth // 3)
    spans = {edge: _span(field, edge, held, depth + size.gap) for edge in held}
    sharing = {edge: [x for x in edges if edges[x] == edge] for edge in held}
    room = {edge: (end - start) // len(sharing[edge]) for edge, (start, end) in spans.items()}
    length = min(room[edge] - size.gap // 2 * (len(sharing[edge]) > 1) for edge in held)
    length = max(length, min(SQUARE, *room.values()))
    zones = []
    for power, edge in edges.items():
        start, end = spans[edge]
        among, others = sharing[edge].index(power), len(sharing[edge]) - 1
        slack = end - start - length
        start += slack * among // others if others else slack // 2
        zones.append(Zone(power, edge, start, start + length, depth))
    return tuple(zones)


def _span(field: Battlefield, edge: str, held: set[str], clear: int) -> tuple[int, int]:
    """The part of an edge that may be deployed on."""
    before, after, length = turned(edge, -1) in held, turned(edge, 1) in held, field.length(edge)
    clear = min(clear, length - SQUARE)
    if len(held) == 4 or (after and not before):
        return 0, length - clear
    if len(held) == 3 and not after:
        return clear, length
    margin = SQUARE // 2 if length < 5 * SQUARE or before else SQUARE
    return margin, length - margin


def entries(
    tables: TabletopTables,
    sheet: BattleSheet,
    field: Battlefield,
    zones: tuple[Zone, ...],
    weather: str,
    dice: FieldDice,
    choices: FieldChoices,
) -> Iterator[Deployed]:
    delay = sum(going.delay for going in tables.going_in(field.terrain, weather))
    for side, zone in zip(sheet.sides, zones, strict=True):
        home = field.spot(zone.edge, (zone.start + zone.end) / 2)
        hostile = {each.edge for each in zones} - {zone.edge}
        yield Deployed(side.power, side.army, "main", zone.edge, 0, home)
        for force in side.forces[1:]:
            name = str(force)
            edge, detour = _way_in(field, zone, hostile, force, bearing(tables, sheet, force.area))
            town = _sally_port(field, force) if name not in choices.edges else None
            if town:
                edge = min(EDGES, key=lambda x: (field.distance(x, town[1]), x != zone.edge))
            edge = choices.edges.get(name, edge)
            turn = _arrival(tables, force, dice, delay * (force.kind == "A"), detour)
            spot = town[1] if town else _spot(field, edge, zone, home)
            arrives = choices.arrivals.get(name, turn)
            yield Deployed(side.power, force, "support", edge, arrives, spot, town and town[0])


def _way_in(
    field: Battlefield, zone: Zone, hostile: set[str], force: Force, came_from: int | None
) -> tuple[str, bool]:
    """Its side's edge or an open flank, and whether it must march round the enemy to get there."""
    flanks = [x for x in (turned(zone.edge, -1), turned(zone.edge, 1)) if x not in hostile]
    if force.kind == "F" and field.coast:
        return field.coast, False
    if force.kind != "A" or came_from is None:
        return zone.edge, False
    open_edges = [zone.edge, *(edge for edge in flanks if edge != field.coast)]
    straight = min(EDGES, key=lambda edge: off_by(edge, came_from))
    return min(open_edges, key=lambda edge: off_by(edge, came_from)), straight in hostile


def _sally_port(field: Battlefield, force: Force) -> tuple[GridSquare, Spot] | None:
    towns = (x.square for x in field.scenery if force.kind == "G" and x.area == force.area)
    return next(((square, field.centre(square)) for square in towns), None)


def _arrival(
    tables: TabletopTables, force: Force, dice: FieldDice, delay: int, detour: bool
) -> int:
    if force.kind == "L":
        return 0
    row = tables.arrivals[_SUPPORTS[force.kind]]
    return dice.between(f"arrival {force}", row.earliest, row.latest) + delay + row.detour * detour


def _spot(field: Battlefield, edge: str, zone: Zone, home: Spot) -> Spot:
    """On a flank, it comes on in its own side's half."""
    if edge == zone.edge:
        return home
    length = field.length(edge)
    inset = min(zone.depth + SQUARE / 2, length / 3)
    return min((field.spot(edge, x) for x in (inset, length - inset)), key=lambda x: dist(x, home))


def holder(sheet: BattleSheet, area: str) -> Host | None:
    """The side for which a town's gates are open."""
    ground = next(each for each in sheet.ground if each.area == area)
    sallying = (x for x in sheet.sides if any(f.kind == "G" and f.area == area for f in x.forces))
    owning = (x for x in sheet.sides if x.power == (ground.garrison or ground.controller))
    return next(sallying, None) or next(owning, None)
