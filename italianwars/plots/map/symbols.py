"""The map's signs, each drawn round the origin to fit its slot."""

from functools import lru_cache

import numpy as np
from matplotlib.path import Path

from italianwars.plots.map.shapes import Shape, length, moved, polygon, rectangle, strokes, words
from italianwars.plots.palette import INK, PAPER, WHITE, Livery, blend, livery

RED = "#c0201c"
SEA_INK = "#2f5f78"

SIZES = {
    "city": (34, 34),
    "port": (18, 20),
    "field": (50, 38),
    "garrison": (34, 34),
    "mark": (28, 28),
    "battle": (36, 36),
}

_NAME_SIZE = 23
_SEA_NAME_SIZE = 29
_BLANK = Livery("", "#d8d2c4", INK, "", "")
_STONE = "#6e6154"
_ROOF = "#b5482f"
_MARK_COLOURS = {"siege": RED, "rebellion": "#ffb000", "plague": INK, "famine": "#d9c9a0"}

_ARMY = rectangle(-21, -14, 21, 14)
_HULL = polygon([(-23, 7), (23, 7), (20, -6), (14, -15), (-14, -15), (-20, -6)])
_SAIL = polygon([(-13, 7), (-1, 17), (-1, 7), (2, 7), (2, 16), (13, 7)])
_SHIELD = polygon([(-15, 15), (15, 15), (15, -1), (12, -7), (0, -14), (-12, -7), (-15, -1)])
# For each kind of unit: its outline, and the height and size of its code.
_COUNTERS = {"A": (_ARMY, 0, 19), "F": (_HULL, -4, 17), "G": (_SHIELD, 4, 15)}
# For each worth of city: where its towers stand, and how tall.
_SKYLINES: dict[int, list[tuple[float, float]]] = {
    1: [(0, 14)],
    2: [(-5.5, 15), (5.5, 13)],
    3: [(-10, 12), (10, 12), (0, 16)],
}


def _lines(area: str, open_sea: bool) -> tuple[list[str], int]:
    return (area.rsplit(" ", 1), _SEA_NAME_SIZE) if open_sea else ([area], _NAME_SIZE)


def name_size(area: str, open_sea: bool) -> tuple[int, int]:
    """The slot that an area's name needs."""
    lines, size = _lines(area, open_sea)
    longest = max(length(line, size, "italic" if open_sea else "roman") for line in lines)
    return round(longest) + 8, size * len(lines) + 7


def name(area: str, open_sea: bool, halo: str | None) -> list[Shape]:
    """An area's name: upright on land, and in italics on two lines at sea."""
    lines, size = _lines(area, open_sea)
    if not open_sea:
        return words(area, 0, 0, size, halo=halo)
    top = size * (len(lines) - 1) / 2
    return [
        shape
        for row, line in enumerate(lines)
        for shape in words(
            line, 0, top - row * size, size, face="italic", colour=SEA_INK, halo=halo
        )
    ]


@lru_cache(maxsize=256)
def counter(power: str | None, kind: str) -> tuple[Shape, ...]:
    """An army is a block, a fleet a ship and a garrison a shield, each with its power's code."""
    colours = _BLANK if power is None else livery(power)
    body, height, size = _COUNTERS.get(kind, _COUNTERS["A"])
    sail = [Shape(_SAIL, WHITE, INK, 1.5)] if kind == "F" else []
    return (
        *moved([Shape(body, INK + "70", INK + "70", 1.5)], 1, -2),
        *sail,
        Shape(body, colours.colour, INK, 1.8),
        *words(colours.code, 0, height, size, face="sans", colour=colours.ink, room=size * 1.65),
    )


def _tower(x: float, foot: float, top: float) -> list[Shape]:
    return [
        Shape(rectangle(x - 4, foot, x + 4, top - 7), WHITE, INK, 1.3),
        Shape(polygon([(x - 5, top - 7), (x + 5, top - 7), (x, top)]), _ROOF, INK, 1.2),
    ]


def _wall(level: int) -> list[Shape]:
    tops = [(x + dx, y) for x in (-15, -7, 1, 9) for dx, y in ((0, -3), (0, 0), (6, 0), (6, -3))]
    wall = Shape(polygon([(-15, -15), *tops, (15, -15)]), _STONE, INK, 1.2)
    if level > 1:
        return [wall, *words(str(level), 0, -8.3, 14, face="sans", colour=WHITE, room=26)]
    return [wall, Shape(polygon([(-3, -14), (-3, -9), (0, -6.5), (3, -9), (3, -14)]), PAPER)]


@lru_cache(maxsize=64)
def city(worth: int, walls: int) -> tuple[Shape, ...]:
    """A tower for each point of worth, behind a wall that shows its level if above 1."""
    foot = -4 if walls else -8
    towers = [s for x, top in _SKYLINES[min(max(worth, 1), 3)] for s in _tower(x, foot, top)]
    ground = [Shape(strokes([(-10, foot), (10, foot)]), edge=INK, width=2)]
    return (*towers, *(_wall(walls) if walls else ground))


def port() -> list[Shape]:
    """An anchor."""
    flukes = [(6.5 * np.cos(turn), 7 * np.sin(turn) - 0.5) for turn in np.linspace(3.4, 6.02, 9)]
    anchor = strokes([(0, 4), (0, -7.5)], [(-4, 2), (4, 2)], flukes)
    ring = Path.circle((0, 6.3), 2)
    return [Shape(anchor, edge=INK, width=2), Shape(ring, edge=INK, width=1.4)]


def mark(kind: str, glyph: str = "") -> list[Shape]:
    """A lozenge with the condition's initial, or its own glyph."""
    colour = _MARK_COLOURS.get(kind, WHITE)
    ink = WHITE if colour in (RED, INK) else INK
    lozenge = Shape(polygon([(-13, 0), (0, 13), (13, 0), (0, -13)]), colour, INK, 1.4)
    text = glyph or kind[:1].upper()
    room = 13 if len(text) == 1 else 17
    return [lozenge, *words(text, 0, 0, 14, face="sans", colour=ink, room=room)]


def battle(fought: bool, winner: str | None) -> list[Shape]:
    """Crossed swords: on a red burst until fought, then on the winner's colour, or white."""
    if fought:
        face, ink = (livery(winner).colour, livery(winner).ink) if winner else (WHITE, INK)
        back = Shape(Path.circle((0, 0), 16), face, INK, 1.8)
    else:
        rays = np.asarray(Path.unit_regular_star(12, 0.76).vertices)[:-1] * 17
        back, ink = Shape(polygon(rays), RED, blend(RED, INK, 0.6), 1.2), WHITE
    sword = np.array([[(-7.5, -7.5), (8, 8)], [(-7.5, -1.5), (-1.5, -7.5)]])
    return [back, Shape(strokes(*sword, *(sword * (-1, 1))), edge=ink, width=2.4)]
