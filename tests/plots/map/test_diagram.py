"""The diagram that stands for a board with no map."""

from itertools import combinations

import pytest
import shapely
from msgspec.structs import replace

from italianwars.plots.map import map_png
from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.diagram import atlas_for, diagram
from italianwars.plots.map.sheet import FRAME, PANELS
from italianwars.views.scene import Arrow, Counter, Network, Scene
from italianwars.views.scenes import position_scene
from tests.kit import Trial

STAR = Network(tuple("HABCDEFG"), ("H",), tuple(("H", spoke) for spoke in "ABCDEFG"))
APART = Network(tuple("ABCDE"), (), (("A", "B"), ("C", "D")))


def italy():
    trial = Trial()
    return position_scene(trial.game, trial.state, "")


@pytest.mark.parametrize("network", [STAR, APART, Network(("A",)), None])
def test_tiles_stand_clear_and_each_border_is_a_line_between_its_two(network):
    network = network or italy().network
    atlas = diagram(network)
    tiles = [atlas.outline(area) for area in network.areas]
    assert not any(a.intersects(b) for a, b in combinations(tiles, 2))
    assert shapely.box(*FRAME.bounds).contains(shapely.union_all([*tiles, *atlas.links.geoms]))
    assert not any(shapely.intersects(shapely.box(*x.bounds), tiles).any() for x in PANELS)
    for border, link in zip(network.borders, atlas.links.geoms, strict=True):
        assert all(link.distance(atlas.outline(area)) < 1 for area in border)
    for area, slots in atlas.slots.items():
        assert atlas.outline(area).contains(shapely.Point(slots["field"][:2]))


@pytest.mark.parametrize(("added", "keeps_the_map"), [(0, True), (8, True), (9, False)])
def test_the_map_gives_way_when_it_lacks_more_than_a_tenth_of_the_board(added, keeps_the_map):
    scene = italy()
    areas = (*scene.network.areas, *(f"Isle {n}" for n in range(added)))
    atlas = atlas_for(replace(scene, network=Network(areas)))
    assert (atlas is Atlas.load()) == keeps_the_map


def test_units_and_orders_are_drawn_on_it():
    bare = Scene(title="", network=STAR)
    manned = replace(bare, counters=(Counter("Red", "A", "A"),))
    ordered = replace(manned, arrows=(Arrow("Red", "advance", ("A", "H")),))
    assert len({map_png(scene, width=300) for scene in (bare, manned, ordered)}) == 3
