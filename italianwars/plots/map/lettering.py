"""Words as outlines: they measure the same on every machine, and are never read as mathematics."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path as File
from typing import Literal

import numpy as np
from matplotlib import get_data_path
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from italianwars.bundled import bundled
from italianwars.plots.map.shapes import Shape, moved
from italianwars.plots.palette import INK

Face = Literal["roman", "italic", "sans"]

_MATPLOTLIB_FONTS = File(get_data_path(), "fonts", "ttf")
_FONTS: dict[Face, File] = {
    "roman": bundled("data", "map", "fonts", "Alegreya-Bold.ttf"),
    "italic": bundled("data", "map", "fonts", "Alegreya-MediumItalic.ttf"),
    "sans": _MATPLOTLIB_FONTS / "DejaVuSans-Bold.ttf",
}
_MIDDLE: dict[Face, float] = {"roman": 0.27, "italic": 0.27, "sans": 0.365}  # above the baseline
_LONGEST = 120  # letters


@cache
def _letters(face: Face) -> frozenset[str]:
    return frozenset(map(chr, get_font(_FONTS[face]).get_charmap()))


@lru_cache(maxsize=1024)
def _outline(text: str, face: Face) -> tuple[Path, float]:
    """The text at size 1, from x = 0 and centred on y = 0, and its length."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if len(text) > _LONGEST:
        text = text[:_LONGEST] + "…"
    if not _letters(face).issuperset(text):
        face = "sans"
        text = "".join(letter if letter in _letters(face) else "?" for letter in text)
    if face == "italic":
        text = text.replace("f ", "f  ")  # the italic f leans right across a single space
    if not text:
        return Path(np.empty((0, 2))), 0
    corners, codes = text_to_path.get_text_path(FontProperties(fname=_FONTS[face]), text)
    points = np.array(corners).reshape(-1, 2) / text_to_path.FONT_SCALE
    inked = points[np.array(codes) != Path.CLOSEPOLY, 0]
    if not inked.size:
        return Path(np.empty((0, 2))), 0
    return Path(points - (inked.min(), _MIDDLE[face]), codes), float(np.ptp(inked))


def length(text: str, size: float, face: Face = "roman") -> float:
    """How long the text is at this size."""
    return _outline(text, face)[1] * size


def words(
    text: str,
    x: float,
    y: float,
    size: float,
    *,
    face: Face = "roman",
    colour: str = INK,
    align: float = 0.5,
    room: float = np.inf,
    halo: str | None = None,
) -> list[Shape]:
    """One line, shrunk if it would not fit `room`. `align` is 0 for left and 1 for right."""
    path, long = _outline(text, face)
    if not long:
        return []
    size = min(size, room / long)
    letters = moved([Shape(path, colour)], x - align * long * size, y, size)
    return [Shape(letters[0].path, edge=halo, width=2 + size / 9), *letters] if halo else letters
