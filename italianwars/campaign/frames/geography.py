"""The board as a GeoDataFrame."""

import json
from pathlib import Path

import shapely
from geopandas import GeoDataFrame, GeoSeries
from shapely.errors import ShapelyError
from shapely.geometry.base import BaseGeometry

from italianwars.bundled import bundled
from italianwars.campaign.frames.columns import frame_of
from italianwars.core.game import Game, board_of
from italianwars.core.state import State
from italianwars.errors import InputError, Problem

CRS = "EPSG:4326"  # GeoJSON's longitude and latitude

_OUTLINES = "areas.geojson"
_COLUMNS = "area power walls:int kind city:int port:bool region famine:bool rebellion:bool"


def provinces(game: Game, state: State, map_folder: Path | None) -> GeoDataFrame:
    """Every area, seas too. One that the map lacks has an empty outline."""
    areas = board_of(game, state).areas
    regions = {name: each.region for name, each in game.tables.provinces.items()}
    rows = (
        (
            *(name, state.control.get(name, ""), state.walls.get(name, 0)),
            *(area.kind, area.city, area.port, regions.get(name, "")),
            *(name in state.famine, name in state.rebellions),
        )
        for name, area in areas.items()
    )
    outlines = _outlines(map_folder or bundled("data", "map"))
    shapes = GeoSeries([outlines.get(name, shapely.Polygon()) for name in areas], crs=CRS)
    return GeoDataFrame(frame_of(rows, _COLUMNS), geometry=shapes)


def _outlines(folder: Path) -> dict[str, BaseGeometry]:
    try:
        text = (folder / _OUTLINES).read_text(encoding="utf-8-sig")
        names = [feature["properties"]["name"] for feature in json.loads(text)["features"]]
        return dict(zip(names, shapely.get_parts(shapely.from_geojson(text)), strict=True))
    except (OSError, ValueError, LookupError, TypeError, ShapelyError) as fault:
        what, remedy = f"it cannot be read ({fault}).", "Copy it afresh from a new campaign."
        raise InputError(Problem(f"data/map/{_OUTLINES}", what, remedy)) from None
