"""Orders to units: each is sent after the best province that no better-placed unit wants."""

from heapq import heapify, heappop

from msgspec import Struct

from italianwars.automa.geography import distances
from italianwars.automa.plan import Plan
from italianwars.automa.survey import Survey
from italianwars.automa.treasury import sure_income
from italianwars.core.units import Unit
from italianwars.rules.armies.garrisons import Detach, cannot_detach
from italianwars.rules.armies.sieges import Besiege, cannot_besiege
from italianwars.rules.movement.convoys import Convoy
from italianwars.rules.movement.orders import Advance, Hold, UnitOrder
from italianwars.rules.movement.supports import Support

CONVOY_DELAY = 0.3  # the part of its own errand that a fleet loses by waiting a turn


class Errand(Struct):
    """A unit, the area that it is after, what that is worth, and where it ends this turn."""

    unit: Unit
    goal: str
    merit: float
    step: str = ""
    order: UnitOrder | None = None

    @property
    def stays(self) -> bool:
        return self.step == self.unit.area


def give_orders(plan: Plan, *, ambitious: bool) -> None:
    survey = Survey(plan, ambitious=ambitious)
    errands = _assign(survey)
    _garrison_the_last_city(plan, survey, errands)
    _convoy(survey, errands)
    _route(survey, errands)
    _stay_to_work(plan, survey, errands)
    _back_attacks(survey, errands)
    field = [errand.order or _plain_order(survey, errand, errands) for errand in errands]
    towns = [_support(survey, unit, (unit.area,), errands) for unit in survey.garrisons]
    # Should a rival's card take its money, units are paid as they are listed.
    plan.orders += towns + field if len(survey.footholds) == 1 else field + towns


def _assign(survey: Survey) -> list[Errand]:
    """The best pairs of unit and goal first. A unit left without a goal stays."""
    units = survey.units
    offers = []
    for index, unit in enumerate(units):
        offers += survey.prospects(unit.kind, unit.area, index)
    heapify(offers)
    errands: dict[int, Errand] = {}
    taken = set()
    while offers and len(errands) < len(units):
        cost, index, goal = heappop(offers)
        if index not in errands and goal not in taken:
            errands[index] = Errand(units[index], goal, -cost)
            taken.add(goal)
    idle = [Errand(unit, unit.area, 0) for index, unit in enumerate(units) if index not in errands]
    return [*errands.values(), *idle]


def _garrison_the_last_city(plan: Plan, survey: Survey, errands: list[Errand]) -> None:
    """A garrison keeps the power alive, and so frees the army, if the income will pay both."""
    for errand in errands if len(survey.footholds) == 1 else ():
        unit = errand.unit
        if unit.area not in survey.footholds or unit.area in survey.deadly:
            continue
        wages = plan.unit_price() * (2 + len(survey.garrisons))
        in_time = survey.turns_left > 1 or errand.goal == unit.area
        wanted = in_time and sure_income(plan) + plan.unit_price() // 3 >= wages
        if wanted and not cannot_detach(plan.game, plan.state, unit):
            errand.goal, errand.step, errand.order = unit.area, unit.area, Detach(unit.piece)


def _convoy(survey: Survey, errands: list[Errand]) -> None:
    """A fleet at sea carries an army where that is worth more than what both would do."""
    board = survey.board
    for ship in errands:
        sea = ship.unit.area
        if not board.areas[sea].is_sea:
            continue
        coasts = [name for name in board.reach["F"][sea] if not board.areas[name].is_sea]
        wanted = {each.goal for each in errands if each is not ship}
        shores = [to for to in coasts if to not in wanted and to not in survey.state.field_units]
        crossings = [
            (survey.merit("A", to, 1) - army.merit, to, index)
            for index, army in enumerate(errands)
            if army.unit.kind == "A" and army.unit.area in coasts and not army.order
            for to in shores
            if to not in board.reach["A"][army.unit.area] and to not in survey.deadly
        ]
        gain, to, index = max(crossings, default=(0, "", 0))
        if gain > ship.merit * (1 if survey.turns_left == 1 else CONVOY_DELAY):
            army = errands[index]
            army.goal, army.step, army.order = to, to, Advance(army.unit.piece, to)
            ship.goal, ship.step = sea, sea
            ship.order = Convoy(ship.unit.piece, army.unit.piece, to)


def _route(survey: Survey, errands: list[Errand]) -> None:
    """Choose each unit's step, so that no two of them make for one area or meet head on."""
    for errand in errands:
        if errand.goal == errand.unit.area and errand.goal not in survey.deadly:
            errand.step = errand.goal
    ends = {errand.step: errand.unit.area for errand in errands if errand.step}
    for errand in errands:
        if not errand.step:
            errand.step = _step(survey, errand, ends)
            ends[errand.step] = errand.unit.area


def _step(survey: Survey, errand: Errand, ends: dict[str, str]) -> str:
    """The way with least delay, and of two such the one with more to gain."""
    here, goal, foes = errand.unit.area, errand.goal, survey.foes
    away, comer = distances(survey.board, errand.unit.kind, goal), ends.get(here)
    at_hand = away[here] == 1 and goal not in survey.deadly and survey.ambitious
    if at_hand and goal not in ends and goal != comer:
        return goal
    ways = [
        (
            to in survey.deadly,
            away[to] + 0.9 * (to != goal and to in foes),
            -survey.gains.get(to, 0),
            index,
            to,
        )
        for index, to in enumerate((here, *survey.board.reach[errand.unit.kind][here]))
        if to not in ends and to != comer and survey.may_enter(to, here)
    ]
    return min(ways)[-1] if ways else here


def _stay_to_work(plan: Plan, survey: Survey, errands: list[Errand]) -> None:
    """A unit that stays besieges if it can, and holds down a province in revolt."""
    for errand in errands:
        unit = errand.unit
        if errand.order or not errand.stays:
            continue
        contested = unit.area in plan.state.garrisons or unit.area in plan.state.rebellions
        if contested and survey.may_enter(unit.area):
            if not cannot_besiege(plan.game, plan.state, unit):
                errand.order = Besiege(unit.piece)
            elif unit.area in plan.state.rebellions:
                errand.order = Hold(unit.piece)


def _back_attacks(survey: Survey, errands: list[Errand]) -> None:
    """Call up supports for each attack, while one adds more than its own errand would lose."""
    reach = survey.board.reach
    for attack in errands:
        to = attack.step
        if attack.stays or to not in survey.foes or isinstance(attack.order, (Support, Convoy)):
            continue
        attack.order = attack.order or Advance(attack.unit.piece, to)
        backers = int(to in survey.garrisoned)
        for other in sorted(errands, key=lambda each: (not each.stays, each.merit)):
            unit = other.unit
            if other.order or to not in reach[unit.kind][unit.area]:
                continue
            odds = [survey.odds(attack.unit.kind, to, count) for count in (backers, backers + 1)]
            if other.stays or _can_wait(survey, other, errands, (odds[1] - odds[0]), to):
                other.step, other.order = unit.area, Support(unit.piece, attack.unit.piece, to)
                backers += 1


def _can_wait(survey: Survey, errand: Errand, errands: list[Errand], odds: float, to: str) -> bool:
    here = errand.unit.area
    if here in survey.deadly or any(each.step == here for each in errands):
        return False
    spare = survey.turns_left > distances(survey.board, errand.unit.kind, here)[errand.goal]
    loss = (errand.merit - survey.gains.get(here, 0)) * (0.25 if spare else 1)
    return odds * survey.gains.get(to, 0) > loss


def _plain_order(survey: Survey, errand: Errand, errands: list[Errand]) -> UnitOrder:
    unit = errand.unit
    if not errand.stays:
        return Advance(unit.piece, errand.step)
    return _support(survey, unit, survey.board.reach[unit.kind][unit.area], errands)


def _support(
    survey: Survey, unit: Unit, within: tuple[str, ...], errands: list[Errand]
) -> UnitOrder:
    """Support for the neighbour that has most at stake, or else a hold."""
    pressed = [
        errand
        for errand in errands
        if errand.step in within and (errand.step in survey.threats or errand.step in survey.foes)
    ]
    if not pressed:
        return Hold(unit.piece)
    ward = max(pressed, key=lambda each: survey.gains.get(each.step, 0))
    return Support(unit.piece, ward.unit.piece, None if ward.stays else ward.step)
