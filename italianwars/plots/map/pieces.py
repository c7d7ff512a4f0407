"""Set a scene's names, cities, counters, marks and battles down where none covers another."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely

from italianwars.plots.map import symbols
from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.ground import Colouring
from italianwars.plots.map.shapes import Shape, length, moved, rectangle, words
from italianwars.plots.map.sheet import FRAME, PANELS, Box, clear_of, grid
from italianwars.plots.palette import INK, PAPER, blend, livery
from italianwars.views.scene import Clash, Scene

_STEP = 4
_CORNERS = np.array([(-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)])
_STRAYING = 25  # a corner outside the area is as bad as this much distance


class MapItem(NamedTuple):
    """One thing on the map. `what` is a slot's name, "border battle", "figure" or "owner"."""

    area: str
    what: str
    box: Box
    shapes: list[Shape]


class _Layout:
    """Pieces in their slots, and those that wait for room because they have none."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._slotted: dict[tuple[str, str], MapItem] = {}
        self._waiting: list[MapItem] = []

    def in_slot(self, area: str, slot: str, shapes: Iterable[Shape]) -> None:
        if area in self._atlas:
            piece = MapItem(area, slot, self._atlas.slots[area][slot], list(shapes))
            if self._slotted.setdefault((area, slot), piece) is not piece:
                self.near(piece)

    def near(self, piece: MapItem) -> None:
        self._waiting.append(piece)

    def finished(self) -> list[MapItem]:
        pieces = list(self._slotted.values())
        taken = [*PANELS, *(piece.box for piece in pieces)]
        for piece in self._waiting:
            # An owner's code only repeats the colour, so it gives way on a full board.
            spare = piece.what == "owner"
            box = self._room(piece, taken, 60)
            if not spare:
                box = box or self._room(piece, taken, 200) or piece.box
            if box:
                taken.append(box)
                pieces.append(piece._replace(box=box))
        return [p._replace(shapes=moved(p.shapes, p.box.x, p.box.y)) for p in pieces]

    def _room(self, piece: MapItem, taken: list[Box], reach: int) -> Box | None:
        """The best free box near the one the piece would like."""
        x, y, width, height = piece.box
        near = [
            box
            for box in taken
            if abs(box.x - x) < reach + (box.width + width) / 2
            and abs(box.y - y) < reach + (box.height + height) / 2
        ]
        spots = grid(x, y, reach, _STEP)
        framed = np.abs(spots - FRAME[:2]) < np.subtract(FRAME[2:], (width, height)) / 2
        spots = spots[framed.all(axis=1) & clear_of(spots, width, height, near)]
        cost = np.hypot(*(spots - (x, y)).T)
        if piece.what != "border battle":
            xs, ys = (spots[:, None] + _CORNERS * (width, height)).T
            outside = (~shapely.contains_xy(self._atlas.outline(piece.area), xs, ys)).sum(axis=0)
            cost += _STRAYING * outside
            if piece.what == "owner":
                spots, cost = spots[outside == 0], cost[outside == 0]
        if not len(spots):
            return None
        x, y = spots[cost.argmin()]
        return Box(x, y, width, height)


def lay_out(scene: Scene, atlas: Atlas, colouring: Colouring) -> list[MapItem]:
    """Every piece of the scene. Areas that the atlas lacks are left out."""
    layout = _Layout(atlas)
    for area in atlas.slots:
        halo = colouring.halo(area)
        layout.in_slot(area, "name", symbols.name(area, atlas.is_open_sea(area), halo))
    for area, worth in scene.cities.items():
        layout.in_slot(area, "city", symbols.city(worth, scene.walls.get(area, 0)))
    for area in sorted(scene.ports):
        layout.in_slot(area, "port", symbols.port())
    for unit in scene.counters:
        slot = "garrison" if unit.kind == "G" else "field"
        layout.in_slot(unit.area, slot, symbols.counter(unit.power, unit.kind))
    for clash in scene.clashes:
        _add_battle(layout, atlas, clash)
    for mark in scene.marks:
        layout.in_slot(mark.area, "mark", symbols.mark(mark.kind, mark.glyph))
    for area, figure in colouring.figures().items():
        layout.near(_figure(atlas, area, figure))
    showing = {(unit.area, unit.power) for unit in scene.counters}
    for area, power in colouring.owners.items():
        if (area, power) not in showing:
            layout.near(_owner(atlas, area, power, colouring.halo(area)))
    return layout.finished()


def _add_battle(layout: _Layout, atlas: Atlas, clash: Clash) -> None:
    areas = [area for area in clash.areas if area in atlas]
    swords = symbols.battle(clash.fought, clash.winner)
    if len(areas) == 1:
        layout.in_slot(areas[0], "battle", swords)
    elif areas:
        first, second = (atlas.slots[area]["field"] for area in areas[:2])
        spot = shapely.Point((first.x + second.x) / 2, (first.y + second.y) / 2)
        border = atlas.outline(areas[0]).intersection(atlas.outline(areas[1]).buffer(1))
        x, y = (spot if border.is_empty else shapely.shortest_line(border, spot)).coords[0]
        layout.near(MapItem(areas[0], "border battle", Box(x, y, *symbols.SIZES["battle"]), swords))


def _figure(atlas: Atlas, area: str, text: str) -> MapItem:
    name = atlas.slots[area]["name"]
    width = length(text, 16, "sans") + 12
    label = Shape(rectangle(2 - width / 2, -10, width / 2 - 2, 10), PAPER, INK, 1)
    shapes = [label, *words(text, 0, 0, 16, face="sans")]
    return MapItem(area, "figure", Box(name.x, name.y - name.height / 2 - 12, width, 24), shapes)


def _owner(atlas: Atlas, area: str, power: str, halo: str) -> MapItem:
    name, colours = atlas.slots[area]["name"], livery(power)
    ink = blend(colours.colour, INK, 0.7)
    shapes = words(colours.code, 0, 0, 13, face="sans", colour=ink, halo=halo, room=22)
    return MapItem(area, "owner", Box(name.x, name.y - name.height / 2 - 9, 28, 18), shapes)
