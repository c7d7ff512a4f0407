"""The named dice from which a scenario is drawn."""

from collections.abc import Sequence
from typing import TypeVar

from italianwars.core.calendar import Turn
from italianwars.core.dice import Dice

Item = TypeVar("Item")


class FieldDice:
    """Each draw follows from its own name, so setting one part of a field moves few others."""

    def __init__(self, dice: Dice, turn: Turn, name: str) -> None:
        self._dice, self._turn, self._name = dice, turn, name

    def between(self, what: str, least: int, most: int) -> int:
        (face,) = self._dice.faces(self._turn, f"{self._name} {what}", (most - least + 1,))
        return least + face - 1

    def pick(self, what: str, items: Sequence[Item]) -> Item:
        return items[self.between(what, 0, len(items) - 1)]

    def shuffled(self, what: str, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda item: self.between(f"{what} {item}", 1, 1_000_000))
