"""A balance study's figures by power, each with its interval."""

from itertools import cycle

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from italianwars.plots.canvas import FAINT, dress

# From Paul Tol's muted scheme, which the colour-blind can tell apart.
COLOURS = ("#332288", "#cc6677", "#117733", "#88ccee", "#ddcc77", "#aa4499")
MEANINGS = {
    "wins": "Share of games won",
    "survival": "Share of games survived",
    "solvency": "Share of games without a default",
    "victory points": "Mean at the game's end",
}


def interval_chart(axes: Axes, compared: pd.DataFrame, measure: str) -> Axes:
    """`compared` has the columns variant, power, measure, mean, low and high."""
    rows = compared[compared["measure"] == measure]
    means = rows.groupby("power", sort=False)["mean"].mean()
    powers = list(means.sort_values(ascending=False, kind="stable").index)
    variants = list(dict.fromkeys(rows["variant"]))
    unit = f"{MEANINGS[measure]}, with 95% intervals"
    height = 1.5 + len(powers) * max(0.28, 0.11 * len(variants))
    dress(axes, measure.capitalize(), unit, left=0.15, right=0.79, height=height)
    looks = zip(variants, cycle(COLOURS), cycle("osD^v"))
    for n, (variant, colour, marker) in enumerate(looks):
        own = rows[rows["variant"] == variant]
        levels = own["power"].map(powers.index) + 0.8 * ((n + 0.5) / len(variants) - 0.5)
        axes.hlines(levels, own["low"], own["high"], color=colour, linewidth=1.2)
        axes.plot(own["mean"], levels, marker, color=colour, ms=4.5, label=variant, clip_on=False)
    for level in range(0, len(powers), 2):
        axes.axhspan(level - 0.5, level + 0.5, color=FAINT, alpha=0.45, linewidth=0, zorder=0)
    axes.set_yticks(range(len(powers)), powers)
    axes.tick_params(axis="y", pad=8)
    axes.set(xlim=(0, rows["high"].max() * 1.02), ylim=(len(powers) - 0.5, -0.5))
    if measure != "victory points":
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="x", color=FAINT)
    axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False, fontsize=9)
    return axes
