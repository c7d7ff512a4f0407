"""Exact odds, found by putting every fall of the dice through a rule's own test."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import prod


def total_odds(dice: tuple[int, ...], plus: int = 0) -> dict[int, Fraction]:
    """The chance of each total of some dice."""
    ways = Counter({plus: 1})
    for die in dice:
        before, ways = ways, Counter()
        for (total, count), face in product(before.items(), range(1, die + 1)):
            ways[total + face] += count
    return {total: Fraction(count, prod(dice)) for total, count in ways.items()}


def odds_of(wins: Callable[..., bool], *dice: int) -> Fraction:
    falls = product(*(range(1, die + 1) for die in dice))
    return Fraction(sum(wins(*faces) for faces in falls), prod(dice))


def percentage(odds: Fraction) -> str:
    """``30%``; a figure that had to be rounded says so."""
    if (odds * 10_000).denominator == 1:
        return f"{float(odds * 100):g}%"
    return f"about {float(odds):.1%}"
