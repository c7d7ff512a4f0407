"""Putting together an order that a mail program, or its writer, has spread over several lines."""

from collections.abc import Callable
from dataclasses import dataclass

from italianwars.core.orders import Order
from italianwars.core.returns import Reading
from italianwars.core.units import Piece
from italianwars.notation.grammar import Meaning
from italianwars.reading.orders import Clause, unbulleted
from italianwars.rules.armies.muster import Muster

_WRAPPED = 55  # characters, past which a mail program may have broken a line


def readings_of(number: int, typed: str, verdict: Meaning[Order]) -> list[Reading]:
    status, orders, note, choices = verdict
    return [Reading(number, typed, status, order, note, choices) for order in orders or (None,)]


@dataclass
class Joiner:
    """It shares the parser's `readings` and `holding`. No line is joined to one that is `fixed`."""

    readings: list[Reading]
    holding: dict[int, Piece | None]
    fixed: set[int]
    parts: Callable[[str], list[Clause]]

    def joins(self, number: int, text: str) -> bool:
        ways = (self._carries_on, self._lists_on, self._ends_paragraph)
        return any(way(number, text) for way in ways)

    def _lists_on(self, number: int, text: str) -> bool:
        """An army list written downwards, under the army's name."""
        if not self.readings or number - 1 in self.fixed:
            return False
        above = self.readings[-1]
        listing, bare_unit = isinstance(above.order, Muster), len(self.readings) - 1 in self.holding
        if above.line != number - 1 or not (listing or bare_unit or above.typed.endswith(":")):
            return False
        (joined, verdict), *others = self.parts(f"{above.typed}{',' * listing} {unbulleted(text)}")
        if others or [type(order) for order in verdict.entries] != [Muster]:
            return False
        self._replace_last(1, number, [(joined, verdict)])
        return True

    def _ends_paragraph(self, number: int, text: str) -> bool:
        """Sentences that a mail program has wrapped, and that read only when put together."""
        count = 0
        for above in reversed(self.readings[-5:]):
            wrapped = above.status == "question" and len(above.typed) > _WRAPPED
            if not wrapped or above.line != number - count - 1 or above.line in self.fixed:
                break
            count += 1
            text = f"{above.typed} {text}"
        parts = self.parts(text) if count else []
        if not (parts and all(verdict.entries for _, verdict in parts)):
            return False
        self._replace_last(count, number, [(text, verdict) for _, verdict in parts])
        return True

    def _replace_last(self, count: int, number: int, parts: list[Clause]) -> None:
        del self.readings[-count:]
        self.holding.pop(len(self.readings), None)
        for typed, verdict in parts:
            warned = verdict.warning("This line and the one above were read as one order.")
            self.readings += readings_of(number, typed, warned)

    def _carries_on(self, number: int, text: str) -> bool:
        """Join the line to the one above, if a mail program has broken one order in two."""
        above = [each for each in self.readings[-2:] if each.line == number - 1]
        bare_unit = self.holding.get(len(self.readings) - 1)
        if len(above) != 1 or not (bare_unit or above[0].order or above[0].status == "question"):
            return False
        (joined, verdict), *others = self.parts(f"{above[0].typed} {text}")
        if others or len(verdict.entries) != 1 or verdict.entries[0] == above[0].order:
            return False
        if number - 1 in self.fixed or (bare_unit and not text.startswith(("-", "to "))):
            return False
        self._replace_last(1, number, [(joined, verdict)])
        return True
