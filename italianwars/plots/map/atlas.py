"""The board's geography on the sheet: outlines, and a place for everything an area can hold."""

import csv
import json
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

import shapely
from geopandas import GeoDataFrame, GeoSeries
from shapely.errors import ShapelyError
from shapely.geometry.base import BaseGeometry

from italianwars.bundled import bundled
from italianwars.errors import InputError, Problem
from italianwars.plots.map.lanes import Lanes, read_lanes
from italianwars.plots.map.sheet import FRAME, Box, project

SLOTS = ("name", "city", "port", "field", "garrison", "mark", "battle")
_FILES = ("areas.geojson", "slots.csv", "coast/land.geojson")


@dataclass(frozen=True, eq=False)
class Atlas:
    """Everything fixed on the map, in sheet units. Shared between callers: do not change it."""

    areas: GeoDataFrame  # indexed by name, with a column `ground`: land, lagoon or sea
    slots: dict[str, dict[str, Box]]  # by area, then by each of SLOTS; no two overlap
    crossings: tuple[BaseGeometry, ...]
    land: BaseGeometry
    lakes: BaseGeometry
    rivers: BaseGeometry
    links: BaseGeometry | None = None  # only a diagram has them: a line for each border
    lanes: Lanes = field(default_factory=dict)

    @staticmethod
    def load(folder: Path | None = None) -> "Atlas":
        """Read a ``data/map`` folder, by default the bundled one, unless it was read before."""
        folder = (folder or bundled("data", "map")).resolve()
        try:
            return _read(folder, tuple((folder / name).stat().st_mtime_ns for name in _FILES))
        except (OSError, ValueError, LookupError, TypeError, ShapelyError) as error:
            remedy = "Copy the folder data/map afresh from a new campaign."
            what = f"The map cannot be read ({error})."
            raise InputError(Problem(str(folder), what, remedy)) from error

    def __contains__(self, area: str) -> bool:
        return area in self.slots

    @cached_property
    def waters(self) -> frozenset[str]:
        """The seas and lagoons."""
        return frozenset(self.areas.index[self.areas["ground"] != "land"])

    def outline(self, area: str) -> BaseGeometry:
        """An area's polygon, or polygons if it has islands."""
        outline: BaseGeometry = self.areas.geometry[area]
        return outline

    def is_open_sea(self, area: str) -> bool:
        """Whether the area is a sea, other than a lagoon such as Venice."""
        return bool(self.areas["ground"][area] == "sea")


def read_layer(path: Path) -> GeoDataFrame:
    """A GeoJSON file's features, on the sheet and cut off at its frame."""
    text = path.read_text(encoding="utf-8-sig")
    properties = [feature["properties"] for feature in json.loads(text)["features"]]
    shapes = GeoSeries(shapely.get_parts(shapely.from_geojson(text)), crs="EPSG:4326")
    return GeoDataFrame(properties, geometry=project(shapes).clip_by_rect(*FRAME.bounds))


def _whole_layer(path: Path) -> BaseGeometry:
    return shapely.GeometryCollection(list(shapely.get_parts(read_layer(path).geometry.to_numpy())))


def _read_slots(path: Path) -> dict[str, dict[str, Box]]:
    found: dict[str, dict[str, Box]] = {}
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            box = Box(*(float(row[column]) for column in Box._fields))
            found.setdefault(row["area"], {})[row["slot"]] = box
    return found


def _lanes(folder: Path, slots: dict[str, dict[str, Box]]) -> Lanes:
    """An older campaign's map has no lanes, and borrows those that end at its own counters."""
    own = folder / "lanes.csv"
    berths = {area: boxes["field"][:2] for area, boxes in slots.items()}
    lanes = read_lanes(own if own.is_file() else bundled("data", "map", own.name))
    return {
        (start, end): corners
        for (start, end), corners in lanes.items()
        if (berths.get(start), berths.get(end)) == (tuple(corners[0]), tuple(corners[-1]))
    }


@lru_cache(maxsize=4)
def _read(folder: Path, _stamps: tuple[int, ...]) -> Atlas:
    areas = read_layer(folder / "areas.geojson").set_index("name")
    shapely.prepare(areas.geometry.to_numpy())
    slots = _read_slots(folder / "slots.csv")
    return Atlas(
        areas=areas[["ground", "geometry"]],
        slots={area: {slot: slots[area][slot] for slot in SLOTS} for area in areas.index},
        crossings=tuple(read_layer(folder / "crossings.geojson").geometry),
        land=_whole_layer(folder / "coast" / "land.geojson"),
        lakes=_whole_layer(folder / "coast" / "lakes.geojson"),
        rivers=_whole_layer(folder / "coast" / "rivers.geojson"),
        lanes=_lanes(folder, slots),
    )
