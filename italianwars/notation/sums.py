"""Numbers and sums of money, in all their spellings."""

import re
from collections.abc import Sequence
from fractions import Fraction

from italianwars.core.money import DUCAT, MOST_FLORINS, money
from italianwars.notation.names import ALIAS, EXACT, Hit
from italianwars.notation.words import word_set, words_of

DUCATS = word_set("d ducat ducats duc ducs dc ducato ducati ducket duckets ducatts ducates")
FLORINS = word_set("f fl fls flor florin florins fiorino fiorini florints florrins ƒ")

_UNDER_20 = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: value for value, word in enumerate(_UNDER_20.split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)
}
_FRACTIONS = {"1⁄2": Fraction(1, 2), "1⁄4": Fraction(1, 4), "3⁄4": Fraction(3, 4)}
_DECIMAL = re.compile(r"([0-9]*)(?:[.,]([0-9]+))?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([.,'])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")


def _word(words: Sequence[str], at: int) -> str:
    return words[at] if at < len(words) else ""


def whole_number(words: Sequence[str], at: int) -> tuple[int, int] | None:
    """Where a number in figures or in words ends, and its value."""
    word = _word(words, at)
    if word.isascii() and word.isdigit():
        return (at + 1, int(word)) if len(word) <= 9 else None
    if _word(words, at + 1) == "hundred" and (hundreds := 1 if word == "a" else _NUMBERS.get(word)):
        rest = _under_100(words, at + 2 + (_word(words, at + 2) == "and")) or (at + 2, 0)
        return rest[0], 100 * hundreds + rest[1]
    return _under_100(words, at)


def _under_100(words: Sequence[str], at: int) -> tuple[int, int] | None:
    value = _NUMBERS.get(_word(words, at))
    if value is None:
        return None
    after = at + 1 + (_word(words, at + 1) == "-")
    units = _NUMBERS.get(_word(words, after), 0)
    return (after + 1, value + units) if value >= 20 and 0 < units < 10 else (at + 1, value)


def _figures(word: str) -> list[Fraction]:
    """What the figures may mean: ``1,500`` is 1500, or one and a half."""
    values = []
    if grouped := _GROUPED.fullmatch(word):
        values.append(Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    if word and (decimal := _DECIMAL.fullmatch(word)):
        values.append(Fraction(f"{decimal[1] or 0}.{decimal[2] or 0}"))
    return values


def _amounts(words: Sequence[str], at: int) -> tuple[int, Sequence[int | Fraction]]:
    word = _word(words, at)
    if word == "half" or word in _FRACTIONS:
        return at + 1 + (_word(words, at + 1) == "a"), [_FRACTIONS.get(word, Fraction(1, 2))]
    if not (number := whole_number(words, at)):
        one = word == "a" and _word(words, at + 1) in ("ducat", "florin")
        return at + 1, [1] if one else _figures(word)
    end, value = number
    if tuple(words[end : end + 3]) == ("and", "a", "half"):
        return end + 3, [value + Fraction(1, 2)]
    if part := _FRACTIONS.get("".join(words[end : end + 3]).replace("/", "⁄")):
        return min(end + 3, len(words)), [value + part]
    part = _FRACTIONS.get(_word(words, end))
    return (end + 1, [value + part]) if part else (end, [value])


def sums(words: Sequence[str], at: int) -> list[Hit]:
    """What the words at `at` may be worth in florins. More than one hit is a question."""
    end, amounts = _amounts(words, at)
    if not amounts:
        return []
    coin = _word(words, end)
    if coin in FLORINS:
        return _checked(end + 1, amounts, "")
    if coin not in DUCATS:
        both = [amount * worth for worth in (1, DUCAT) for amount in amounts]
        return _checked(end, both, "The sum does not say ducats or florins.")
    florins, end = [amount * DUCAT for amount in amounts], end + 1
    after, more = _amounts(words, end + (_word(words, end) in ("and", "+", ",")))
    if len(more) == 1 and _word(words, after) in FLORINS and more[0] < DUCAT:
        florins, end = [amount + more[0] for amount in florins], after + 1
    return _checked(end, florins, "")


def _checked(end: int, florins: Sequence[int | Fraction], doubt: str) -> list[Hit]:
    whole = list(dict.fromkeys(int(amount) for amount in florins if amount == int(amount)))
    if not whole:
        return [Hit(end, 0, 0, "refused", "There is no coin smaller than a florin.")]
    if min(whole) > MOST_FLORINS:
        return [Hit(end, 0, 0, "refused", f"No sum may be over {money(MOST_FLORINS)}.")]
    if len(whole) == 1:
        return [Hit(end, whole[0], ALIAS if doubt else EXACT)]
    doubt = doubt or "The mark in the sum may part thousands or decimals."
    return [Hit(end, each, ALIAS, "question", doubt) for each in whole if each <= MOST_FLORINS]


def read_money(text: str) -> int:
    """A sum such as ``1d 50f`` in florins. Raises ValueError, with a sentence that says why not."""
    words = words_of(text) if len(text) <= 100 else ()
    hits = [hit for hit in sums(words, 0) if hit.end == len(words)]
    if not hits:
        raise ValueError("That is not a sum of money such as 3d, 50f or 1d 50f.")
    if hits[0].note or not isinstance(hits[0].value, int):
        raise ValueError(hits[0].note)
    return hits[0].value
