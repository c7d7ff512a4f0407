"""The plan of a battle's table, as SVG in inches."""

from collections import Counter
from itertools import pairwise

from italianwars.core.battlefield import EDGES, Battlefield, BattleScenario, Spot
from italianwars.papers.document import Plan
from italianwars.papers.templates import template


def table_plan(scenario: BattleScenario) -> Plan:
    field = scenario.field
    crowd: Counter[Spot] = Counter()
    arrivals = []
    for each in (x for x in scenario.entries if x.role == "support"):
        arrivals.append((each, field.place(each.edge), crowd[each.spot]))
        crowd[each.spot] += 1
    svg = template("table-plan.svg").render(
        field=field,
        zones=[(zone, zone.box(field)) for zone in scenario.zones],
        arrivals=arrivals,
        edges={field.place(edge): edge for edge in EDGES},
        river=_river_course(field),
    )
    described = "A plan of the table. The lists below give all that is on it."
    return Plan(svg.strip(), 3.5 if field.depth < field.width else 4, described)


def _river_course(field: Battlefield) -> str:
    """A curve through its squares, from edge to edge."""
    if not field.river:
        return ""
    spots = [field.centre(square) for square in field.river.course]
    (x0, y0), (x1, y1) = spots[0], spots[-1]
    first, last = (
        ((0, y0), (field.width, y1)) if field.river.across else ((x0, 0), (x1, field.depth))
    )
    bends = [f"M{first[0]} {first[1]}"]
    for (ax, ay), (bx, by) in pairwise([first, *spots, last]):
        mx, my = (ax + bx) / 2, (ay + by) / 2
        pulls = f"{mx} {ay} {mx} {by}" if field.river.across else f"{ax} {my} {bx} {my}"
        bends.append(f"C{pulls} {bx} {by}")
    return "".join(bends)
