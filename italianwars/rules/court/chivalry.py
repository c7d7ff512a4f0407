"""Orders of chivalry (§19.1), each worth a point of prestige to a power that holds it."""

from italianwars.model.court import OrderOfChivalry
from italianwars.model.events.court import Degraded, Knighted
from italianwars.model.game import Game
from italianwars.model.orders import Order
from italianwars.model.orders.court import Award, Degrade
from italianwars.model.scenario import OTTOMAN
from italianwars.model.state import State
from italianwars.rules.court.parties import out_of_game
from italianwars.rules.play import TurnContext
from italianwars.rules.realm import modifiers

RULE = "§19.1"
KIND = "Chivalry"


def award_orders(play: TurnContext) -> None:
    """Carry out each power's awards and degradations in the order written."""
    for power, order in play.orders(Order):
        if isinstance(order, Award):
            _award(play, power, order)
        elif isinstance(order, Degrade):
            _degrade(play, power, order)


def cannot_award(game: Game, state: State, power: str, order: Award) -> str | None:
    if reason := _not_its_master(game, power, order.order) or out_of_game(state, order.power):
        return reason
    honour = order_named(game, order.order)
    if order.power == OTTOMAN:
        return "no order of chivalry admits the Ottoman"
    if holds(state, order.power, honour.id):
        return f"{order.power} already holds the {honour.full_name}"
    if lacking := [each for each in honour.requires if not holds(state, order.power, each)]:
        names = " and the ".join(game.tables.chivalry[each].full_name for each in lacking)
        return f"{order.power} must first hold the {names}"
    if awards_left(state, power) <= 0:
        return f"{power} has no award left to make in {state.turn.year}"
    return None


def cannot_degrade(game: Game, state: State, power: str, order: Degrade) -> str | None:
    if reason := _not_its_master(game, power, order.order):
        return reason
    honour = order_named(game, order.order)
    if not holds(state, order.power, honour.id):
        return f"{order.power} does not hold the {honour.full_name}"
    return None


def awards_left(state: State, power: str) -> int:
    return 1 + modifiers.total(state, power, "awards") - _awards_made(state, power)


def holds(state: State, power: str, order_id: str) -> bool:
    return power in state.court.knights.get(order_id, ())


def order_named(game: Game, name: str) -> OrderOfChivalry:
    """The order of that name, as the notation has spelt it."""
    return next(each for each in game.tables.chivalry.values() if each.name == name)


def set_member(
    play: TurnContext, honour: OrderOfChivalry, power: str, member: bool, reason: str
) -> None:
    """Admit or expel a power, and move the point of prestige."""
    if holds(play.state, power, honour.id) != member:
        knights = play.state.court.knights
        knights[honour.id] = tuple(sorted({*knights.get(honour.id, ())} ^ {power}))
        play.credit(power, 1 if member else -1, KIND, f"{honour.full_name}: {reason}", "prestige")


def _not_its_master(game: Game, power: str, name: str) -> str | None:
    honour = order_named(game, name)
    if honour.power == power:
        return None
    return f"the {honour.full_name} is in the gift of {honour.power} alone"


def _awards_made(state: State, power: str) -> int:
    year, made = state.court.awards.get(power, (0, 0))
    return made if year == state.turn.year else 0


def _award(play: TurnContext, power: str, order: Award) -> None:
    if reason := cannot_award(play.game, play.state, power, order):
        play.refuse(power, order, reason, RULE)
        return
    honour = order_named(play.game, order.order)
    play.state.court.awards[power] = (play.turn.year, _awards_made(play.state, power) + 1)
    set_member(play, honour, order.power, True, f"awarded by {power}")
    play.announce(Knighted(power, order.power, honour.full_name))


def _degrade(play: TurnContext, power: str, order: Degrade) -> None:
    if reason := cannot_degrade(play.game, play.state, power, order):
        play.refuse(power, order, reason, RULE)
        return
    honour = order_named(play.game, order.order)
    set_member(play, honour, order.power, False, f"degraded by {power}")
    play.announce(Degraded(power, order.power, honour.full_name))
