"""The quick way to read orders that are typed just as they are printed."""

from collections.abc import Container
from functools import lru_cache

from msgspec.structs import astuple

from italianwars.core.board import Board
from italianwars.core.calendar import FIRST_TURN
from italianwars.core.orders import Order
from italianwars.core.state import State
from italianwars.core.units import DISBAND, GARRISON, Piece
from italianwars.notation.grammar import Grammar
from italianwars.notation.lexicon import Lexicon
from italianwars.notation.line import Context, Effort, Exhausted
from italianwars.rules.armies.sieges import Besiege
from italianwars.rules.movement.convoys import Convoy
from italianwars.rules.movement.orders import Advance, Hold, UnitOrder
from italianwars.rules.movement.retreats import Retreat
from italianwars.rules.movement.supports import Support
from italianwars.rules.upkeep import Build, Disband

_STEPS = 300  # a printed order has one reading, and needs few


def printed_order(text: str, board: Board, pieces: dict[str, Piece]) -> UnitOrder | None:
    """None leaves the line to the forms, which read these same lines in the same way."""
    head, dash, to = text.partition(" - ")
    if dash and head in pieces:
        area = to.removesuffix(" via convoy")
        return Advance(pieces[head], area, area != to) if area in board.areas else None
    if dash and to not in board.areas:
        return None
    unit, _, word = text.rpartition(" ")
    if unit in pieces and word in ("H", "besiege"):
        return Hold(pieces[unit]) if word == "H" else Besiege(pieces[unit])
    unit, _, other = head.partition(" S ")
    if unit in pieces and other in pieces:
        return Support(pieces[unit], pieces[other], None if to in ("", pieces[other].area) else to)
    unit, _, other = head.partition(" C ")
    if dash and unit in pieces and other in pieces:
        return Convoy(pieces[unit], pieces[other], to)
    return None


def printed_about_unit(text: str, board: Board, pieces: dict[str, Piece]) -> Order | None:
    """A unit's order, or its building, disbanding or retreat."""
    word, _, rest = text.partition(" ")
    if word in ("build", "disband") and rest in pieces:
        return Build(pieces[rest]) if word == "build" else Disband(pieces[rest])
    if word != "retreat":
        return printed_order(text, board, pieces)
    unit, _, listed = rest.partition(": ")
    choices = tuple(listed.split(", "))
    known = all(choice in board.areas or choice in (GARRISON, DISBAND) for choice in choices)
    return Retreat(pieces[unit], choices) if known and unit in pieces else None


@lru_cache(maxsize=8192)
def printed_by_form(text: str, grammar: Grammar[Order], names: Lexicon, power: str) -> Order | None:
    """Any order that is typed as it is printed. It is read on an empty board, so it can be kept."""
    empty = State(turn=FIRST_TURN)
    context = Context(names.tables.board, names.powers, names, empty, power, effort=Effort(_STEPS))
    try:
        verdict = grammar.whole(grammar.line(text, context))
    except Exhausted:
        return None
    orders = verdict.entries if verdict and verdict.status == "read" else ()
    return orders[0] if len(orders) == 1 and str(orders[0]) == text else None


def needs_no_mending(order: Order, state: State, built: Container[Piece]) -> bool:
    """Whether every unit that it names stands on the board, or is being built."""
    for value in astuple(order):
        if type(value) is Piece and not state.unit(value) and value not in built:
            return isinstance(order, Build)
    return True
