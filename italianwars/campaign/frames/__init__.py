"""The campaign's tables as DataFrames, built from what its turns have saved."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import pandas as pd

from italianwars.campaign.folder import Folder
from italianwars.campaign.frames import books
from italianwars.campaign.frames.columns import TurnTable
from italianwars.campaign.history import history
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.results import Results
from italianwars.core.game import Game
from italianwars.core.state import State


class Frames:
    """A campaign at one moment. Its frames are kept and shared, so do not change one in place.

    `past` is the opening and each turn so far. If its last turn is not sealed, give the `game`
    that it is played under. With `last`, only that many turns are read.
    """

    def __init__(
        self,
        folder: Folder,
        past: Sequence[Results],
        game: Game | None = None,
        last: int | None = None,
    ) -> None:
        self.folder, self.past, self._game = folder, past, game
        self._first = max(len(past) - last, 0) if last else 0
        self._built: dict[TurnTable, pd.DataFrame] = {}

    @classmethod
    def of(cls, folder: Folder) -> Self:
        return cls(folder, history(folder))

    def within(self, turns: int, last: int | None) -> Self:
        """The opening and the first so many turns, of which only the `last` are read."""
        game = self._game if turns == len(self.past) - 1 else None
        return type(self)(self.folder, self.past[: turns + 1], game, last)

    @cached_property
    def game(self) -> Game:
        """The tables and settings of the latest turn; with none, of the opening."""
        if self._game:
            return self._game
        if sealed := self.folder.sealed():
            return self.folder.record(sealed[max(len(self.past) - 2, 0)]).game()
        return OpenTurn(self.folder).game

    @cached_property
    def state(self) -> State:
        return self.past[-1].state()

    @cached_property
    def history(self) -> pd.DataFrame:
        """It begins with where the `last` turns began."""
        return books.HISTORY.frame(self.past, max(self._first - 1, 0))

    @cached_property
    def ledger(self) -> pd.DataFrame:
        return books.ledger(self.past, self._first)

    @cached_property
    def standing(self) -> pd.DataFrame:
        return books.standing(self.ledger, self.past[-1])

    def by_turn(self, table: TurnTable) -> pd.DataFrame:
        if table not in self._built:
            self._built[table] = table.frame(self.past, self._first)
        return self._built[table]
