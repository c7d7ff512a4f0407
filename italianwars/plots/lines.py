"""A figure for each power, turn by turn, with each line named at its end."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from italianwars.model.money import DUCAT
from italianwars.plots.canvas import FAINT, MUTED, canvas
from italianwars.plots.palette import INK, livery

MOST_TICKS = 9
LABEL_GAP = 0.062  # of the chart's height


def treasury_chart(scores: pd.DataFrame) -> Figure:
    """`scores` has the columns turn, power and florins."""
    return power_lines(scores, "florins", "Treasuries", "Ducats at each turn's end", per=DUCAT)


def power_lines(frame: pd.DataFrame, column: str, title: str, unit: str, per: int = 1) -> Figure:
    """Draw `column`, divided by `per`, from a frame with a row for each turn and power."""
    figure, axes = canvas(title, unit)
    turns = list(dict.fromkeys(frame["turn"]))
    position = {turn: index for index, turn in enumerate(turns)}
    ends = {}
    for power, rows in frame.groupby("power", sort=False):
        style, values = livery(str(power)), rows[column] / per
        axes.plot(
            [position[turn] for turn in rows["turn"]],
            values,
            color=style.colour,
            linewidth=1.8,
            marker=style.marker,
            markeredgecolor=INK,
            markeredgewidth=0.4,
            markevery=max(len(turns) // 12, 1),
            clip_on=False,
        )
        ends[str(power)] = float(values.iloc[-1])
    axes.set_xlim(-0.02 * len(turns), max(len(turns) - 1, 1))
    axes.set_ylim(min(frame[column].min() / per, 0), max(frame[column].max() / per, 1) * 1.04)
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.grid(axis="y", color=FAINT)
    label_turns(axes, turns)
    _name_the_lines(axes, ends, len(turns) - 1)
    return figure


def label_turns(axes: Axes, turns: list[str]) -> None:
    """Name some of the turns, such as ``1494-spring``, along the foot; the last always."""
    shown = range(len(turns) - 1, -1, -max(-(-len(turns) // MOST_TICKS), 1))
    axes.set_xticks(shown, ["\n".join(reversed(turns[i].title().split("-"))) for i in shown])
    axes.tick_params(axis="x", pad=8)


def _name_the_lines(axes: Axes, ends: dict[str, float], last: int) -> None:
    low, high = axes.get_ylim()
    powers = sorted(ends, key=ends.__getitem__)
    heights = _spread([(ends[power] - low) / (high - low) for power in powers])
    for power, height in zip(powers, heights, strict=True):
        style = livery(power)
        axes.annotate(
            "",
            (last, ends[power]),
            (1.045, height),
            textcoords="axes fraction",
            arrowprops={"arrowstyle": "-", "color": MUTED, "linewidth": 0.4, "shrinkB": 5},
        )
        place = axes.transAxes
        axes.scatter(
            1.055, height, c=style.colour, marker=style.marker, edgecolors=INK, linewidths=0.4,
            transform=place, clip_on=False,
        )  # fmt: skip
        name = f"{power}  {ends[power]:g}"
        axes.text(1.07, height, name, size=9, va="center", color=INK, transform=place)


def _spread(heights: list[float]) -> list[float]:
    """Rising heights from 0 to 1, moved just far enough apart for a line of type."""
    gap = min(LABEL_GAP, 1 / len(heights))
    spread = list(heights)
    for index in range(1, len(spread)):
        spread[index] = max(spread[index], spread[index - 1] + gap)
    return [min(height, 1 - gap * (len(spread) - 1 - i)) for i, height in enumerate(spread)]
