"""What the board is worth, and how far its areas lie apart."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from italianwars.core.board import Board
from italianwars.core.game import Game, board_of
from italianwars.core.state import State
from italianwars.core.units import GARRISON


@lru_cache(maxsize=8)
def points(board: Board) -> dict[str, int]:
    """Each area's victory points (§3.2), which are also its ducats a year."""
    return {name: area.victory_points for name, area in board.areas.items()}


@lru_cache(maxsize=1024)
def distances(board: Board, kind: str, start: str) -> dict[str, int]:
    """The turns that an army or fleet needs to each area that it can reach, the nearest first."""
    found, reached = {start: 0}, [start]
    for here in reached:
        for to in board.reach[kind][here]:
            if to not in found:
                found[to] = found[here] + 1
                reached.append(to)
    return found


@lru_cache(maxsize=1024)
def rings(board: Board, kind: str, start: str) -> list[list[str]]:
    """The areas that lie 0, 1, 2 and more turns away."""
    away = distances(board, kind, start)
    return [list(ring) for _, ring in groupby(away, key=away.get)]


def best_refuge(game: Game, state: State, power: str, area: str, ways: Sequence[str]) -> str:
    """Where a unit dislodged from an area does most good. A garrison never comes out again."""
    worth = points(board_of(game, state))

    def merit(way: str) -> float:
        if way == GARRISON:
            return 0.5 if area in game.tables.start[power].home else -1
        if way in state.famine:
            return -2
        free = state.control.get(way) != power and way not in state.garrisons
        return worth[way] * (1 if free else 0.3)

    return max(ways, key=merit)
