"""A stand-in's own luck, drawn from the dice under a name that no rule rolls."""

from collections.abc import Sequence
from typing import TypeVar

from italianwars.core.calendar import Turn
from italianwars.core.dice import Dice

Item = TypeVar("Item")

# Knuth's linear congruential generator: the same on every platform and release of Python.
MODULUS, MULTIPLIER, INCREMENT = 2**64, 6364136223846793005, 1442695040888963407


class Chance:
    """A stream of choices. Knowing all of it tells nothing of the seed or of any roll."""

    def __init__(self, dice: Dice, turn: Turn, name: str) -> None:
        (self._number,) = dice.faces(turn, f"stand-in|{name}", (MODULUS,))

    def below(self, limit: int) -> int:
        self._number = (self._number * MULTIPLIER + INCREMENT) % MODULUS
        return self._number * limit // MODULUS

    def one_in(self, times: int) -> bool:
        return not self.below(times)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def maybe(self, items: Sequence[Item]) -> list[Item]:
        """One of the items, if there are any."""
        return [self.pick(items)] if items else []
