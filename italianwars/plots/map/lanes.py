"""Sea lanes: the ways by water that the arrows of fleets and convoys follow."""

import csv
from pathlib import Path

import numpy as np

from italianwars.plots.map.sheet import Points
from italianwars.views.sea_routes import legs_by_sea

Lanes = dict[tuple[str, str], Points]  # by the areas at the start and the end

_ROUNDINGS = 5


def read_lanes(path: Path) -> Lanes:
    """The corners of each lane, from one area's counter to its neighbour's."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {
            (row["from"], row["to"]): np.array(row["corners"].split(), dtype=float).reshape(-1, 2)
            for row in csv.DictReader(file)
        }


def rounded(corners: Points) -> Points:
    """A smooth curve between the same ends, by Chaikin's cutting of corners."""
    for _ in range(_ROUNDINGS):
        before, after = corners[:-1], corners[1:]
        cuts = np.stack([0.75 * before + 0.25 * after, 0.25 * before + 0.75 * after], axis=1)
        corners = np.vstack([corners[:1], cuts.reshape(-1, corners.shape[1])[1:-1], corners[-1:]])
    return corners


def voyage(lanes: Lanes, seas: frozenset[str], start: str, end: str) -> Points | None:
    legs = legs_by_sea(lanes, seas, start, end)
    return np.vstack([rounded(lanes[leg]) for leg in legs]) if legs else None
