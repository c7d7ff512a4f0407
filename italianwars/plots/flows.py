"""What each power took in and paid out: a row for each power, and a column for each kind.

Kinds are told apart by their place, so that a colour means a power here as everywhere.
"""

from collections.abc import Container, Sequence
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from italianwars.analysis.accounts import PAID_OUT, TAKEN_IN
from italianwars.core.money import DUCAT
from italianwars.plots.canvas import FAINT, KEY_TO_FALLEN, MUTED, dress, size_in_points
from italianwars.plots.palette import INK, livery

OTHER = "All else"
NAMED = 4  # kinds on each side; the smaller ones are put together
_WIDTH = 620  # the points across that the type below is sized for
_SIZE, _LETTER, _FIGURE, _GUTTER, _NET = 8.5, 5.3, 31, 12, 38


def flow_bars(
    axes: Axes,
    sums: pd.DataFrame,
    powers: Sequence[str],
    period: str,
    out: Container[str],
    *,
    all_else: bool = False,
) -> Axes:
    """`sums` are those of `accounts.flows`. With `all_else`, only the kinds that it stands for.

    The powers that are `out` are marked as eliminated.
    """
    title = f"Income and spending: {OTHER.lower()}" if all_else else "Income and spending"
    key = KEY_TO_FALLEN if any(power in out for power in powers) else ""
    dress(axes, title, f"Ducats, {period}{key}", left=0.145, right=0.98, foot=0.15)
    table = _table(sums, powers, all_else)
    size = _SIZE * min(size_in_points(axes)[0] / _WIDTH, 1)
    axes.set(xlim=(0, _WIDTH), ylim=(len(powers) - 0.5, -2.6), xticks=[])
    names = [f"† {power}" if power in out else power for power in powers]
    axes.set_yticks(range(len(powers)), names, size=size + 0.5, parse_math=False)
    axes.tick_params(axis="y", pad=7)
    if table.columns.empty:
        axes.text(_WIDTH / 2, len(powers) / 2 - 1, "Nothing to show", ha="center", color=MUTED)
        return axes
    headings = [
        fill(kind, 9, break_long_words=False) for kind in table.columns.get_level_values("kind")
    ]
    scale, widths = _fitted(headings, table.max().to_numpy())
    sides = table.columns.get_level_values("side")
    lefts = np.cumsum(widths) - widths + _GUTTER * (sides != sides[0])
    right = lefts[-1] + widths[-1] + _NET
    axes.set_xlim(0, max(right, _WIDTH))
    style = {"size": size * min(_WIDTH / right, 1), "color": INK, "parse_math": False}
    bars, colours = [], []
    for left, heading, (_, column) in zip(lefts, headings, table.items(), strict=True):
        axes.text(left, -0.65, heading, va="bottom", linespacing=1, **style)
        for row in map(int, np.flatnonzero(column)):
            end = left + column.iloc[row] * scale
            bars.append(
                [(left, row - 0.33), (end, row - 0.33), (end, row + 0.33), (left, row + 0.33)]
            )
            colours.append(livery(powers[row]).colour)
            axes.text(end + 3, row, _written(column.iloc[row]), va="center_baseline", **style)
    axes.add_collection(PolyCollection(bars, facecolors=colours, linewidths=0), autolim=False)
    for side in sides.unique():
        start, end = lefts[sides == side][0], (lefts + widths)[sides == side][-1]
        axes.text(start, -2.3, side, va="bottom", weight="bold", **style)
        axes.hlines(-2.2, start, end - 4, color=INK, linewidth=0.7)
    axes.text(right, -0.65, "Net", va="bottom", ha="right", weight="bold", **style)
    for row, net in enumerate(table.to_numpy() @ np.where(sides == TAKEN_IN, 1, -1)):
        sign = "+" if net > 0 else "−" if net < 0 else ""
        axes.text(right, row, sign + _written(abs(net)), va="center_baseline", ha="right", **style)
    axes.hlines(np.arange(len(powers)) - 0.5, 0, right, color=FAINT, linewidth=0.6, zorder=0)
    return axes


def _table(sums: pd.DataFrame, powers: Sequence[str], all_else: bool) -> pd.DataFrame:
    """Florins by power, under each side's kinds: income first, and the greatest first."""
    columns: dict[tuple[str, str], pd.Series[int]] = {}
    for side in (TAKEN_IN, PAID_OUT):
        own = sums[sums["side"] == side].set_index(["power", "kind"])["florins"]
        kinds = own.unstack(fill_value=0).reindex(list(powers), fill_value=0)
        ranked = kinds.sum().sort_values(ascending=False, kind="stable").index
        rest = ranked[NAMED:] if len(ranked) > NAMED + 1 else ranked[:0]
        columns |= {(side, x): kinds[x] for x in (rest if all_else else ranked.drop(rest))}
        if len(rest) and not all_else:
            columns[side, OTHER] = kinds[rest].sum(axis=1)
    heads = pd.MultiIndex.from_tuples(list(columns), names=["side", "kind"])
    return pd.DataFrame(dict(enumerate(columns.values())), index=list(powers)).set_axis(
        heads, axis=1
    )


def _fitted(headings: list[str], greatest: np.ndarray) -> tuple[float, np.ndarray]:
    """The largest scale at which the columns fit, and their widths then."""
    least = [_LETTER * max(map(len, heading.splitlines())) + 6 for heading in headings]
    scales = np.linspace(12, 260, 125)[:, None] / greatest.max()
    widths = np.maximum(least, greatest * scales + _FIGURE)
    best = max((widths.sum(axis=1) <= _WIDTH - _GUTTER - _NET).sum() - 1, 0)
    return float(scales[best, 0]), widths[best]


def _written(florins: float) -> str:
    return f"{florins / DUCAT:.{2 if florins < 100 * DUCAT else 0}f}".replace(".00", "")
