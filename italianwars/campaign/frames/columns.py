"""Rows into frames. A column's name decides its type, so an empty frame has the same types."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd

from italianwars.campaign.results import START, Results
from italianwars.core.calendar import SEASONS

Row = tuple[object, ...]
Columns = dict[str, str]

_SEASONS = pd.CategoricalDtype([START, *map(str.lower, SEASONS)], ordered=True)
_TYPES = {"int": "int64", "bool": "bool", "": "str"}


def typed(names: str) -> Columns:
    """From ``power florins:int over:bool``. A name alone is text."""
    parts = (each.partition(":") for each in names.split())
    return {name: _TYPES[kind] for name, _, kind in parts}


def frame_of(rows: Iterable[Row], columns: Columns) -> pd.DataFrame:
    cells = list(zip(*rows, strict=True)) or [()] * len(columns)
    return pd.DataFrame(
        {
            name: pd.Series(list(values), dtype=dtype)
            for (name, dtype), values in zip(columns.items(), cells, strict=True)
        }
    )


def frame_by_turn(
    past: Sequence[Results],
    first: int,
    rows_of: Callable[[Results], Iterable[Row]],
    columns: Columns,
) -> pd.DataFrame:
    """The rows of each turn from number `first` on, with `turn` in front and its parts behind."""
    turns = [list(rows_of(results)) for results in past[first:]]
    frame = frame_of((row for rows in turns for row in rows), columns)
    numbers = np.repeat(np.arange(first, len(past), dtype="int64"), [len(rows) for rows in turns])
    names = [results.name for results in past]
    dated = [year_and_season(name) for name in names[1:]]
    opened = dated[0][0] if dated else past[0].state().turn.year
    years, seasons = zip((opened, START), *dated, strict=True)
    turn = pd.Categorical(names, categories=names, ordered=True)[numbers]
    frame.insert(0, "turn", pd.Series(turn))
    frame["turn_no"] = numbers
    frame["year"] = np.array(years, dtype="int64")[numbers]
    frame["season"] = pd.Categorical(seasons, dtype=_SEASONS)[numbers]
    return frame


def year_and_season(name: str) -> tuple[int, str]:
    year, _, season = name.partition("-")
    return int(year), season
