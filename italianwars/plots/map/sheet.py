"""The sheet of paper: its size, and the projection that puts the world on it.

Sheet units are the pixels of a map 2000 wide, measured from the bottom left corner.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely
from geopandas import GeoSeries
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]

SIZE = 2000
MARGIN = 22

# Mercator, in metres, under a lens on the Apennines that gives the crowded north more room.
_MERCATOR = "EPSG:3857"
_LENS_CENTRE = np.array([1_165_000, 5_510_000])
_LENS_POWER = 1.45
_LENS_RADIUS = 310_000
_SCALE = 0.000705
_ORIGIN = np.array([846, 1246])


class Box(NamedTuple):
    """A rectangle on the sheet, by its centre and size."""

    x: float
    y: float
    width: float
    height: float

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, bottom, right, top."""
        across, up = self.width / 2, self.height / 2
        return self.x - across, self.y - up, self.x + across, self.y + up


FRAME = Box(SIZE / 2, SIZE / 2, SIZE - 2 * MARGIN, SIZE - 2 * MARGIN)
SIGNS_KEY = Box(MARGIN + 270, MARGIN + 200, 540, 400)
POWERS_KEY = Box(SIZE - MARGIN - 285, MARGIN + 138, 570, 276)
CARTOUCHE = Box(MARGIN + 212, SIZE - MARGIN - 82, 384, 124)
PANELS = (SIGNS_KEY, POWERS_KEY, CARTOUCHE)


def project(shapes: GeoSeries) -> GeoSeries:
    """Shapes in longitude and latitude, in sheet units."""
    flat = shapes.segmentize(0.25).to_crs(_MERCATOR)
    return GeoSeries(shapely.transform(flat.to_numpy(), _magnified), index=shapes.index)


def _magnified(points: Points) -> Points:
    offsets = points - _LENS_CENTRE
    reach = np.hypot(offsets[:, :1], offsets[:, 1:]) / _LENS_RADIUS
    magnified: Points = _ORIGIN + _SCALE * offsets * (1 + _LENS_POWER / np.sqrt(1 + reach**2))
    return magnified


def bowed(start: ArrayLike, end: ArrayLike, bows: Iterable[float], count: int) -> list[Points]:
    """Curves of `count` points. Each bows sideways by a share of the distance."""
    along, run = np.linspace(0, 1, count)[:, None], np.subtract(end, start)
    bulge = 2 * along * (1 - along) * (run[1], -run[0])
    return [np.asarray(start) + along * run + bow * bulge for bow in bows]


def clear_of(centres: Points, width: float, height: float, taken: list[Box]) -> NDArray[np.bool_]:
    """For each centre, whether a box of this size there would miss all those taken."""
    boxes = np.array(taken, dtype=float).reshape(-1, 4)
    across = np.abs(centres[:, :1] - boxes[:, 0]) >= (width + boxes[:, 2]) / 2
    up = np.abs(centres[:, 1:] - boxes[:, 1]) >= (height + boxes[:, 3]) / 2
    return np.asarray((across | up).all(axis=1))


def grid(x: float, y: float, reach: float, step: float) -> Points:
    """The points of a square grid round a centre, nearest first."""
    steps = np.arange(-(reach // step), reach // step + 1) * step
    offsets = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    points: Points = offsets[np.argsort(np.hypot(*offsets.T), kind="stable")] + (x, y)
    return points
