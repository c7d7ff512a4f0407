"""The sheet's frame and title, and its keys: signs at the bottom left, powers at the right."""

from collections.abc import Iterable
from math import ceil

import numpy as np
from matplotlib.axes import Axes

from italianwars.plots.map import symbols
from italianwars.plots.map.arrows import arrow
from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.ground import Colouring, crossing, paint_pattern, shade
from italianwars.plots.map.shapes import (
    Face,
    Shape,
    length,
    moved,
    paint,
    rectangle,
    strokes,
    words,
)
from italianwars.plots.map.sheet import CARTOUCHE, MARGIN, POWERS_KEY, SIGNS_KEY, SIZE, Box
from italianwars.plots.map.symbols import RED
from italianwars.plots.palette import INK, PAPER, blend
from italianwars.views.scene import Clash, Scene

_ROOM = CARTOUCHE.width - 44
_CREDIT = "Coasts and rivers from Natural Earth. The north is enlarged."
_DIAGRAM = "A diagram of the board: a line joins areas that share a border."
_FAINT = blend(INK, PAPER, 0.25)
_SAMPLE = "#9a9184"
_PADDING = 18
_ROW = 40
_NOTE = 24
_SCALE = 80


def frame() -> list[Shape]:
    """A paper margin with a thick rule and a thin one."""
    return [
        Shape(rectangle(inset, inset, SIZE - inset, SIZE - inset), edge=colour, width=width)
        for inset, colour, width in ((0, PAPER, 2 * MARGIN), (MARGIN, INK, 2), (MARGIN - 8, INK, 4))
    ]


def _panel(left: float, bottom: float, right: float, top: float) -> list[Shape]:
    """Blank paper inside a double rule."""
    return [
        Shape(rectangle(left, bottom, right, top), PAPER, INK, 2),
        Shape(rectangle(left + 6, bottom + 6, right - 6, top - 6), edge=INK, width=0.9),
    ]


def cartouche(title: str, subtitle: str) -> list[Shape]:
    """The title and subtitle, made to fit."""
    x, y = CARTOUCHE.x, CARTOUCHE.y
    shapes = _panel(*CARTOUCHE.bounds)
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


def signs_key(scene: Scene, atlas: Atlas, colouring: Colouring) -> list[Shape]:
    """Any scale of shades, what the signs mean, any areas left out, and the credit."""
    signs, notes = _signs(scene), _notes(scene, atlas)
    left, bottom, right, top = SIGNS_KEY.bounds
    foot = bottom + _PADDING + _NOTE * len(notes)
    rows, room = ceil(len(signs) / 3), right - left - 2 * _PADDING
    heading = _PADDING + (_SCALE if scene.shading else 0)
    scale = min(1, (top - heading - foot) / (rows * _ROW))
    top = foot + rows * _ROW * scale
    shapes = _panel(left, bottom, right, top + heading)
    if scene.shading:
        shapes += _scale(scene.shading.label, colouring, top)
    for n, (meaning, sign) in enumerate(signs):
        x, y = left + _PADDING + n % 3 * room / 3, top - (n // 3 + 0.5) * _ROW * scale
        shapes += moved(sign, x + 24, y, 0.9 * scale)
        shapes += words(meaning, x + 54, y, 22 * scale, face="italic", align=0, room=room / 3 - 60)
    for n, note in enumerate(notes):
        y = foot - (n + 0.7) * _NOTE
        shapes += words(note, SIGNS_KEY.x, y, 18, face="italic", colour=_FAINT, room=room)
    return shapes


def _signs(scene: Scene) -> list[tuple[str, Iterable[Shape]]]:
    """The signs of every map, then those of this one."""
    signs: list[tuple[str, Iterable[Shape]]] = [
        ("Army", symbols.counter(None, "A")),
        ("Fleet", symbols.counter(None, "F")),
        ("Garrison", symbols.counter(None, "G")),
        ("City worth 1", symbols.city(1, 0)),
        ("Worth 2", symbols.city(2, 0)),
        ("Worth 3", symbols.city(3, 0)),
        ("Walls, level 1", symbols.city(1, 1)),
        ("Level 2 to 5", symbols.city(1, 4)),
        ("Port", symbols.port()),
        ("Crossing", crossing(strokes([(-16, 0), (16, 0)]))),
    ]
    course = np.array([(-22.0, 0), (26, 0)])
    for kind in sorted({order.kind for order in scene.arrows}):
        signs.append((kind.capitalize(), arrow(course, _SAMPLE, kind, succeeded=True)))
    if not all(order.succeeded for order in scene.arrows):
        signs.append(("Failed", arrow(course, _SAMPLE, "advance", succeeded=False)))
    battles = {_outcome(clash): clash for clash in scene.clashes}
    for outcome, clash in sorted(battles.items()):
        signs.append((outcome, symbols.battle(clash.fought, clash.winner)))
    for condition, glyph in sorted({mark.kind: mark.glyph for mark in scene.marks}.items()):
        signs.append((condition[:1].upper() + condition[1:], symbols.mark(condition, glyph)))
    return signs


def _outcome(clash: Clash) -> str:
    if not clash.fought:
        return "Battle due"
    return "Victor’s colour" if clash.winner else "Battle drawn"


def _notes(scene: Scene, atlas: Atlas) -> list[str]:
    if atlas.links is not None:
        return [_DIAGRAM]
    named = {*scene.control, *scene.cities, *(unit.area for unit in scene.counters)}
    missing = sorted(area for area in named if area not in atlas)
    return [f"Not on this map: {', '.join(missing)}.", _CREDIT] if missing else [_CREDIT]


def paint_powers_key(axes: Axes, scene: Scene, colouring: Colouring) -> None:
    """Two columns of powers with their figures."""
    if not scene.legend:
        return
    left, bottom, right, top = POWERS_KEY.bounds
    rows = ceil(len(scene.legend) / 2)
    row = min(_ROW, (top - bottom - 2 * _PADDING) / rows)
    top = bottom + _PADDING + rows * row
    paint(axes, _panel(left, bottom, right, top + _PADDING))
    column = (right - left - _PADDING) / 2
    for n, (power, figure) in enumerate(scene.legend.items()):
        x, y = left + _PADDING / 2 + (n // rows + 0.5) * column, top - (n % rows + 0.5) * row
        _paint_power(axes, Box(x, y, column - _PADDING, row), power, figure, colouring)


def _paint_power(axes: Axes, cell: Box, power: str, figure: str, colouring: Colouring) -> None:
    """A power's army on a scrap of its land, its name and its figure."""
    left, _, right, _ = cell.bounds
    y, scale = cell.y, cell.height / _ROW
    scrap = rectangle(left, y - 16 * scale, left + 76 * scale, y + 16 * scale)
    paint(axes, [Shape(scrap, colouring.swatch(power))])
    if not colouring.shading:
        paint_pattern(axes, scrap, power)
    room = cell.width - 94 * scale - min(length(figure, 17 * scale, "sans"), 64)
    shapes = [
        Shape(scrap, edge=INK, width=1.2),
        *moved(symbols.counter(power, "A"), left + 19 * scale, y, 0.74 * scale),
        *words(power, left + 84 * scale, y, 23 * scale, align=0, room=room),
        *words(figure, right, y, 17 * scale, face="sans", align=1, room=64),
    ]
    paint(axes, shapes)


def _scale(label: str, colouring: Colouring, foot: float) -> list[Shape]:
    left, right, y = SIGNS_KEY.x - 180, SIGNS_KEY.x + 180, foot + 26
    steps = enumerate(np.linspace(left, right, 12, endpoint=False))
    low, high = colouring.written(colouring.low), colouring.written(colouring.high)
    return [
        *words(label, SIGNS_KEY.x, foot + 62, 28, room=SIGNS_KEY.width - 2 * _PADDING),
        *(Shape(rectangle(x, y - 10, right, y + 10), shade(n / 11)) for n, x in steps),
        Shape(rectangle(left, y - 10, right, y + 10), edge=INK, width=1),
        *words(low, left - 8, y, 17, face="sans", align=1, room=64),
        *words(high, right + 8, y, 17, face="sans", align=0, room=64),
    ]
