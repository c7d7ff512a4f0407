"""Which convoys get through (§6.3.5, §7.4). They hang on each other, never on a battle."""

from collections.abc import Callable, Collection, Container, Mapping
from functools import partial
from itertools import combinations

from italianwars.rules.movement.events import Reason
from italianwars.rules.movement.plan import MovePlan
from italianwars.rules.movement.routes import Route
from italianwars.rules.movement.strength import MOVED, Fate, by_strength, supports


def strand_armies(plan: MovePlan) -> dict[str, Fate]:
    """The armies whose convoys fail, each with the reason."""
    stranded = {army: _no_convoy(plan, army) for army, ways in plan.routes.items() if not ways}
    doubtful = [
        army
        for army, ways in plan.routes.items()
        if ways and all(_attacked(plan, way) for way in ways)
    ]
    while doubtful:
        waits_on = {}
        for army in doubtful:
            sails = partial(_sails, plan, army, frozenset(stranded))
            if doubts := deciding(sails, _could_cut(plan, army, doubtful)):
                waits_on[army] = doubts
            elif not sails(frozenset()):
                seas = (sea for route in plan.routes[army] for sea in route)
                broken = next(sea for sea in seas if _dislodged(plan, stranded, sea))
                stranded[army] = Reason.CONVOY_BROKEN, broken
        if len(waits_on) == len(doubtful):  # Szykman's rule: the convoys in a paradox fail
            stranded |= dict.fromkeys(knot(waits_on), (Reason.PARADOX, ""))
        doubtful = [army for army in waits_on if army not in stranded]
    return stranded


def _attacked(plan: MovePlan, route: Route) -> bool:
    return not plan.attackers.keys().isdisjoint(route)


def _no_convoy(plan: MovePlan, army: str) -> Fate:
    guard = plan.shut_out.get(army)
    return (Reason.STRAIT_CLOSED, guard) if guard else (Reason.NO_CONVOY, "")


def _sails(plan: MovePlan, army: str, stranded: frozenset[str], supposed: frozenset[str]) -> bool:
    """Whether some route has no fleet dislodged, if the convoys `supposed` fail as well."""
    failed = stranded | supposed
    return not all(any(_dislodged(plan, failed, sea) for sea in way) for way in plan.routes[army])


def _dislodged(plan: MovePlan, stranded: Container[str], sea: str) -> bool:
    if sea not in plan.attackers:
        return False
    entrants = {origin: supports(plan, stranded, origin) for origin in plan.attackers[sea]}
    return MOVED in by_strength(plan, stranded, entrants, sea).values()


def _could_cut(plan: MovePlan, army: str, doubtful: list[str]) -> list[str]:
    """The convoyed armies that land on a unit supporting for or against this army's fleets."""
    supporters = {
        backer.area
        for route in plan.routes[army]
        for sea in route
        if sea in plan.attackers
        for unit in (sea, *plan.attackers[sea])
        for backer in plan.backers.get(unit, ())
    }
    return [other for other in doubtful if plan.moves[other] in supporters]


def knot(waits_on: Mapping[str, Collection[str]]) -> list[str]:
    """Things that wait on each other and on nothing else, where everything waits on something."""
    groups = [_reached(waits_on, name) for name in waits_on]
    return min(groups, key=len)


def deciding(test: Callable[[frozenset[str]], bool], doubts: Collection[str]) -> set[str]:
    """The doubts that could change a test, which is given those that come true."""
    subsets = (x for size in range(len(doubts) + 1) for x in combinations(doubts, size))
    answers = {chosen: test(chosen) for chosen in map(frozenset, subsets)}
    return {
        doubt
        for chosen, answer in answers.items()
        for doubt in chosen
        if answers[chosen - {doubt}] != answer
    }


def _reached(waits_on: Mapping[str, Collection[str]], start: str) -> list[str]:
    reached = [start]
    for name in reached:
        reached += [other for other in waits_on[name] if other not in reached]
    return reached
