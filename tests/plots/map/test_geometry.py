"""The map's polygons, held to the board's tables and to the real world."""

import runpy
from itertools import combinations

import geopandas
import pytest
import shapely

from italianwars.bundled import bundled
from italianwars.plots.map.atlas import SLOTS, Atlas
from italianwars.plots.map.sheet import PANELS, project
from tests.plots.map.scenes import AREAS, BORDERS, rows

MAP = bundled("data", "map")
METRES = "+proj=laea +lat_0=43 +lon_0=12"
TOWNS = [place for place in rows("map", "source", "places.csv") if place["town"]]
SEAS = {area["name"] for area in AREAS if area["kind"] == "sea"}


def pairs(crossing):
    return {frozenset((row["a"], row["b"])) for row in BORDERS if row["crossing"] == crossing}


@pytest.fixture(scope="module")
def outlines():
    return geopandas.read_file(MAP / "areas.geojson").set_index("name").geometry


@pytest.fixture(scope="module")
def atlas():
    return Atlas.load()


def test_every_area_is_a_valid_polygon(outlines):
    assert list(outlines.index) == [area["name"] for area in AREAS]
    assert len(outlines) == 73
    assert outlines.is_valid.all()
    assert set(outlines.geom_type) <= {"Polygon", "MultiPolygon"}


def test_areas_meet_exactly_where_the_board_has_a_border(outlines):
    meetings = {
        frozenset((a, b)): one.intersection(other)
        for (a, one), (b, other) in combinations(outlines.items(), 2)
        if one.intersects(other)
    }
    assert set(meetings) == pairs(crossing="no")
    assert all(edge.length > 0 and edge.area == 0 for edge in meetings.values())


def test_every_border_but_the_straits_is_long_enough_to_see(atlas):
    short = {
        frozenset((a, b))
        for a, b in map(tuple, pairs(crossing="no"))
        if atlas.outline(a).boundary.intersection(atlas.outline(b).buffer(0.01)).length < 20
    }
    assert short <= {
        frozenset(("Gulf of Naples", "Ionian Sea")),
        frozenset(("Gulf of Lyons", "Tyrrhenian Sea")),
    }


def test_crossings_link_their_two_shores(atlas):
    linked = {
        frozenset(
            a for a in atlas.slots for end in link.boundary.geoms if end.within(atlas.outline(a))
        )
        for link in atlas.crossings
    }
    assert linked == pairs(crossing="yes")


def test_provinces_lie_on_the_real_land_and_seas_off_it(outlines):
    land = geopandas.read_file(MAP / "coast" / "land.geojson").union_all()
    for name, outline in outlines.items():
        dry = outline.intersection(land).area / outline.area
        assert dry < 0.02 if name in SEAS else dry > 0.995, name


def test_every_city_has_a_true_place():
    assert {town["area"] for town in TOWNS} == {a["name"] for a in AREAS if a["city"] != "0"}


@pytest.mark.parametrize("town", TOWNS, ids=lambda town: town["area"])
def test_a_city_stands_in_its_area_near_its_true_place(town, atlas, outlines):
    true = shapely.Point(float(town["longitude"]), float(town["latitude"]))
    drawn = shapely.Point(atlas.slots[town["area"]]["city"][:2])
    circle = geopandas.GeoSeries([true], crs="EPSG:4326").to_crs(METRES).buffer(25_000)
    assert atlas.outline(town["area"]).contains(drawn)
    assert project(circle.to_crs("EPSG:4326"))[0].contains(drawn)
    assert outlines[town["area"]].distance(true) < 0.03  # degrees: the coast is simplified


def test_field_units_stand_in_their_own_area(atlas):
    for area, slots in atlas.slots.items():
        counter = shapely.box(*slots["field"].bounds)
        assert counter.intersection(atlas.outline(area)).area > 0.85 * counter.area, area


def test_no_slot_overlaps_another_or_a_panel(atlas):
    boxes = [*PANELS, *(slots[slot] for slots in atlas.slots.values() for slot in SLOTS)]
    shrunk = [shapely.box(*box.bounds).buffer(-0.01) for box in boxes]
    first, second = shapely.STRtree(shrunk).query(shrunk, "intersects")
    assert [(boxes[a], boxes[b]) for a, b in zip(first, second, strict=True) if a < b] == []


def test_no_panel_hides_a_province(atlas):
    panels = shapely.union_all([shapely.box(*box.bounds) for box in PANELS])
    assert {area for area in atlas.slots if atlas.outline(area).intersects(panels)} <= SEAS


def test_the_outlines_are_those_that_the_source_builds(tmp_path, monkeypatch, outlines):
    monkeypatch.syspath_prepend(MAP / "source")
    build = runpy.run_path(str(MAP / "source" / "build.py"))
    build["build_outlines"](*build["read_board"](), tmp_path)
    rebuilt = geopandas.read_file(tmp_path / "areas.geojson").set_index("name").geometry
    for name, outline in outlines.items():
        assert outline.hausdorff_distance(rebuilt[name]) < 0.005, name
