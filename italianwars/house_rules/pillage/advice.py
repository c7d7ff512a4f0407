"""How the stand-ins use the rule."""

from italianwars.house_rules.pillage.cities import Pillage, sacks, safe_from_pillage
from italianwars.house_rules.pillage.looting import Unpaid
from italianwars.house_rules.pillage.state import FIGURES, PART
from italianwars.plugin import Advance, Disband, Plan, Strategic, Unit, Usual


def advise(usual: Usual[None], plan: Plan, style: str) -> None:
    usual(plan, style)
    if plan.is_halted:
        return
    _keep_unpaid(plan)
    for army, area in list(sacks(plan.game, plan.state, plan.power, plan.orders)):
        if style == "random":
            wanted = plan.chance.one_in(6)
        else:
            wanted = style == "automa" and _worth_sacking(plan, army, area)
        if wanted:
            plan.add(Pillage(army.piece))


def _keep_unpaid(plan: Plan) -> None:
    """An army that would be let go holds unpaid instead, unless that would do harm or be refused.

    The plan has forgotten which army was which, so all go if any was unpaid last year.
    """
    state = plan.state
    if PART.of(state).unpaid - {unit.id for unit in state.units()}:
        return
    entered = {order.to for order in plan.orders if isinstance(order, Advance | Strategic)}
    for place, order in enumerate(plan.orders):
        if isinstance(order, Disband) and order.unit.kind == "A":
            area = order.unit.area
            if not _own_city(plan, area) and area not in entered | state.famine:
                plan.orders[place] = Unpaid(order.unit)


def _own_city(plan: Plan, area: str) -> bool:
    return plan.state.control.get(area) == plan.power and plan.board.areas[area].city > 0


def _worth_sacking(plan: Plan, army: Unit, area: str) -> bool:
    """A rival's city that it may not keep, and whose plunder would cover the loss if it did.

    It takes no risk of sacking one of its own, should the advance fail.
    """
    game, state = plan.game, plan.state
    income = plan.board.areas[area].city * game.tables.prices.city_income
    if state.control.get(area) in (plan.power, None) or income > FIGURES.of(game).plunder:
        return False
    at_risk = _own_city(plan, army.area) and not safe_from_pillage(game, state, army.area)
    rivals = (state.field_units.get(x) for x in (area, *plan.board.reach["A"][area]))
    contested = any(unit and unit.power != plan.power for unit in rivals)
    return not at_risk and contested and not state.turn.ends_year(game.settings.seasons)
