"""Lines that say whose Return it is, and for which turn."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from italianwars.core.calendar import Turn
from italianwars.notation.lexicon import power_names
from italianwars.notation.quoting import own_lines
from italianwars.notation.words import MINUS, uncommented, word_set, words_of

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


_LONGEST = 120
_TITLES = word_set(
    "orders order return power country nation player faction turn season moves signon"
)
_PADDING = _TITLES | word_set(
    f"""for of from in - {MINUS} , / ; here are is these this move first revised new final updated
    corrected great italian wars campaign year kingdom duchy republic follow follows below as re
    ordini di per attached game"""
)
_FILE_PADDING = _PADDING | word_set("copy v rev txt eml csv xlsx docx second nd and")
_OPENING = 3  # lines, among which a power's name alone is a heading and not a signature


class ReturnHeading(Struct, frozen=True):
    """What a Return says of itself. `second` marks Spring's second Return."""

    power: str | None = None
    turn: Turn | None = None
    second: bool = False


class HeadingLine(Struct):
    """What one line says. A season or a year may come without the other."""

    power: str | None = None
    season: int | None = None
    year: int | None = None
    second: bool = False
    titled: bool = False
    other_words: int = 0


def heading_line(text: str, powers: tuple[str, ...]) -> HeadingLine | None:
    """The line as a heading, if it holds little else."""
    words = words_of(text) if len(text) <= _LONGEST else ()
    found, at = HeadingLine(titled=not _TITLES.isdisjoint(words)), 0
    while at < len(words):
        word, end = words[at], at + 1
        if (named := power_names(powers).whole(words, at)) and not found.power:
            found.power, end = str(named[0].value), named[0].end
        elif (turn := turn_at(words, at)) and found.season is None:
            end, found.year, found.season = turn[0], turn[1].year, turn[1].season
        elif word in SEASON_WORDS and found.season is None:
            found.season = SEASON_WORDS[word]
        elif len(word) == 4 and word[:2] in ("14", "15", "16") and year_of(word):
            found.year = year_of(word)
        elif word == "second" or words[at : at + 2] == ("2", "nd"):
            found.second, end = True, at + (1 if word == "second" else 2)
        elif word not in _PADDING and not (word == "s" and year_of("".join(words[end : end + 1]))):
            found.other_words += 1
        at = end
    return found if _is_heading(found, words) else None


def _is_heading(found: HeadingLine, words: tuple[str, ...]) -> bool:
    if found.other_words:  # "France (Bob), Fall 1494", "Hi Bob, my orders for Fall 1494"
        whole_turn = found.year and found.season is not None
        return bool(found.other_words <= 3 and whole_turn and (found.titled or found.power))
    if found.season is not None or found.year or found.titled:
        return bool(found.power or found.year or found.second) or found.season is not None
    return bool(found.power) and {"-", "from", "in"}.isdisjoint(words[1:-1])


def heading(text: str, powers: Iterable[str]) -> ReturnHeading:
    """The first power and the first turn that the Return's own headings name."""
    names = tuple(powers)
    own = [bare for _, typed in own_lines(text) if (bare := uncommented(typed))]
    power, season, year, second = None, None, None, False
    for index, typed in enumerate(own):
        found = heading_line(typed, names)
        plain = found and not found.other_words and (found.titled or found.season is not None)
        if found and (index < _OPENING or plain):
            power, year, second = power or found.power, year or found.year, second or found.second
            season = found.season if season is None else season
    return ReturnHeading(power, Turn(year, season) if year and season is not None else None, second)


def power_named(text: str, powers: Iterable[str]) -> str | None:
    """The one power that a name or a file's stem means: ``Turks``, ``papal-states-spring-1494``."""
    names = power_names(tuple(powers))
    if power := names.named(text):
        return power
    words = tuple(word for word in words_of(text[:200]) if word not in ("-", MINUS))
    found, at = set(), 0
    while at < len(words):
        if hits := names.whole(words, at):
            found.add(str(hits[0].value))
        elif words[at].isalpha() and words[at] not in _FILE_PADDING | SEASON_WORDS.keys():
            return None
        at = hits[0].end if hits else at + 1
    return found.pop() if len(found) == 1 else None
