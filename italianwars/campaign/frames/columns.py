"""What the frames share: rows into typed columns, and a quick reading of the saved events."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from msgspec import DecodeError, Raw, Struct

from italianwars.campaign.files import damaged, from_json
from italianwars.campaign.results import EVENTS, START, Results
from italianwars.core.calendar import SEASONS

Row = tuple[object, ...]

_SEASONS = pd.CategoricalDtype([START, *map(str.lower, SEASONS)], ordered=True)
_TYPES = {"int": "int64", "bool": "bool", "": "str"}
Facts = TypeVar("Facts")


def frame_of(rows: Iterable[Row], columns: str) -> pd.DataFrame:
    """`columns` are such as ``power florins:int over:bool``. A name alone is text.

    An empty frame therefore has the same types as a full one.
    """
    typed = [each.partition(":") for each in columns.split()]
    cells = list(zip(*rows, strict=True)) or [()] * len(typed)
    return pd.DataFrame(
        {
            name: pd.Series(list(values), dtype=_TYPES[kind])
            for (name, _, kind), values in zip(typed, cells, strict=True)
        }
    )


class TurnTable(Struct, frozen=True):
    """A table to which each turn adds `rows`."""

    rows: Callable[[Results], Iterable[Row]]
    columns: str

    def frame(self, past: Sequence[Results], first: int) -> pd.DataFrame:
        """From turn number `first` on, with `turn` in front and its parts behind."""
        turns = [list(self.rows(results)) for results in past[first:]]
        frame = frame_of((row for rows in turns for row in rows), self.columns)
        numbers = np.repeat(np.arange(first, len(past), dtype="int64"), list(map(len, turns)))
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


class SavedEvent(Struct, frozen=True, gc=False):
    kind: str
    topic: str
    rule: str
    sentence: str
    public: bool
    facts: Raw


class SavedEvents:
    """A turn's events, in the order in which they happened.

    Only the fields that a frame names are decoded, which lets hundreds of turns load quickly.
    """

    def __init__(self, results: Results) -> None:
        self.all = results.decode(EVENTS, list[SavedEvent])
        self._place = results.place + EVENTS

    def facts(self, event: SavedEvent, shape: type[Facts]) -> Facts:
        return from_json(bytes(event.facts), shape, self._place)

    def read(self, reader: Callable[[bytes], Facts], saved: Raw) -> Facts:
        """For a `reader` that remembers what it has read: much repeats from turn to turn."""
        try:
            return reader(bytes(saved))
        except DecodeError as fault:
            raise damaged(self._place, str(fault)) from None

    def of(self, kind: str, shape: type[Facts]) -> Iterator[Facts]:
        """The facts of each event of one kind."""
        return (self.facts(event, shape) for event in self.all if event.kind == kind)


_READ: WeakKeyDictionary[Results, SavedEvents] = WeakKeyDictionary()


def saved_events(results: Results) -> SavedEvents:
    """Read once for all the frames that need them."""
    if results not in _READ:
        _READ[results] = SavedEvents(results)
    return _READ[results]
