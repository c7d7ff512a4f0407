"""What each power took in and paid out, by kind, from the ledger."""

from itertools import cycle

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from italianwars.model.money import DUCAT
from italianwars.plots.canvas import FAINT, canvas
from italianwars.plots.palette import INK, PAPER

# Paul Tol's muted scheme, which the colour-blind can tell apart.
COLOURS = ("#332288", "#88ccee", "#44aa99", "#cc6677", "#ddcc77", "#882255", "#117733", "#aa4499")
OTHER = "All else"


def flows_chart(ledger: pd.DataFrame, powers: list[str], period: str) -> Figure:
    """Stacked bars of the ledger's florins: spending to the left, income to the right."""
    unit = f"Ducats, {period}: paid out to the left, taken in to the right"
    figure, axes = canvas("Income and spending", unit, left=0.15, right=0.82)
    rows = ledger[(ledger["currency"] == "florins") & ledger["account"].isin(powers)]
    sizes = rows["amount"].abs().groupby(rows["kind"]).sum().sort_values(ascending=False)
    named = list(sizes.index[: len(COLOURS)])
    kinds = rows["kind"].where(rows["kind"].isin(named), OTHER)
    edges = {side: pd.Series(0.0, index=powers) for side in (1, -1)}
    colours = [*zip(named, cycle(COLOURS)), *[(OTHER, "#bbbbbb")] * (len(sizes) > len(named))]
    for kind, colour in colours:
        for side, edge in edges.items():
            chosen = rows[(kinds == kind) & (rows["amount"] * side > 0)]
            ducats = chosen.groupby("account")["amount"].sum().reindex(powers, fill_value=0) / DUCAT
            label = kind if side == 1 else None
            axes.barh(powers, ducats, 0.7, left=edge, color=colour, edgecolor=PAPER, label=label)
            edges[side] = edge + ducats
    axes.set_yticks(range(len(powers)), powers)
    axes.set_ylim(len(powers) - 0.5, -0.5)
    axes.set_xlim(min(edges[-1].min() * 1.05, -1), max(edges[1].max() * 1.05, 1))
    axes.axvline(0, color=INK, linewidth=0.8)
    axes.xaxis.set_major_locator(MaxNLocator(10, integer=True))
    axes.grid(axis="x", color=FAINT)
    if colours:
        axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False, fontsize=9)
    return figure
