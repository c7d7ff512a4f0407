"""Names in any case and spelling, put back as their own table has them."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from italianwars.bundled import bundled
from italianwars.core.units import Piece
from italianwars.game_data.cells import BadCell, quoted
from italianwars.game_data.text import bare_name, nearest, read_text

POWERS = {
    "France": ("French",),
    "Imperial": ("Empire", "Holy Roman Empire", "HRE"),
    "Milan": ("Milanese",),
    "Florence": ("Florentine",),
    "Venice": ("Venetian",),
    "Ottoman": ("Ottoman Turks", "Ottomans", "Turks"),
    "Hungary": ("Hungarian",),
    "Papal States": ("Papacy", "Papal"),
    "Genoa": ("Genoese",),
    "Savoy": ("Savoyard",),
    "Ferrara & Modena": ("Ferrara", "Ferrara-Modena"),
    "Sienna": ("Siena", "Sienese"),
    "Autonomous": (),
}


class Spelling:
    """The names of one kind. Unless `what` says what they are, any other name may stand too."""

    def __init__(
        self, names: Iterable[str], what: str = "", aliases: Mapping[str, Iterable[str]] = {}
    ) -> None:
        self.names = list(names)
        self.what = what
        self._aliases = [also for name in self.names for also in aliases.get(name, ())]
        self._spelling = {
            bare_name(also): name for name in self.names for also in aliases.get(name, ())
        }
        self._spelling |= {bare_name(name): name for name in self.names}
        self._spelling |= {name: name for name in self.names}

    def __call__(self, value: object) -> object:
        if isinstance(value, Piece):
            return Piece(value.kind, self._spell(value.area))
        if isinstance(value, tuple):
            return tuple(each for part in value for each in self._listed(part))
        return self._spell(str(value))

    def among(self, text: str) -> tuple[set[str], list[str]]:
        """The names that a text holds, and its other words."""
        words = [bare_name(word) for word in re.findall(r"\w+|&", text)]
        found, rest = set[str](), list[str]()
        while words:
            size = next((n for n in (4, 3, 2, 1) if "".join(words[:n]) in self._spelling), 0)
            found.update([self._spelling["".join(words[:size])]] if size else ())
            rest += words[:1] * (not size)
            del words[: size or 1]
        return found, rest

    def _listed(self, part: object) -> list[object]:
        """People part a list with commas or semicolons as readily as with bars."""
        if not isinstance(part, str) or bare_name(part) in self._spelling:
            return [self(part)]
        return [self(each.strip()) for each in part.replace(";", ",").split(",") if each.strip()]

    def _spell(self, typed: str) -> str:
        name = self._spelling.get(typed) or self._spelling.get(bare_name(typed))
        if name or not self.what:
            return name or typed
        close = nearest(typed, self.names) or nearest(typed, self._aliases, 0.75)
        if close:
            remedy = f"Is it {close}?"
        elif len(self.names) <= 20:
            remedy = f"Write one of: {', '.join(self.names)}."
        else:
            remedy = "Check its spelling, or add it there."
        raise BadCell(f"{quoted(typed)} is not {self.what}.", remedy)


def as_shipped(table: str) -> Callable[[object], object]:
    """ROME and rome are spelt as the product's own table has them, since rules look for Rome."""

    @cache
    def shipped() -> Spelling:
        lines = read_text(bundled("data", f"{table}.csv")).split("\n")
        return Spelling(line.partition(",")[0] for line in lines[1:] if line)

    return lambda name: shipped()(name) if str(name).isupper() or str(name).islower() else name


def identifier(value: object) -> object:
    """IDs are kept in capitals."""
    if isinstance(value, tuple):
        return tuple(map(identifier, value))
    return value.upper() if isinstance(value, str) else value
