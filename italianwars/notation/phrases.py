"""Wordings that several rules share."""

from collections.abc import Callable

from italianwars.core.written import Syntax

NOBODY = "nobody | none | no one | neutral"
NO_ONE = "(nothing | none | nobody)"

SUM = "<florins:money>"


def at_its_price(wording: str, example: str, make: Callable[[str], object]) -> Syntax:
    """An order about an area, with the sum beside it that nJudge asks for."""
    return Syntax(
        f"{SUM} [for | on | to] {wording}",
        f"{wording} [, | for | -] {SUM}",
        example=example,
        make=lambda florins, area: make(area),
        doubt=("warning", "Its price is fixed by the rules, whatever sum is written."),
    )
