"""One text as it was found in a file, and what is said of the texts that are passed over."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec import Struct

from italianwars.core.returns import printed
from italianwars.game_data.office.paragraphs import Paragraph
from italianwars.notation.tags import Tag, Tagged

WHOLE_RETURN = "# A whole Return, in place of any earlier one."  # as a player's page heads it
SAVED_OVER = "# Saved in place of: "  # begins the last line of a Return that the GM has saved
BETWEEN_FILES = " | "


class Received(Struct, frozen=True, kw_only=True):
    """`file` is in the inbox; `attachment` names the part of a mail that held the text.

    `sent` is a mail's Date. `remarks` say what else the file held that was not read.
    """

    file: str
    text: str
    attachment: str = ""
    subject: str = ""
    senders: tuple[str, ...] = ()  # the address it came from, and any it was forwarded from
    sent: datetime | None = None
    remarks: tuple[str, ...] = ()
    is_form: bool = False
    saved_over: tuple[str, ...] = ()  # the files that the GM had before him when he saved this one

    @property
    def source(self) -> str:
        return f"{self.attachment} in {self.file}" if self.attachment else self.file


class Note(Struct, frozen=True):
    """What was passed over, and why. One with a `power` belongs on that power's receipt."""

    file: str
    why: str
    power: str = ""

    def __str__(self) -> str:
        return f"{self.file}: {self.why}"


class NoReturnError(Exception):
    """Why a file that can be read is passed over."""


class AskTheGmError(Exception):
    """Why the GM must say whose a file is, and the powers that it names."""

    def __init__(self, why: str, named: Sequence[str] = ()) -> None:
        super().__init__(why)
        self.why, self.named = why, named


def text_of_paragraphs(paragraphs: Iterable[Paragraph]) -> str:
    """A document's lines, with a tag on whatever is struck out or hidden.

    Words taken out of a line that stands are listed at the end, so that it keeps its number.
    """
    lines, aside = [], []
    for each in paragraphs:
        gone = " ".join(filter(None, (each.struck, each.deleted)))
        tagged = [struck(gone)] * bool(gone) + [hidden(each.hidden)] * bool(each.hidden)
        if each.text.lstrip().startswith(">"):
            tagged = []
        lines.append(each.text if each.text.strip() or not tagged else tagged.pop(0))
        aside += tagged
    return printed((*lines, *aside))


def struck(words: str) -> str:
    return str(Tagged(Tag.SKIP, "This is struck out.", words))


def hidden(words: str) -> str:
    return str(Tagged(Tag.DOUBT, "This is hidden.", words))
