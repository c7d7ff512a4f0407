"""The arrows of fleets and convoys keep to the water."""

import shutil
from itertools import product

import pytest
import shapely

from italianwars import Board
from italianwars.bundled import bundled
from italianwars.plots.map.arrows import draw_arrows
from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.ground import Colouring
from italianwars.plots.map.pieces import lay_out
from italianwars.plots.map.sheet import PANELS
from italianwars.views.scene import Arrow, Counter, Scene

BOARD, ATLAS = Board.load(), Atlas.load()
LAND = shapely.union_all(shapely.get_parts(ATLAS.land))
shapely.prepare(LAND)
KEYS = shapely.union_all([shapely.box(*panel.bounds) for panel in PANELS])
WAYS = [(a, b) for a, others in BOARD.reach["F"].items() for b in others]
SEAS = [name for name, area in BOARD.areas.items() if area.is_sea]
COASTS = [name for name, area in BOARD.areas.items() if area.kind == "coast"]
PIECES = lay_out(Scene(title=""), ATLAS, Colouring(Scene(title=""), ATLAS))
CREEK = 10  # sheet units of water that a line may pass on its way to the shore


def shaft(arrows, units, atlas=ATLAS):
    """The line drawn for the first of France's orders, with its units written as ``F Genoa``."""
    counters = tuple(Counter("France", unit[0], unit[2:]) for unit in units)
    scene = Scene(title="", counters=counters, arrows=tuple(Arrow("France", *x) for x in arrows))
    lines = (x.path.vertices for x in draw_arrows(scene, atlas, PIECES) if len(x.path) > 30)
    start, end = (atlas.slots[arrows[0][1][n]]["field"][:2] for n in (0, -1))
    own = (line for line in lines if tuple(line[0]) == start)
    return min(map(shapely.LineString, own), key=shapely.Point(end).distance)


def land_crossed(line, path):
    """All but the way between a counter and the shore of its own province, at either end."""
    runs = [run for run in shapely.get_parts(line.intersection(LAND)) if run.length]
    for area, end in zip((path[0], path[-1]), (line.coords[0], line.coords[-1]), strict=True):
        tip, own = shapely.Point(end), ATLAS.outline(area)
        first = min(
            [tip, *(run for run in runs if run.distance(tip) < 0.01)], key=lambda x: -x.length
        )
        near = [run for run in runs if run.distance(first) < CREEK]
        runs = [run for run in runs if run not in near or run.difference(own).length > 0.6]
    return sum(run.length for run in runs)


@pytest.mark.parametrize(
    ("kind", "succeeded", "fleet_at"),
    [("advance", True, 0), ("advance", True, 1), ("advance", False, 0), ("support", True, 0)],
)
def test_no_move_or_support_of_a_fleet_crosses_land(kind, succeeded, fleet_at):
    assert len(WAYS) > 200
    lines = {way: shaft([(kind, way, succeeded)], [f"F {way[fleet_at]}"]) for way in WAYS}
    assert [way for way, line in lines.items() if land_crossed(line, way)] == []
    assert [way for way, line in lines.items() if line.intersects(KEYS)] == []


def test_no_convoy_crosses_land():
    """A convoy is drawn from the army to the fleet and on to the landing, however far they are."""
    onward = zip(COASTS, COASTS[1:] + COASTS[:1], strict=True)
    paths = [(start, sea, end) for (start, end), sea in product(onward, SEAS)]
    drawn = ((path, shaft([("convoy", path)], [f"F {path[1]}"])) for path in paths)
    assert [path for path, line in drawn if land_crossed(line, path)] == []


def test_no_convoyed_army_crosses_land():
    shores = {sea: [x for x in BOARD.reach["F"][sea] if x in COASTS] for sea in SEAS}
    paths = [(shores[a][0], a, b, shores[b][-1]) for a, b in WAYS if a in SEAS and b in SEAS]
    paths = [path for path in paths if path[0] != path[-1]]
    drawn = ((path, shaft([("advance", path)], [f"A {path[-1]}"])) for path in paths)
    assert [path for path, line in drawn if land_crossed(line, path)] == []


FIRST, BEHIND = ("advance", ("Rome", "Capua")), ("advance", ("Patrimony", "Rome"))


@pytest.mark.parametrize(
    ("arrows", "units", "by_water"),
    [
        ([FIRST], ["A Rome"], False),
        ([FIRST], ["A Capua"], False),
        ([FIRST, BEHIND], ["F Rome", "A Patrimony"], True),
        ([FIRST, BEHIND], ["F Capua", "A Rome"], True),
        ([FIRST, BEHIND], ["A Capua", "F Rome"], False),
        ([FIRST, ("strategic", ("Capua", "Naples"))], ["A Naples"], False),
        ([FIRST, ("strategic", ("Capua", "Naples"))], ["A Rome"], False),
        ([FIRST, ("advance", ("Capua", "Tyrrhenian Sea", "Rome"))], ["F Capua", "A Rome"], True),
        ([("support", FIRST[1]), ("retreat", ("Rome", "Perugia"))], ["A Perugia"], False),
        ([("retreat", FIRST[1])], ["F Capua"], True),
        ([("support", FIRST[1])], [], True),
    ],
)
def test_along_a_coast_armies_march_and_fleets_sail(arrows, units, by_water):
    assert LAND.contains(shaft(arrows, units)) != by_water


def test_a_map_saved_without_lanes_borrows_them(tmp_path):
    folder = shutil.copytree(bundled("data", "map"), tmp_path / "map")
    (folder / "lanes.csv").unlink()
    way = ("Gulf of Naples", "Ionian Sea")
    assert not shaft([("advance", way)], [], Atlas.load(folder)).intersects(LAND)
