"""A forecast's spread, as a small fan chart for each power."""

from math import ceil

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from italianwars.plots.canvas import FAINT, MUTED, chart_axes, dress
from italianwars.plots.palette import INK, PAPER, blend, livery

ACROSS = 4
BANDS = ((0.05, 0.95, 0.75), (0.25, 0.75, 0.42))  # two quantiles, and how pale
KEY = "The line is the median; half the runs lie in the dark band, nine in ten in the pale."


def fan_chart(figures: pd.DataFrame, column: str, title: str, unit: str, per: int = 1) -> Figure:
    """`figures` has a row for each turn, run and power. All the fans share one scale."""
    powers, turns = (list(dict.fromkeys(figures[name])) for name in ("power", "turn"))
    whole = chart_axes()
    dress(whole, title, f"{unit}. {KEY}", left=0.05, right=0.975, height=5.2)
    whole.set_axis_off()
    figure = whole.figure.figure
    down = ceil(len(powers) / ACROSS)
    grid = figure.add_gridspec(
        down, ACROSS, left=0.05, right=0.975, top=0.8, bottom=0.09, hspace=0.42, wspace=0.14
    )
    runs = (figures[column] / per).groupby([figures["power"], figures["turn"]], observed=True)
    levels = [0.5, *(level for band in BANDS for level in band[:2])]
    spread = pd.DataFrame({level: runs.quantile(level) for level in levels})
    for n, power in enumerate(powers):
        axes = figure.add_subplot(grid[n], facecolor=PAPER)
        _fan(axes, power, spread.loc[[(power, turn) for turn in turns]])
        axes.set(xlim=(0, len(turns) - 1), ylim=(0, max(spread.to_numpy().max(), 1) * 1.05))
        _mark_turns(axes, turns)
        axes.tick_params(labelleft=n % ACROSS == 0, labelbottom=n + ACROSS >= len(powers))
    return figure


def _fan(axes: Axes, power: str, spread: pd.DataFrame) -> None:
    colour, along = livery(power).colour, range(len(spread))
    for low, high, pale in BANDS:
        tint = blend(colour, PAPER, pale)
        axes.fill_between(along, spread[low], spread[high], color=tint, linewidth=0)
    median = spread[0.5].to_numpy()
    axes.plot(along, median, color=INK, linewidth=1.3)
    axes.set_title(power, loc="left", size=9.5, color=INK, pad=3, parse_math=False)
    axes.set_title(f"{median[0]:.0f} → {median[-1]:.0f}", loc="right", size=9, color=MUTED, pad=3)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelsize=8, labelcolor=INK)
    axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    axes.grid(color=FAINT)
    axes.set_axisbelow(True)


def _mark_turns(axes: Axes, turns: list[str]) -> None:
    """The present, and each year's end, or every other one's where they would crowd."""
    ends = {turn[:4]: n for n, turn in enumerate(turns) if n}
    shown = list(ends.items())[:: -1 - (len(ends) > 3)][::-1]
    shown = [(year, n) for year, n in shown if n > len(turns) / 6]
    labels = [turns[0], *(f"end\n{year}" for year, _ in shown)]
    axes.set_xticks([0, *(n for _, n in shown)], labels)
    axes.get_xticklabels()[0].set_horizontalalignment("left")
    axes.get_xticklabels()[-1].set_horizontalalignment("right")
