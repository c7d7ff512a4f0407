"""Bribes and counter-bribes (§9.3)."""

from collections import Counter
from typing import Literal

from italianwars.model.events.realm import BribeFailed, BribeTaken
from italianwars.model.game import Game
from italianwars.model.money import money
from italianwars.model.orders.money import Bribe, Counterbribe
from italianwars.model.state import State
from italianwars.model.units import AUTONOMOUS, Piece, Unit
from italianwars.rules.armies.muster import change_sides
from italianwars.rules.play import TurnContext
from italianwars.rules.realm.expenditures import spend
from italianwars.rules.realm.holdings import destroy
from italianwars.rules.realm.rebellions import end_rebellion

MAJOR_CITY = 2
AIMS: tuple[Literal["buy", "disband", "autonomous"], ...] = ("buy", "disband", "autonomous")


def offer_bribes(play: TurnContext) -> None:
    offers = spend(play, Bribe, bribe_cost, "Bribes", "§9.3", _target)
    countered: Counter[Piece] = Counter()
    for _, counter in spend(play, Counterbribe, counterbribe_cost, "Bribes", "§9.3", _target):
        countered[counter.target] += counter.florins
    for unit in play.state.units() if offers else ():
        made = [(power, bribe) for power, bribe in offers if bribe.target == unit.piece]
        best = _best(play, unit, made, countered[unit.piece])
        for power, bribe in made:
            if (power, bribe) == best:
                _take(play, power, bribe)
            else:
                play.tell_privately(BribeFailed(power, bribe), power)


def least_bribe(game: Game, unit: Unit, aim: str) -> int | None:
    """The price of expenditures G to K, or None if the unit cannot be bribed to that end."""
    prices = game.tables.prices
    if unit.power == AUTONOMOUS:
        by_aim = {"disband": prices.disband_autonomous, "buy": prices.buy_autonomous}
    else:
        by_aim = {"disband": prices.disband_unit, "buy": prices.buy_unit}
        if unit.kind == "G":
            by_aim["autonomous"] = prices.make_autonomous
    doubled = unit.kind == "G" and game.tables.board.areas[unit.area].city >= MAJOR_CITY
    return by_aim[aim] * (2 if doubled else 1) if aim in by_aim else None


def within_reach(game: Game, state: State, power: str, area: str) -> bool:
    """Whether the power has a unit or a province in or next to the area."""
    return any(
        state.control.get(near) == power or any(u.power == power for u in state.units_in(near))
        for near in (area, *game.tables.board.neighbours[area])
    )


def bribe_cost(game: Game, state: State, power: str, bribe: Bribe) -> int | str:
    unit = state.unit(bribe.target)
    if unit is None:
        return f"there is no {bribe.target}"
    if unit.power == power:
        return "no power bribes its own unit"
    least = least_bribe(game, unit, bribe.aim)
    if least is None:
        return "only another power's garrison can be made autonomous"
    if bribe.florins < least:
        return f"that bribe costs at least {money(least)}"
    if not within_reach(game, state, power, unit.area):
        return f"{power} has no unit or province in or next to {unit.area}"
    return bribe.florins


def counterbribe_cost(game: Game, state: State, power: str, order: Counterbribe) -> int | str:
    if state.unit(order.target) is None:
        return f"there is no {order.target}"
    if order.florins < (least := game.tables.prices.counterbribe):
        return f"a counter-bribe is at least {money(least)}"
    return order.florins


def _target(order: Bribe | Counterbribe) -> Piece:
    return order.target


def _best(
    play: TurnContext, unit: Unit, made: list[tuple[str, Bribe]], countered: int
) -> tuple[str, Bribe] | None:
    working = [
        (power, bribe)
        for power, bribe in made
        if bribe.florins - countered >= (least_bribe(play.game, unit, bribe.aim) or 0)
    ]
    if not working:
        return None
    most = max(bribe.florins for _, bribe in working)
    largest = {power: bribe for power, bribe in working if bribe.florins == most}
    winner = play.break_tie(f"bribe {unit}", list(largest))
    return winner, largest[winner]


def _take(play: TurnContext, power: str, bribe: Bribe) -> None:
    unit = play.state.place_of(bribe.target.kind)[bribe.target.area]
    play.announce(BribeTaken(power, bribe.aim, unit.piece, unit.power))
    if bribe.aim == "disband":
        destroy(play.state, unit)
        return
    play.state.put(change_sides(play, unit, power if bribe.aim == "buy" else AUTONOMOUS))
    rebels = play.state.rebellions.get(unit.area)
    if bribe.aim == "buy" and rebels and rebels.against != power:
        end_rebellion(play, unit.area, f"{power} bought the unit there")
