"""The sheet's ruled frame, its panels and the title's cartouche."""

from italianwars.plots.map.lettering import Face, length, words
from italianwars.plots.map.shapes import Shape, rectangle, strokes
from italianwars.plots.map.sheet import CARTOUCHE, MARGIN, SIZE
from italianwars.plots.map.symbols import RED
from italianwars.plots.palette import INK, PAPER

_ROOM = CARTOUCHE.width - 44


def frame() -> list[Shape]:
    """A paper margin with a thick rule and a thin one."""
    return [
        Shape(rectangle(inset, inset, SIZE - inset, SIZE - inset), edge=colour, width=width)
        for inset, colour, width in ((0, PAPER, 2 * MARGIN), (MARGIN, INK, 2), (MARGIN - 8, INK, 4))
    ]


def panel(left: float, bottom: float, right: float, top: float) -> list[Shape]:
    """Blank paper inside a double rule."""
    return [
        Shape(rectangle(left, bottom, right, top), PAPER, INK, 2),
        Shape(rectangle(left + 6, bottom + 6, right - 6, top - 6), edge=INK, width=0.9),
    ]


def cartouche(title: str, subtitle: str) -> list[Shape]:
    """The title and subtitle, made to fit."""
    x, y = CARTOUCHE.x, CARTOUCHE.y
    shapes = panel(*CARTOUCHE.bounds)
    if not subtitle.strip():
        return shapes + _fitted(title, y, 60, "roman")
    return [
        *shapes,
        *_fitted(title, y + 23, 54, "roman"),
        Shape(strokes([(x - _ROOM / 2, y - 11), (x + _ROOM / 2, y - 11)]), edge=RED, width=1.4),
        *_fitted(subtitle, y - 33, 34, "italic"),
    ]


def _fitted(text: str, y: float, size: float, face: Face) -> list[Shape]:
    """One line, or two of half the size if that is easier to read."""
    parts = text.split()
    if length(text, size / 2, face) < _ROOM or len(parts) < 2:
        return words(text, CARTOUCHE.x, y, size, face=face, room=_ROOM)
    splits = ((" ".join(parts[:n]), " ".join(parts[n:])) for n in range(1, len(parts)))
    first, second = min(splits, key=lambda lines: max(map(len, lines)))
    small = min(size / 2, _ROOM / max(length(first, 1, face), length(second, 1, face), 1))
    return [
        *words(first, CARTOUCHE.x, y + size / 4, small, face=face),
        *words(second, CARTOUCHE.x, y - size / 4, small, face=face),
    ]
