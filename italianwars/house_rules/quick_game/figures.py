"""The rule's figures."""

from typing import Annotated

from msgspec import Meta, Struct

from italianwars.plugin import Figures

NAME = "quick-game"

Minutes = Annotated[int, Meta(ge=1, le=120)]


class QuickFigures(Struct, frozen=True):
    """Each is explained in quick-game.csv."""

    turns: Annotated[int, Meta(ge=1, le=1000)]
    winning_share: Annotated[int, Meta(ge=1, le=100)]
    short_clock: Minutes
    long_clock: Minutes


FIGURES = Figures(NAME, QuickFigures)
