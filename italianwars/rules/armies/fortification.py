"""Raising a city's walls (§4.4)."""

from operator import attrgetter

from msgspec.structs import replace

from italianwars.model.events.armies import WorksAbandoned, WorksDisturbed, WorksRolled
from italianwars.model.forces import Terms, Works
from italianwars.model.game import Game
from italianwars.model.money import money
from italianwars.model.orders.armies import Fortify
from italianwars.model.state import State
from italianwars.rules.armies.hiring import hired_lots
from italianwars.rules.play import TurnContext
from italianwars.rules.standing_orders import standing_orders

RULE = "§4.4"
HIGHEST_WALLS = 5
DIE, NEEDED = 10, 10
ENGINEER = 5


def cannot_fortify(game: Game, state: State, power: str, order: Fortify) -> str | None:
    price = game.tables.prices.fortification
    if not state.turn.is_spring:
        return "works are started, or given more money, only in Spring"
    if reason := no_site(state, power, order.area):
        return reason
    if price and (order.florins % price or not works_after(state, power, order).florins):
        return f"the sum must be a multiple of {money(price)}"
    if order.engineer and not hired_lots(game, state, power, "engineer"):
        return f"{power} has hired no engineer"
    if order.prodigy and not state.modifiers_on(power, "architect"):
        return f"{power} has no prodigy of military architecture"
    return None


def no_site(state: State, power: str, area: str) -> str | None:
    """Why a power can have no works in an area."""
    if area not in state.walls:
        return f"{area} has no fortified city"
    if state.control.get(area) != power:
        return f"{power} does not control {area}"
    if state.walls[area] >= HIGHEST_WALLS:
        return f"the walls of {area} are at the highest level, {HIGHEST_WALLS}"
    return None


def fortify_choices(game: Game, state: State, power: str) -> list[str]:
    """The cities where a power may start works, or add to them, this turn."""
    cities = state.provinces(power) if state.turn.is_spring else []
    return [area for area in cities if not no_site(state, power, area)]


def works_after(state: State, power: str, order: Fortify) -> Works:
    """The works in a city once an order has started them, or added to them."""
    old = state.forces.works.get(order.area)
    if old is None or old.power != power:
        old = Works(power, 0)
    engineer, prodigy = old.engineer or order.engineer, old.prodigy or order.prodigy
    return replace(old, florins=old.florins + order.florins, engineer=engineer, prodigy=prodigy)


def works_modifiers(game: Game, state: State, works: Works) -> Terms:
    """What is added to the die. An engineer or prodigy counts only while the power has one."""
    steps = works.florins // max(1, game.tables.prices.fortification)
    terms = [(f"{money(works.florins)} spent", steps)]
    if works.engineer and hired_lots(game, state, works.power, "engineer"):
        terms.append(("an engineer", ENGINEER))
    if works.prodigy and (prodigies := state.modifiers_on(works.power, "architect")):
        best = max(prodigies, key=attrgetter("amount"))
        terms.append((best.label, best.amount))
    terms.append(("undisturbed work", works.undisturbed))
    terms += [(each.label, each.amount) for each in state.modifiers_on(works.power, "fortify")]
    return tuple(term for term in terms if term[1])


def interference(state: State, power: str, area: str) -> str | None:
    """What stops the work in a city this turn."""
    if any(unit.power != power for unit in state.units_in(area)):
        return "an enemy in the province"
    if area in state.rebellions:
        return "rebellion"
    return "famine" if area in state.famine else None


def raise_walls(play: TurnContext) -> None:
    """Drop the works of lost cities, pay for new ones, and roll for each."""
    state, sites = play.state, play.state.forces.works
    for area, works in sorted(sites.items()):
        if reason := no_site(state, works.power, area):
            del sites[area]
            play.announce(WorksAbandoned(works.power, area, reason))
    for power, order in standing_orders(play, Fortify, attrgetter("area"), cannot_fortify, RULE):
        if play.pay(power, order, order.florins, "Fortification", RULE):
            sites[order.area] = works_after(state, power, order)
    for area, works in sorted(sites.items()):
        _work(play, area, works)


def _work(play: TurnContext, area: str, works: Works) -> None:
    state = play.state
    if hindrance := interference(state, works.power, area):
        state.forces.works[area] = replace(works, undisturbed=0)
        play.announce(WorksDisturbed(works.power, area, hindrance))
        return
    roll, modifiers = play.roll(f"fortify {area}", DIE), works_modifiers(play.game, state, works)
    rolled = WorksRolled(works.power, area, state.walls[area] + 1, roll, modifiers, NEEDED)
    play.announce(rolled)
    if rolled.finished:
        state.walls[area] = rolled.level
        del state.forces.works[area]
    else:
        state.forces.works[area] = replace(works, undisturbed=works.undisturbed + 1)
