"""A diagram in place of a map, for another board: a tile for each area, a line for each border."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import shapely
from geopandas import GeoDataFrame
from shapely.geometry.base import BaseGeometry

from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.sheet import CARTOUCHE, FRAME, SIGNS_KEY, Box, Points, bowed
from italianwars.plots.map.symbols import SIZES, name_size
from italianwars.views.scene import Network, Scene

_MOST_LACKING = 0.1  # of the board's areas: a map that lacks more is a map of something else
_FLOOR, _CEILING = SIGNS_KEY.bounds[3] - 50, CARTOUCHE.bounds[1] - 10
_ROOM = Box(FRAME.x, (_FLOOR + _CEILING) / 2, FRAME.width - 40, _CEILING - _FLOOR)
_SHEET = shapely.box(*_ROOM.bounds).buffer(12)
_WIDTH, _BODY, _CORNER = 126, 44, 14  # a tile's least width, and its height below the name
# From the middle of a tile's foot. What is seldom there hangs below it, to keep tiles small.
_PLACES = {
    "city": (-43, 24),
    "field": (0, 24),
    "garrison": (43, 24),
    "port": (-43, -4),
    "battle": (0, -14),
    "mark": (40, -8),
}
_BOWS = (0, 0.2, -0.2, 0.4, -0.4, 0.6, -0.6, 0.9, -0.9)
_ROUNDS = 200
_LONGEST_LINK = 300  # so that a small board is not flung to the corners
_WIDEST_GAP = 110


def atlas_for(scene: Scene, folder: Path | None = None) -> Atlas:
    """The map in a ``data/map`` folder, or a diagram if that is not of the scene's board."""
    atlas, areas = Atlas.load(folder), scene.network.areas
    lacking = sum(area not in atlas for area in areas)
    return diagram(scene.network) if lacking > _MOST_LACKING * len(areas) else atlas


@lru_cache(maxsize=2)
def diagram(network: Network) -> Atlas:
    areas = network.areas
    names = np.array([name_size(area, area in network.seas) for area in areas], dtype=float)
    sizes = np.maximum(names + np.array([12, _BODY]), (_WIDTH, 0))
    links = [(areas.index(a), areas.index(b)) for a, b in network.borders]
    centres = _spread(sizes, links, _ROOM)
    boxes = [Box(*box) for box in np.hstack([centres, sizes]).tolist()]
    tiles = [shapely.box(*box.bounds).buffer(-_CORNER).buffer(_CORNER) for box in boxes]
    ground = ["sea" if area in network.seas else "land" for area in areas]
    nothing = shapely.GeometryCollection()
    return Atlas(
        areas=GeoDataFrame({"ground": ground}, geometry=tiles, index=list(areas)),
        slots={
            area: _slots(box, width)
            for area, box, width in zip(areas, boxes, names[:, 0].tolist(), strict=True)
        },
        crossings=(),
        land=nothing,
        lakes=nothing,
        rivers=nothing,
        links=shapely.GeometryCollection([_link(a, b, centres, tiles) for a, b in links]),
    )


def _slots(tile: Box, name_width: float) -> dict[str, Box]:
    foot, height = tile.bounds[1], tile.height - _BODY
    name = Box(tile.x, foot + _BODY + height / 2, name_width, height)
    rest = {slot: Box(tile.x + x, foot + y, *SIZES[slot]) for slot, (x, y) in _PLACES.items()}
    return {"name": name, **rest}


def _link(a: int, b: int, centres: Points, tiles: list[shapely.Polygon]) -> BaseGeometry:
    """The straightest line between two tiles that keeps off the others, as far as any does."""
    others = np.array([tile for n, tile in enumerate(tiles) if n not in (a, b)], dtype=object)
    ways = map(shapely.LineString, bowed(centres[a], centres[b], _BOWS, 25))
    on_sheet = filter(_SHEET.contains, ways)
    way = min(on_sheet, key=lambda way: int(shapely.dwithin(way, others, 4).sum()))
    return way.difference(tiles[a]).difference(tiles[b])


def _spread(sizes: Points, links: Sequence[tuple[int, int]], room: Box) -> Points:
    """A centre for each tile of these widths and heights: linked ones near, and none touching."""
    points = _by_distance(_steps(len(sizes), links))
    low, high = points.min(axis=0), points.max(axis=0)
    reach = (np.array(room[2:]) - sizes) / 2
    scale = np.minimum(2 * reach.min(axis=0) / np.maximum(high - low, 1), _LONGEST_LINK)
    centres: Points = _parted((points - (low + high) / 2) * scale, sizes, reach) + room[:2]
    return centres.round()


def _steps(count: int, links: Sequence[tuple[int, int]]) -> Points:
    """The fewest borders between each pair. Those with no way between count as just beyond."""
    steps = np.where(np.eye(count), 0, np.inf)
    for a, b in links:
        steps[a, b] = steps[b, a] = 1
    for via in range(count):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    return np.where(np.isfinite(steps), steps, steps[np.isfinite(steps)].max() + 1)


def _by_distance(steps: Points) -> Points:
    """Stress majorisation, from a start that depends on no random numbers."""
    west = steps[0].argmax()
    east = steps[west].argmax()
    north = np.minimum(steps[west], steps[east]).argmax()
    south = (steps[north] - np.abs(steps[west] - steps[east])).argmax()
    turns = np.arange(len(steps))  # a nudge, to part areas that have the same neighbours
    across = (steps[west] - steps[east]) / 2 + np.cos(turns) / 10
    up = (steps[south] - steps[north]) / 2 + np.sin(turns) / 10
    points = np.stack([across, up], axis=1)
    weights = (np.maximum(steps, 1) ** -2)[..., None]
    for _ in range(_ROUNDS):
        apart = points[:, None] - points
        lengths = np.maximum(np.linalg.norm(apart, axis=2), 1e-9)
        wanted = points + apart * (steps / lengths)[..., None]
        points = (weights * wanted).sum(axis=1) / weights.sum(axis=1)
    return points


def _parted(points: Points, sizes: Points, reach: Points) -> Points:
    """Push tiles that crowd each other apart, keeping each within its `reach` of the middle."""
    even = np.sqrt(4 * reach.prod(axis=1).mean() / len(sizes))
    gap = np.clip(even - sizes.mean(), 20, _WIDEST_GAP)
    needed = (sizes[:, None] + sizes) / 2 + gap
    for _ in range(2 * _ROUNDS):
        apart = points[:, None] - points
        clearance = np.maximum(np.linalg.norm(apart / needed, ord=4, axis=2), 0.05)
        push = apart * np.maximum(1 / clearance - 1, 0)[..., None]
        points = np.clip(points + push.sum(axis=1) / 3, -reach, reach)
    return points
