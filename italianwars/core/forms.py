"""Forms for orders and rulings, with no widgets.

A form is a function that asks for one field after another, and so each may depend on those above.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from italianwars.core.english import yes_or_no
from italianwars.core.money import MOST_FLORINS, money

Value = TypeVar("Value", covariant=True)
Chosen = TypeVar("Chosen")
Given = Mapping[str, Any]  # by the fields' labels: a value chosen, a list of them, or text


class Option(NamedTuple, Generic[Value]):
    """`note` shows once it is chosen; with an `area` it can be chosen on the map.

    In a list it `uses` some of each limit, and the order has it `written` so, if not as its value.
    """

    value: Value
    label: str
    note: str = ""
    area: str = ""
    uses: Mapping[str, int] = {}
    written: str = ""


class Limit(NamedTuple):
    """A bound on a list. One with a `label` is shown; a `shared` one bounds all such lists."""

    name: str
    most: int
    label: str = ""
    shared: bool = False


class Field(NamedTuple):
    """A field as it stands. `chosen` has the option taken, or a list's; `typed` has any text."""

    label: str
    kind: Literal["choice", "several", "amount", "number", "words"]
    options: tuple[Option[Any], ...] = ()
    chosen: tuple[Option[Any], ...] = ()
    typed: str = ""
    hint: str = ""
    bounds: tuple[int, int] = (0, 0)


class NoChoice(Exception):
    """A field has nothing to offer, and so the form is closed."""


class Form:
    """Answers each field from what was `given`, if that is legal, or with its first option."""

    def __init__(self, given: Given, read_money: Callable[[str], int]) -> None:
        self.given, self._read_money = given, read_money
        self.fields: list[Field] = []
        self.remarks: list[str] = []
        self.wanting = ""  # the first thing that must be put right

    def choice(self, label: str, options: Iterable[Option[Chosen]]) -> Chosen:
        offered = tuple(options)
        if not offered:
            raise NoChoice(label)
        asked = (x for x in offered if label in self.given and x.value == self.given[label])
        taken = next(asked, offered[0])
        self.fields.append(Field(label, "choice", offered, (taken,), hint=taken.note))
        return taken.value

    def among(self, label: str, values: Iterable[Any] | Mapping[str, Any]) -> Any:
        """A choice among plain values, or among those of a dict by their names."""
        named = values if isinstance(values, Mapping) else {str(x): x for x in values}
        return self.choice(label, (Option(value, name) for name, value in named.items()))

    def flag(self, label: str, *, first: bool = True, possible: bool = True) -> bool:
        both = (Option(x, yes_or_no(x)) for x in (first, not first))
        return self.choice(label, (each for each in both if possible or not each.value))

    def several(
        self,
        label: str,
        options: Callable[[tuple[Chosen, ...]], Iterable[Option[Chosen]]],
        start: Iterable[Chosen] = (),
        *,
        may_be_empty: bool = False,
        limits: Iterable[Limit] = (),
    ) -> tuple[Chosen, ...]:
        """A list. `options` gives what may be added to the list so far, within the `limits`."""
        chosen: list[Option[Chosen]] = []
        most = {limit.name: limit.most for limit in limits}

        def fitting() -> tuple[Option[Chosen], ...]:
            used: Counter[str] = Counter()
            for each in chosen:
                used.update(each.uses)
            every = options(tuple(each.value for each in chosen))
            return tuple(x for x in every if all(used[k] + n <= most[k] for k, n in x.uses.items()))

        offered = fitting()
        for value in self.given.get(label, start):
            if taken := next((each for each in offered if each.value == value), None):
                chosen.append(taken)
                offered = fitting()
        self.fields.append(Field(label, "several", offered, tuple(chosen)))
        if not (chosen or may_be_empty):
            self._want("Choose at least one." if offered else "There is none to choose.")
        return tuple(each.value for each in chosen)

    def amount(self, label: str, least: int, most: int, start: int = 0) -> int:
        """A sum of money as it is typed, between the least and the most florins."""
        if least > most:
            raise NoChoice(label)
        span, start = f"from {money(least)} to {money(most)}", max(start, least)
        typed, hint = self.given.get(label, money(start)), span * (most < MOST_FLORINS)
        self.fields.append(Field(label, "amount", typed=typed, hint=hint, bounds=(least, most)))
        try:
            if least <= (florins := self._read_money(typed)) <= most:
                return florins
            self._want(f"{label}: it must be {span}.")
        except ValueError as error:
            self._want(f"{label}: {error}")
        return start

    def number(self, label: str, start: int = 0) -> int:
        typed = self.given.get(label, str(start))
        self.fields.append(Field(label, "number", typed=typed))
        if re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", typed):
            return int(typed)
        self._want(f"{label}: it must be a whole number.")
        return start

    def words(self, label: str, start: str = "") -> str:
        typed = self.given.get(label, start)
        self.fields.append(Field(label, "words", typed=typed))
        if not typed.strip():
            self._want(f"Write the {label.lower()}.")
        return quotable(typed)

    def say(self, *remarks: str) -> None:
        """Totals, prices or odds, to show below the fields."""
        self.remarks += filter(None, remarks)

    def _want(self, what: str) -> None:
        self.wanting = self.wanting or what


def quotable(typed: str) -> str:
    """Text that is fit to stand between double quotes."""
    return " ".join(re.sub('["“”„‟«»″]', "'", typed).split())
