"""Inked paths and lettering. All that the map shows is a list of them, painted in one go."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path as File
from typing import Literal, NamedTuple

import numpy as np
import shapely
from matplotlib import get_data_path
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from italianwars.bundled import bundled
from italianwars.plots.palette import INK

DPI = 100
Face = Literal["roman", "italic", "sans"]

_MATPLOTLIB_FONTS = File(get_data_path(), "fonts", "ttf")
_FONTS: dict[Face, File] = {
    "roman": bundled("data", "map", "fonts", "Alegreya-Bold.ttf"),
    "italic": bundled("data", "map", "fonts", "Alegreya-MediumItalic.ttf"),
    "sans": _MATPLOTLIB_FONTS / "DejaVuSans-Bold.ttf",
}
_MIDDLE: dict[Face, float] = {"roman": 0.27, "italic": 0.27, "sans": 0.365}  # above the baseline
_LONGEST = 120  # letters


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
    """Paint the shapes in order, over all that is there; in one collection, for speed."""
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


@cache
def _letters(face: Face) -> frozenset[str]:
    return frozenset(map(chr, get_font(_FONTS[face]).get_charmap()))


@lru_cache(maxsize=1024)
def _outline(text: str, face: Face) -> tuple[Path, float]:
    """The text at size 1, from x = 0 and centred on y = 0, and its length.

    Outlines measure the same on every machine, and are never read as mathematics.
    """
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if len(text) > _LONGEST:
        text = text[:_LONGEST] + "…"
    if not _letters(face).issuperset(text):
        face = "sans"
        text = "".join(letter if letter in _letters(face) else "?" for letter in text)
    if face == "italic":
        text = text.replace("f ", "f  ")  # the italic f leans right across a single space
    if not text:
        return Path(np.empty((0, 2))), 0
    corners, codes = text_to_path.get_text_path(FontProperties(fname=_FONTS[face]), text)
    points = np.array(corners).reshape(-1, 2) / text_to_path.FONT_SCALE
    inked = points[np.array(codes) != Path.CLOSEPOLY, 0]
    if not inked.size:
        return Path(np.empty((0, 2))), 0
    return Path(points - (inked.min(), _MIDDLE[face]), codes), float(np.ptp(inked))


def length(text: str, size: float, face: Face = "roman") -> float:
    """How long the text is at this size."""
    return _outline(text, face)[1] * size


def words(
    text: str,
    x: float,
    y: float,
    size: float,
    *,
    face: Face = "roman",
    colour: str = INK,
    align: float = 0.5,
    room: float = np.inf,
    halo: str | None = None,
) -> list[Shape]:
    """One line, shrunk if it would not fit `room`. `align` is 0 for left and 1 for right."""
    path, long = _outline(text, face)
    if not long:
        return []
    size = min(size, room / long)
    letters = moved([Shape(path, colour)], x - align * long * size, y, size)
    return [Shape(letters[0].path, edge=halo, width=2 + size / 9), *letters] if halo else letters
