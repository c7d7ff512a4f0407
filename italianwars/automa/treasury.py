"""The stand-in's money: the bank, upkeep, builds, bids and expenditures."""

from italianwars.automa.geography import points
from italianwars.automa.plan import Plan
from italianwars.automa.survey import SURVIVAL, Survey
from italianwars.core.manifests import Lot
from italianwars.core.money import DUCAT
from italianwars.core.units import AUTONOMOUS, Piece, Unit
from italianwars.rules import bribes, income, upkeep
from italianwars.rules.bribes import Bribe
from italianwars.rules.disasters import Relieve
from italianwars.rules.hiring import Bid, for_hire
from italianwars.rules.loans import credit_left, debt
from italianwars.rules.walls import Fortify

LOAN_SHARE = 0.5  # of a year's sure income: the most that it will owe
POINT = 4 * DUCAT  # what it will pay for a victory point


def keep_and_build(plan: Plan, *, ambitious: bool) -> bool:
    """Meet the bank, pay the units worth keeping, and build. False if it must default."""
    if not plan.state.turn.is_spring and not plan.state.loans:
        return True
    _borrow(plan, ambitious)
    if not plan.pay_the_bank():
        return False
    if plan.state.turn.is_spring:
        if upkeep.pays_upkeep(plan.state):
            _keep(plan, ambitious)
        _relieve(plan)
        _build(plan, ambitious)
    return True


def sure_income(plan: Plan) -> int:
    """The year's income as the board stands, with the worst of every die."""
    game, state, power = plan.game, plan.state, plan.power
    fixed = sum(item.florins for item in income.fixed_income(game, state, power))
    rows = (row for each in income.income_rows(game, state, power).values() for row in each)
    return fixed + DUCAT * sum(min(game.tables.variable_income[row]) for row in rows)


def commitments(plan: Plan) -> int:
    """What must be left in the treasury now, for the bank and this Spring's upkeep."""
    wages = len(plan.state.units(plan.power)) * plan.unit_price()
    return plan.falling_due() + wages * upkeep.pays_upkeep(plan.state)


def _borrow(plan: Plan, ambitious: bool) -> None:
    """It borrows to stave off a default, or for units as far as a year's income covers the debt."""
    credit = credit_left(plan.game, plan.state, plan.power)
    due, wanted = plan.falling_due(), 0
    if ambitious and upkeep.pays_upkeep(plan.state) and (price := plan.unit_price()):
        sites = len({piece.area for piece in plan.build_choices() if piece.kind != "G"})
        units = len(plan.state.units(plan.power))
        safe = min(
            credit, int(LOAN_SHARE * sure_income(plan)) - (debt(plan.state, plan.power) - due)
        )
        affordable = min(units + sites, (plan.florins - due + safe) // price)
        wanted = max(affordable, min(units + sites, 1)) * price
    short = due + wanted - plan.florins
    if due - plan.florins <= credit and (florins := min(short, credit)) > 0:
        plan.borrow(florins)


def _keep(plan: Plan, ambitious: bool) -> None:
    units, price = plan.state.units(plan.power), plan.unit_price()
    if len(units) * price > plan.florins:
        survey = Survey(plan, ambitious=ambitious)
        units.sort(key=lambda unit: -_use(survey, unit.piece))
        while len(units) * price > plan.florins:
            plan.disband(units.pop())
    plan.set_aside(len(units) * price)


def _use(survey: Survey, piece: Piece) -> float:
    """What a unit there could gain this year: its best goal, and a little for the next best."""
    if piece.kind == "G":
        if survey.footholds == [piece.area]:
            return SURVIVAL
        return 0.5 * survey.gains.get(piece.area, 0)
    best = sorted(survey.prospects(piece.kind, piece.area))[:4]
    return sum(-cost / place for place, (cost, _, _) in enumerate(best, 1))


def _relieve(plan: Plan) -> None:
    """Famine would kill a garrison, which cannot walk away."""
    state = plan.state
    for area in sorted(state.famine & state.garrisons.keys()):
        if state.garrisons[area].power == plan.power:
            plan.buy(Relieve(area))


def _build(plan: Plan, ambitious: bool) -> None:
    """A caretaker raises no more armies and fleets than the power began with."""
    price = plan.unit_price()
    if plan.florins < price or not (choices := plan.build_choices()):
        return
    survey = Survey(plan, ambitious=ambitious)
    uses = {piece: _use(survey, piece) for piece in choices if piece.kind != "G"}
    room = len(uses)
    if not ambitious:
        room = len(plan.game.tables.start[plan.power].units) - len(plan.state.units(plan.power))
    built: set[str] = set()
    for piece in sorted(uses, key=lambda piece: -uses[piece]):
        if piece.area not in built and len(built) < room and plan.florins >= price:
            plan.build(piece)
            built.add(piece.area)
    for piece in choices:  # a garrison in its last city frees the army there
        last_city = survey.footholds == [piece.area] and piece.area not in built
        if piece.kind == "G" and last_city and plan.florins >= price:
            plan.build(piece)


def spend(plan: Plan) -> None:
    """What the units have not taken goes on bribes, mercenaries and walls."""
    if plan.florins <= 0:
        return
    reserve = debt(plan.state, plan.power)
    while _bribe(plan, reserve):
        pass
    if plan.state.turn.is_spring:
        _bid(plan, reserve + plan.unit_price())
        _fortify(plan, reserve + 4 * plan.unit_price())


def _bribe(plan: Plan, reserve: int) -> bool:
    """Buy a unit that stands alone on a prize, as the year ends and the prize is won with it."""
    game, state, power = plan.game, plan.state, plan.power
    spare = plan.florins - reserve
    if spare < game.tables.prices.buy_autonomous or not state.turn.ends_year(game.settings.seasons):
        return False
    offers = [
        (price - _prize(plan, unit), price, unit.piece)
        for unit in state.units()
        if unit.power != power
        and (price := bribes.least_bribe(game, unit, "buy") or 0) <= spare
        and all(x is unit or x.power == power for x in state.units_in(unit.area))
        and bribes.within_reach(game, state, power, unit.area)
    ]
    for loss, price, piece in sorted(offers):
        if loss <= 0 or 2 * price <= spare:
            plan.bribe(Bribe(price, "buy", piece))
            return True
    return False


def _prize(plan: Plan, unit: Unit) -> int:
    rival = unit.power != AUTONOMOUS
    return POINT * points(plan.board)[unit.area] + plan.unit_price() * (1 + rival)


def _bid(plan: Plan, reserve: int) -> None:
    """An engineer if a siege is in sight, and troops if they count in battle."""
    state, near = plan.state, plan.board.neighbours
    armies = [unit for unit in state.units(plan.power) if unit.kind == "A"]
    towns = (state.garrisons.get(x) for army in armies for x in (army.area, *near[army.area]))
    wanted: list[tuple[str, ...]] = []
    if any(town and town.power != plan.power for town in towns):
        wanted.append(("engineer", "siege train"))
    if plan.game.settings.battles in ("tabletop", "auto"):
        wanted += [("infantry", "cavalry", "artillery")] * len(armies)
    if not wanted or plan.florins <= reserve:
        return
    lots = [x for x in for_hire(plan.game, state, plan.power) if isinstance(x, Lot)]
    for arms in wanted:
        for lot in plan.chance.maybe([each for each in lots if each.arm in arms]):
            top = lot.least_price + plan.chance.below(lot.least_price // 2 + 1)
            plan.spend(Bid(lot.id, lot.least_price, top), top, reserve)
            lots.remove(lot)


def _fortify(plan: Plan, reserve: int) -> None:
    """Walls matter only where there is a garrison."""
    state, price = plan.state, plan.game.tables.prices.fortification
    for area in [x.area for x in Fortify.legal(plan.game, state, plan.power)]:
        garrison = state.garrisons.get(area)
        if garrison and garrison.power == plan.power and area not in state.forces.works:
            plan.spend(Fortify(area, 2 * price), 2 * price, reserve)
