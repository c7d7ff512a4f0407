"""One line being read, and what its reader may know."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct, field

from italianwars.core.board import Board
from italianwars.core.english import listed
from italianwars.core.game import Game
from italianwars.core.state import State
from italianwars.core.units import Piece
from italianwars.notation.lexicon import Lexicon, lexicon
from italianwars.notation.names import Hit
from italianwars.notation.words import LONGEST_LINE, MOST_WORDS, shortened, split

MOST_STEPS = 150_000  # for one file; an ordinary line takes under a hundred


class Exhausted(Exception):
    """The text has so many possible readings that reading stops."""


class Effort(Struct):
    """Work is counted and not timed, so that a text reads the same on every machine."""

    left: int = MOST_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Exhausted


class Context(Struct, frozen=True):
    """Who writes, and where. Of the `state`, only the units and the writer's own hand are used.

    The GM has no `power`; the sandbox has no `lexicon` or `state` either.
    `gained` are the units that this Return builds or buys.
    """

    board: Board
    powers: tuple[str, ...]
    lexicon: Lexicon | None = None
    state: State | None = None
    power: str = ""
    gained: tuple[Piece, ...] = ()
    effort: Effort = field(default_factory=Effort)
    game: Game | None = None

    @classmethod
    def of(cls, game: Game, state: State, power: str = "") -> "Context":
        names = lexicon(game.tables)
        return cls(game.tables.board, names.powers, names, state, power, game=game)

    def standing(self, area: str, power: str | None = None) -> list[Piece]:
        """The units in an area, or one power's: the field unit first."""
        units = self.state.units_in(area) if self.state else []
        found = [unit.piece for unit in units if power in (None, unit.power)]
        if power in (None, self.power):
            found += [piece for piece in self.gained if piece.area == area and piece not in found]
        return sorted(found)

    def owns(self, piece: Piece) -> bool:
        return piece in self.standing(piece.area, self.power)


class Slot(NamedTuple):
    """A kind of value in a form. `what` names it in a message, such as ``an area``."""

    what: str
    read: Callable[["Line", int], list[Hit]]


class Line:
    """A line's words. It remembers each slot's hits, and how far any form got."""

    def __init__(self, text: str, context: Context, reserved: frozenset[str] = frozenset()) -> None:
        self.text, self.context, self.reserved = text, context, reserved
        self.words, self.spans, self.stops = split(text[: LONGEST_LINE + 1])
        context.effort.spend(len(self.words))
        self.stuck = 0
        self.wanted: list[str] = []
        self._hits: dict[tuple[object, int], list[Hit]] = {}

    def hits(self, slot: Slot, at: int) -> list[Hit]:
        hits = self._hits.get((slot.read, at))
        if hits is None:
            hits = self._hits[slot.read, at] = slot.read(self, at) if at < len(self.words) else []
            self.context.effort.spend(1 + len(hits))
        return hits

    def reached(self, at: int, wanted: str = "") -> None:
        """Note that a form has got as far as `at`, and what it could not find there."""
        if at > self.stuck:
            self.stuck, self.wanted = at, []
        if wanted and at == self.stuck:
            self.wanted.append(wanted)

    def word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def typed(self, start: int, end: int) -> str:
        """The words from `start` up to `end`, as they were typed."""
        return self.text[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""

    def joined(self, at: int) -> bool:
        """Whether the word at `at` follows the one before with no space."""
        return 0 < at < len(self.words) and self.spans[at - 1][1] == self.spans[at][0]

    def too_long(self) -> str:
        """Why it is past the limits, if it is."""
        if len(self.text) > LONGEST_LINE:
            return f"The line has more than {LONGEST_LINE:,} characters."
        return f"The line has more than {MOST_WORDS} words." if len(self.words) > MOST_WORDS else ""

    def stumble(self) -> str:
        """Where the form that got furthest came to a stop, and what it wanted there."""
        at, wanted = self.stuck, list(dict.fromkeys(self.wanted))
        if not at:
            return ""
        if at >= len(self.words):
            return f"It stops short of {listed(wanted[:2], 'or')}." if wanted else ""
        if not wanted:
            return f"“{shortened(self.typed(at, len(self.words)))}” is not understood."
        word = shortened(self.typed(at, at + 1))
        if "an area" in wanted and word.isalpha() and self.words[at] not in self.reserved:
            return f"There is no area called “{word}” on this board."
        return f"“{word}” is not {listed(wanted[:2], 'or')}."
