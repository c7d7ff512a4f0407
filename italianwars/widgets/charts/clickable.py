"""A chart whose points can be clicked."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from anywidget import AnyWidget
from matplotlib.axes import Axes
from traitlets import Int, List, Unicode

from italianwars.plots.canvas import chart_png
from italianwars.widgets.common.markup import picture

Point = tuple[float, float, str]  # x, y, and the words shown when the pointer is near


class ClickableChart(AnyWidget):
    """`clicked` gets the place of a point in the list last drawn."""

    _esm = Path(__file__).with_name("clickable.js").read_text(encoding="utf-8")

    value = Unicode().tag(sync=True)
    points: List[Point] = List().tag(sync=True)  # as shares of the picture, from its top left
    ringed = Int(-1).tag(sync=True)

    def __init__(self, clicked: Callable[[int], None]) -> None:
        super().__init__()
        self.on_msg(lambda _, click, __: clicked(click["point"]))

    def draw(self, axes: Axes, points: Sequence[Point]) -> None:
        """The points are in the chart's own units."""
        to_picture = axes.transData - axes.figure.figure.transFigure
        spots = to_picture.transform(np.reshape([point[:2] for point in points], (-1, 2)))
        with self.hold_sync():
            self.value = str(picture(chart_png(axes), axes.get_title("left")))
            self.points = [
                (round(x, 4), round(1 - y, 4), words)
                for (x, y), (_, _, words) in zip(spots.tolist(), points, strict=True)
            ]
