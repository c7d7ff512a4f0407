"""What the inbox says of a line, in brackets before it: ``[doubt: It is hidden.] A Pavia H``.

A tag is part of the Return's text, so it is sealed with the turn, and the GM can edit it away.
"""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from italianwars.notation.words import lines_of


class Tag(StrEnum):
    SKIP = "not read"
    DOUBT = "doubt"  # asked about, if the line gives an order
    ASK = "ask"  # asked about, whatever it says
    MEANS = "means"  # read as the words in the tag
    ADD = "add"  # begins a later text, which amends those above
    ADD_OR_REPLACE = "add or replace"  # begins a later text, about which the GM is asked


LATER_TEXTS = (Tag.ADD, Tag.ADD_OR_REPLACE)
_TAGGED = re.compile(rf"\[({'|'.join(Tag)}): ([^\]]*)\] ?(.*)")


class Tagged(NamedTuple):
    tag: Tag
    note: str
    text: str = ""

    def __str__(self) -> str:
        return f"[{self.tag}: {self.note.replace(']', ')')}] {self.text}".rstrip()


def read_tag(line: str) -> Tagged | None:
    found = line.startswith("[") and _TAGGED.fullmatch(line)
    return Tagged(Tag(found[1]), found[2], found[3]) if found else None


def untagged(line: str) -> str:
    return tagged.text if (tagged := read_tag(line)) else line


def with_tags(text: str, tags: Mapping[int, Tagged]) -> str:
    """The text with these lines in place of those of their numbers."""
    lines = enumerate(lines_of(text), 1)
    return "\n".join(str(tags.get(number, line)) for number, line in lines) if tags else text
