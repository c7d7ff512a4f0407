"""Founding and walling towns, and the board that results."""

from functools import lru_cache

from msgspec.structs import replace

from italianwars.house_rules.towns.events import FoundingRolled
from italianwars.house_rules.towns.model import (
    DIE,
    FIGURES,
    NAME,
    PART,
    FoundTown,
    SetTown,
    WallTown,
)
from italianwars.model.board import Area, Board
from italianwars.model.game import Game, board_of
from italianwars.model.house import Usual
from italianwars.model.state import State
from italianwars.rules.armies.fortification import interference
from italianwars.rules.play import TurnContext
from italianwars.rules.realm.start import survey_walls
from italianwars.rules.rulings.carry_out import InvalidRuling, carry_out

Works = FoundTown | WallTown


def with_towns(usual: Usual[Board], /, game: Game, state: State) -> Board:
    board, towns = usual(game, state), PART.of(state)
    if not (towns.founded or towns.walled):
        return board
    worth = FIGURES.of(game).town_worth
    return _built(board, frozenset(towns.founded), frozenset(towns.walled), worth)


@lru_cache(maxsize=64)
def _built(board: Board, founded: frozenset[str], walled: frozenset[str], worth: int) -> Board:
    def grown(area: Area) -> Area:
        city = area.city or worth * (area.name in founded)
        return replace(
            area, city=city, fortified=area.fortified or (area.name in walled and city > 0)
        )

    return Board(map(grown, board.areas.values()), board.borders)


def cannot_work(state: State, power: str, area: str) -> str | None:
    """Why a power can do nothing for a province's town this turn."""
    if not state.turn.is_spring:
        return "towns are founded, walled and armed only in Spring"
    if state.control.get(area) != power:
        return f"{power} does not control {area}"
    return None


def cannot_found(game: Game, state: State, power: str, order: Works) -> str | None:
    if reason := cannot_work(state, power, order.area):
        return reason
    area = board_of(game, state).areas[order.area]
    if isinstance(order, FoundTown) and area.city:
        return f"{area.name} has a city already"
    if isinstance(order, WallTown) and (area.fortified or not area.city):
        return f"{area.name} has no unfortified city"
    hindrance = interference(state, power, area.name)
    return hindrance and f"the work is stopped by {hindrance}"


def founding_choices(game: Game, state: State, power: str) -> list[Works]:
    own = state.provinces(power) if state.turn.is_spring else []
    orders: list[Works] = [*map(FoundTown, own), *map(WallTown, own)]
    return [order for order in orders if not cannot_found(game, state, power, order)]


def found_towns(play: TurnContext) -> None:
    """Every order is judged on the board as the step begins, so none hangs on another's die."""
    figures, rolled = FIGURES.of(play.game), dict[str, FoundingRolled]()
    for power in play.state.powers:
        for order in play.orders_of.get(power, ()):
            if not isinstance(order, Works):
                continue
            reason = cannot_found(play.game, play.state, power, order)
            if reason or order.area in rolled:
                play.refuse(power, order, reason or "a province has one try a year", NAME)
            elif play.pay(power, order, figures.founding_price, "Towns", NAME):
                roll, walls = play.roll(f"town {order.area}", DIE), isinstance(order, WallTown)
                event = FoundingRolled(power, order.area, roll, figures.founding_roll, walls)
                rolled[order.area] = event
                play.announce(event)
    for event in rolled.values():
        if event.succeeded:
            _set_town(play, event.area, city=True, walls=event.walls)


def _set_town(play: TurnContext, name: str, *, city: bool, walls: bool) -> None:
    printed = play.tables.board.areas[name]
    with PART.changing(play.state) as towns:
        towns.founded = towns.founded - {name} | ({name} if city and not printed.city else set())
        towns.walled = towns.walled - {name} | ({name} if walls else set())
    play.board = board_of(play.game, play.state)
    survey_walls(play)


@carry_out.register
def _town(ruling: SetTown, play: TurnContext) -> None:
    name, state = ruling.area, play.state
    printed = play.tables.board.areas[name]
    if not printed.is_province:
        raise InvalidRuling(f"{name} is a sea.", "Name a province.")
    if printed.fortified or (printed.city and ruling.town == "none"):
        raise InvalidRuling(f"the city of {name} is the board's own.", "Change it in areas.csv.")
    rebels = state.rebellions.get(name)
    held = name in state.garrisons or name in state.forces.works or (rebels and rebels.holds_city)
    if held and ruling.town != "walled":
        what = f"the walls of {name} have a garrison, rebels or works."
        raise InvalidRuling(what, "Take those away by a line above it.")
    _set_town(play, name, city=ruling.town != "none", walls=ruling.town == "walled")
