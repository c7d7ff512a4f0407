"""Sea lanes: the ways by water that the arrows of fleets and convoys follow."""

import csv
from itertools import pairwise
from pathlib import Path

import numpy as np

from italianwars.plots.map.sheet import Points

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
    """The lane between two areas, or else the fewest that join them through `seas`, if any do."""
    routes: list[tuple[str, ...]] = [(start,)]
    reached = {start}
    for route in routes:
        if (route[-1], end) in lanes:
            return np.vstack([rounded(lanes[leg]) for leg in pairwise((*route, end))])
        onward = sorted(sea for sea in seas - reached if (route[-1], sea) in lanes)
        reached.update(onward)
        routes += [(*route, sea) for sea in onward]
    return None
