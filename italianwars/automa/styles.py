"""The styles of stand-in, and the Returns that they write."""

from collections.abc import Callable

from italianwars.automa import at_random, court, treasury, war
from italianwars.automa.plan import Plan
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.hooks import hook
from italianwars.core.returns import Return, StandInReturn, printed
from italianwars.core.state import State
from italianwars.errors import InputError, Problem
from italianwars.reading.returns import read_return
from italianwars.rules.armies.generals import Generals
from italianwars.rules.armies.muster import Muster
from italianwars.rules.battles.sheet import Send
from italianwars.rules.movement.orders import UnitOrder
from italianwars.rules.movement.retreats import Retreat
from italianwars.rules.movement.strait import Allow
from italianwars.rules.movement.strategic import Strategic
from italianwars.season.reading import obeyed
from italianwars.season.rehearsal import rehearse
from italianwars.views.knowledge import known_state


@hook
def advise(plan: Plan, style: str) -> None:
    """Add to the plan, or change it, once the style has written its own orders."""


IN_SECOND_RETURN = (UnitOrder, Retreat, Strategic, Allow, Muster, Generals, Send)


def _automa(plan: Plan) -> None:
    court.play_cards(plan)
    if treasury.keep_and_build(plan, ambitious=True):
        treasury.spend(plan)
        court.plot(plan)
        war.give_orders(plan, ambitious=True)
        court.hold_court(plan)


def _caretaker(plan: Plan) -> None:
    if treasury.keep_and_build(plan, ambitious=False):
        war.give_orders(plan, ambitious=False)


def _hold(plan: Plan) -> None:
    """An empty Return: all hold, and are paid while the money lasts."""


STYLES: dict[str, Callable[[Plan], None]] = {
    "automa": _automa,
    "caretaker": _caretaker,
    "hold": _hold,
    "random": at_random.play_at_random,
}


@hook
def follow_style(plan: Plan, style: str) -> None:
    """Write a stand-in's orders into its plan."""
    STYLES[style](plan)


def write_returns(game: Game, state: State, power: str, style: str, dice: Dice) -> list[Return]:
    """A power's Return for the turn that `state` begins, or both where Spring has two."""
    if style not in STYLES:
        remedy = f"Write one of: {', '.join(STYLES)}."
        raise InputError(Problem(power, f"'{style}' is no style of stand-in.", remedy))
    plan = Plan(game, state, power, dice)
    follow_style(plan, style)
    advise(plan, style)
    parts = [plan.orders]
    if game.settings.has_two_returns(state.turn):
        first = [order for order in plan.orders if not isinstance(order, IN_SECOND_RETURN)]
        parts = [first, [order for order in plan.orders if isinstance(order, IN_SECOND_RETURN)]]
    return [
        StandInReturn(power, printed(part), "", bool(second), style, tuple(part))
        for second, part in enumerate(parts)
    ]


def write_second(game: Game, state: State, first: Return, style: str, dice: Dice) -> Return:
    """Orders for the units that a player's own first Return of the Spring leaves on the board."""
    power = first.power
    orders = obeyed(read_return(first.text, game, state, power))
    rehearsed = rehearse(game, known_state(game, state, power), power, orders)
    for unit in state.units(power):  # all held in the rehearsal, which broke off their sieges
        if unit.siege and rehearsed.state.unit(unit.piece):
            rehearsed.state.put(unit)
    plan = Plan(game, rehearsed.state, power, dice)
    if power not in rehearsed.halted:
        war.give_orders(plan, ambitious=style == "automa")
    return Return(power, printed(plan.orders), "", True, style)


def write_return(
    game: Game, state: State, power: str, style: str, dice: Dice, second: bool = False
) -> str:
    """The text of a Return. Spring's `second` is also written from the turn's opening state."""
    written = write_returns(game, state, power, style, dice)
    return "".join(each.text for each in written if each.second == second)
