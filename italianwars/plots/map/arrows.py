"""Orders as arrows, which run under the names and counters."""

from itertools import pairwise

import numpy as np
import shapely
from matplotlib.path import Path
from shapely.geometry.base import BaseGeometry

from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.lanes import by_water, voyage
from italianwars.plots.map.pieces import MapItem
from italianwars.plots.map.shapes import Shape, polygon, strokes
from italianwars.plots.map.sheet import Box, Points, bowed
from italianwars.plots.palette import INK, WHITE, livery
from italianwars.views.scene import Arrow, Scene

# For each kind of order: the line's width, and its dashes.
LINES: dict[str, tuple[float, tuple[float, float] | None]] = {
    "advance": (6, None),
    "strategic": (6, (20, 12)),
    "retreat": (4, (8, 9)),
    "support": (2.6, None),
    "convoy": (4.5, (0.1, 9)),
}
_HELP = ("support", "convoy")
_HEAD = np.array([(0, 0), (-21, 11), (-17, 0), (-21, -11)])
_CROSS = np.array([[(-15, -8), (1, 8)], [(-15, 8), (1, -8)]])
_BOWS = (0.15, -0.15, 0.35, -0.35, 0.6, -0.6, 0.9, -0.9)


def arrow(course: Points, colour: str, kind: str, succeeded: bool) -> list[Shape]:
    """A move ends in a head and help in a dot; a failed order is white and ends in a cross."""
    width, dashes = LINES[kind]
    line = shapely.LineString(course)
    tip, neck = course[-1], np.array(line.interpolate(-14).coords[0])
    dx, dy = (tip - neck) / np.hypot(*(tip - neck))
    turn = np.array([(dx, dy), (-dy, dx)])
    shaft = strokes(np.vstack([course[np.hypot(*(course - tip).T) > 14], neck]))
    shapes = [
        Shape(shaft, edge=WHITE + "b0", width=width + 6),
        Shape(shaft, edge=INK, width=width + 2.4, dashes=dashes),
        Shape(shaft, edge=colour if succeeded else WHITE, width=width, dashes=dashes),
    ]
    if not succeeded:
        cross = strokes(*(_CROSS @ turn + tip))
        inks = ((WHITE, 9), (INK, 6.4), (colour, 3.6))
        return [*shapes, *(Shape(cross, edge=ink, width=weight) for ink, weight in inks)]
    if kind in _HELP:
        x, y = (tip + neck) / 2
        return [*shapes, Shape(Path.circle((x, y), 7), colour, INK, 1.5)]
    return [*shapes, Shape(polygon(_HEAD @ turn + tip), colour, INK, 1.5)]


def draw_arrows(scene: Scene, atlas: Atlas, pieces: list[MapItem]) -> list[Shape]:
    """The scene's orders. Moves choose their way first, and lie on top of supports and convoys."""
    router = _Router(pieces)
    seas = atlas.waters
    shapes: list[Shape] = []
    for order in sorted(scene.arrows, key=lambda order: order.kind in _HELP):
        stops = _stops(order, scene, atlas)
        if len(stops) > 1:
            colour = livery(order.power).colour
            areas = [area for area in dict.fromkeys(order.path) if area in atlas]
            afloat = by_water(order, scene, seas, atlas.lanes)
            lanes = {
                (atlas.slots[a]["field"], atlas.slots[b]["field"]): voyage(atlas.lanes, seas, a, b)
                for a, b in pairwise(areas if afloat else ())
            }
            course = router.course(stops, [atlas.outline(area) for area in areas], lanes)
            tail = Shape(Path.circle(stops[0][:2], 6), colour, INK, 1.5)
            shapes[:0] = [*arrow(course, colour, order.kind, order.succeeded), tail]
    return shapes


def _stops(order: Arrow, scene: Scene, atlas: Atlas) -> list[Box]:
    """The slots that an order passes. Within one area, it runs from the city to the field."""
    if not order.path or order.path[0] not in atlas or order.path[-1] not in atlas:
        return []
    start = order.path[0]
    stops = [atlas.slots[area]["field"] for area in order.path if area in atlas]
    kinds = {u.kind for u in scene.counters if (u.area, u.power) == (start, order.power)}
    if order.kind == "support" and set(order.path) == {start} and "G" in kinds:
        stops = [atlas.slots[start]["garrison"], stops[0]]
    return list(dict.fromkeys(stops))


class _Router:
    """Bows each arrow to keep it in its own areas, and off the pieces and earlier arrows."""

    def __init__(self, pieces: list[MapItem]) -> None:
        self._boxes = np.array([piece.box for piece in pieces if piece.what != "border battle"])
        self._counters = {piece.box for piece in pieces if piece.what in ("field", "garrison")}
        self._middles = np.empty((0, 2))

    def course(
        self,
        stops: list[Box],
        lands: list[BaseGeometry],
        lanes: dict[tuple[Box, Box], Points | None],
    ) -> Points:
        """A leg that has a sea lane keeps to it."""
        legs = []
        for start, end in pairwise(stops):
            lane = lanes.get((start, end))
            ways = bowed(start[:2], end[:2], _BOWS, 97) if lane is None else [lane]
            if end == stops[-1]:
                ways = [self._short_of(end, way) for way in ways]
            legs.append(min(ways, key=lambda way: self._cost(way, lands)) if ways[1:] else ways[0])
            self._middles = np.vstack([self._middles, legs[-1][len(legs[-1]) // 2]])
        return np.vstack(legs)

    def _short_of(self, end: Box, way: Points) -> Points:
        """Stop at the counter's edge, or leave a gap in which arrows can meet."""
        gap = np.divide(end[2:], 2) if end in self._counters else 9
        outside: Points = way[(np.abs(way - end[:2]) > gap).any(axis=1)]
        return outside

    def _cost(self, way: Points, lands: list[BaseGeometry]) -> float:
        steps = np.hypot(*np.diff(way, axis=0).T)
        centres, halves = self._boxes[:, :2], self._boxes[:, 2:] / 2
        near = ((centres + halves > way.min(axis=0)) & (centres - halves < way.max(axis=0))).all(1)
        under = (np.abs(way[1:, None] - centres[near]) < halves[near]).all(axis=2)
        at_head = np.hypot(*(way[1:] - way[-1]).T) < 22
        astray = ~np.any([shapely.contains_xy(land, way[1:]) for land in lands], axis=0)
        shared = (np.hypot(*(self._middles - way[len(way) // 2]).T) < 24).sum()
        tolls = 1 + under.any(axis=1) * np.where(at_head, 5, 0.8) + 0.7 * astray
        return float(steps @ tolls + 90 * shared)
