"""The paper and ink that all charts share."""

from io import BytesIO

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from italianwars.plots.palette import INK, PAPER, blend

FAINT = blend(PAPER, INK, 0.12)
MUTED = blend(PAPER, INK, 0.65)
SERIF = "DejaVu Serif"
KEY_TO_FALLEN = ". † marks a power eliminated"
_SIZE = (10, 4.8)  # inches


class ChartFigure(Figure):
    """A figure made for one chart, which may therefore set its size and margins."""


def chart_axes() -> Axes:
    """Axes for a chart that is to be saved or put on a page. pyplot never hears of them."""
    figure = ChartFigure(figsize=_SIZE, dpi=150, facecolor=PAPER)
    figure.set_layout_engine("none")
    return figure.add_subplot()


def shown_axes() -> Axes:
    """Axes that pyplot shows: under a notebook's cell, or on ``plt.show()``."""
    from matplotlib import pyplot  # slow to load, and may start a window system

    figure = pyplot.figure(
        figsize=_SIZE, dpi=110, facecolor=PAPER, layout="none", FigureClass=ChartFigure
    )
    return figure.add_subplot()


def dress(
    axes: Axes,
    title: str,
    unit: str,
    *,
    left: float,
    right: float,
    foot: float = 0.6,
    height: float = _SIZE[1],
) -> None:
    """Write a chart's title and what it measures over its top left, and clear away its frame."""
    indent = 0.0
    if isinstance(figure := axes.figure, ChartFigure):
        figure.set_figheight(height)
        axes.set_position((left, foot / height, right - left, 1 - (foot + 0.85) / height))
        indent = (0.02 - left) / (right - left)
    axes.set_title(
        title, loc="left", x=indent, y=1, pad=34, size=15, family=SERIF, color=INK, parse_math=False
    )
    axes.annotate(
        unit, (indent, 1), (0, 16), "axes fraction", "offset points",
        size=9.5, color=MUTED, parse_math=False,
    )  # fmt: skip
    axes.set_facecolor("none")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelsize=9, labelcolor=INK)
    axes.set_axisbelow(True)


def size_in_points(axes: Axes) -> tuple[float, float]:
    scale = 72 / axes.figure.dpi
    return axes.bbox.width * scale, axes.bbox.height * scale


def turn_title(name: str) -> str:
    """``1494-spring`` is Spring 1494."""
    return " ".join(reversed(name.title().split("-")))


def saved(figure: Figure, format: str, dpi: float | None = None) -> bytes:
    """As a file, whatever the user's own settings for matplotlib."""
    file = BytesIO()
    with rc_context({"savefig.bbox": "standard", "figure.autolayout": False}):
        figure.savefig(file, format=format, dpi=dpi or figure.dpi, facecolor=figure.get_facecolor())
    return file.getvalue()


def chart_png(chart: Axes | Figure, width: int | None = None) -> bytes:
    """A PNG of 256 colours with no metadata, small enough to send by e-mail."""
    figure = chart.figure.figure
    inches = figure.get_figwidth()
    dpi = (width + 0.001) / inches if width else figure.dpi  # a hair over: the canvas rounds down
    pixels, across = saved(figure, "rgba", dpi), int(inches * dpi)
    picture = Image.frombytes("RGB", (across, len(pixels) // (4 * across)), pixels, "raw", "RGBX")
    file = BytesIO()
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()
