"""Orders to units, and which no unit could carry out, whatever the others write (§6.2, §6.3)."""

from __future__ import annotations

from typing import ClassVar

from italianwars.core.board import Board
from italianwars.core.game import Game, board_of
from italianwars.core.hooks import hook
from italianwars.core.orders import Order, Refusal
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.units import KIND_NAMES, Kind, Piece, Unit
from italianwars.core.written import Syntax
from italianwars.notation import slots
from italianwars.notation.line import Context, Line
from italianwars.notation.names import Hit
from italianwars.rules.movement.routes import landings
from italianwars.rules.movement.wordings import (
    BESIEGE,
    BY_SEA,
    GO,
    GOES,
    HOLD,
    STRIKE,
    TO,
    WILL,
    are_coasts,
    is_near,
)

BASE_GAME = "base game"
STILL = (
    "[fast | firm | still | put | tight | ground | position | in (place | port) | there | home"
    " | where it is]"
)


class UnitOrder(Order, frozen=True):
    """A unit's one order for the turn."""

    RULE, MENU = BASE_GAME, "Units"
    STANDING: ClassVar[str] = "held"  # what is said of the unit if it stays where it is
    unit: Piece

    def check(self, game: Game, state: State, power: str) -> str | None:
        return impossible(game, state, power, self)

    def fault(self, game: Game, state: State, unit: Unit) -> str | None:
        """Why its unit cannot carry it out. A closed strait is judged in the turn."""
        return self.fault_on(board_of(game, state), state)

    def fault_on(self, board: Board, state: State) -> str | None:
        """The same, as far as the board and the units on it can tell."""
        walled = self.unit.kind == "G"
        return Refusal("a garrison only holds or supports", BASE_GAME) if walled else None


def _hold(unit: Piece, where: str | None = None) -> Hold | None:
    return Hold(unit) if where in (None, unit.area) else None


class Hold(UnitOrder, frozen=True):
    """Hold. A is an army, F a fleet and G a garrison."""

    SYNTAX = Syntax(
        f"<unit:own*> {WILL} {HOLD} {STILL} [[in | at] <where:area>]",
        "hold [with | in | at] <unit:own*> [in place | where it is]",
        "keep <unit:own*> (in place | where it is | still)",
        example="A Turin H",
        make=_hold,
    )

    def __str__(self) -> str:
        return f"{self.unit} H"

    def fault_on(self, board: Board, state: State) -> None:
        return None


@slots.slot("seas", "a sea")
def seas(line: Line, at: int) -> list[Hit]:
    """The middle of a convoy's route: ``A Albania - Lower Adriatic - Bari``."""
    areas = line.context.board.areas
    hits = [hit for hit in line.hits(slots.area, at) if areas[str(hit.value)].is_sea]
    further = (line.hits(seas, hit.end + 1) for hit in hits if line.word(hit.end) == "-")
    ends = {hit.end: hit for each in (hits, *further) for hit in each if not hit.note}
    return [Hit(end, True) for end in ends]


def is_likely_advance(order: Advance, context: Context) -> bool:
    if order.via_convoy:
        return order.unit.kind == "A" and are_coasts(context, order.unit.area, order.to)
    return order.unit.kind != "G" and is_near(order.unit, order.to, context)


def _elsewhere(unit: Piece, to: str) -> Advance | None:
    return Advance(unit, to) if to != unit.area else None


class Advance(UnitOrder, frozen=True):
    """Advance. With "via convoy" an army goes by sea, even where there is a way by land."""

    SYNTAX = (
        Syntax(
            f"<unit:own> {WILL} [{BY_SEA} <via_convoy=yes>] {GOES} <to:area>"
            f" [{BY_SEA} <via_convoy=yes>]",
            f"({GO} | send) [from] <unit:own> {TO} <to:area> [{BY_SEA} <via_convoy=yes>]",
            f"({STRIKE} | {GO} {TO}) <to:area> (with | from | using) <unit:own>",
            f"from <unit:own> {GOES} <to:area>",
            f"<unit:own> [is] (convoyed | {GO} {BY_SEA}) {TO} <to:area> <via_convoy=yes>",
            example="A Avignon - Turin",
            likely=is_likely_advance,
        ),
        Syntax(
            "<unit:own> - <via_convoy:seas> - <to:area>",
            f"<unit:own> {WILL} {GOES} <to:area> (via | across | through) <via_convoy:seas>",
            example="A Albania - Durazzo via convoy",
            make=lambda unit, to, via_convoy: (
                Advance(unit, to, via_convoy) if unit.kind == "A" else None
            ),
            likely=is_likely_advance,
        ),
        Syntax(
            "<unit:mine> <to:area>",
            example="A Avignon - Turin",
            make=_elsewhere,
            likely=is_likely_advance,
            doubt=("warning", "With nothing between the two areas, this was read as an advance."),
        ),
        Syntax(
            f"<unit:own> {WILL} {BESIEGE} [to | of] <to:area>",
            example="A Avignon - Turin",
            make=_elsewhere,
            doubt=(
                "question",
                "A unit besieges only the city where it stands, so it must first advance.",
            ),
        ),
    )

    to: str
    via_convoy: bool = False

    def __str__(self) -> str:
        return f"{self.unit} - {self.to}" + (" via convoy" if self.via_convoy else "")

    def fault_on(self, board: Board, state: State) -> str | None:
        unit = self.unit
        if unit.kind == "G":
            return "a garrison never leaves its city"
        if unit.kind == "F" and self.via_convoy:
            return "only an army can be convoyed"
        why = out_of_reach(board, unit, self.to)
        if why and unit.kind == "A" and joins_coasts(board, unit.area, self.to):
            by_sea = self.to in landings(board, state.field_units, unit.area)
            return None if by_sea else f"{why}, and no chain of fleets lies between them"
        return why


class Convert(UnitOrder, frozen=True):
    """The board game's conversion, which is understood so that it can be refused."""

    RULE = "§6.3.6"
    SYNTAX = Syntax(
        f"<unit:own> {WILL} (convert~ | conv | c | become~) [{TO}] <into:kind>",
        f"convert <unit:own> [{TO}] <into:kind>",
        example="G Venice convert F",
    )

    into: Kind

    def __str__(self) -> str:
        return f"{self.unit} convert {self.into}"

    def fault_on(self, board: Board, state: State) -> str:
        return "no unit converts, though an army may detach a garrison"


@hook
def impossible(game: Game, state: State, power: str, order: UnitOrder) -> str | None:
    """Why the order cannot be carried out."""
    unit = state.unit(order.unit)
    if unit is None or unit.power != power:
        return Refusal(no_such_unit(power, order.unit), BASE_GAME)
    return order.fault(game, state, unit)


def no_such_unit(power: str, piece: Piece) -> str:
    return f"{power} has no {KIND_NAMES[piece.kind]} in {piece.area}"


def out_of_reach(board: Board, unit: Piece, to: str) -> str | None:
    """Why an army or fleet cannot step into an area."""
    if to in board.reach[unit.kind][unit.area]:
        return None
    if to == unit.area:
        return f"it is in {to} already"
    if not board.can_hold(unit.kind, to):
        return f"no {KIND_NAMES[unit.kind]} can enter {to}"
    if to in board.neighbours[unit.area]:
        return f"no {KIND_NAMES[unit.kind]} can pass from {unit.area} to {to}"
    return f"{unit.area} does not border {to}"


def may_enter_city(board: Board, state: State, unit: Unit) -> bool:
    """Whether it could retreat into its province's city (§7.5)."""
    taken = unit.area in state.garrisons or state.rebels_hold_city(unit.area)
    return unit.kind == "A" and board.areas[unit.area].fortified and not taken


def is_missing(state: State, piece: Piece) -> str | None:
    return None if state.unit(piece) else f"there is no {KIND_NAMES[piece.kind]} in {piece.area}"


def joins_coasts(board: Board, start: str, end: str) -> bool:
    return start != end and board.areas[start].kind == board.areas[end].kind == "coast"


@hook
def advance_choices(game: Game, state: State, unit: Unit) -> list[str]:
    """The areas it could advance into: its neighbours, then those only a convoy reaches."""
    if unit.kind == "G":
        return []
    board = board_of(game, state)
    near = board.reach[unit.kind][unit.area]
    far = landings(board, state.field_units, unit.area) if unit.kind == "A" else set()
    return [*near, *sorted(far.difference(near))]


RULE = Rule(orders=[Hold, Advance, Convert])
