"""The way by water between two areas, for an arrow to follow."""

from collections.abc import Collection, Container
from itertools import pairwise


def legs_by_sea(
    lanes: Container[tuple[str, str]], seas: Collection[str], start: str, end: str
) -> list[tuple[str, str]]:
    """The lane between two areas, or else the fewest that join them through `seas`, if any do."""
    routes: list[tuple[str, ...]] = [(start,)]
    reached = {start}
    for route in routes:
        if (route[-1], end) in lanes:
            return list(pairwise((*route, end)))
        onward = sorted(sea for sea in seas if sea not in reached and (route[-1], sea) in lanes)
        reached.update(onward)
        routes += [(*route, sea) for sea in onward]
    return []
