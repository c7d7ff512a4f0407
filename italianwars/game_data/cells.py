"""A cell's text, read as the type of the field that it fills."""

import re
from collections.abc import Callable
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from msgspec import Meta

from italianwars.core.english import yes_or_no
from italianwars.core.money import Florins, money
from italianwars.core.units import KIND_NAMES, Kind, Piece
from italianwars.game_data.text import bare_name
from italianwars.notation.sums import read_money

Reader = Callable[[str], object]

_YES = {"yes", "y", "true", "t", "x", "1", "✓", "✔", "☑", "si", "sì", "vero", "ja", "wahr", "vrai"}
_NO = {"no", "n", "false", "f", "0", "☐", "falso", "nein", "falsch", "faux", "non"}
_ALSO = {
    "infantry": ("foot", "inf"),
    "cavalry": ("horse", "cav"),
    "artillery": ("guns", "art"),
    "engineer": ("engineers",),
    "coast": ("coastal",),
    "A": ("army",),
    "C": ("command",),
    "M": ("maneuver", "manoeuvre", "maneuverelement"),
    "N": ("none",),
}
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' ’])\d{3}(?:\1\d{3})*")
_WHOLE = re.compile(r"(\d{1,18})(?:[.,]0*)?")


class BadCell(ValueError):
    """What is wrong with a cell, and the remedy."""

    def __init__(self, what: str, remedy: str) -> None:
        super().__init__(what, remedy)
        self.what, self.remedy = what, remedy


def reader_for(kind: object, thousands: str = "", coin: str = "") -> Reader:
    """A function from a cell's text to a value of the type; it raises BadCell.

    `thousands` cannot be a decimal mark in this file; `coin` is the heading's "d" or "f".
    """
    origin, args = get_origin(kind), get_args(kind)
    if kind == Florins:
        return partial(_money, coin)
    if origin is Annotated:
        return partial(_bounded, reader_for(args[0], thousands, coin), args[1])
    if origin in (Union, UnionType):
        return reader_for(next(arg for arg in args if arg is not NoneType), thousands, coin)
    if origin is Literal:
        words = {word: arg for arg in args for word in (*_ALSO.get(arg, ()), bare_name(str(arg)))}
        return partial(_choice, words)
    if origin is tuple:
        between = "[|,;]" if args[0] is Piece else r"\|"
        return partial(_several, reader_for(args[0], thousands, coin), between)
    if hasattr(kind, "parse"):
        return partial(_parsed, kind.parse)
    if kind is int:
        return partial(_whole, thousands)
    plain: dict[object, Reader] = {str: str, bool: _flag, Piece: _piece}
    return plain[kind]


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def _bounded(read: Reader, bounds: Meta, text: str) -> object:
    value = read(text)
    if isinstance(value, int):
        if bounds.ge is not None and value < bounds.ge:
            raise BadCell(f"{quoted(text)} is too small.", f"The least is {bounds.ge:,}.")
        if bounds.le is not None and value > bounds.le:
            raise BadCell(f"{quoted(text)} is too large.", f"The most is {bounds.le:,}.")
    return value


def _choice(words: dict[str, object], text: str) -> object:
    if bare_name(text) not in words:
        choices = ", ".join(map(str, dict.fromkeys(words.values())))
        raise BadCell(f"{quoted(text)} is not known here.", f"Write one of: {choices}.")
    return words[bare_name(text)]


def _several(read: Reader, between: str, text: str) -> tuple[object, ...]:
    return tuple(read(part.strip()) for part in re.split(between, text) if part.strip())


def _parsed(parse: Reader, text: str) -> object:
    try:
        return parse(text)
    except ValueError as error:
        raise BadCell(f"{quoted(text)} cannot be read.", f"{str(error).rstrip('.')}.") from None


def _flag(text: str) -> bool:
    word = text.casefold()
    if word not in _YES and word not in _NO:
        raise BadCell(f"{quoted(text)} is neither yes nor no.", "Write yes or no.")
    return word in _YES


def _whole(thousands: str, text: str) -> int:
    sign = -1 if text.startswith(("-", "−", "–")) else 1
    digits = text[1:] if text.startswith(("-", "−", "–", "+", "#", "'")) else text
    if grouped := _GROUPED.fullmatch(digits):
        mark = grouped[1]
        if mark in ".," and mark != thousands and digits[-4:] == f"{mark}000":
            one, other = digits[:-4], digits.replace(mark, "")
            raise BadCell(f"{quoted(text)} could be {one} or {other}.", "Write plain digits.")
        digits = digits.replace(mark, "")
    if not (whole := _WHOLE.fullmatch(digits)):
        raise BadCell(f"{quoted(text)} is not a whole number.", "Write one in plain digits.")
    return sign * int(whole[1])


def _money(coin: str, text: str) -> int:
    typed = text.casefold()
    if re.fullmatch(r"0+([.,]0+)?|free", typed):
        return 0
    if re.fullmatch(r"[\d., ]+", typed):
        if not coin:
            remedy = f'Write {text}d or {text}f, or add "(florins)" or "(ducats)" to the heading.'
            raise BadCell(f"{quoted(text)} could be ducats or florins.", remedy)
        typed += coin
    try:
        return read_money(typed)
    except ValueError as error:
        raise BadCell(f"{quoted(text)}: {error}", "Write such as 1d 50f or 150f.") from None


def _piece(text: str) -> Piece:
    word, _, area = text.partition(" ")
    kind: Kind
    for kind in get_args(Kind):
        if area and word.casefold() in (kind.casefold(), KIND_NAMES[kind]):
            return Piece(kind, area)
    raise BadCell(f"{quoted(text)} is not a unit.", "Write such as A Turin, F Pisa or G Lucca.")


def cell_text(kind: object, value: object) -> str:
    """A value as its column would have it typed."""
    if isinstance(value, tuple):
        return " | ".join(map(str, value))
    if isinstance(value, bool):
        return yes_or_no(value)
    if isinstance(value, int) and Florins in (kind, *get_args(kind)):
        return money(value)
    return "" if value is None else str(value)
