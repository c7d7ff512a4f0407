"""A diagram in place of a map, for another board: a tile for each area, a line for each border."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import shapely
from geopandas import GeoDataFrame
from shapely.geometry.base import BaseGeometry

from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.layout import spread
from italianwars.plots.map.sheet import CARTOUCHE, FRAME, SIGNS_KEY, Box, Points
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
_BOWS = (0, 0.2, -0.2, 0.4, -0.4, 0.6, -0.6, 0.9, -0.9)  # sideways, as shares of the distance
_ALONG = np.linspace(0, 1, 25)[:, None]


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
    centres = spread(sizes, links, _ROOM)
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
    run = centres[b] - centres[a]
    bulge = 2 * _ALONG * (1 - _ALONG) * (run[1], -run[0])
    others = np.array([tile for n, tile in enumerate(tiles) if n not in (a, b)], dtype=object)
    ways = (shapely.LineString(centres[a] + _ALONG * run + bow * bulge) for bow in _BOWS)
    on_sheet = filter(_SHEET.contains, ways)
    way = min(on_sheet, key=lambda way: int(shapely.dwithin(way, others, 4).sum()))
    return way.difference(tiles[a]).difference(tiles[b])
