"""Find a way by water between the counters of each two areas that a fleet can pass between."""

from heapq import heappop, heappush
from math import hypot, inf

import numpy as np
import shapely
from PIL import Image, ImageFilter
from shapely.geometry.base import BaseGeometry

from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.lanes import rounded
from italianwars.plots.map.sheet import PANELS, SIZE, Box, Points

# What a unit of length costs, where open water costs 1.
AGROUND = 400  # any land but that between a counter and its own shore
ASHORE = 6
INSHORE = 5  # more, as the land closes in
ASTRAY = 0.8  # more, in a sea that the order does not name
COVERED = 1.5  # more, under a name or a sign
HIDDEN = 30  # more, under a key
ONCOMING = 1.6  # more, on the lane that runs the other way
BENDING = 700
LANDFALL = 200  # each time that the line meets a shore

INLET = 10  # a creek this narrow may be passed on the way to the shore
STEP = 2
CORNER_EVERY = (36,) * 6 + (24,) * 6 + (16,) * 6  # a strait needs more corners, and luck
ROUNDS, TRIALS = 260, 32
WAYS = [(x, y) for x in (-STEP, 0, STEP) for y in (-STEP, 0, STEP) if x or y]


def _mask(shape: BaseGeometry) -> Points:
    """Whether each point of the sheet, by x and then y, is in a shape."""
    mask = np.zeros((SIZE, SIZE), dtype=bool)
    if not shape.is_empty:
        left, bottom, right, top = (int(np.clip(edge, 0, SIZE - 2)) for edge in shape.bounds)
        shapely.prepare(shape)
        xs, ys = np.ogrid[left : right + 2, bottom : top + 2]
        mask[left : right + 2, bottom : top + 2] = shapely.contains_xy(shape, xs, ys)
    return mask


def _blurred(mask: Points, radius: float) -> Points:
    picture = Image.fromarray(mask.astype(np.uint8) * 255)
    return np.asarray(picture.filter(ImageFilter.GaussianBlur(radius)), dtype=np.float32) / 255


def _boxes(boxes: list[Box]) -> Points:
    mask = np.zeros((SIZE, SIZE), dtype=bool)
    for left, bottom, right, top in (map(round, box.bounds) for box in boxes):
        mask[left:right, bottom:top] = True
    return mask


class Waters:
    """What it costs to draw a line over each point of the sheet."""

    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self.land = shapely.union_all(shapely.get_parts(atlas.land))
        wet = atlas.areas.index[atlas.areas["ground"] != "land"]
        self.seas = {sea: _mask(atlas.outline(sea)) for sea in wet}
        at_sea = np.logical_or.reduce(list(self.seas.values()))
        self.water = at_sea & np.logical_not(_mask(self.land.buffer(0.75)))
        self.afloat = 1 + INSHORE * _blurred(~self.water, 9)
        signs = [slots[x] for slots in atlas.slots.values() for x in ("name", "city", "garrison")]
        self.overhead = COVERED * _blurred(_boxes(signs), 3)
        self.overhead += HIDDEN * _blurred(_boxes(list(PANELS)), 4)

    def berth(self, area: str) -> shapely.Point:
        return shapely.Point(self.atlas.slots[area]["field"][:2])

    def home(self, area: str) -> BaseGeometry:
        """The land on which an area's counter stands, without its islands."""
        parts = [] if area in self.seas else list(shapely.get_parts(self.atlas.outline(area)))
        return min(parts, key=self.berth(area).distance, default=shapely.Polygon())

    def costs(self, a: str, b: str) -> Points:
        costs = self.afloat.copy()
        if named := [self.seas[area] for area in (a, b) if area in self.seas]:
            costs += ASTRAY * ~np.any(named, axis=0)
        costs[~self.water] = AGROUND
        for area in (a, b):
            abroad = self.land.difference(self.home(area).buffer(0.3))
            near = abroad.intersection(self.home(area).buffer(12)).buffer(5)
            costs[_mask(self.home(area).buffer(1).difference(near)) & ~self.water] = ASHORE
        return costs + self.overhead

    def is_clear(self, a: str, b: str, course: Points) -> bool:
        """Whether it touches land only on leaving its first counter and on reaching its last."""
        aground = shapely.LineString(course).intersection(self.land)
        runs = [run for run in shapely.get_parts(aground) if run.length]
        for area in (a, b):
            home, berth = self.home(area).buffer(0.5), self.berth(area)
            first = next((run for run in runs if run.distance(berth) < 0.01), berth)
            runs = [x for x in runs if not (home.contains(x) and x.distance(first) < INLET)]
        return not runs


def _cheapest(costs: Points, start: tuple[int, int], end: tuple[int, int]) -> Points:
    """A* over a grid."""
    spent, before, queue = {start: 0.0}, {}, [(0.0, start)]
    done = set()
    while hypot((here := heappop(queue)[1])[0] - end[0], here[1] - end[1]) > STEP:
        if here in done:
            continue
        done.add(here)
        for dx, dy in WAYS:
            x, y = there = here[0] + dx, here[1] + dy
            if not (0 <= x < SIZE and 0 <= y < SIZE):
                continue
            toll = max(costs.item(x, y), costs.item(x - dx // 2, y - dy // 2))
            total = spent[here] + hypot(dx, dy) * toll
            if total < spent.get(there, inf):
                spent[there], before[there] = total, here
                heappush(queue, (total + hypot(x - end[0], y - end[1]), there))
    way = [end, here]
    while way[-1] != start:
        way.append(before[way[-1]])
    return np.array(way[::-1], dtype=float)


def _price(costs: Points, water: Points, courses: Points) -> Points:
    steps = np.diff(courses, axis=1)
    lengths = np.hypot(steps[..., 0], steps[..., 1]) + 1e-6
    spots = np.clip(courses[:, 1:].round().astype(int), 0, SIZE - 1)
    turns = np.diff(steps / lengths[..., None], axis=1)
    bending = ((turns**2).sum(axis=2) / lengths[:, 1:]).sum(axis=1)
    xs, ys = spots[..., 0], spots[..., 1]
    landfalls = np.diff(water[xs, ys], axis=1).sum(axis=1)
    travelled = (costs[xs, ys] * lengths).sum(axis=1)
    return np.asarray(travelled + BENDING * bending + LANDFALL * landfalls)


def _faired(
    costs: Points, water: Points, way: Points, every: float, dice: np.random.Generator
) -> Points:
    """Corners along a jagged way, nudged until their curve is cheap and smooth."""
    line = shapely.LineString(way)
    count = 4 + round(line.length / every)
    along = shapely.line_interpolate_point(line, np.linspace(0, 1, count), normalized=True)
    corners, curve = shapely.get_coordinates(along).round(), rounded(np.eye(count))
    for reach in np.geomspace(14, 0.8, ROUNDS):
        centres = dice.uniform(1, count - 2, (TRIALS, 1))
        share = np.exp(-(((np.arange(count) - centres) / dice.uniform(0.4, 2, (TRIALS, 1))) ** 2))
        nudges = (share[..., None] * dice.normal(0, reach, (TRIALS, 1, 2))).round()
        nudges[0] = nudges[:, 0] = nudges[:, -1] = 0
        trials = corners + nudges
        corners = trials[_price(costs, water, curve @ trials).argmin()]
    return corners


def find_lanes(atlas: Atlas, borders: list[tuple[str, str]]) -> dict[tuple[str, str], Points]:
    """A lane each way over every border. The second keeps off the first, where there is room."""
    waters, lanes = Waters(atlas), {}
    for a, b in borders:
        costs = waters.costs(a, b)
        if (out := _lane(waters, costs, a, b)) is not None:
            costs += ONCOMING * _blurred(_mask(shapely.LineString(rounded(out)).buffer(10)), 5)
        back = _lane(waters, costs, b, a)
        if out is None:
            if back is None:
                raise ValueError(f"No way by water leads from {a} to {b}: mend network.toml.")
            out = back[::-1]
        lanes[a, b] = out
        lanes[b, a] = out[::-1] if back is None else back
    return lanes


def _lane(waters: Waters, costs: Points, a: str, b: str) -> Points | None:
    start, end = ((round(at.x), round(at.y)) for at in map(waters.berth, (a, b)))
    way, dice = _cheapest(costs, start, end), np.random.default_rng(1494)
    tries = (_faired(costs, waters.water, way, every, dice) for every in CORNER_EVERY)
    return next((corners for corners in tries if waters.is_clear(a, b, rounded(corners))), None)
