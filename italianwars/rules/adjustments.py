"""The GM's plainest rulings: on balances, and on where units stand."""

from __future__ import annotations

from msgspec.structs import replace

from italianwars.core.gm import DeskForm, InvalidRuling, Ruling
from italianwars.core.money import Currency, money
from italianwars.core.rule import Rule
from italianwars.core.turn import TurnContext
from italianwars.core.units import AUTONOMOUS, KIND_NAMES, Piece
from italianwars.core.written import Syntax
from italianwars.notation.words import MINUS
from italianwars.rules.armies.new_units import raise_unit
from italianwars.rules.holdings import destroy
from italianwars.rules.rulings import BY_RULING, must_be_playing, owned

_SIGNS = {"gains": 1, "loses": -1}
_KINDS = {name: kind for kind, name in KIND_NAMES.items()}


def _adjust(power: str, amount: int, currency: Currency = "florins", less: bool = False) -> Adjust:
    return Adjust(power, -amount if less else amount, currency)


class Adjust(Ruling, frozen=True):
    """Add to a treasury or take from it; or write such as "+1 prestige", "-2 influence"."""

    FORM = (
        DeskForm(
            "Money: give or take",
            lambda form: Adjust(form.power(), form.among("It", _SIGNS) * form.sum()),
        ),
        DeskForm(
            "Prestige or influence: give or take",
            lambda form: Adjust(
                form.power(),
                form.among("It", _SIGNS) * form.number("Points", 1),
                form.among("Of", ("prestige", "influence")),
            ),
        ),
    )
    SYNTAX = Syntax(
        f"adjust <power> [+ | plus | (- | {MINUS} | minus) <less=yes>] (<amount:money>"
        " | <amount:number> (prestige <currency=prestige> | influence <currency=influence>))",
        "adjust <power> (prestige <currency=prestige> | influence <currency=influence>)"
        f" (+ | (- | {MINUS}) <less=yes>) <amount:number>",
        example="adjust France: +2d",
        make=_adjust,
    )

    power: str
    amount: int
    currency: Currency = "florins"

    def body(self) -> str:
        size = abs(self.amount)
        sum_ = money(size) if self.currency == "florins" else f"{size} {self.currency}"
        return f"adjust {self.power}: {'-' if self.amount < 0 else '+'}{sum_}"

    def apply(self, play: TurnContext) -> None:
        must_be_playing(play, self.power)
        held = play.state.balance(self.power)
        if self.currency == "florins" and held + self.amount < 0:
            raise InvalidRuling(f"{self.power} has only {money(held)}.", "Take no more than that.")
        hidden = self.secret and self.currency != "florins"  # all read the prestige records
        reason = BY_RULING if hidden else self.reason or BY_RULING
        play.credit(self.power, self.amount, "Rulings", reason, self.currency)


class Place(Ruling, frozen=True):
    """Place a new unit. Autonomous may stand for a power."""

    MOVES_UNITS = True
    FORM = DeskForm(
        "Board: place a unit",
        lambda form: Place(form.owner(), Piece(form.among("Kind", _KINDS), form.area())),
    )
    SYNTAX = Syntax("place <power:owner> <unit:new*>", example="place France: A Turin")

    power: str
    unit: Piece

    def body(self) -> str:
        return f"place {self.power}: {self.unit}"

    def apply(self, play: TurnContext) -> None:
        if self.power != AUTONOMOUS:
            must_be_playing(play, self.power)
        elif self.unit.kind != "G":
            raise InvalidRuling("only a garrison can be autonomous.", "Name a power, or write G.")
        _must_have_room(play, self.unit)
        play.state.put(raise_unit(play, self.power, self.unit.kind, self.unit.area))


class Remove(Ruling, frozen=True):
    """Take a unit off the board."""

    MOVES_UNITS = True
    FORM = DeskForm("Board: remove a unit", lambda form: Remove(x := form.owner(), form.unit(x)))
    SYNTAX = Syntax("remove <power:owner> <unit:piece*>", example="remove Savoy: A Turin")

    power: str
    unit: Piece

    def body(self) -> str:
        return f"remove {self.power}: {self.unit}"

    def apply(self, play: TurnContext) -> None:
        destroy(play.state, owned(play, self.power, self.unit))


class Shift(Ruling, frozen=True):
    """Move a unit with its roster."""

    MOVES_UNITS = True
    FORM = DeskForm(
        "Board: move a unit", lambda form: Shift(x := form.owner(), form.unit(x), form.area("To"))
    )
    SYNTAX = Syntax(
        "(shift | move) <power:owner> <unit:piece> (- | to) <to:area>",
        example="shift France: A Turin - Pavia",
    )

    power: str
    unit: Piece
    to: str

    def body(self) -> str:
        return f"shift {self.power}: {self.unit} - {self.to}"

    def apply(self, play: TurnContext) -> None:
        unit = owned(play, self.power, self.unit)
        _must_have_room(play, Piece(unit.kind, self.to))
        destroy(play.state, unit)
        play.state.put(replace(unit, area=self.to, siege=0))


def _must_have_room(play: TurnContext, piece: Piece) -> None:
    if not play.board.can_hold(piece.kind, piece.area):
        what = f"no {KIND_NAMES[piece.kind]} can stand in {piece.area}."
        raise InvalidRuling(what, "Name another area, or another kind of unit.")
    if there := play.state.place_of(piece.kind).get(piece.area):
        raise InvalidRuling(
            f"{there} is there.", f"Write 'remove {there.power}: {there}' above it."
        )
    if piece.kind == "G" and play.state.rebels_hold_city(piece.area):
        raise InvalidRuling(
            "rebels hold the city.", f"Write 'rebellion {piece.area}: no' above it."
        )


RULE = Rule(rulings=[Adjust, Place, Remove, Shift])
