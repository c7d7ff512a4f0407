"""The printed map's own shapes as layers of SVG, small enough to go in a mail."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
import shapely
from jinja2 import Environment, FileSystemLoader
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from msgspec.structs import replace

from italianwars.bundled import bundled
from italianwars.plots.map import symbols
from italianwars.plots.map.arrows import draw_arrows
from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.ground import (
    BORDER,
    SEA,
    Colouring,
    backdrop,
    crossings,
    linework,
)
from italianwars.plots.map.lanes import rounded
from italianwars.plots.map.pieces import MapItem, lay_out
from italianwars.plots.map.shapes import Shape, moved, traced
from italianwars.plots.map.sheet import SIZE, Box
from italianwars.plots.palette import INK, livery
from italianwars.views.scene import Scene

_FINE = 4  # steps to a sheet unit
_COMMANDS = {Path.MOVETO: "m", Path.LINETO: "l", Path.CURVE3: "q", Path.CURVE4: "c"}
_POINTS = {Path.MOVETO: 1, Path.LINETO: 1, Path.CURVE3: 2, Path.CURVE4: 3}
_LEAST_VIEW, _MARGIN = 760, 170
_TOLERANCE = 0.7  # sheet units by which an outline may be simplified
_FOR_LETTERS = 0.2
_FLATTENING = 6  # matplotlib flattens a curve to within a pixel, so it is first made larger


class Use(NamedTuple):
    """A shape: which outline, where, and how it is inked."""

    outline: str
    x: int
    y: int
    shape: Shape


class _Layer:
    """Each outline is written once, under a name made from it, however often it is used."""

    def __init__(self) -> None:
        self.outlines: dict[str, str] = {}

    def use(self, shape: Shape) -> Use:
        x, y, data = _path_data(shape.path)
        name = "p" + sha256(data.encode()).hexdigest()[:7]
        self.outlines[name] = data
        return Use(name, x, y, shape)

    def uses(self, shapes: Iterable[Shape]) -> list[Use]:
        return [self.use(shape) for shape in shapes if len(shape.path)]

    def drawn(self, macro: str, *content: object) -> str:
        return str(getattr(_macros(), macro)(self.outlines, *content)).strip()


@cache
def _macros() -> Any:
    loader = FileSystemLoader(bundled("reports", "templates"))
    templates = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return templates.get_template("map.svg", globals={"fine": _FINE}).module


class SvgMap:
    """Draws scenes, and draws again only the layers that have changed."""

    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self._still: Scene | None = None
        self._pieces: list[MapItem] = []
        self._outlines = {x: traced(atlas.outline(x).simplify(_TOLERANCE)) for x in atlas.slots}

    def areas(self) -> str:
        """An outline for each area, to be clicked and lit. It needs the ground's layer."""
        uses = {area: _Layer().use(Shape(path)) for area, path in self._outlines.items()}
        return _Layer().drawn("areas", uses)

    def layers(self, scene: Scene) -> dict[str, str]:
        still, layers = replace(scene, arrows=()), {}
        if still != self._still:
            colouring = Colouring(scene, self.atlas)
            if self._still is None or self._still.control != scene.control:
                layers["ground"] = self._ground(colouring)
            self._still, self._pieces = still, lay_out(scene, self.atlas, colouring)
            layers["signs"] = _signs(self._pieces)
        layer = _Layer()
        arrows = layer.uses(map(_simplified, draw_arrows(scene, self.atlas, self._pieces)))
        return layers | {"arrows": layer.drawn("plain", arrows)}

    def counter(self, power: str, kind: str) -> str:
        """A unit that is not yet on the board, at the sheet's top left."""
        shapes = moved(symbols.counter(power, kind), 0, SIZE)
        slot = "garrison" if kind == "G" else "field"
        return _signs([MapItem("", slot, Box(0, SIZE, 0, 0), shapes)])

    def spot(self, area: str, slot: str = "field") -> list[int]:
        """From the top left."""
        x, y = self.atlas.slots[area][slot][:2]
        return [round(x), round(SIZE - y)]

    def lane(self, start: str, end: str) -> list[list[int]]:
        """The corners of the lane between two areas, from the top left."""
        line = shapely.linestrings(rounded(self.atlas.lanes[start, end]))
        corners = shapely.get_coordinates(shapely.simplify(line, 1.5, preserve_topology=False))
        return [[round(x), round(SIZE - y)] for x, y in corners.tolist()]

    def view(self, areas: Iterable[str]) -> list[float]:
        """The centre, from the top left, and the size of a box that shows the areas."""
        if self.atlas.links is not None:  # on a diagram, a neighbour may lie anywhere
            areas = self.atlas.slots
        spots = np.array([self.spot(area) for area in areas if area in self.atlas])
        if not len(spots):
            return [SIZE / 2, SIZE / 2, SIZE, SIZE]
        size = np.maximum(np.ptp(spots, axis=0) + 2 * _MARGIN, _LEAST_VIEW)
        return [float(each) for each in (*(spots.min(axis=0) + spots.max(axis=0)) / 2, *size)]

    def _ground(self, colouring: Colouring) -> str:
        atlas, layer = self.atlas, _Layer()
        under = layer.uses(map(_simplified, backdrop(atlas)))
        for area, path in self._outlines.items():
            fill, edge = colouring.fill(area), "none" if area in atlas.waters else BORDER
            under += layer.uses([Shape(path, "none" if fill == SEA else fill, edge, 1.3)])
        realms, dry = [], [area for area in self._outlines if area not in atlas.waters]
        for power in dict.fromkeys(colouring.owners.values()):
            if own := [atlas.outline(x) for x in dry if colouring.owners.get(x) == power]:
                frontier = traced(shapely.union_all(own).simplify(_TOLERANCE))
                ribbon = Shape(frontier, edge=livery(power).colour + "b0", width=10)
                realms.append(layer.use(ribbon))
        lines = linework(atlas)[: -1 if atlas.links is None else None]  # the outlines are borders
        over = layer.uses([*map(_simplified, lines), *crossings(atlas)])
        return layer.drawn("ground", under, realms, over, INK)


def _signs(pieces: list[MapItem]) -> str:
    layer = _Layer()
    return layer.drawn(
        "signs", [(x.area, x.what, layer.uses(map(_plainer, x.shapes))) for x in pieces]
    )


def _plainer(shape: Shape) -> Shape:
    """Lettering, which is most of a page's weight, as straight lines too short to be seen."""
    is_lettering = Path.CURVE3 in np.asarray(shape.path.codes).reshape(-1)
    return _simplified(shape, _FOR_LETTERS) if is_lettering else shape


def _simplified(shape: Shape, tolerance: float = _TOLERANCE) -> Shape:
    """Without the points that a straight line would pass anyway."""
    path = shape.path
    if path.codes is not None and Path.CURVE4 in np.asarray(path.codes):
        return shape
    larger = path.to_polygons(Affine2D().scale(_FLATTENING), closed_only=False)
    if not (parts := [x for x in map(np.asarray, larger) if len(x) > 1]):
        return shape
    numbers = np.repeat(np.arange(len(parts)), list(map(len, parts)))
    lines = shapely.linestrings(np.vstack(parts) / _FLATTENING, indices=numbers)
    fewer = shapely.simplify(lines, tolerance, preserve_topology=False)
    points, numbers = shapely.get_coordinates(fewer, return_index=True)
    codes = np.where(np.diff(numbers, prepend=-1), Path.MOVETO, Path.LINETO)
    return shape._replace(path=Path(points, codes))


def _path_data(path: Path) -> tuple[int, int, str]:
    """Where it begins, and its data from there, which is the same wherever it is set down."""
    exact = np.asarray(path.vertices) * (_FINE, -_FINE) + (0, SIZE * _FINE)
    points = np.rint(exact - exact[0] + 0.001).astype(int).tolist()
    codes = [Path.MOVETO, *[Path.LINETO] * len(points)] if path.codes is None else path.codes
    kinds, parts, last = np.asarray(codes).tolist(), [], ""
    at, here, start = 0, [0, 0], [0, 0]
    while at < len(points):
        if kinds[at] == Path.CLOSEPOLY:
            parts.append(last := "z")
            at, here = at + 1, start
            continue
        command, taken = _COMMANDS[kinds[at]], points[at : at + _POINTS[kinds[at]]]
        steps = " ".join(f"{x - here[0]} {y - here[1]}" for x, y in taken)
        parts.append((" " if command == last != "m" else command) + steps)
        at, here, last = at + len(taken), taken[-1], command
        start = here if command == "m" else start
    return round(exact[0][0]), round(exact[0][1]), "".join(parts).replace(" -", "-")
