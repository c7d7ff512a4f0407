"""Spring: paying for units, disbanding and building (§4.2, §8.5)."""

from collections.abc import Collection, Iterable, Iterator
from typing import Self, get_args

from italianwars.core.calendar import FIRST_TURN
from italianwars.core.english import counted, listed, unit_in
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Option
from italianwars.core.game import Game, board_of
from italianwars.core.hooks import hook
from italianwars.core.money import money
from italianwars.core.orders import Order, Phase, Situation, first_refusal
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.units import KIND_NAMES, Kind, Piece, Unit
from italianwars.core.written import Syntax
from italianwars.rules import modifiers
from italianwars.rules.armies.new_units import raise_unit
from italianwars.rules.holdings import destroy, home_of, not_own
from italianwars.rules.movement.orders import UnitOrder

KINDS: tuple[Kind, ...] = get_args(Kind)


class Build(Order, frozen=True):
    """Build a unit in Spring."""

    RULE, PHASE, MENU = "§4.2", Phase.FUNDING, "Builds and disbands"
    TITLE, LABEL = "Build", "Unit"
    SYNTAX = Syntax(
        "(build~ | raise~ | recruit~ | b) <unit:new*>",
        "<unit:new> [-] build | new <unit:new>",
        example="build A Milan",
    )

    unit: Piece

    def __str__(self) -> str:
        return f"build {self.unit}"

    def check(
        self, game: Game, state: State, power: str, closed: Collection[str] = ()
    ) -> str | None:
        """`closed` are provinces where the power has built or disbanded already."""
        kind, name = self.unit.kind, self.unit.area
        area = board_of(game, state).areas[name]
        reason = first_refusal(
            (not state.turn.is_spring, "units are built only in Spring"),
            (state.turn == FIRST_TURN and not game.settings.opening_income, "1494 has no builds"),
            (name not in home_of(game, state, power), "{name} is not a home province"),
            (state.control.get(name) != power, "{name} is not controlled by {power}"),
            (not area.city, "{name} has no city"),
            (name in state.famine, "there is famine in {name}"),
            (name in state.rebellions, "{name} is in rebellion"),
            (kind == "A" and area.is_sea, "no army can stand in {name}"),
            (kind == "F" and not area.port, "{name} is not a port"),
            (kind == "G" and not area.fortified, "{name} is not fortified"),
            (name in closed, "a unit was already built or disbanded in {name} this Spring"),
            (name in state.place_of(kind), "its place in {name} is taken"),
        )
        return reason and reason.format(name=name, power=power)

    def price(self, game: Game, state: State, power: str) -> int:
        return unit_price(game, state, power)

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        areas, home = board_of(game, state).areas, home_of(game, state, power)
        towns = [name for name in state.provinces(power) if name in home and areas[name].city]
        return [cls(Piece(k, x)) for x in towns for k in KINDS if x not in state.place_of(k)]

    @classmethod
    def options(cls, at: Situation) -> Iterator[Option[Order]]:
        closed, price = closed_by(at.orders), unit_price(*at.at_ready)
        for order in cls.legal(*at.at_ready):
            if price <= at.purse and (area := order.unit.area) not in closed:
                label = f"{area}: {KIND_NAMES[order.unit.kind]}"
                yield Option(order, label, f"It costs {money(price)}.", area)


class Disband(Order, frozen=True):
    """Stop paying for a unit, in Spring."""

    RULE, PHASE, MENU = "§8.5", Phase.FUNDING, "Builds and disbands"
    TITLE, LABEL = "Disband", "Unit"
    SYNTAX = Syntax(
        "(disband~ | debuild | dismiss~ | scrap | pay off) <unit:own*>",
        "<unit:own> [- | will | to] disband~",
        "remove <unit:mine*> | <unit:mine> d",
        example="disband F Pisa",
    )

    unit: Piece

    def __str__(self) -> str:
        return f"disband {self.unit}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        if not pays_upkeep(state):
            return "units are disbanded only in Spring, from 1495"
        return not_own(state, power, self.unit)

    def proceeds(self, game: Game, state: State, power: str) -> int:
        return unit_price(game, state, power)

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        return [cls(unit.piece) for unit in state.units(power)]


class UnitsKept(Event, frozen=True):
    TOPIC, RULE = Topic.SPRING, "§8.5"
    power: str
    kept: tuple[Piece, ...]
    disbanded: tuple[Piece, ...]

    def sentence(self) -> str:
        kept = f"{self.power} kept {counted(len(self.kept), 'unit')}"
        dropped = listed(map(unit_in, self.disbanded))
        return f"{kept}, and disbanded its {dropped}." if self.disbanded else f"{kept}."


class UnitUnpaid(Event, frozen=True):
    TOPIC, RULE = Topic.SPRING, "§8.5"
    NO_SECRET = True
    power: str
    unit: Piece

    def sentence(self) -> str:
        return f"{self.power} had no money left for its {unit_in(self.unit)}."


class UnitBuilt(Event, frozen=True):
    TOPIC, RULE = Topic.SPRING, "§4.2"
    power: str
    unit: Piece

    def sentence(self) -> str:
        return f"{self.power} raised a new {unit_in(self.unit)}."


def keep_and_build(play: TurnContext) -> None:
    """Units kept are paid before units built."""
    for power in play.state.powers:
        dropped = _disband(play, power)
        if pays_upkeep(play.state):
            _keep(play, power, dropped)
        _build(play, power, {piece.area for piece in dropped})


def pays_upkeep(state: State) -> bool:
    """The units of 1494 are paid for already (START)."""
    return state.turn.is_spring and state.turn != FIRST_TURN


def unit_price(game: Game, state: State, power: str) -> int:
    return max(game.tables.prices.unit + modifiers.total(state, power, "upkeep"), 0)


@hook
def keep_price(game: Game, state: State, unit: Unit) -> int:
    """The florins that keep a unit for the year."""
    return unit_price(game, state, unit.power)


def _disband(play: TurnContext, power: str) -> list[Piece]:
    dropped = []
    for order in play.orders_by(power, Disband):
        if play.accepts(power, order):
            destroy(play.state, play.state.place_of(order.unit.kind)[order.unit.area])
            dropped.append(order.unit)
    return dropped


def _keep(play: TurnContext, power: str, dropped: list[Piece]) -> None:
    """Pay unit by unit while the money lasts. Any left unpaid join those `dropped`."""
    kept = []
    for unit in _as_listed(play, power):
        price = keep_price(play.game, play.state, unit)
        if play.state.balance(power) >= price:
            play.credit(power, -price, "Upkeep", f"{unit} for {play.turn.year}")
            kept.append(unit.piece)
        else:
            destroy(play.state, unit)
            dropped.append(unit.piece)
            play.tell_privately(UnitUnpaid(power, unit.piece), power)
    if kept or dropped:
        play.announce(UnitsKept(power, tuple(sorted(kept)), tuple(sorted(dropped))))


def _as_listed(play: TurnContext, power: str) -> list[Unit]:
    """Units in the order of their orders in the Return, then those that have none."""
    listed = [order.unit for order in play.orders_by(power, UnitOrder)]
    return sorted(
        play.state.units(power),
        key=lambda unit: listed.index(unit.piece) if unit.piece in listed else len(listed),
    )


def _build(play: TurnContext, power: str, closed: set[str]) -> None:
    at = play.game, play.state, power
    for order in play.orders_by(power, Build):
        if reason := order.check(*at, closed):
            play.refuse(power, order, reason)
        elif play.pay(power, order, order.price(*at), "Builds", "§8.5"):
            play.state.put(raise_unit(play, power, order.unit.kind, order.unit.area))
            closed.add(order.unit.area)
            play.announce(UnitBuilt(power, order.unit))


def closed_by(orders: Iterable[Order]) -> set[str]:
    """The provinces where these orders build or disband."""
    return {order.unit.area for order in orders if isinstance(order, Build | Disband)}


RULE = Rule(orders=[Build, Disband])
