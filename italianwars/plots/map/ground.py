"""The sea, the land and who holds it: each area takes its owner's colour, or a shade."""

from functools import lru_cache
from math import isfinite

import shapely
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.shapes import Shape, paint, rectangle, traced, zoom
from italianwars.plots.map.sheet import FRAME, SIZE
from italianwars.plots.map.symbols import SEA_INK
from italianwars.plots.palette import INK, PAPER, WHITE, blend, livery
from italianwars.views.scene import Scene

SEA = "#cfe2e6"
FREE_LAND = "#f8f1dc"
_LAGOON = "#b5d5de"

# Ever darker, so that the order survives in grey and for the colour-blind.
_RAMP = ("#fdf3cf", "#f9d98c", "#f0ae62", "#e0804f", "#c4554c")
_OFF_BOARD = "#dcd8cc"
BORDER = "#4a3d2e"
_SPECK = 70  # square sheet units
_RIVER = "#6f9fb8"


def wash(power: str) -> str:
    """The pale colour of a power's provinces."""
    colours = livery(power)
    return blend(colours.colour, PAPER, 0.71 if colours.ink == WHITE else 0.64)


def shade(share: float) -> str:
    """The colour that lies a share, from 0 to 1, of the way up the scale."""
    along = share * (len(_RAMP) - 1)
    step = min(int(along), len(_RAMP) - 2)
    return blend(_RAMP[step], _RAMP[step + 1], along - step)


class Colouring:
    """The owners and figures of a scene, for the areas that the atlas has."""

    def __init__(self, scene: Scene, atlas: Atlas) -> None:
        self.shading = scene.shading
        self.owners = {
            area: power
            for area, power in scene.control.items()
            if power and area in atlas and not atlas.is_open_sea(area)
        }
        values = scene.shading.values if scene.shading else {}
        self._values = {a: value for a, value in values.items() if a in atlas and isfinite(value)}
        self._water = atlas.waters
        self.low = min([0.0, *self._values.values()])
        self.high = max([0.0, *self._values.values()])
        if self.high == self.low:
            self.high += 1

    def is_plain(self, area: str) -> bool:
        """Whether the area is left as bare land or water."""
        return area not in (self._values if self.shading else self.owners)

    def fill(self, area: str) -> str:
        """The area's colour."""
        if self.is_plain(area):
            return SEA if area in self._water else FREE_LAND
        if self.shading:
            return self.shade_of(self._values[area])
        if area in self._water:
            return _LAGOON
        return wash(self.owners[area])

    def halo(self, area: str) -> str:
        """The colour that sets lettering off from the area's pattern and from arrows."""
        return blend(self.fill(area), WHITE, 0 if self.is_plain(area) else 0.6)

    def shade_of(self, value: float) -> str:
        """The colour of a figure on this map's scale."""
        return shade((value - self.low) / (self.high - self.low))

    def swatch(self, power: str) -> str:
        """The colour of all a power's areas, or bare land if they differ."""
        if not self.shading:
            return wash(power)
        if self.shading.percent:
            return FREE_LAND
        fills = {self.fill(area) for area, owner in self.owners.items() if owner == power}
        return fills.pop() if len(fills) == 1 else FREE_LAND

    def written(self, value: float) -> str:
        """A figure as the map prints it."""
        if self.shading and self.shading.percent:
            return "<1%" if 0 < value < 0.005 else f"{value:.0%}"
        return f"{value:,.1f}".removesuffix(".0")

    def figures(self) -> dict[str, str]:
        """The figures to print on the areas themselves: chances, where there is any."""
        if not (self.shading and self.shading.percent):
            return {}
        return {area: self.written(value) for area, value in self._values.items() if value}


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
    paint(axes, linework(atlas) + frontiers + crossings(atlas))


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


def crossings(atlas: Atlas) -> list[Shape]:
    return [shape for link in atlas.crossings for shape in crossing(traced(link))]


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
