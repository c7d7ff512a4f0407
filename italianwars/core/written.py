"""Lines that people type: orders, answers and rulings, and the ways to write each."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Literal

from msgspec import Struct

Status = Literal["read", "warning", "replaced", "refused", "question", "not read"]


class Syntax:
    """Some ways to write a line, in the language of `notation.patterns`.

    `example` is a printed form, shown when a line goes wrong. The line's class is called with the
    fields as keywords; or else `make` is, which may return a list, or None to decline. `likely`
    never refuses an order: it only chooses between readings of an abbreviation or a slip. `doubt`
    makes every such reading a warning or a question, with its note, and a `cost` makes it give way
    to any other that fits as well.
    """

    def __init__(
        self,
        *wordings: str,
        example: str,
        make: Callable[..., Any] | None = None,
        likely: Callable[..., bool] | None = None,
        slots: Mapping[str, Any] | None = None,
        doubt: tuple[Status, str] = ("read", ""),
        cost: int = 0,
    ) -> None:
        self.wordings, self.example, self.make = wordings, example, make
        self.likely, self.slots, self.doubt, self.cost = likely, slots or {}, doubt, cost


class Written(Struct, frozen=True):
    """A line's meaning, whose `str()` is its printed form. Its docstring opens its manual entry."""

    SYNTAX: ClassVar[Syntax | tuple[Syntax, ...]] = ()

    @classmethod
    def syntax(cls) -> tuple[Syntax, ...]:
        declared = cls.SYNTAX if isinstance(cls.SYNTAX, tuple) else (cls.SYNTAX,)
        for each in declared:
            each.make = each.make or cls
        return declared
