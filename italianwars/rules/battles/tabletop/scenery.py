"""The ground of a field: its coast, town, river and scenery, one piece to a square."""

from collections.abc import Iterator
from math import dist
from typing import get_args

from msgspec.structs import replace

from italianwars.core.battlefield import (
    EDGES,
    RIVER,
    TOWN,
    Battlefield,
    FieldChoices,
    GridSquare,
    River,
    Scenery,
    Zone,
)
from italianwars.core.board import Board
from italianwars.core.sheets import BattleSheet, Ground
from italianwars.core.tabletop import Compass, TabletopTables
from italianwars.rules.battles.tabletop.deployment import FieldDice, holder, off_by

USUAL_SQUARES = 24  # of the table for which the terrain table counts its pieces
_TRIES = 60


def terrain_of(tables: TabletopTables, ground: Ground) -> str:
    """The terrain table's name for it; one that the table lacks is drawn as its first."""
    named = [each for each in tables.terrains if each.casefold() in ground.terrain.casefold()]
    return max(named, key=len, default=tables.terrains[0])


def landscape(
    tables: TabletopTables,
    board: Board,
    sheet: BattleSheet,
    bare: Battlefield,
    zones: tuple[Zone, ...],
    dice: FieldDice,
    choices: FieldChoices,
) -> Battlefield:
    """The deployment zones are left clear."""
    ground = dice.pick("side of the border", sheet.ground)
    terrain = choices.terrain or terrain_of(tables, ground)
    coast = _coast(tables, board, ground, zones, dice) if choices.coast is None else choices.coast
    field = replace(bare, terrain=terrain, coast=coast)
    free = [x for x in field.squares if not any(_touches(field, zone, x) for zone in zones)]
    dry = [x for x in free if not (coast and _is_along(field, coast, x))]
    towns = list(_towns(sheet, field, zones, free, dice))
    counts = {
        row.feature: dice.between(row.feature, row.least, row.most)
        for row in tables.terrain
        if row.terrain == terrain
    }
    site = tables.sites.get(ground.area)
    flows = counts.pop(RIVER, 0) > 0 and (site is None or bool(site.river))
    taken = {town.square for town in towns} | choices.squares.keys()
    if flows if choices.river is None else choices.river:
        banks = set(dry) | {x for x in free if coast and field.place(coast) % 2}
        river = _river(site.river if site else "", field, banks - taken, dice)
        field = replace(field, river=river)
        taken |= set(river.course if river else ())
    scale = len(field.squares) / USUAL_SQUARES
    # Round by round, so that a crowded table still has some of each.
    wanted = sorted((n, x) for x in counts for n in range(round(counts[x] * scale)))
    places = [square for square in dice.shuffled("square", dry) if square not in taken]
    pieces = (Scenery(x, square) for (_, x), square in zip(wanted, places, strict=False))
    return replace(field, scenery=(*towns, *pieces))


def edited(field: Battlefield, sheet: BattleSheet, choices: FieldChoices) -> Battlefield:
    """With the squares that the GM has filled or cleared. Placing the town moves it."""
    town = next(
        (x for x in field.scenery if x.feature == TOWN), _town(sheet.ground[0], GridSquare(0, 0))
    )
    gone = not choices.town or TOWN in choices.squares.values()
    left = (
        x for x in field.scenery if x.square not in choices.squares and not (gone and x == town)
    )
    placed = (
        replace(town, square=square) if feature == TOWN else Scenery(feature, square)
        for square, feature in choices.squares.items()
        if feature and square in field.squares
    )
    return replace(field, scenery=tuple(sorted((*left, *placed), key=lambda x: x.square)))


def _touches(field: Battlefield, zone: Zone, square: GridSquare) -> bool:
    """Whether the zone reaches well into the square."""
    (left, top, right, bottom), (x, y) = zone.box(field), field.centre(square)
    return left - 4 < x < right + 4 and top - 4 < y < bottom + 4


def _is_along(field: Battlefield, edge: str, square: GridSquare) -> bool:
    last = (square.row, field.columns - 1 - square.column, field.rows - 1 - square.row)
    return (*last, square.column)[field.place(edge)] == 0


def _coast(
    tables: TabletopTables, board: Board, ground: Ground, zones: tuple[Zone, ...], dice: FieldDice
) -> str:
    """An edge that no side needs, and that lies towards the sea."""
    if board.areas[ground.area].kind != "coast":
        return ""
    site, points = tables.sites.get(ground.area), get_args(Compass)
    seaward = 45 * points.index((site and site.coast) or dice.pick("coast", points))
    held = {zone.edge for zone in zones}
    facing = [edge for edge in EDGES if edge not in held and off_by(edge, seaward) <= 90]
    return dice.pick("shore", facing) if facing else ""


def _town(ground: Ground, square: GridSquare) -> Scenery:
    return Scenery(TOWN, square, ground.area, ground.town or ground.area, ground.walls)


def _towns(
    sheet: BattleSheet,
    field: Battlefield,
    zones: tuple[Zone, ...],
    free: list[GridSquare],
    dice: FieldDice,
) -> Iterator[Scenery]:
    """At an edge: beside its friends, or else far from all. A border has only a sally's."""
    rim = [x for x in free if any(_is_along(field, edge, x) for edge in EDGES)]
    rim = [x for x in rim if not (field.coast and _is_along(field, field.coast, x))] or rim
    rim = dice.shuffled("town", rim)
    sallies = {x.area for side in sheet.sides for x in side.forces if x.kind == "G"}
    homes = {x.power: field.spot(x.edge, (x.start + x.end) / 2) for x in zones}
    for ground in sheet.ground:
        in_sight = len(sheet.ground) == 1 and (ground.town or ground.walls)
        if rim and (in_sight or ground.area in sallies):
            side = holder(sheet, ground.area)
            camps = [homes[side.power]] if side else homes.values()
            away = {x: round(min(dist(field.centre(x), camp) for camp in camps)) for x in rim}
            square = (min if side else max)(rim, key=away.__getitem__)
            rim.remove(square)
            yield _town(ground, square)


def _river(name: str, field: Battlefield, free: set[GridSquare], dice: FieldDice) -> River | None:
    """The first course drawn that finds a way between the zones."""
    for attempt in range(_TRIES):
        across = bool(dice.between(f"river {attempt}", 0, 1))
        course = _course(field, free, across, dice, f"river {attempt}")
        if inland := [x for x in course if not (field.coast and _is_along(field, field.coast, x))]:
            bridge = dice.pick("bridge", inland[1:-1] or inland)
            ford = max(inland[1:-1] if len(inland) > 4 else inland, key=lambda x: _apart(x, bridge))
            return River(name, course, across, bridge, ford)
    return None


def _apart(one: GridSquare, other: GridSquare) -> int:
    return abs(one.column - other.column) + abs(one.row - other.row)


def _course(
    field: Battlefield, free: set[GridSquare], across: bool, dice: FieldDice, what: str
) -> tuple[GridSquare, ...]:
    length, breadth = (field.columns, field.rows) if across else (field.rows, field.columns)
    course: list[GridSquare] = []
    for step in range(length):
        line = [GridSquare(step, x) if across else GridSquare(x, step) for x in range(breadth)]
        ways = [x for x in line if x in free and (not course or _apart(x, course[-1]) <= 2)]
        if not ways:
            return ()
        straight = [x for x in ways if course and _apart(x, course[-1]) == 1]
        course.append(dice.pick(f"{what} {step}", ways + straight * 2))
    return tuple(course)
