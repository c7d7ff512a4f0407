"""The printed map's own shapes, as layers of SVG in sheet units."""

from base64 import b64encode
from collections.abc import Iterable

import numpy as np
from matplotlib.path import Path
from msgspec.structs import replace

from italianwars.plots.canvas import saved
from italianwars.plots.map import map_axes
from italianwars.plots.map.arrows import draw_arrows
from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.colouring import Colouring
from italianwars.plots.map.ground import paint_ground
from italianwars.plots.map.pieces import Piece, lay_out
from italianwars.plots.map.shapes import traced
from italianwars.plots.map.sheet import SIZE
from italianwars.views.scene import Scene
from italianwars.widgets.common import macros

_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_LEAST_VIEW, _MARGIN = 760, 170


class Drawing:
    """Draws scenes, and draws again only the layers that have changed."""

    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self._still: Scene | None = None
        self._pieces: list[Piece] = []

    def areas(self) -> str:
        """An outline for each area, to be clicked and lit."""
        outlines = {
            area: _outline(traced(self.atlas.outline(area).simplify(0.6)))
            for area in self.atlas.slots
        }
        return str(macros("drawing").areas(outlines))

    def layers(self, scene: Scene) -> dict[str, str]:
        still, layers = replace(scene, arrows=()), {}
        if still != self._still:
            colouring = Colouring(scene, self.atlas)
            if self._still is None or self._still.control != scene.control:
                layers["ground"] = _ground(self.atlas, colouring)
            self._still, self._pieces = still, lay_out(scene, self.atlas, colouring)
            layers["signs"] = _pieces(self._pieces)
        arrows = draw_arrows(scene, self.atlas, self._pieces)
        return layers | {"arrows": str(macros("drawing").shapes(arrows, _outline))}

    def view(self, areas: Iterable[str]) -> list[float]:
        """The centre, from the top left, and the size of a box that shows the areas."""
        if self.atlas.links is not None:  # on a diagram, a neighbour may lie anywhere
            areas = self.atlas.slots
        spots = np.array([self.atlas.slots[x]["field"][:2] for x in areas if x in self.atlas])
        if not len(spots):
            return [SIZE / 2, SIZE / 2, SIZE, SIZE]
        x, y = (spots.min(axis=0) + spots.max(axis=0)) / 2
        size = np.maximum(np.ptp(spots, axis=0) + 2 * _MARGIN, _LEAST_VIEW)
        return [float(each) for each in (x, SIZE - y, *size)]


def _ground(atlas: Atlas, colouring: Colouring) -> str:
    axes = map_axes()
    axes.set(xlim=(0, SIZE), ylim=(0, SIZE))
    axes.set_axis_off()
    paint_ground(axes, atlas, colouring)
    return str(macros("drawing").ground(b64encode(saved(axes.figure.figure, "svg")).decode(), SIZE))


def _pieces(pieces: list[Piece]) -> str:
    return str(macros("drawing").pieces(pieces, _outline))


def _outline(path: Path) -> str:
    """A path's data. SVG counts down from the top, and repeats a command until the next."""
    points = np.asarray(path.vertices)
    codes = [Path.MOVETO, *[Path.LINETO] * len(points)] if path.codes is None else path.codes
    parts, last = [], None
    for (x, y), code in zip(points.tolist(), np.asarray(codes).tolist(), strict=False):
        command = " " if code == last != Path.MOVETO else _COMMANDS.get(code)
        parts.append("Z" if code == Path.CLOSEPOLY else f"{command}{x:.1f} {SIZE - y:.1f}")
        last = code
    return "".join(parts)
