"""Turns as people write them: Spring 1494, 1494-spring, autumn '95."""

from collections.abc import Sequence

from italianwars.core.calendar import Turn
from italianwars.notation.words import MINUS, word_set, words_of

_SPELLINGS = (
    "spring spr primavera",
    "summer sum estate",
    "fall autumn aut autunno",
    "winter win inverno",
)
SEASON_WORDS = {word: season for season, text in enumerate(_SPELLINGS) for word in word_set(text)}
_BETWEEN = ("-", MINUS, ",", "/", "of")


def year_of(word: str) -> int | None:
    """A year in four figures, or in two: 94 to 99 are 1494 to 1499, the rest 1500 and after."""
    if not (word.isascii() and word.isdigit() and len(word) in (2, 4)):
        return None
    year = int(word)
    return year if year > 99 else year + (1400 if year >= 94 else 1500)


def turn_at(words: Sequence[str], at: int) -> tuple[int, Turn] | None:
    """Where the turn named at `at` ends, and the turn."""
    end = at + 2 + (at + 1 < len(words) and words[at + 1] in _BETWEEN)
    if end > len(words):
        return None
    for season, year in ((words[at], words[end - 1]), (words[end - 1], words[at])):
        if season in SEASON_WORDS and (number := year_of(year)):
            return end, Turn(number, SEASON_WORDS[season])
    return None


def read_turn(text: str) -> Turn:
    """Raises ValueError, with a sentence, unless the whole text is a turn."""
    words = words_of(text[:100])
    found = turn_at(words, 0)
    if not found or found[0] != len(words):
        raise ValueError("That is not a turn such as Spring 1494 or 1494-spring.")
    return found[1]
