"""The step in which units move and armies meet (§7.1 to §7.4)."""

from functools import partial

from msgspec.structs import replace

from italianwars.core.battles import Battle, Verdict
from italianwars.core.hooks import hook
from italianwars.core.turn import TurnContext
from italianwars.core.units import AUTONOMOUS, Piece
from italianwars.rules.armies.sieges import Besiege
from italianwars.rules.battles import battle
from italianwars.rules.battles.tabletop.fields import ready_battles
from italianwars.rules.movement.engine import misordered, resolve_movement
from italianwars.rules.movement.events import OrderResult, Reason
from italianwars.rules.movement.orders import BASE_GAME, Hold, UnitOrder, impossible, no_such_unit
from italianwars.rules.movement.strait import Allow, Passage


def move_and_fight(play: TurnContext) -> None:
    """Announce every order's result. Units move only once every battle has its verdict."""
    state = play.state
    passage = Passage(play.board, state.field_units, play.orders(Allow))
    move = partial(resolve_movement, play.board, state, _orders(play), passage, partial(veto, play))
    verdicts: dict[str, Verdict] = {}

    def referee(called: Battle) -> Verdict | None:
        if verdict := battle.fight(play, called):
            verdicts[called.name] = verdict
        return verdict

    movement = move(None if play.settings.battles == "strength" else referee)
    if not (movement.settled or play.prompter):  # nobody sets up a table in a simulation
        play.ready_battles = ready_battles(play, move, verdicts)
    rank = {power: place for place, power in enumerate(state.powers)}
    for result in sorted(movement.results, key=lambda result: rank[result.power]):
        play.announce(result)
    if not movement.settled:
        return
    _end_sieges(play, movement.results)
    play.dislodged += movement.carry_out(state)
    for event in movement.dislodged:
        play.announce(event)


def _orders(play: TurnContext) -> list[tuple[str, UnitOrder]]:
    """One order for each unit of a power: the last that its present owner wrote, or a hold."""
    written: dict[Piece, UnitOrder] = {}
    for power, order in play.orders(UnitOrder):
        unit = play.state.unit(order.unit)
        if unit and unit.power == power:
            written[order.unit] = order
        else:  # in private, for it may have been written for the target of a bribe that failed
            play.refuse(power, order, no_such_unit(power, order.unit), BASE_GAME)
    pieces = [(unit.power, unit.piece) for unit in play.state.units() if unit.power != AUTONOMOUS]
    return [(power, written.get(piece) or Hold(piece)) for power, piece in pieces]


@hook
def veto(play: TurnContext, power: str, order: UnitOrder) -> OrderResult | None:
    """The result of an order that comes to nothing before anything moves."""
    if isinstance(order, Hold):
        return None
    if power in play.halted:
        why, rule = play.halted[power]
        return OrderResult(power, order, Reason.HALTED, why, under=rule)
    fault = impossible(play.game, play.state, power, order)
    return misordered(power, order, fault) if fault else None


def _end_sieges(play: TurnContext, results: list[OrderResult]) -> None:
    """Any other order, or being dislodged, ends a siege and its count."""
    kept = {r.order.unit.area for r in results if isinstance(r.order, Besiege) and r.succeeded}
    for unit in list(play.state.field_units.values()):
        if unit.siege and unit.area not in kept:
            play.state.put(replace(unit, siege=0))
