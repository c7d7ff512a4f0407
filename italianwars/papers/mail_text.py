"""A mail's words as plain values, from which its text and its web page are both set."""

from typing import Literal

from msgspec import Struct

from italianwars.campaign.files import from_json, to_json

LETTER = "letter.txt"  # in a reader's folder: the mail's own words
LETTER_PARTS = "letter.json"  # the same, in parts; all else there is attached

Layout = Literal["link", "prose", "list", "panel", "figures", "map"]


class Point(Struct, frozen=True, omit_defaults=True):
    """`label` leads the text. Each of the `answers` is a line that the reader may send back."""

    text: str
    label: str = ""
    tone: Literal["", "good", "bad"] = ""
    details: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()


class MailSection(Struct, frozen=True, omit_defaults=True):
    """A `panel` is set off, `figures` stand beside their labels, and a `map` shows the picture."""

    points: tuple[Point, ...]
    title: str = ""
    look: Layout = "prose"


class MailText(Struct, frozen=True, omit_defaults=True):
    """`answer_subject` is the subject of a mail that answers one of its questions."""

    subject: str
    title: str
    passages: tuple[MailSection, ...]
    power: str = ""
    answer_subject: str = ""

    @property
    def body(self) -> str:
        shown = (each for each in self.passages if each.points and each.look != "map")
        return "\n\n".join(map(_plain, shown)) + "\n"

    def files(self) -> dict[str, bytes]:
        return {LETTER: f"{self.subject}\n\n{self.body}".encode(), LETTER_PARTS: to_json(self)}


def read_mail_text(files: dict[str, bytes]) -> MailText:
    """From a reader's folder. An earlier release's has the text alone."""
    if LETTER_PARTS in files:
        return from_json(files[LETTER_PARTS], MailText, LETTER_PARTS)
    subject, _, body = files[LETTER].decode().replace("\r\n", "\n").partition("\n\n")
    return MailText(subject, subject, (MailSection(tuple(map(Point, body.splitlines()))),))


def _plain(passage: MailSection) -> str:
    lines = [f"{passage.title}:"] * bool(passage.title)
    for point in passage.points:
        bullet = "* " * (passage.look != "prose")
        lines.append(bullet + ": ".join(filter(None, (point.label, point.text))))
        lines += [f"      {line}" for line in (*point.details, *point.answers)]
    return "\n".join(lines)
