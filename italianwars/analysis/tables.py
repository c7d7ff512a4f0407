"""Forecasts and odds as `Campaign` gives them: one call, one frame."""

from collections.abc import Mapping
from warnings import warn

import pandas as pd

from italianwars.analysis.forecast import Forecast, forecast
from italianwars.analysis.odds import odds_table
from italianwars.analysis.outlook import Outlook
from italianwars.analysis.runs import check_counts
from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.spelling import unknown
from italianwars.core.returns import Return
from italianwars.errors import InputError, Problem
from italianwars.notation.headings import power_named

__all__ = ["forecast_table", "odds_table"]

_TABLES = {
    "power": Forecast.by_power,
    "province": Forecast.by_province,
    "battle": Forecast.by_battle,
    "run": Forecast.by_run,
}


def forecast_table(
    folder: Folder,
    runs: int,
    years: int,
    *,
    by: str = "power",
    orders: Mapping[str, str] | None = None,
    workers: int | None = None,
) -> pd.DataFrame:
    """Forecast the open turn, with `orders` in place of those powers' Returns."""
    if by not in _TABLES:
        raise InputError(unknown("forecast, by", "table", str(by), _TABLES))
    check_counts("forecast", runs=runs, years=years, workers=1 if workers is None else workers)
    outlook = Outlook.of(OpenTurn(folder))
    tried = [_return(outlook, name, text) for name, text in (orders or {}).items()]
    outlook, faults = outlook.trying(tried)
    if faults:
        raise InputError(*(Problem("forecast, orders", fault, "") for fault in faults))
    made = forecast(outlook, runs, years, workers)
    for note in made.notes():
        warn(note, stacklevel=3)
    return _TABLES[by](made)


def _return(outlook: Outlook, name: str, text: str | list[str]) -> Return:
    power = power_named(name, outlook.state.powers)
    if power is None:
        raise InputError(unknown("forecast, orders", "power", name, outlook.state.powers))
    return Return(power, text if isinstance(text, str) else "\n".join(text))
