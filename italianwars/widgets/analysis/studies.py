"""The short calls of the Balance notebook. In a notebook a slip is a note, not a traceback."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

import pandas as pd
from IPython.core.getipython import get_ipython
from IPython.display import HTML, Image, display
from ipywidgets import IntProgress

from italianwars.analysis import balance, comparison
from italianwars.campaign.folder import campaign_root
from italianwars.campaign.spelling import spelt_as, unknown
from italianwars.errors import InputError, Problem
from italianwars.plots.canvas import chart_axes, chart_png
from italianwars.plots.intervals import interval_chart
from italianwars.widgets.common import macros


def compare(variants: Mapping[str, Iterable[str]], games: int, years: int) -> pd.DataFrame:
    """Play each variant, with the tables of the notebook's campaign if it is in one."""
    bar = IntProgress(description="Games")
    display(bar)

    def advance(done: int, total: int) -> None:
        bar.max = total * len(variants)
        bar.value += done > 0

    with _explained():
        try:
            return comparison.compare(variants, games, years, campaign_root(), progress=advance)
        finally:
            bar.close()
    return pd.DataFrame()


def table(compared: pd.DataFrame, variant: str) -> pd.DataFrame | None:
    with _explained():
        name = _named(compared, "variant", variant)
        own = compared.loc[compared["variant"] == name, list(balance.Estimate._fields)]
        head, *rows = balance.in_words(map(balance.Estimate._make, own.itertuples(index=False)))
        return pd.DataFrame(rows, columns=list(head)).set_index("power").rename_axis(index=None)
    return None


def chart(compared: pd.DataFrame, measure: str) -> Image | None:
    with _explained():
        axes = interval_chart(chart_axes(), compared, _named(compared, "measure", measure))
        return Image(chart_png(axes), width=900, alt=measure)
    return None


def _named(compared: pd.DataFrame, column: str, typed: str) -> str:
    if compared.empty:
        remedy = "Correct the variants, and run their cell again."
        raise InputError(Problem("The study", "no games were played.", remedy))
    names = list(compared[column].unique())
    name = typed if typed in names else spelt_as(str(typed), map(str, names))
    if name is None:
        raise InputError(unknown("The study", column, str(typed), map(str, names)))
    return name


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if get_ipython() is None:
            raise
        display(HTML(str(macros("analysis").fault(error))))
