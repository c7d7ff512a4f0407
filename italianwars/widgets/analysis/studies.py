"""The short calls of the Balance notebook."""

from collections.abc import Iterable, Mapping

import pandas as pd
from IPython.display import Image, display
from ipywidgets import IntProgress

from italianwars.analysis import balance
from italianwars.campaign.folder import campaign_root
from italianwars.plots.canvas import chart_png
from italianwars.plots.intervals import interval_chart


def compare(variants: Mapping[str, Iterable[str]], games: int, years: int) -> pd.DataFrame:
    """Play each variant, with the tables of the notebook's campaign if it is in one."""
    bar = IntProgress(max=games * len(variants), description="Games")
    display(bar)

    def advance(done: int, total: int) -> None:
        bar.value += done > 0

    try:
        return balance.compare(variants, games, years, campaign_root(), progress=advance)
    finally:
        bar.close()


def table(compared: pd.DataFrame, variant: str) -> pd.DataFrame:
    return balance.in_words(compared[compared["variant"] == variant])


def chart(compared: pd.DataFrame, measure: str) -> Image:
    return Image(chart_png(interval_chart(compared, measure)), width=900, alt=measure)
