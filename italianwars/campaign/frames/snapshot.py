"""All the frames of a campaign at one moment."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

import pandas as pd

from italianwars.campaign.folder import Folder
from italianwars.campaign.frames import battles, bids, books, happenings, position
from italianwars.campaign.frames.columns import Columns, Row, frame_by_turn
from italianwars.campaign.history import game_after, history
from italianwars.campaign.results import Results
from italianwars.core.game import Game
from italianwars.core.state import State

if TYPE_CHECKING:
    from geopandas import GeoDataFrame


class Frames:
    """Each frame is built when first wanted and then shared, so do not change one in place.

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
        self.folder, self.past, self.last, self._game = folder, past, last, game

    @classmethod
    def of(cls, folder: Folder, until: str | None = None) -> Self:
        """The sealed turns, or those up to one of them."""
        return cls(folder, history(folder, until))

    def within(self, turns: int, last: int | None) -> Self:
        """The opening and the first so many turns, of which only the `last` are read."""
        game = self._game if turns == len(self.past) - 1 else None
        return type(self)(self.folder, self.past[: turns + 1], game, last)

    @cached_property
    def game(self) -> Game:
        """The tables and settings of the latest turn."""
        return self._game or game_after(self.folder, len(self.past) - 1)

    @cached_property
    def state(self) -> State:
        return self.past[-1].state()

    @cached_property
    def history(self) -> pd.DataFrame:
        return books.history(self.past, self.last)

    @cached_property
    def ledger(self) -> pd.DataFrame:
        return books.ledger(self.past, self.last)

    @cached_property
    def dice(self) -> pd.DataFrame:
        return books.dice(self.past, self.last)

    @cached_property
    def faces(self) -> pd.DataFrame:
        return books.faces(self.past, self.last)

    @cached_property
    def moves(self) -> pd.DataFrame:
        return self._by_turn(happenings.move_rows, happenings.MOVES)

    @cached_property
    def events(self) -> pd.DataFrame:
        return self._by_turn(happenings.event_rows, happenings.HAPPENINGS)

    @cached_property
    def battles(self) -> pd.DataFrame:
        return self._by_turn(battles.battle_rows, battles.BATTLES)

    @cached_property
    def losses(self) -> pd.DataFrame:
        return self._by_turn(battles.loss_rows, battles.LOSSES)

    @cached_property
    def bids(self) -> pd.DataFrame:
        return self._by_turn(bids.bid_rows, bids.BIDS)

    @cached_property
    def treasury(self) -> pd.DataFrame:
        return books.standing(self.ledger, self.past[-1])[["power", "florins"]]

    @cached_property
    def score(self) -> pd.DataFrame:
        return books.standing(self.ledger, self.past[-1]).drop(columns="florins")

    @cached_property
    def units(self) -> pd.DataFrame:
        return position.units(self.state)

    @cached_property
    def control(self) -> pd.DataFrame:
        return position.control(self.game, self.state)

    @cached_property
    def troops(self) -> pd.DataFrame:
        return position.troops(self.game, self.state)

    @cached_property
    def leaders(self) -> pd.DataFrame:
        return position.leaders(self.game, self.state)

    @cached_property
    def cards(self) -> pd.DataFrame:
        return position.cards(self.game, self.state)

    @cached_property
    def loans(self) -> pd.DataFrame:
        return position.loans(self.state)

    @cached_property
    def treaties(self) -> pd.DataFrame:
        return position.treaties(self.state)

    @cached_property
    def house(self) -> pd.DataFrame:
        return position.house(self.state)

    @property
    def provinces(self) -> "GeoDataFrame":
        """Not kept, for the map is no part of what is sealed."""
        from italianwars.campaign.frames.geography import provinces  # geopandas is slow to load

        return provinces(self.game, self.state, self.folder.map)

    def _by_turn(self, rows: Callable[[Results], Iterable[Row]], columns: Columns) -> pd.DataFrame:
        return frame_by_turn(self.past, books.first_turn(self.past, self.last), rows, columns)
