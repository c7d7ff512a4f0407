"""A turn's public map in each form that the papers use, as plain data.

A run's notebook has the libraries for maps loaded, so it draws this and hands it over.
"""

from pathlib import Path

from msgspec import Struct

from italianwars.views.scene import Scene
from italianwars.views.sea_routes import legs_by_sea

Spot = list[int]  # from the sheet's top left


class TurnMap(Struct, frozen=True):
    png: bytes
    side: int  # of the sheet
    layers: dict[str, str]  # SVG
    counters: dict[str, dict[str, str]]  # SVG at the sheet's top left, by power and kind
    spots: dict[str, dict[str, Spot]]  # of a field unit and of a garrison, by area
    lanes: dict[tuple[str, str], list[Spot]]
    seas: list[str]
    lines: dict[str, tuple[float, tuple[float, float] | None]]
    units: dict[str, list[Spot]]  # by power
    views: dict[str, list[float]]  # of each power's units, and under "" of the whole

    def lane(self, start: str, end: str) -> list[Spot]:
        """The way by water between two areas; empty if there is none."""
        return [
            x for leg in legs_by_sea(self.lanes, self.seas, start, end) for x in self.lanes[leg]
        ]


def draw_turn_map(scene: Scene, folder: Path | None, png: bytes = b"") -> TurnMap:
    """`folder` is a ``data/map``, and `png` the scene if it is drawn already."""
    from italianwars.plots.map import arrows, atlas_for, map_png, sheet  # slow to load
    from italianwars.plots.map.svg import SvgMap

    svg = SvgMap(atlas := atlas_for(scene, folder))
    held: dict[str, list[str]] = {"": []}
    for counter in (each for each in scene.counters if each.area in atlas):
        held.setdefault(counter.power, []).append(counter.area)
    return TurnMap(
        png=png or map_png(scene, folder),
        side=sheet.SIZE,
        layers=svg.layers(scene) | {"areas": svg.areas()},
        counters={power: {x: svg.counter(power, x) for x in "AFG"} for power in scene.legend},
        spots={slot: {x: svg.spot(x, slot) for x in atlas.slots} for slot in ("field", "garrison")},
        lanes={leg: svg.lane(*leg) for leg in atlas.lanes},
        seas=sorted(atlas.waters),
        lines=arrows.LINES,
        units={power: list(map(svg.spot, areas)) for power, areas in held.items() if areas},
        views={power: svg.view(areas) for power, areas in held.items()},
    )
