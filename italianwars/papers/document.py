"""A paper as plain values. The templates only set it, so whatever it says stays text."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

Look = Literal[
    "power", "typed", "strong", "faint", "good", "bad", "inactive", "lasting", "noted", "boxes"
]


class Cell(Struct, frozen=True):
    """Text with a look. `noted` has a small second line; `boxes` are labels parted by ``|``."""

    text: str
    look: Look


class Band(Struct, frozen=True):
    """A row across a table, which heads the rows below it."""

    text: str
    note: str = ""
    power: str = ""


class Column(Struct, frozen=True):
    """`share` is its part of the table's width."""

    title: str
    share: float
    figures: bool = False


Row = Sequence[str | Cell] | Band


class Block(Struct, frozen=True, tag=True):
    """A part of a paper."""


class Heading(Block, frozen=True):
    text: str
    note: str = ""
    new_page: bool = False


class Aside(Block, frozen=True):
    """A line of explanation, in small type."""

    text: str


class Paragraphs(Block, frozen=True):
    """Each is a text and the rule that it cites, if any."""

    items: Sequence[tuple[str, str]]
    title: str = ""


class Panel(Block, frozen=True):
    """Points set off on parchment. Each is a text and the lines to type for it, if any."""

    title: str
    items: Sequence[tuple[str, Sequence[str]]]


class KeyFigures(Block, frozen=True):
    """Labels with their values, side by side."""

    items: Sequence[tuple[str, str]]


class Table(Block, frozen=True):
    """A `roomy` one is written on by hand."""

    columns: Sequence[Column]
    rows: Sequence[Row]
    roomy: bool = False


class Face(Struct, frozen=True):
    """A Random Event Card."""

    number: int
    title: str
    story: str
    rules: str
    status: str
    lasting: bool


class Faces(Block, frozen=True):
    cards: Sequence[Face]


class Map(Block, frozen=True):
    """Where the map goes. The picture itself is given to whatever sets the paper."""

    described: str


class Drawing(Block, frozen=True):
    """A drawing as SVG, at most so many inches high."""

    svg: str
    inches: float
    described: str


class Labels(Block, frozen=True):
    """To be cut out. Each has a power, an ID, a name and a note."""

    items: Sequence[tuple[str, str, str, str]]


class Document(Struct, frozen=True, kw_only=True):
    """`readers` says at the foot of each page who may see it. A `power`'s paper has its livery."""

    campaign: str
    title: str
    subtitle: str
    readers: str
    blocks: Sequence[Block]
    power: str = ""
    contents: bool = False


def table(heads: str, rows: Sequence[Row], *, roomy: bool = False) -> list[Block]:
    """A table, unless it has no rows. `heads` is such as ``Name 3, Men 1>``; ``>`` aligns right."""
    named = (head.strip().rpartition(" ") for head in heads.split(","))
    columns = [Column(title, float(x.rstrip(">")), x.endswith(">")) for title, _, x in named]
    return [Table(columns, rows, roomy)] if rows else []


def section(heading: Heading, blocks: Iterable[Block]) -> list[Block]:
    """Blocks under a heading, or nothing if there are none."""
    body = list(blocks)
    return [heading, *body] if body else []


def paragraphs(texts: Iterable[str], title: str = "") -> list[Block]:
    items = [(text, "") for text in texts]
    return [Paragraphs(items, title)] if items else []


def slug(name: str) -> str:
    """``ferrara-modena``: a name as part of a file's."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:60]
