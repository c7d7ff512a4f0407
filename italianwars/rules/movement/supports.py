"""Orders to support (§6.3.4)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Self

from italianwars.core.board import Board
from italianwars.core.forms import Form, Option
from italianwars.core.game import Game, board_of
from italianwars.core.hooks import hook
from italianwars.core.orders import Order, Situation
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.units import Piece, Unit
from italianwars.core.written import Syntax
from italianwars.notation import slots, units
from italianwars.notation.line import Context, Line
from italianwars.notation.names import SHORT, Hit
from italianwars.rules.movement.orders import (
    Advance,
    UnitOrder,
    advance_choices,
    is_likely_advance,
    is_missing,
    out_of_reach,
)
from italianwars.rules.movement.wordings import BY_SEA, GO, GOES, HOLD, STRIKE, TO, WILL, is_near

SUPPORT = "(s | sup | supp | spt | support~ | help~ | aid~ | assist~ | give~ support | back~ [up])"
MUTUAL = f"(ms | (mutual | mutually) {SUPPORT})"


@slots.slot("ally", "a power")
def ally(line: Line, at: int) -> list[Hit]:
    """A power, with a warning if another's unit stands in the area of the same name."""
    hits, state = line.hits(slots.power, at), line.context.state
    for place in line.hits(slots.area, at):
        unit = state.field_units.get(str(place.value)) if state else None
        if unit and hits and hits[0].end == place.end and hits[0].value != unit.power:
            note = f"This supports the power {hits[0].value}, not {unit}, which is {unit.power}'s."
            return [hits[0]._replace(status="warning", note=note)]
    return hits


@slots.slot("backing", "a unit of the writer's")
def backing(line: Line, at: int) -> list[Hit]:
    """``Swiss supports``, where nothing follows that it could be supporting instead."""
    hits = []
    for hit in line.hits(slots.each_of(units.only_own_unit), at):
        verb = hit.end + (line.word(hit.end) in ("will", "in", "to"))
        end = verb + 1 + (it := line.word(verb + 1) in ("it", "this"))
        closed = line.word(end) in ("", ";") or (it and end in line.stops)
        if closed and line.word(verb) in ("s", "support", "supports", "supporting"):
            assert isinstance(hit.value, tuple)
            hits.append(hit._replace(end=end, value=tuple(hit.value)))
    return hits


def _backed(unit: Piece, to: str, backers: tuple[Piece, ...]) -> list[Order]:
    return [Advance(unit, to), *(Support(backer, unit, to) for backer in backers)]


def _support(
    unit: Piece, supported: Piece, to: str | None = None, where: str | None = None
) -> Support | None:
    to = None if to == supported.area else to  # "A Pavia - Pavia" stands still
    return Support(unit, supported, to) if where in (None, supported.area) else None


def _can_support(order: Support | SupportPower, context: Context) -> bool:
    if isinstance(order, SupportPower):
        return is_near(order.unit, order.to, context)
    other, to = order.supported, order.to
    if context.state and other not in context.standing(other.area):
        return False
    moves = to is None or any(
        is_likely_advance(Advance(other, to, by), context) for by in (False, True)
    )
    return moves and is_near(order.unit, to or other.area, context)


class Support(UnitOrder, frozen=True):
    """Support a unit's advance; or, with no area, the unit where it stands."""

    SYNTAX = (
        Syntax(
            f"<unit:own> {WILL} {GOES} <to:area> [,]"
            " ((supported | backed) by | (with | w /) (support | help) (from | of))"
            " <backers:mine+>",
            f"(<unit:own> {WILL} {GOES} <to:area> | {STRIKE} <to:area> (with | from) <unit:own>)"
            " [,] [and | with] <backers:backing>",
            example="A Avignon - Turin",
            make=_backed,
        ),
        Syntax(
            f"<unit:own> and <other:own> {WILL} ({SUPPORT} (each other | one another) | {MUTUAL})",
            f"<unit:own> {MUTUAL} [with] <other:own>",
            example="A Pavia S A Milan",
            make=lambda unit, other: [Support(unit, other, None), Support(other, unit, None)],
        ),
        Syntax(
            f"<unit:own*> {WILL} {SUPPORT} [to | for] <supported:unit>"
            f" [[to] {GOES} <to:area> [{BY_SEA}] | [- | to | in] {HOLD}"
            " | in place | in <where:area>]",
            f"<unit:own*> {WILL} {SUPPORT} ({STRIKE} | {GO}) [of | from | by] <supported:unit>"
            f" ({TO} | on) <to:area>",
            f"<unit:own*> {WILL} {SUPPORT} ({STRIKE} | {GO}) ({TO} | on) <to:area>"
            " (from | by) <supported:unit>",
            f"<unit:own*> {WILL} {SUPPORT} [to] (h | hold~ | defence | defense) [of | in | at]"
            " <supported:unit>",
            f"<unit:own*> sh <supported:unit> | <unit:own*> sm <supported:unit> {TO} <to:area>",
            f"support <supported:unit> [{GOES} <to:area>] (with | from | using) <unit:own*>",
            example="A Swiss S A Avignon - Turin",
            make=_support,
            likely=_can_support,
        ),
    )

    supported: Piece
    to: str | None = None

    def __str__(self) -> str:
        return f"{self.unit} S {self.supported}" + (f" - {self.to}" if self.to else "")

    def fault_on(self, board: Board, state: State) -> str | None:
        supported = self.supported
        if supported.kind == "G":
            return "a garrison cannot be supported"
        if supported == self.unit:
            return "no unit supports itself"
        if why := is_missing(state, supported):
            return why
        return _out_of_support(board, self.unit, self.to or supported.area)


class SupportPower(UnitOrder, frozen=True):
    """Support whichever unit of that power advances there."""

    TITLE, NOTE = "Support a power", "It supports whichever unit of that power advances there."
    SYNTAX = (
        Syntax(
            "<unit:own*> supports <power:ally> into <to:area>",
            example="A Bologna supports Venice into Ferrara",
            likely=_can_support,
        ),
        Syntax(
            f"<unit:own*> {WILL} {SUPPORT} <power:ally> [to] {GOES} <to:area>",
            example="A Bologna supports Venice into Ferrara",
            likely=_can_support,
            cost=SHORT,  # in "A Pavia S Milan - Como", Milan is first of all the unit there
        ),
    )

    power: str
    to: str

    def __str__(self) -> str:
        return f"{self.unit} supports {self.power} into {self.to}"

    def fault_on(self, board: Board, state: State) -> str | None:
        return _out_of_support(board, self.unit, self.to)

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        def ways(unit: Unit) -> Iterator[Option[str]]:
            near = () if at.halted else (unit.area, *at.game.tables.board.neighbours[unit.area])
            legal = (to for to in near if not cls(unit.piece, at.power, to).check(*at.at_ready))
            yield from at.places(legal)

        unit = at.ask_unit(form, lambda x: any(ways(x)))
        to = form.choice("Into", ways(unit))
        return cls(unit.piece, form.among("Power", at.rivals), to)


def _out_of_support(board: Board, unit: Piece, to: str) -> str | None:
    if unit.kind == "G":
        return None if to == unit.area else "a garrison supports only into its own province"
    if to == unit.area:
        return "only a garrison supports into its own province"
    return out_of_reach(board, unit, to)


@hook
def support_choices(game: Game, state: State, unit: Unit) -> list[Support]:
    """The supports that a unit could give."""
    into = (unit.area,) if unit.kind == "G" else board_of(game, state).reach[unit.kind][unit.area]
    others = [other for _, other in sorted(state.field_units.items()) if other != unit]
    in_place = [Support(unit.piece, other.piece) for other in others if other.area in into]
    return in_place + [
        Support(unit.piece, other.piece, to)
        for other in others
        for to in advance_choices(game, state, other)
        if to in into
    ]


RULE = Rule(orders=[Support, SupportPower])
