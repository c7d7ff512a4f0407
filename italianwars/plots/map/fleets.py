"""Which of a scene's arrows go by water. A saved arrow does not name its unit."""

from italianwars.plots.map.lanes import Lanes
from italianwars.views.scene import Arrow, Scene

_MOVES = ("advance", "retreat", "strategic")  # in the order of play


def by_water(order: Arrow, scene: Scene, seas: frozenset[str], lanes: Lanes) -> bool:
    """Whether it is a fleet's or a convoy's, or may be: the unit may since have been lost."""
    if order.kind == "convoy" or not seas.isdisjoint(order.path):
        return True
    kinds = _unit_kinds(order, scene)
    return "F" in kinds or (None in kinds and order.path[:2] in lanes)


def _unit_kinds(order: Arrow, scene: Scene) -> set[str | None]:
    """Orders are drawn over the units as they stand before all the moves, or after them."""
    kinds = {x.area: x.kind for x in scene.counters if x.power == order.power and x.kind != "G"}
    moves = [
        each
        for each in scene.arrows
        if each.power == order.power and each.kind in _MOVES and each.succeeded and each.path
    ]
    origins = {each.path[-1]: each.path[0] for each in moves}
    start = order.path[0]
    before = kinds.get(start) or kinds.get(origins.get(start, ""))
    after = kinds.get(_last_area(order, moves))
    left = {each.path[0] for each in moves} - origins.keys()
    if not left:  # units that move in a ring leave no sign of it
        return {before, after}
    return {before if left <= kinds.keys() else after}


def _last_area(order: Arrow, moves: list[Arrow]) -> str:
    """Where the unit ended, after any retreat and strategic move."""
    area = order.path[-1] if order in moves else order.path[0]
    stage = _MOVES.index(order.kind) if order.kind in _MOVES else 0
    for kind in _MOVES[stage + 1 :]:
        onward = (x.path[-1] for x in moves if (x.kind, x.path[0]) == (kind, area))
        area = next(onward, area)
    return area
