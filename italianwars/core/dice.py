"""Dice derived from the secret seed, the turn and the roll's name."""

import hashlib
import hmac
from functools import lru_cache

from msgspec import Struct

from italianwars.core.calendar import Turn


class Roll(Struct, frozen=True):
    """Dice as they fell. `entered` marks the GM's real dice."""

    name: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    entered: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces)

    def __str__(self) -> str:
        return " + ".join(map(str, self.faces)) + (" (the GM's dice)" if self.entered else "")


class Dice:
    """The same turn and name always give the same faces, whatever else is rolled."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed

    @property
    def pledge(self) -> str:
        """The seed's hash, which is published so that players can check the dice afterwards."""
        return hashlib.sha256(self._seed).hexdigest()

    def faces(self, turn: Turn, name: str, sides: tuple[int, ...]) -> tuple[int, ...]:
        label = f"{turn.slug}|{name}"
        return tuple([1 + self._number(f"{label}|{n}") % die for n, die in enumerate(sides)])

    def _number(self, label: str) -> int:
        keyed = _keyed(self._seed).copy()
        keyed.update(label.encode())
        return int.from_bytes(keyed.digest())


@lru_cache(maxsize=4)
def _keyed(seed: bytes) -> hmac.HMAC:
    """To copy it takes half as long as to begin afresh."""
    return hmac.new(seed, digestmod="sha256")
