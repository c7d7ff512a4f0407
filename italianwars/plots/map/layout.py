"""Places for the areas of a board that has no map, found from its borders alone."""

from collections.abc import Sequence

import numpy as np

from italianwars.plots.map.sheet import Box, Points

_ROUNDS = 200
_LONGEST_LINK = 300  # so that a small board is not flung to the corners
_WIDEST_GAP = 110


def spread(sizes: Points, links: Sequence[tuple[int, int]], room: Box) -> Points:
    """A centre for each tile of these widths and heights: linked ones near, and none touching."""
    points = _by_distance(_steps(len(sizes), links))
    low, high = points.min(axis=0), points.max(axis=0)
    reach = (np.array(room[2:]) - sizes) / 2
    scale = np.minimum(2 * reach.min(axis=0) / np.maximum(high - low, 1), _LONGEST_LINK)
    centres: Points = _parted((points - (low + high) / 2) * scale, sizes, reach) + room[:2]
    return centres.round()


def _steps(count: int, links: Sequence[tuple[int, int]]) -> Points:
    """The fewest borders between each pair. Those with no way between count as just beyond."""
    steps = np.where(np.eye(count), 0, np.inf)
    for a, b in links:
        steps[a, b] = steps[b, a] = 1
    for via in range(count):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    return np.where(np.isfinite(steps), steps, steps[np.isfinite(steps)].max() + 1)


def _by_distance(steps: Points) -> Points:
    """Stress majorisation, from a start that depends on no random numbers."""
    west = steps[0].argmax()
    east = steps[west].argmax()
    north = np.minimum(steps[west], steps[east]).argmax()
    south = (steps[north] - np.abs(steps[west] - steps[east])).argmax()
    turns = np.arange(len(steps))  # a nudge, to part areas that have the same neighbours
    across = (steps[west] - steps[east]) / 2 + np.cos(turns) / 10
    up = (steps[south] - steps[north]) / 2 + np.sin(turns) / 10
    points = np.stack([across, up], axis=1)
    weights = (np.maximum(steps, 1) ** -2)[..., None]
    for _ in range(_ROUNDS):
        apart = points[:, None] - points
        lengths = np.maximum(np.linalg.norm(apart, axis=2), 1e-9)
        wanted = points + apart * (steps / lengths)[..., None]
        points = (weights * wanted).sum(axis=1) / weights.sum(axis=1)
    return points


def _parted(points: Points, sizes: Points, reach: Points) -> Points:
    """Push tiles that crowd each other apart, keeping each within its `reach` of the middle."""
    even = np.sqrt(4 * reach.prod(axis=1).mean() / len(sizes))
    gap = np.clip(even - sizes.mean(), 20, _WIDEST_GAP)
    needed = (sizes[:, None] + sizes) / 2 + gap
    for _ in range(2 * _ROUNDS):
        apart = points[:, None] - points
        clearance = np.maximum(np.linalg.norm(apart / needed, ord=4, axis=2), 0.05)
        push = apart * np.maximum(1 / clearance - 1, 0)[..., None]
        points = np.clip(points + push.sum(axis=1) / 3, -reach, reach)
    return points
