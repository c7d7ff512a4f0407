"""Sacking a city, its lost income and its recovery."""

from italianwars.house_rules.pillage.events import CitiesRecovered, CityPillaged, NothingPillaged
from italianwars.house_rules.pillage.figures import FIGURES
from italianwars.house_rules.pillage.model import NAME, PART, RUINED, Pillage
from italianwars.model.events.movement import Dislodged, OrderResult
from italianwars.model.game import Game, board_of
from italianwars.model.house import Usual
from italianwars.model.orders.movement import Advance
from italianwars.model.state import State
from italianwars.model.units import Piece, Unit
from italianwars.rules.movement.legality import no_such_unit
from italianwars.rules.play import TurnContext


def level_of(state: State, area: str) -> int:
    return PART.of(state).levels.get(area, 0)


def set_level(state: State, area: str, level: int) -> None:
    with PART.changing(state) as held:
        held.levels.pop(area, None)
        if level > 0:
            held.levels[area] = level


def safe_from_pillage(game: Game, state: State, area: str) -> str | None:
    """Why an army in the province could not sack its city."""
    rebels = state.rebellions.get(area)
    faults = (
        (not board_of(game, state).areas[area].city, f"{area} has no city"),
        (area in state.garrisons, f"{area} has a garrison"),
        (rebels and rebels.holds_city, f"rebels hold the city of {area}"),
        (level_of(state, area) >= RUINED, f"{area} has nothing left to take"),
    )
    return next((reason for applies, reason in faults if applies), None)


def levels_raised(game: Game, state: State, army: Unit, area: str) -> int:
    most = 1 if len(army.troops) <= FIGURES.of(game).small_army else 2
    return min(most, RUINED - level_of(state, area))


def sack_cities(play: TurnContext) -> None:
    """After sieges, so that a city may be sacked in the turn that it falls."""
    results = {(x.power, x.order.unit): x for x in play.happened(OrderResult)}
    done: set[Piece] = set()
    for power, order in play.orders(Pillage):
        result = results.get((power, order.unit))
        if result is None:
            play.refuse(power, order, no_such_unit(power, order.unit), NAME)
        elif reason := _hopeless(play, result, done):
            play.refuse(power, order, reason, NAME)
        else:
            done.add(order.unit)
            _sack(play, result)


def _hopeless(play: TurnContext, result: OrderResult, done: set[Piece]) -> str | None:
    """Why the order could come to nothing, whatever the other powers wrote."""
    order = result.order
    if order.unit.kind != "A":
        return "only an army pillages"
    if order.unit in done:
        return f"{order.unit} has that order already"
    if result.power in play.halted:
        return play.halted[result.power][0]
    ends = [order.to, order.unit.area] if isinstance(order, Advance) else [order.unit.area]
    if not any(play.board.areas[area].city for area in ends):
        return f"{ends[0]} has no city"
    return None


def _sack(play: TurnContext, result: OrderResult) -> None:
    game, state, power, order = play.game, play.state, result.power, result.order
    area = order.to if isinstance(order, Advance) and result.succeeded else order.unit.area
    army = state.field_units.get(area)
    driven_out = any(event.unit == order.unit for event in play.happened(Dislodged))
    if army is None or driven_out:
        play.tell_privately(NothingPillaged(power, order.unit, "it did not keep the field"), power)
    elif reason := safe_from_pillage(game, state, area):
        play.tell_privately(NothingPillaged(power, order.unit, reason), power)
    else:
        raised = levels_raised(game, state, army, area)
        set_level(state, area, level_of(state, area) + raised)
        florins = raised * FIGURES.of(game).plunder
        play.announce(CityPillaged(power, area, level_of(state, area), florins))


def bank_the_plunder(play: TurnContext) -> None:
    """Apart from the sack itself, so that no receipt counts plunder as money in hand."""
    for sack in play.happened(CityPillaged):
        play.credit(sack.power, sack.florins, "Pillage", f"the sack of {sack.area}")


def city_pays(usual: Usual[bool], game: Game, state: State, area: str) -> bool:
    return usual(game, state, area) and not level_of(state, area)


def let_cities_recover(play: TurnContext) -> None:
    state, recovery = play.state, FIGURES.of(play.game).recovery
    pillaged = sorted(PART.of(state).levels)
    for area in pillaged:
        set_level(state, area, level_of(state, area) - recovery)
    if pillaged and recovery:
        play.announce(CitiesRecovered(tuple((x, level_of(state, x)) for x in pillaged)))
