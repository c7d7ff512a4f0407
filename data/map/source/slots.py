"""Find each area a box for its name and for all it can hold, so that no two boxes overlap."""

import random
from dataclasses import dataclass
from math import inf

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from shapely import Point
from shapely.geometry.base import BaseGeometry

from italianwars.plots.map.sheet import FRAME, PANELS, Box, Points, clear_of
from italianwars.plots.map.symbols import SIZES, name_size

STEP = 2
REACH = 130
TRIES = 400
PASSES = 3

# For each slot: the cost of lying wholly on a neighbour, and of each unit away from its goal.
COSTS = {
    "city": (650, 11.0),
    "field": (1500, 2.2),
    "name": (1500, 1.6),
    "garrison": (600, 3.0),
    "battle": (320, 0.6),
    "mark": (320, 0.5),
    "port": (150, 3.0),
}
UNLIKELY = 0.02  # the weight of a slot that the board as printed never fills
OFFSHORE = {
    "city": 0.45,
    "name": 0.2,
    "battle": 0.4,
    "mark": 0.4,
    "garrison": 0.5,
    "port": -0.3,
}  # against a neighbour's 1


@dataclass(frozen=True)
class Site:
    """An area on the sheet."""

    name: str
    outline: BaseGeometry
    place: Point
    open_sea: bool
    likely: frozenset[str]  # the slots that it can fill


@dataclass(frozen=True)
class Choices:
    """Where one slot might go, cheapest first."""

    size: tuple[int, int]
    centres: Points
    costs: Points


def _cover(mask: Points, size: tuple[int, int]) -> Points:
    """For each cell, the mean of the mask under a box centred there."""
    for axis, extent in enumerate(size):
        half = extent // (2 * STEP)
        padding = [(half, half) if n == axis else (0, 0) for n in range(2)]
        mask = sliding_window_view(np.pad(mask, padding, "edge"), 2 * half + 1, axis).mean(axis=-1)
    return mask.ravel()


def _heart(site: Site) -> Point:
    """Where the name and the field unit would best be."""
    if "city" not in site.likely:
        return site.place
    near = site.outline.intersection(site.place.buffer(250))
    return near.centroid


def _choices(site: Site, slot: str, goal: Point, provinces: BaseGeometry) -> Choices:
    size = name_size(site.name, site.open_sea) if slot == "name" else SIZES[slot]
    steps = np.arange(-REACH, REACH + 1, STEP)
    xs, ys = np.meshgrid(steps + round(goal.x), steps + round(goal.y), indexing="ij")
    inside = shapely.contains_xy(site.outline, xs, ys)
    foreign = shapely.contains_xy(provinces, xs, ys) | site.open_sea
    straying = np.where(inside, 0, np.where(foreign, 1, OFFSHORE.get(slot, 0.8)))
    centres = np.column_stack([xs.ravel(), ys.ravel()]).astype(float)
    trespass, distance = COSTS[slot]
    roomy = (size[0] + 12, size[1] + 12)
    costs = trespass * (_cover(straying, size) + 0.25 * _cover(straying, roomy))
    costs += distance * np.hypot(*(centres - (goal.x, goal.y)).T)
    allowed = (np.abs(centres - FRAME[:2]) < np.subtract(FRAME[2:], size) / 2 - 2).all(axis=1)
    if slot not in site.likely:
        costs *= UNLIKELY
    elif slot in ("city", "field"):
        allowed &= inside.ravel()
    elif slot != "port":
        costs += np.where(inside.ravel(), 0, trespass * straying.ravel() / 2)
    order = np.argsort(costs[allowed].round(6), kind="stable")
    return Choices(size, centres[allowed][order], costs[allowed][order])


def _cheapest(choices: Choices, taken: list[Box]) -> tuple[Box, float]:
    for start in range(0, len(choices.costs), 600):
        clear = clear_of(choices.centres[start : start + 600], *choices.size, taken)
        if clear.any():
            best = start + int(clear.argmax())
            x, y = choices.centres[best]
            return Box(x, y, *choices.size), choices.costs[best]
    return Box(0, 0, 0, 0), inf


def _arrange(choices: dict[str, Choices], taken: list[Box], dice: random.Random) -> dict[str, Box]:
    """Lift a few slots, put them back in another order, and keep the change if it is better."""
    free = {}
    for slot, some in choices.items():
        clear = clear_of(some.centres, *some.size, taken)
        free[slot] = Choices(some.size, some.centres[clear], some.costs[clear])
    best: dict[str, tuple[Box, float]] = {}
    for _ in range(TRIES):
        lifted = dice.sample(list(free), dice.randint(2, len(free))) if best else list(free)
        trial = {slot: found for slot, found in best.items() if slot not in lifted}
        # A stray obstacle shakes the first slot out of its favourite place.
        x, y = free[lifted[0]].centres[0] + (dice.uniform(-40, 40), dice.uniform(-30, 30))
        obstacle = [Box(x, y, 20, 20)]
        for slot in lifted:
            trial[slot] = _cheapest(free[slot], [box for box, _ in trial.values()] + obstacle)
            obstacle = []
        if not best or sum(c for _, c in trial.values()) < sum(c for _, c in best.values()):
            best = trial
    if any(cost == inf for _, cost in best.values()):
        raise ValueError("An area is too small for its slots: widen it in network.toml.")
    return {slot: best[slot][0] for slot in free}


def find_slots(
    sites: list[Site], provinces: BaseGeometry, obstacles: list[Box]
) -> dict[str, dict[str, Box]]:
    """Each area's slots. The smallest areas choose first, and then all choose again."""
    sites = sorted(sites, key=lambda site: site.outline.area)
    choices = {}
    for site in sites:
        heart = _heart(site)
        goals = dict.fromkeys(COSTS, heart)
        town = _choices(site, "city", site.place, provinces).centres[0]
        goals |= {"city": site.place, "garrison": Point(town), "port": Point(town)}
        choices[site.name] = {s: _choices(site, s, goal, provinces) for s, goal in goals.items()}
    found: dict[str, dict[str, Box]] = {site.name: {} for site in sites}
    dice = random.Random(1494)
    for number in range(PASSES):
        for site in sites:
            others = [box for a, slots in found.items() if a != site.name for box in slots.values()]
            near = [box for box in others if site.place.distance(Point(box[:2])) < 3 * REACH]
            # Slots that stay empty wait for the last pass, so as to stand in nobody's way.
            wanted = {
                slot: some
                for slot, some in choices[site.name].items()
                if slot in site.likely or number == PASSES - 1
            }
            found[site.name] = _arrange(wanted, [*PANELS, *obstacles, *near], dice)
    return found
