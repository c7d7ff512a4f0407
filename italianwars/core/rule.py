"""What a rule declares, whether it is the club's own or a house rule."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any, Generic, Protocol, TypeVar, cast

from msgspec import Struct, convert, json

from italianwars.core.hooks import Adjustment
from italianwars.core.questions import Question
from italianwars.core.state import State
from italianwars.core.tables import Tables
from italianwars.core.written import Written

S = TypeVar("S", bound=Struct)


class _Played(Protocol):
    @property
    def tables(self) -> Tables: ...


class Rule(Struct, frozen=True, kw_only=True, eq=False):
    """The lines that a rule reads. Its module offers it as `RULE`."""

    orders: Sequence[type[Written]] = ()
    rulings: Sequence[type[Written]] = ()
    questions: Sequence[type[Question]] = ()
    answers: Sequence[type[Written]] = ()  # those with a syntax of their own


class Figures(Struct, Generic[S], frozen=True):
    """``data/house-rules/<name>.csv``, with a `figure` and a `value` for each field of `kind`."""

    name: str
    kind: type[S]

    def of(self, game: _Played) -> S:
        return cast(S, game.tables.house[self.name])


class Rows(Struct, Generic[S], frozen=True):
    """``data/house-rules/<name>.csv``, with a column for each field of `kind`.

    No two rows share the columns in `key`. `refers` marks those that hold an "area" or a "power".
    """

    name: str
    kind: type[S]
    key: tuple[str, ...]
    refers: Mapping[str, str] = {}

    def of(self, game: _Played) -> tuple[S, ...]:
        return cast(tuple[S, ...], game.tables.house[self.name])


class StatePart(Struct, Generic[S], frozen=True):
    """A rule's own part of the state, which starts as ``kind()``.

    `known` gives what a power, or with None the public, knows of it.
    """

    name: str
    kind: type[S]
    known: Callable[[S, str | None], S]

    def of(self, state: State) -> S:
        """A copy: changing it changes nothing."""
        return convert((state.house or {}).get(self.name, {}), self.kind)

    def put(self, state: State, part: S) -> None:
        """It is kept as it will be saved, so a state plays alike before and after saving."""
        saved = json.decode(json.encode(part, order="sorted"))
        state.house = {**(state.house or {}), self.name: saved}

    @contextmanager
    def changing(self, state: State) -> Iterator[S]:
        part = self.of(state)
        yield part
        self.put(state, part)


def public(part: S, power: str | None) -> S:
    """For a `StatePart` with no secrets."""
    return part


class HouseRule(Rule, frozen=True, kw_only=True, eq=False):
    """An optional rule, which may also keep a state and tables, and wrap the game's hooks."""

    name: str
    summary: str = ""  # a sentence, for the opening paper
    adjustments: tuple[Adjustment, ...] = ()
    tables: tuple[Figures[Any] | Rows[Any], ...] = ()
    part: StatePart[Any] | None = None
    settings: Mapping[str, object] = {}  # those that it fixes, with their values
    alone: bool = False  # it combines with no other
    conflicts: tuple[str, ...] = ()
    only_tables: tuple[str, ...] = ()  # of the usual tables, if it does without the rest
    source: str = ""  # where it was found, as ``module:RULE``

    def __reduce__(self) -> tuple[Callable[[str], object], tuple[str]]:
        """Another process finds the rule again, for functions cannot be sent to it."""
        return resolve_name, (self.source,)
