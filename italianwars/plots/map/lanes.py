"""Sea lanes: the ways by water, and which of a scene's arrows follow them."""

import csv
from pathlib import Path

import numpy as np

from italianwars.plots.map.sheet import Points
from italianwars.views.scene import Arrow, Scene
from italianwars.views.sea_routes import legs_by_sea

Lanes = dict[tuple[str, str], Points]  # by the areas at the start and the end

_ROUNDINGS = 5
_MOVES = ("advance", "retreat", "strategic")  # in the order of play


def read_lanes(path: Path) -> Lanes:
    """The corners of each lane, from one area's counter to its neighbour's."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {
            (row["from"], row["to"]): np.array(row["corners"].split(), dtype=float).reshape(-1, 2)
            for row in csv.DictReader(file)
        }


def rounded(corners: Points) -> Points:
    """A smooth curve between the same ends, by Chaikin's cutting of corners."""
    for _ in range(_ROUNDINGS):
        before, after = corners[:-1], corners[1:]
        cuts = np.stack([0.75 * before + 0.25 * after, 0.25 * before + 0.75 * after], axis=1)
        corners = np.vstack([corners[:1], cuts.reshape(-1, corners.shape[1])[1:-1], corners[-1:]])
    return corners


def voyage(lanes: Lanes, seas: frozenset[str], start: str, end: str) -> Points | None:
    legs = legs_by_sea(lanes, seas, start, end)
    return np.vstack([rounded(lanes[leg]) for leg in legs]) if legs else None


def by_water(order: Arrow, scene: Scene, seas: frozenset[str], lanes: Lanes) -> bool:
    """Whether it is a fleet's or a convoy's, or may be: it names no unit, and that may be lost."""
    if order.kind == "convoy" or not seas.isdisjoint(order.path):
        return True
    kinds = _unit_kinds(order, scene)
    return "F" in kinds or (None in kinds and order.path[:2] in lanes)


def _unit_kinds(order: Arrow, scene: Scene) -> set[str | None]:
    """Orders are drawn over the units as they stand before all the moves, or after them."""
    kinds = {x.area: x.kind for x in scene.counters if x.power == order.power and x.kind != "G"}
    moves = [
        each
        for each in scene.arrows
        if each.power == order.power and each.kind in _MOVES and each.succeeded and each.path
    ]
    origins = {each.path[-1]: each.path[0] for each in moves}
    start = order.path[0]
    before = kinds.get(start) or kinds.get(origins.get(start, ""))
    after = kinds.get(_last_area(order, moves))
    left = {each.path[0] for each in moves} - origins.keys()
    if not left:  # units that move in a ring leave no sign of it
        return {before, after}
    return {before if left <= kinds.keys() else after}


def _last_area(order: Arrow, moves: list[Arrow]) -> str:
    """Where the unit ended, after any retreat and strategic move."""
    area = order.path[-1] if order in moves else order.path[0]
    stage = _MOVES.index(order.kind) if order.kind in _MOVES else 0
    for kind in _MOVES[stage + 1 :]:
        onward = (x.path[-1] for x in moves if (x.kind, x.path[0]) == (kind, area))
        area = next(onward, area)
    return area
