"""Rebuild the outlines, crossings, slots and sea lanes: python data/map/source/build.py"""

import csv
import json
import tomllib
from collections.abc import Sequence
from pathlib import Path

import geopandas
import shapely
from lanes import find_lanes
from outlines import cut, read_network, with_islands, without_specks
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry
from slots import Site, find_slots

from italianwars.plots.map.atlas import SLOTS, Atlas, read_layer
from italianwars.plots.map.sheet import Box, project

SOURCE = Path(__file__).resolve().parent
MAP = SOURCE.parent
DATA = MAP.parent

Row = dict[str, str]


def read_rows(path: Path) -> list[Row]:
    """A CSV file's rows."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_features(path: Path, features: Sequence[tuple[Row, BaseGeometry]]) -> None:
    """GeoJSON with one feature on each line, so that a change is easy to see."""
    lines = []
    for properties, shape in features:
        rounded = shapely.transform(shape.normalize().reverse(), lambda points: points.round(3))
        feature = {"type": "Feature", "properties": properties}
        geometry = {"geometry": shapely.geometry.mapping(rounded)}
        lines.append(json.dumps(feature | geometry, separators=(",", ":")))
    text = '{"type":"FeatureCollection","features":[\n' + ",\n".join(lines) + "\n]}\n"
    path.write_text(text, encoding="utf-8", newline="\n")


def ground(area: Row) -> str:
    """What the area is made of. A sea with a city is a lagoon."""
    if area["kind"] != "sea":
        return "land"
    return "lagoon" if int(area["city"]) else "sea"


def build_outlines(areas: dict[str, Row], places: dict[str, Point], folder: Path) -> None:
    """Write the areas and the crossings."""
    land = without_specks(geopandas.read_file(MAP / "coast" / "land.geojson").union_all())
    seas = {name for name, area in areas.items() if area["kind"] == "sea"}
    borders = {frozenset((row["a"], row["b"])) for row in read_rows(DATA / "borders.csv")}
    outlines = cut(land, read_network(SOURCE / "network.toml"), places, seas)
    outlines = with_islands(outlines, seas, borders)
    features = [({"name": n, "ground": ground(area)}, outlines[n]) for n, area in areas.items()]
    write_features(folder / "areas.geojson", features)
    links = tomllib.loads((SOURCE / "network.toml").read_text(encoding="utf-8"))["crossings"]
    crossings = [({"name": name}, LineString(ends)) for name, ends in links.items()]
    write_features(folder / "crossings.geojson", crossings)


def likely_slots(area: Row) -> frozenset[str]:
    """The slots that the area can fill on the board as printed."""
    slots = {"name", "field", "battle", "mark"}
    if int(area["city"]):
        slots |= {"city", "garrison"}
    if area["port"] == "yes":
        slots.add("port")
    return frozenset(slots)


def build_slots(areas: dict[str, Row], places: dict[str, Point]) -> None:
    """Write the slots, for the outlines just written."""
    layer = read_layer(MAP / "areas.geojson").set_index("name")
    spots = project(geopandas.GeoSeries(places, crs="EPSG:4326"))
    mainland = layer.geometry.map(lambda s: max(shapely.get_parts(s), key=lambda part: part.area))
    sites = [
        Site(name, mainland[name], spots[name], ground(area) == "sea", likely_slots(area))
        for name, area in areas.items()
    ]
    links = read_layer(MAP / "crossings.geojson").geometry.bounds.to_numpy()
    obstacles = [Box((a + c) / 2, (b + d) / 2, c - a + 8, d - b + 8) for a, b, c, d in links]
    slots = find_slots(sites, layer[layer["ground"] != "sea"].union_all(), obstacles)
    with (MAP / "slots.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["area", "slot", *Box._fields])
        table.writerows([a, slot, *map(round, slots[a][slot])] for a in areas for slot in SLOTS)


def build_lanes() -> None:
    """Write the sea lanes, between the slots just written."""
    borders = [(x["a"], x["b"]) for x in read_rows(DATA / "borders.csv") if x["fleet"] == "yes"]
    lanes = find_lanes(Atlas.load(MAP), borders)
    with (MAP / "lanes.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["from", "to", "corners"])
        table.writerows([*ends, " ".join(f"{n:.0f}" for n in x.flat)] for ends, x in lanes.items())


def read_board() -> tuple[dict[str, Row], dict[str, Point]]:
    """The areas, and the place of each: its city, or else where its name should go."""
    areas = {row["name"]: row for row in read_rows(DATA / "areas.csv")}
    places = {
        row["area"]: Point(float(row["longitude"]), float(row["latitude"]))
        for row in read_rows(SOURCE / "places.csv")
    }
    return areas, places


if __name__ == "__main__":
    build_outlines(*read_board(), MAP)
    build_slots(*read_board())
    build_lanes()
