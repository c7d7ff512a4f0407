"""A document's lines, with the words that stand kept apart from those that do not."""

from collections import defaultdict
from typing import Literal

from msgspec import Struct

from italianwars.game_data import limits
from italianwars.game_data.office.packed import COPY
from italianwars.game_data.text import tidy

Standing = Literal["text", "struck", "deleted", "hidden"]

# Word turns --> and ==> into these signs of the Wingdings font.
_ARROWS = {0xF0E0: "→", 0xF0E8: "→"}


class Paragraph(Struct, frozen=True):
    """A line, or a table's row with tabs between its cells. `text` is what stands.

    `hidden` is also what is out of the document's flow: comments, footnotes and page headings.
    """

    text: str = ""
    struck: str = ""
    deleted: str = ""
    hidden: str = ""


class Flow:
    """Takes a document's words in order, and gives its paragraphs."""

    def __init__(self, place: str) -> None:
        self._place, self._size = place, 0
        self._lines: list[dict[Standing, list[str]]] = [defaultdict(list)]
        self._last: Standing = "text"

    def write(self, words: str, standing: Standing = "text") -> None:
        """A line break that is struck out or hidden still ends its line."""
        self._size += len(words)
        if self._size > limits.TEXT_BYTES:
            raise limits.too_much(
                self._place, f"{limits.megabytes(limits.TEXT_BYTES)} of text", COPY
            )
        for number, piece in enumerate(tidy(words.translate(_ARROWS), self._place).split("\n")):
            if number:
                self._lines.append(defaultdict(list))
            if piece:
                line = self._lines[-1]
                apart = standing not in ("text", self._last) and standing in line
                line[standing].append(" " * apart + piece)
                self._last = standing
        if len(self._lines) > limits.LINES + 1:
            raise limits.too_much(self._place, f"{limits.LINES:,} lines", COPY)

    def end_line(self) -> None:
        """Start a new line, unless this one is new."""
        if self._lines[-1]:
            self.write("\n")

    def paragraphs(self) -> list[Paragraph]:
        made = [self._paragraph(line) for line in self._lines]
        while made and made[-1] == Paragraph():
            made.pop()
        return made

    def _paragraph(self, line: dict[Standing, list[str]]) -> Paragraph:
        text, *others = (
            tidy("".join(line[standing]), self._place)
            for standing in ("text", "struck", "deleted", "hidden")
        )
        return Paragraph(text.rstrip(), *(" ".join(words.split()) for words in others))
