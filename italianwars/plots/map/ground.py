"""Paint the sea, the land and who holds it."""

from functools import lru_cache

import shapely
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.colouring import SEA, Colouring, wash
from italianwars.plots.map.shapes import Shape, paint, rectangle, traced, zoom
from italianwars.plots.map.sheet import FRAME, SIZE
from italianwars.plots.map.symbols import SEA_INK
from italianwars.plots.palette import INK, PAPER, WHITE, blend, livery

_OFF_BOARD = "#dcd8cc"
BORDER = "#4a3d2e"
_SPECK = 70  # square sheet units
_RIVER = "#6f9fb8"


def paint_ground(axes: Axes, atlas: Atlas, colouring: Colouring) -> None:
    """Everything that lies under the arrows and pieces."""
    paint(axes, backdrop(atlas))
    areas = atlas.areas.assign(
        dry=atlas.areas["ground"] == "land",
        power=[colouring.owners.get(area) for area in atlas.areas.index],
        fill=[colouring.fill(area) for area in atlas.areas.index],
    )
    filled = areas[areas["fill"] != SEA]
    filled.plot(ax=axes, color=list(filled["fill"]), linewidth=0, aspect=None)
    frontiers = []
    for (power, dry), realm in areas.dissolve(["power", "dry"]).geometry.items():
        outline = traced(realm)
        if dry:
            frontiers.append(Shape(outline, edge=INK, width=3 if colouring.shading else 2))
        if not colouring.shading:
            if dry:
                paint_pattern(axes, outline, power)
            _paint_ribbon(axes, outline, power, width=10 if dry else 8)
    crossings = [shape for link in atlas.crossings for shape in crossing(traced(link))]
    paint(axes, linework(atlas) + frontiers + crossings)


def paint_pattern(axes: Axes, outline: Path, power: str) -> None:
    """A power's hatching, which tells it from the others in grey."""
    colours = livery(power)
    ink = blend(wash(power), blend(colours.colour, INK, 0.5), 0.36)
    # Hatching is measured in inches, so a smaller map needs it closer and finer.
    hatch = colours.hatch * max(round(1 / zoom(axes)), 1)
    with rc_context({"hatch.linewidth": min(zoom(axes), 1)}):
        axes.add_artist(PathPatch(outline, fill=False, hatch=hatch, color=ink, linewidth=0))


def _paint_ribbon(axes: Axes, outline: Path, power: str, width: float) -> None:
    """A band of the power's colour just inside its frontier."""
    ribbon = paint(axes, [Shape(outline, edge=livery(power).colour + "b0", width=width)])
    ribbon.set_clip_path(outline, axes.transData)


def crossing(link: Path) -> list[Shape]:
    """A way over water, drawn as a plank."""
    return [
        Shape(link, edge=INK, width=8),
        Shape(link, edge=PAPER, width=5),
        Shape(link, edge=INK, width=2.4, dashes=(0.1, 5)),
    ]


def _worth_drawing(land: shapely.Polygon) -> bool:
    """Neither a speck, nor the sliver of Majorca that the data's western edge leaves."""
    return land.area > _SPECK and land.bounds[2] > 0.05 * SIZE


@lru_cache(maxsize=2)
def backdrop(atlas: Atlas) -> list[Shape]:
    if atlas.links is not None:
        seas = shapely.GeometryCollection(
            list(atlas.areas.geometry[atlas.areas["ground"] == "sea"])
        )
        return [Shape(rectangle(*FRAME.bounds), _OFF_BOARD), Shape(traced(seas), SEA, SEA_INK, 1.5)]
    # The coastline's data stops short of the top corners, where all is land.
    parts = [part for part in shapely.get_parts(atlas.land) if _worth_drawing(part)]
    land = shapely.union_all([*parts, shapely.box(0, 0.9 * SIZE, SIZE, SIZE)])
    shore = traced(land.simplify(2.5))
    return [
        Shape(rectangle(*FRAME.bounds), SEA),
        Shape(shore, edge=blend(SEA, WHITE, 0.18), width=40),
        Shape(shore, edge=blend(SEA, WHITE, 0.42), width=16),
        Shape(traced(land), _OFF_BOARD, blend(_OFF_BOARD, INK, 0.3), 1),
    ]


@lru_cache(maxsize=2)
def linework(atlas: Atlas) -> list[Shape]:
    dry = atlas.areas["ground"] == "land"
    provinces = shapely.GeometryCollection(list(atlas.areas.geometry[dry]))
    borders = Shape(traced(provinces), edge=BORDER, width=1.5)
    if atlas.links is not None:
        return [borders, Shape(traced(atlas.links), edge=BORDER, width=2.6)]
    seas = list(atlas.areas.geometry[~dry].boundary)
    limits = [
        shapely.line_merge(sea.intersection(other))
        for index, sea in enumerate(seas)
        for other in seas[:index]
    ]
    return [
        Shape(traced(atlas.rivers), edge=_RIVER + "90", width=1.3),
        Shape(traced(atlas.lakes), SEA, _RIVER, 1),
        Shape(traced(shapely.GeometryCollection(limits)), edge=SEA_INK, width=1.8, dashes=(9, 7)),
        borders,
    ]
