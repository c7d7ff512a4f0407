"""Spring: paying for units, disbanding and building (§4.2, §8.5)."""

from collections.abc import Collection

from italianwars.model.calendar import FIRST_TURN
from italianwars.model.events.realm import UnitBuilt, UnitsKept, UnitUnpaid
from italianwars.model.game import Game, board_of
from italianwars.model.house import adjustable
from italianwars.model.orders import Order
from italianwars.model.orders.armies import Build, Disband
from italianwars.model.orders.movement import UnitOrder
from italianwars.model.state import State
from italianwars.model.units import Kind, Piece, Unit
from italianwars.rules.armies.muster import raise_unit
from italianwars.rules.play import TurnContext
from italianwars.rules.realm import modifiers
from italianwars.rules.realm.holdings import destroy, home_of

KINDS: tuple[Kind, ...] = ("A", "F", "G")


class FundingOrder(Order, frozen=True):
    """A house rule's order that bears on upkeep, and so belongs in Spring's first Return."""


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


@adjustable
def keep_price(game: Game, state: State, unit: Unit) -> int:
    return unit_price(game, state, unit.power)


def cannot_build(
    game: Game, state: State, power: str, piece: Piece, closed: Collection[str] = ()
) -> str | None:
    """Why not, if not. `closed` are provinces where the power has built or disbanded already."""
    name, area = piece.area, board_of(game, state).areas[piece.area]
    faults = (
        (not state.turn.is_spring, "units are built only in Spring"),
        (state.turn == FIRST_TURN and not game.settings.opening_income, "1494 has no builds"),
        (name not in home_of(game, state, power), f"{name} is not a home province"),
        (state.control.get(name) != power, f"{name} is not controlled by {power}"),
        (not area.city, f"{name} has no city"),
        (name in state.famine, f"there is famine in {name}"),
        (name in state.rebellions, f"{name} is in rebellion"),
        (piece.kind == "A" and area.is_sea, f"no army can stand in {name}"),
        (piece.kind == "F" and not area.port, f"{name} is not a port"),
        (piece.kind == "G" and not area.fortified, f"{name} is not fortified"),
        (name in closed, f"a unit was already built or disbanded in {name} this Spring"),
        (name in state.place_of(piece.kind), f"its place in {name} is taken"),
    )
    return next((reason for applies, reason in faults if applies), None)


def build_choices(game: Game, state: State, power: str) -> list[Piece]:
    areas, home = board_of(game, state).areas, home_of(game, state, power)
    towns = [name for name in state.provinces(power) if name in home and areas[name].city]
    pieces = (Piece(kind, x) for x in towns for kind in KINDS if x not in state.place_of(kind))
    return [piece for piece in pieces if not cannot_build(game, state, power, piece)]


def disband_choices(game: Game, state: State, power: str) -> list[Disband]:
    return [Disband(unit.piece) for unit in state.units(power)] if pays_upkeep(state) else []


def _disband(play: TurnContext, power: str) -> list[Piece]:
    dropped = []
    for order in play.orders_by(power, Disband):
        unit = play.state.unit(order.unit)
        if not pays_upkeep(play.state):
            play.refuse(power, order, "units are disbanded only in Spring, from 1495", "§8.5")
        elif unit is None or unit.power != power:
            play.refuse(power, order, f"{power} has no {order.unit}", "§8.5")
        else:
            destroy(play.state, unit)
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
    for order in play.orders_by(power, Build):
        piece = order.unit
        if reason := cannot_build(play.game, play.state, power, piece, closed):
            play.refuse(power, order, reason, "§4.2")
        elif play.pay(power, order, unit_price(play.game, play.state, power), "Builds", "§8.5"):
            play.state.put(raise_unit(play, power, piece.kind, piece.area))
            closed.add(piece.area)
            play.announce(UnitBuilt(power, piece))
