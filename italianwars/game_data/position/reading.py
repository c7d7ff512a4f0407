"""A position's workbook, read into a state."""

from msgspec.structs import replace

from italianwars.core.board import Board
from italianwars.core.calendar import Turn
from italianwars.core.dice import Dice
from italianwars.core.game import Game, board_of
from italianwars.core.settings import MINOR_POWERS
from italianwars.core.state import State
from italianwars.errors import Problem
from italianwars.game_data import limits
from italianwars.game_data.position import board, names, powers
from italianwars.game_data.position import rows as the
from italianwars.game_data.position.book import PositionBook
from italianwars.game_data.position.parts import read_other
from italianwars.rules.start import powers_in_play
from italianwars.season import set_up


def read_position(book: PositionBook, game: Game, turn: Turn) -> State:
    """Raises InputError with every mistake, by its cell. Hands left blank are not yet dealt."""
    every = replace(game, settings=replace(game.settings, minor_powers=MINOR_POWERS, cards=False))
    usual, tables = set_up(every, Dice(b"")).state, game.tables
    book.check_names()
    book.spellers = names.spellers(tables, tables.board, (), game.settings.seasons)
    listed = book.read(the.POWERS)
    named = [row.power for row in listed if not row.eliminated] or powers_in_play(game)
    playing = [power for power in usual.powers if power in named or not listed.whole]
    state = State(turn=turn, powers=playing, house=usual.house)
    state.eliminated = [row.power for row in listed if row.eliminated]
    if len(playing) < 2:
        book.problems.append(Problem(listed.sheet.place(), "A game needs two powers.", "Add one."))
    if book.has(the.OTHER):
        book.problems += read_other(game, state, book.read(the.OTHER))
    laid_out = _board_with_house_rules(book, game, state)
    book.spellers = names.spellers(tables, laid_out, playing, game.settings.seasons)
    powers.read_court(book, state, usual)
    powers.read_powers(book, game, state, usual, listed)
    powers.read_loans(book, state)
    board.read_control(book, laid_out, state, usual)
    powers.read_cards_in_play(book, game, state)
    board.read_units(book, game, laid_out, state, usual)
    if book.problems:
        raise limits.refusal(book.problems)
    return state


def _board_with_house_rules(book: PositionBook, game: Game, state: State) -> Board:
    try:
        return board_of(game, state)
    except LookupError as unknown:
        place = f'{book.file}, sheet "{the.OTHER.name}"'
        remedy = "Spell it as the sheet Control does."
        book.problems.append(Problem(place, f"{unknown} is not on the board.", remedy))
        return game.tables.board
