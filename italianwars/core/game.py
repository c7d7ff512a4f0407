"""All that stays the same through a turn: the tables and the settings."""

from msgspec import Struct

from italianwars.core.board import Board
from italianwars.core.hooks import hook
from italianwars.core.rule import HouseRule
from italianwars.core.settings import Settings
from italianwars.core.state import State
from italianwars.core.tables import Tables


class Game(Struct, frozen=True):
    """The tables, the settings and the house rules that a turn is played under."""

    tables: Tables
    settings: Settings
    rules: tuple[HouseRule, ...] = ()

    def __post_init__(self) -> None:
        if tuple(rule.name for rule in self.rules) != self.settings.house_rules:
            raise ValueError("a game with house rules is made by game_data.load_game")


@hook
def board_of(game: Game, state: State) -> Board:
    """The board as it now stands: the tables', unless a house rule has changed it."""
    return game.tables.board
