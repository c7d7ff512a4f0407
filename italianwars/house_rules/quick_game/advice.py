"""How stand-ins play the quick game."""

from italianwars.house_rules.quick_game.growth import build_choices, home_cities
from italianwars.plugin import (
    Advance,
    Disband,
    Hold,
    Plan,
    Support,
    Unit,
    UnitOrder,
    Usual,
    distances,
    order_choices,
)

# In steps: what makes a city seem farther off.
DEFENDED, ONLY_THREATENED = 1.2, 1.5


def follow_style(_: Usual[None], /, plan: Plan, style: str) -> None:
    """But for the random player, they leave builds and disbands to the program."""
    if style == "random":
        _at_random(plan)
    elif style != "hold":
        _march(plan, ambitious=style == "automa")


def _at_random(plan: Plan) -> None:
    chance, armies = plan.chance, plan.state.units(plan.power)
    plan.orders += [chance.pick(order_choices(plan.game, plan.state, army)) for army in armies]
    plan.orders += chance.maybe(build_choices(plan.game, plan.power))
    plan.orders += [Disband(army.piece) for army in chance.maybe(armies)]


def _march(plan: Plan, *, ambitious: bool) -> None:
    """Each army makes for the nearest city that no nearer one wants; the idle give support."""
    armies, goals = plan.state.units(plan.power), _goals(plan, ambitious)
    offers = sorted(
        (away + goals[goal], army.area, goal)
        for army in armies
        for goal, away in distances(plan.board, "A", army.area).items()
        if goal in goals
    )
    errands: dict[str, str] = {}
    for _, area, goal in offers:
        if area not in errands and goal not in errands.values():
            errands[area] = goal
    steps = {x.area: x.area for x in armies if errands.get(x.area, x.area) == x.area}
    for area, goal in errands.items():
        steps.setdefault(area, _step(plan, area, goal, steps))
    plan.orders += [_order(plan, army, steps) for army in armies]


def _goals(plan: Plan, ambitious: bool) -> dict[str, float]:
    state, power, near = plan.state, plan.power, plan.board.reach["A"]
    foes = {area for area, unit in state.field_units.items() if unit.power != power}
    home, goals = home_cities(plan.game, power), {}
    for city in (name for name, area in plan.board.areas.items() if area.city):
        if state.control.get(city) == power:
            if not foes.isdisjoint(near[city]):
                goals[city] = ONLY_THREATENED
        elif ambitious or city in home:
            goals[city] = DEFENDED * (city in foes)
    return goals


def _step(plan: Plan, area: str, goal: str, steps: dict[str, str]) -> str:
    """No two of its armies make for one area, or meet head on."""
    away, units = distances(plan.board, "A", goal), plan.state.field_units
    ways = (
        x for x in plan.board.reach["A"][area] if x not in steps.values() and steps.get(x) != area
    )
    return min((*ways, area), key=lambda to: (away[to], to in units))


def _order(plan: Plan, army: Unit, steps: dict[str, str]) -> UnitOrder:
    if steps[army.area] != army.area:
        return Advance(army.piece, steps[army.area])
    near, units = plan.board.reach["A"][army.area], plan.state.field_units
    wards = [area for area in near if area in steps and steps[area] in near]
    if not wards:
        return Hold(army.piece)
    ward = max(wards, key=lambda area: steps[area] != area and steps[area] in units)
    return Support(army.piece, units[ward].piece, None if steps[ward] == ward else steps[ward])
