"""The campaign map, drawn from a `Scene`."""

from pathlib import Path

from matplotlib.figure import Figure

from italianwars.plots.canvas import chart_png
from italianwars.plots.map.arrows import draw_arrows
from italianwars.plots.map.colouring import Colouring
from italianwars.plots.map.diagram import atlas_for
from italianwars.plots.map.frame import cartouche, frame
from italianwars.plots.map.ground import paint_ground
from italianwars.plots.map.key import paint_powers_key, signs_key
from italianwars.plots.map.pieces import lay_out
from italianwars.plots.map.shapes import DPI, paint
from italianwars.plots.map.sheet import SIZE
from italianwars.plots.palette import PAPER
from italianwars.views.scene import Scene

__all__ = ["draw_map", "map_png"]


def draw_map(scene: Scene, folder: Path | None = None) -> Figure:
    """The scene on a square sheet. `folder` is a ``data/map``, by default the bundled one."""
    atlas = atlas_for(scene, folder)
    colouring = Colouring(scene, atlas)
    pieces = lay_out(scene, atlas, colouring)
    figure = Figure(figsize=(SIZE / DPI, SIZE / DPI), dpi=DPI, facecolor=PAPER)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, SIZE), ylim=(0, SIZE))
    axes.set_axis_off()
    paint_ground(axes, atlas, colouring)
    paint(axes, draw_arrows(scene, atlas, pieces))
    paint(axes, [shape for piece in pieces for shape in piece.shapes])
    paint(axes, frame() + cartouche(scene.title, scene.subtitle))
    paint(axes, signs_key(scene, atlas, colouring))
    paint_powers_key(axes, scene, colouring)
    return figure


def map_png(scene: Scene, folder: Path | None = None, *, width: int = 2000) -> bytes:
    return chart_png(draw_map(scene, folder), width)
