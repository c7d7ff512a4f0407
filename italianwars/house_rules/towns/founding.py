"""Founding and walling towns, and the board that results."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, Self

from msgspec.structs import replace

from italianwars.house_rules.towns.state import DIE, FIGURES, NAME, PART, TownRoll
from italianwars.plugin import (
    Area,
    Board,
    DeskForm,
    Game,
    InvalidRuling,
    Option,
    Order,
    Ruling,
    Situation,
    State,
    Syntax,
    Topic,
    TurnContext,
    Usual,
    board_of,
    interference,
    survey_walls,
)


class TownWork(Order, frozen=True):
    RULE, MENU, LABEL = NAME, "Towns", "Province"

    area: str

    def fault(self, area: Area) -> str | None:
        raise NotImplementedError

    def check(self, game: Game, state: State, power: str) -> str | None:
        area = board_of(game, state).areas[self.area]
        if reason := cannot_work(state, power, self.area) or self.fault(area):
            return reason
        hindrance = interference(state, power, self.area)
        return hindrance and f"the work is stopped by {hindrance}"

    def price(self, game: Game, state: State, power: str) -> int:
        return FIGURES.of(game).founding_price

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> Iterable[Self]:
        return map(cls, state.provinces(power) if state.turn.is_spring else [])

    def option(self, at: Situation) -> Option[Order]:
        note = f"It is spent either way, for {FIGURES.of(at.game).founding_roll}+ on 1D6."
        return super().option(at)._replace(note=note)


class FoundTown(TownWork, frozen=True):
    """Try to found a town, in Spring."""

    TITLE = "Found a town"
    SYNTAX = Syntax(
        "found~ [a] [new] [town | city] [in | at | of] <area*>",
        example="found town Verona",
    )

    def __str__(self) -> str:
        return f"found town {self.area}"

    def fault(self, area: Area) -> str | None:
        return f"{area.name} has a city already" if area.city else None


class WallTown(TownWork, frozen=True):
    """Try to wall an open town, in Spring."""

    TITLE = "Wall a town"
    SYNTAX = Syntax(
        "wall [a] [town | city] [in | at | of] <area*>",
        example="wall town Swiss",
    )

    def __str__(self) -> str:
        return f"wall town {self.area}"

    def fault(self, area: Area) -> str | None:
        return f"{area.name} has no unfortified city" if area.fortified or not area.city else None


class FoundingRolled(TownRoll, frozen=True):
    TOPIC = Topic.WORKS
    walls: bool

    def sentence(self) -> str:
        if self.walls:
            did = "walled" if self.succeeded else "spent its money in vain on walls for"
            return f"{self.power} {did} the town of {self.area} {self.dice}."
        did = "founded" if self.succeeded else "found no settlers for"
        return f"{self.power} {did} a town in {self.area} {self.dice}."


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
        fortified = area.fortified or (area.name in walled and city > 0)
        return replace(area, city=city, fortified=fortified)

    return Board(map(grown, board.areas.values()), board.borders)


def cannot_work(state: State, power: str, area: str) -> str | None:
    """Why a power can do nothing for a province's town this turn."""
    if not state.turn.is_spring:
        return "towns are founded, walled and armed only in Spring"
    if state.control.get(area) != power:
        return f"{power} does not control {area}"
    return None


def found_towns(play: TurnContext) -> None:
    """Every order is judged on the board as the step begins, so none hangs on another's die."""
    figures, rolled = FIGURES.of(play.game), dict[str, FoundingRolled]()
    for power, order in play.orders(TownWork):
        if not play.accepts(power, order):
            continue
        if order.area in rolled:
            play.refuse(power, order, "a province has one try a year")
        elif play.pay(power, order, figures.founding_price, "Towns"):
            roll, walls = play.roll(f"town {order.area}", DIE), isinstance(order, WallTown)
            rolled[order.area] = FoundingRolled(
                power, order.area, roll, figures.founding_roll, walls
            )
            play.announce(rolled[order.area])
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


class SetTown(Ruling, frozen=True):
    """Give a province an open or a walled town, or none."""

    FORM = DeskForm(
        "Towns: a province's town",
        lambda form: SetTown(form.area(), form.among("Town", ("open", "walled", "none"))),
    )
    SYNTAX = Syntax(
        "town [in | of] <area> (none <town=none> | open <town=open> | walled <town=walled>)",
        example="town Verona: walled",
    )

    area: str
    town: Literal["none", "open", "walled"]

    def body(self) -> str:
        return f"town {self.area}: {self.town}"

    def apply(self, play: TurnContext) -> None:
        name, state = self.area, play.state
        printed = play.tables.board.areas[name]
        if not printed.is_province:
            raise InvalidRuling(f"{name} is a sea.", "Name a province.")
        if printed.fortified or (printed.city and self.town == "none"):
            raise InvalidRuling(
                f"the city of {name} is the board's own.", "Change it in areas.csv."
            )
        rebels = state.rebellions.get(name)
        in_use = name in state.garrisons or name in state.forces.works
        if (in_use or (rebels and rebels.holds_city)) and self.town != "walled":
            what = f"the walls of {name} have a garrison, rebels or works."
            raise InvalidRuling(what, "Take those away by a line above it.")
        _set_town(play, name, city=self.town != "none", walls=self.town == "walled")
