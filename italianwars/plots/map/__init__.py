"""The campaign map, drawn from a `Scene`."""

from pathlib import Path
from threading import Lock

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from italianwars.plots.canvas import ChartFigure, chart_png
from italianwars.plots.map.arrows import draw_arrows
from italianwars.plots.map.diagram import atlas_for
from italianwars.plots.map.ground import Colouring, paint_ground
from italianwars.plots.map.key import cartouche, frame, paint_powers_key, signs_key
from italianwars.plots.map.pieces import lay_out
from italianwars.plots.map.shapes import DPI, paint
from italianwars.plots.map.sheet import SIZE
from italianwars.plots.palette import PAPER
from italianwars.views.scene import Scene

__all__ = ["NOTEBOOK_WIDTH", "atlas_for", "draw_map", "map_axes", "map_png"]

NOTEBOOK_WIDTH = 1100  # pixels, for whatever draws itself in a notebook
_DRAWING = Lock()  # the chronicle draws in a thread, and the atlas's prepared shapes are shared


def map_axes() -> Axes:
    """The whole of a sheet, for a map that is to be saved or put on a page."""
    inches = SIZE / DPI
    return Figure(figsize=(inches, inches), dpi=DPI, facecolor=PAPER).add_axes((0, 0, 1, 1))


def draw_map(scene: Scene, folder: Path | None = None, ax: Axes | None = None) -> Axes:
    """The scene on a square sheet. `folder` is a ``data/map``, by default the bundled one."""
    axes = ax or map_axes()
    if isinstance(figure := axes.figure, ChartFigure):
        figure.set_figheight(figure.get_figwidth())
        axes.set_position((0, 0, 1, 1))
    axes.set(xlim=(0, SIZE), ylim=(0, SIZE), aspect="equal")
    axes.set_axis_off()
    with _DRAWING:
        atlas = atlas_for(scene, folder)
        colouring = Colouring(scene, atlas)
        pieces = lay_out(scene, atlas, colouring)
        paint_ground(axes, atlas, colouring)
        paint(axes, draw_arrows(scene, atlas, pieces))
        paint(axes, [shape for piece in pieces for shape in piece.shapes])
        paint(axes, frame() + cartouche(scene.title, scene.subtitle))
        paint(axes, signs_key(scene, atlas, colouring))
        paint_powers_key(axes, scene, colouring)
    return axes


def map_png(scene: Scene, folder: Path | None = None, *, width: int = 2000) -> bytes:
    return chart_png(draw_map(scene, folder), width)
