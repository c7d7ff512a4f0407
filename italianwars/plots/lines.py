"""A column of the history for each power, turn by turn, with each line named at its end."""

from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from italianwars.core.money import DUCAT
from italianwars.plots.canvas import (
    FAINT,
    KEY_TO_FALLEN,
    MUTED,
    dress,
    size_in_points,
    turn_title,
)
from italianwars.plots.palette import INK, PAPER, livery

TICK_ROOM = 58  # points
LEADING = 1.55  # between the lines' names, as a share of their size


class Measure(NamedTuple):
    """How a column is charted: its figures are divided by `per`."""

    title: str
    unit: str
    per: int = 1


MEASURES = {
    "florins": Measure("Treasuries", "Ducats at each turn's end", DUCAT),
    "debt": Measure("Debt", "Ducats owed to the bank at each turn's end", DUCAT),
    "prestige": Measure("Prestige", "Points at each turn's end"),
    "influence": Measure("Influence", "Points at each turn's end"),
    "victory_points": Measure("Victory points", "At each turn's end"),
    "provinces": Measure("Provinces", "Controlled at each turn's end"),
    "army_points": Measure("Army strength", "Points of armies and garrisons at each turn's end"),
}


class _End(NamedTuple):
    power: str
    value: float
    out: str  # the turn in which it was eliminated, if it was


def power_lines(axes: Axes, history: pd.DataFrame, column: str) -> Axes:
    """A line for each power, labelled with its name. It stops where the power is eliminated."""
    title, unit, per = MEASURES[column]
    key = KEY_TO_FALLEN if history["eliminated"].any() else ""
    dress(axes, title, unit + key, left=0.06, right=0.77)
    turns = history.drop_duplicates("turn_no").set_index("turn_no")["turn"].astype(str)
    ends = []
    for power, rows in history.groupby("power", sort=False, observed=True):
        fell = rows.loc[rows["eliminated"] & ~rows["eliminated"].shift(fill_value=False), "turn_no"]
        gone = rows["eliminated"] & ~rows["turn_no"].isin(fell)
        style, values = livery(str(power)), rows[column] / per
        axes.plot(
            rows["turn_no"].to_numpy(),
            values.mask(gone).to_numpy(),
            label=str(power),
            color=style.colour,
            linewidth=1.8,
            marker=style.marker,
            markeredgecolor=INK,
            markeredgewidth=0.4,
            markevery=max(len(turns) // 12, 1),
            clip_on=False,
        )
        for spot in zip(fell, values[fell.index], strict=True):
            _mark_fall(axes, str(power), spot)
        out = turns[fell.iloc[-1]] if rows["eliminated"].iloc[-1] else ""
        ends.append(_End(str(power), float(values.iloc[-1]), out))
    axes.set_xlim(turns.index[0] - 0.02 * len(turns), turns.index[-1])
    axes.set_ylim(min(history[column].min() / per, 0), max(history[column].max() / per, 1) * 1.04)
    axes.yaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    axes.grid(axis="y", color=FAINT)
    _label_turns(axes, turns)
    _name_the_lines(axes, ends, turns.index[-1])
    return axes


def _mark_fall(axes: Axes, power: str, spot: tuple[float, float]) -> None:
    style = livery(power)
    disc = {"boxstyle": "circle,pad=0.15", "facecolor": style.colour, "edgecolor": PAPER}
    axes.text(
        *spot, "†", size=10, weight="bold", color=style.ink, ha="center", va="center", bbox=disc
    )


def _label_turns(axes: Axes, turns: "pd.Series[str]") -> None:
    """Name as many of the turns as there is room for; the last always."""
    most = max(int(size_in_points(axes)[0] / TICK_ROOM), 2)
    shown = turns.iloc[:: -max(-(-len(turns) // most), 1)]
    axes.set_xticks(shown.index, [turn_title(turn).replace(" ", "\n") for turn in shown])
    axes.tick_params(axis="x", pad=8)


def _name_the_lines(axes: Axes, ends: list[_End], last: int) -> None:
    (left, right), (low, high) = axes.get_xlim(), axes.get_ylim()
    width, height = size_in_points(axes)
    size = min(9, height / len(ends) / 1.15)
    ends = sorted(ends, key=lambda end: (not end.out, end.out[:4], end.value))
    wanted = [0 if end.out else (end.value - low) / (high - low) for end in ends]
    levels = [low + share * (high - low) for share in _spread(wanted, LEADING * size / height)]
    x = right + (right - left) * 28 / width
    leaders = []
    for (power, value, out), y in zip(ends, levels, strict=True):
        style = livery(power)
        axes.scatter(
            x, y, 4 * size, style.colour, marker=style.marker, edgecolors=INK, linewidths=0.4,
            clip_on=False, zorder=3,
        )  # fmt: skip
        axes.annotate(
            f"{power}  † {out[:4]}" if out else f"{power}  {value:g}",
            (x, y), (8, 0), textcoords="offset points", annotation_clip=False,
            size=size, va="center", color=MUTED if out else INK, parse_math=False,
        )  # fmt: skip
        leaders += [] if out else [[(last, value), (x, y)]]
    lines = LineCollection(leaders, colors=MUTED, linewidths=0.4, clip_on=False, zorder=1)
    axes.add_collection(lines, autolim=False)


def _spread(heights: list[float], gap: float) -> list[float]:
    """Rising heights from 0 to 1, moved just far enough apart for a line of type."""
    gap = min(gap, 1 / len(heights))
    spread = list(heights)
    for index in range(1, len(spread)):
        spread[index] = max(spread[index], spread[index - 1] + gap)
    return [min(height, 1 - gap * (len(spread) - 1 - i)) for i, height in enumerate(spread)]
