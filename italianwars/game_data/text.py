"""The one decoder of text files, whatever saved them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from charset_normalizer import from_bytes
from rapidfuzz import process
from rapidfuzz.distance import OSA

from italianwars.errors import InputError, Problem
from italianwars.game_data import limits

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a Word document or a zip file",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
}
_LINE_END = re.compile("\r\r?\n|[\r\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a]")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_MANY_SIGNS = re.compile(r"[^\w\x00-\x7f]{31,}")
_AS_TEXT = "Save it as plain text in UTF-8."


def read_text(path: Path) -> str:
    """A file's text, with ``\\n`` ending each line. Raises InputError if it is no text."""
    return decode(read_bytes(path, limits.TEXT_BYTES), path.name)


def read_bytes(path: Path, most: int) -> bytes:
    """A file's bytes, if there are at most `most`."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        what = f"The file cannot be opened ({error.strerror})."
        remedy = "See that it is there, and close any program that holds it."
        raise InputError(Problem(path.name, what, remedy)) from None
    check_size(data, most, path.name)
    return data


def check_size(data: bytes, most: int, place: str) -> None:
    if len(data) > most:
        remedy = "Take out pictures and whatever else does not belong."
        raise limits.too_much(place, limits.megabytes(most), remedy)


def decode(data: bytes, place: str) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark."""
    check_size(data, limits.TEXT_BYTES, place)
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise InputError(Problem(place, f"This is not plain text but {kind}.", _AS_TEXT))
    read = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if read is None:
        what = "This is not plain text, or it is damaged or cut short."
        raise InputError(Problem(place, what, _AS_TEXT))
    return tidy(str(read), place)


def tidy(text: str, place: str) -> str:
    """Decoded text with plain line ends and spaces, composed accents and no invisible marks."""
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
    text = _ODD_SPACE.sub(" ", text).rstrip("\x00")
    if text.count("\n") > limits.LINES:
        raise limits.too_much(place, f"{limits.LINES:,} lines", "Take out what does not belong.")
    if found := _CONTROL.search(text):
        line = text.count("\n", 0, found.start()) + 1
        what = "This is not plain text: it holds a control character."
        raise InputError(Problem(f"{place}, line {line}", what, _AS_TEXT))
    return unicodedata.normalize("NFC", _MANY_SIGNS.sub(_without_accents, text))


@lru_cache(maxsize=2048)
def bare_name(name: str) -> str:
    """A name without case, accents, spaces or punctuation, for comparing."""
    plain = unicodedata.normalize("NFKD", name.casefold().replace("&", "and"))
    return "".join(filter(str.isalnum, plain))


def nearest(word: str, known: Sequence[str], cutoff: float = 0.6) -> str:
    """The known name that a word may be a slip for, or nothing."""
    close = process.extractOne(
        word[:60], known, scorer=OSA.normalized_similarity, processor=bare_name, score_cutoff=cutoff
    )
    return close[0] if close else ""


def one_line(text: str) -> str:
    """Text that cannot break out of a comment, a cell or a mail's header."""
    return " ".join("".join(x if x.isprintable() else " " for x in text).split())


def some(items: Iterable[str], most: int = 8) -> str:
    """A list, cut short where it is long."""
    every = list(items)
    return ", ".join(every[:most]) + f" and {len(every) - most} more" * (len(every) > most)


def _without_accents(signs: re.Match[str]) -> str:
    """No letter has so many, and composing them takes quadratic time."""
    return "".join(x for x in signs[0] if not unicodedata.category(x).startswith("M"))
