"""Typed text as words: one spelling for every case, accent, dash, arrow and quote."""

import re
import unicodedata
from itertools import islice

LONGEST_LINE = 2_000
MOST_WORDS = 300
MOST_LINES = 2_000

QUOTE = '"'  # begins the word that holds a quoted text
MINUS = "−"  # a dash set against a number, as in ``give Venice -5d``

_MARKS = '"“”„‟«»″'
_DASHES = r"\-‐‑‒–—―−﹣－"
_QUOTED = rf"[{_MARKS}][^{_MARKS}]*[{_MARKS}]|(?<!\S)['‘][^\W\d][^{_MARKS}]{{0,500}}?['’](?!\w)"
_WORD = re.compile(
    r"([^\W\d_]+(?:['’][^\W\d_]+)*)"
    r"|((?<=[^\W\d_])\d+|(?:(?<![\w.])\.)?\d+(?:[.,'’]\d+)*)"
    rf"|({_QUOTED})"
    rf"|((?<![^\s:(])[{_DASHES}](?=\.?\d))"
    rf"|([{_DASHES}=>→⇒⇨⟶⟹➔➜➝➞➡►▶\uf0e0\uf0e8]+(?: >)?)"
    r"|([.!…\t|]+)"
    r"|([^\s:()\[\]{}*_#'‘’`⚔☺\U0001f600-\U0001f64f])"
)
_LETTERS, _DIGITS, _IN_QUOTES, _SIGN, _ARROW, _STOP = range(1, 7)
_COMMENT = re.compile(rf"{_QUOTED}|(#(?!\d+\b)|(?<!\S)//)")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufe0f\ufeff]")
_SOFT_BREAK = re.compile("[\x0b\x0c\x85\u2028\u2029]")
_COAST = re.compile(r"(?i)\( ?(?:[nsew]c|(?:north|south|east|west) coast) ?\)|(?<=[a-z])/[nsew]c\b")
_GLUED = re.compile(r"^[AFG](?=[A-Z][a-z]{2})")  # ACre-Par
_SYMBOLS = {"&": "and", "×": "x", "，": ",", "；": ";"}

# Words that never change what an order means.
_IDLE = frozenset({"the", "my", "our", "its", "please", "pls", "plz", "kindly", "hereby"})


def lines_of(text: str) -> list[str]:
    """The lines as an editor numbers them."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def numbered_lines(text: str, most: int) -> list[tuple[int, str]]:
    """The first `most` lines that are not blank, each with its number."""
    lines = (
        (number, without_invisibles(raw)) for number, raw in enumerate(lines_of(text), 1) if raw
    )
    return list(islice((each for each in lines if each[1]), most))


def without_invisibles(line: str) -> str:
    """The line without what cannot be seen. A word processor's soft break parts two orders."""
    line = line.strip()[: 2 * LONGEST_LINE]  # still too long to be read, but cheap to look at
    if line.isascii() and line.isprintable():
        return line
    line = _SOFT_BREAK.sub("; ", _UNSEEN.sub("", line).strip())
    return unicodedata.normalize("NFC", line.encode("utf-8", "replace").decode())


def uncommented(line: str) -> str:
    """The line up to a ``#`` that is neither inside quotes nor a number's, as in ``play #31``."""
    if "#" in line or "//" in line:
        for found in _COMMENT.finditer(line, 0, LONGEST_LINE):
            if found[1]:
                return line[: found.start()].rstrip()
    return line


def fold(word: str) -> str:
    """Lower case, with no accents or apostrophes, and no possessive ending."""
    word = word.lower()
    if word.isascii() and "'" not in word:
        return word
    word = re.sub("['’]s$|['’]", "", unicodedata.normalize("NFKD", word))
    return "".join(letter for letter in word if not unicodedata.combining(letter)).lower()


def split(text: str) -> tuple[list[str], list[tuple[int, int]], set[int]]:
    """The words, where each stands in the text, and which of them follow a full stop or a tab."""
    words: list[str] = []
    spans: list[tuple[int, int]] = []
    stops: set[int] = set()
    if "(" in text or "/" in text:  # no area has two coasts
        text = _COAST.sub(lambda found: " " * len(found[0]), text)
    if glued := _GLUED.match(text):
        words, spans, text = [glued[0].lower()], [(0, 1)], f" {text[1:]}"
    for found in _WORD.finditer(text):
        kind, word = found.lastindex, found[0]
        if kind == _LETTERS:
            word = fold(word)
            if not word or word in _IDLE:
                continue
        elif kind == _DIGITS:
            word = (word.lstrip("0") or "0") if word.isdigit() else word.replace("’", "'")
        elif kind == _IN_QUOTES:
            word = QUOTE + word[1:-1].strip()
        elif kind == _STOP:
            stops.add(len(words))
            continue
        else:
            word = "-" if kind == _ARROW else MINUS if kind == _SIGN else _SYMBOLS.get(word, word)
        words.append(word)
        spans.append(found.span())
    return words, spans, stops


def words_of(text: str) -> tuple[str, ...]:
    return tuple(split(text)[0])


def word_set(text: str) -> frozenset[str]:
    """The words of a table written as running text."""
    return frozenset(text.split())


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
