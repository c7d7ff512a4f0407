"""The GM's tables, read from CSV or XLSX and checked."""

from italianwars.game_data.in_play import check_still_in_play
from italianwars.game_data.load import (
    load_board,
    load_game,
    load_tables,
    survey_tables,
    table_files,
)

__all__ = [
    "check_still_in_play",
    "load_board",
    "load_game",
    "load_tables",
    "survey_tables",
    "table_files",
]
