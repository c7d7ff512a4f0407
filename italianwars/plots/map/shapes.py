"""Inked paths. All that the map shows is a list of them, painted in one go for speed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

DPI = 100


class Shape(NamedTuple):
    """A path with its fill and its stroke; `dashes` are lengths on and off, in sheet units."""

    path: Path
    face: str = "none"
    edge: str = "none"
    width: float = 0
    dashes: tuple[float, float] | None = None


def moved(shapes: Iterable[Shape], x: float, y: float, scale: float = 1) -> list[Shape]:
    """Shapes drawn round the origin, scaled and set down at a point."""
    return [
        Shape(
            Path(np.asarray(path.vertices) * scale + (x, y), path.codes), face, edge, w * scale, d
        )
        for path, face, edge, w, d in shapes
    ]


def polygon(corners: ArrayLike) -> Path:
    """A closed path."""
    points = np.asarray(corners, dtype=float)
    return Path(np.vstack([points, points[:1]]), closed=True)


def rectangle(left: float, bottom: float, right: float, top: float) -> Path:
    """An upright rectangle."""
    return polygon([(left, bottom), (right, bottom), (right, top), (left, top)])


def strokes(*lines: ArrayLike) -> Path:
    """Open lines, as one path."""
    return Path.make_compound_path(*(Path(np.asarray(line, dtype=float)) for line in lines))


def traced(geometry: BaseGeometry) -> Path:
    """Any shapely polygons and lines, as one path."""
    paths: list[Path] = []
    for part in shapely.get_parts(shapely.get_parts(geometry.normalize())):
        if isinstance(part, shapely.Polygon):
            rings = shapely.get_rings(part)
            paths += [Path(shapely.get_coordinates(ring), closed=True) for ring in rings]
        elif isinstance(part, shapely.LineString):
            paths.append(Path(shapely.get_coordinates(part)))
    return Path.make_compound_path(*paths)


def zoom(axes: Axes) -> float:
    """How large the map is on these axes, against the sheet's own 20 inches."""
    left, right = axes.get_xlim()
    return float(min(axes.bbox.size) / axes.figure.dpi * DPI / (right - left))


def paint(axes: Axes, shapes: Sequence[Shape]) -> PathCollection:
    """Paint the shapes in order, over all that is there."""
    points = zoom(axes) * 72 / DPI
    collection = PathCollection(
        [shape.path for shape in shapes],
        facecolors=[shape.face for shape in shapes],
        edgecolors=[shape.edge for shape in shapes],
        linewidths=[shape.width * points for shape in shapes],
        linestyles=[_style(shape) for shape in shapes] if any(s.dashes for s in shapes) else "-",
        joinstyle="round",
        capstyle="round",
        snap=False,
        zorder=1,
    )
    axes.add_collection(collection, autolim=False)
    return collection


def _style(shape: Shape) -> tuple[float, tuple[float, ...] | None]:
    # matplotlib measures dashes in line widths.
    return 0, shape.dashes and tuple(length / shape.width for length in shape.dashes)
