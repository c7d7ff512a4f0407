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


def canvas(
    title: str, unit: str, *, left: float = 0.06, right: float = 0.77, height: float = 4.8
) -> tuple[Figure, Axes]:
    """A chart's sheet, with its title and what it measures written over the top left."""
    figure = Figure(figsize=(10, height), dpi=150, facecolor=PAPER)
    figure.set_layout_engine("none")
    axes = figure.add_axes((left, 0.6 / height, right - left, 1 - 1.45 / height), facecolor=PAPER)
    figure.text(0.02, 1 - 0.38 / height, title, size=15, family=SERIF, color=INK, parse_math=False)
    figure.text(0.02, 1 - 0.63 / height, unit, size=9.5, color=MUTED, parse_math=False)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelsize=9, labelcolor=INK)
    axes.set_axisbelow(True)
    return figure, axes


def saved(figure: Figure, format: str, dpi: float | None = None) -> bytes:
    """As a file, whatever the user's own settings for matplotlib."""
    file = BytesIO()
    with rc_context({"savefig.bbox": "standard", "figure.autolayout": False}):
        figure.savefig(file, format=format, dpi=dpi or figure.dpi, facecolor=figure.get_facecolor())
    return file.getvalue()


def chart_png(figure: Figure, width: int | None = None) -> bytes:
    """A PNG of 256 colours with no metadata, small enough to send by e-mail."""
    inches = figure.get_figwidth()
    dpi = (width + 0.001) / inches if width else figure.dpi  # a hair over: the canvas rounds down
    pixels, across = saved(figure, "rgba", dpi), int(inches * dpi)
    picture = Image.frombytes("RGB", (across, len(pixels) // (4 * across)), pixels, "raw", "RGBX")
    file = BytesIO()
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()
