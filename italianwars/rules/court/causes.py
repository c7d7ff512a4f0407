"""The record of causes for excommunication (§12.1)."""

from msgspec.structs import replace

from italianwars.model.court import Cause, Charge
from italianwars.model.events.court import CauseGiven
from italianwars.model.events.movement import OrderResult, Reason
from italianwars.model.orders.movement import Advance, Besiege
from italianwars.model.scenario import PAPACY
from italianwars.model.state import State
from italianwars.rules.play import TurnContext


def record_cause(state: State, power: str, charge: Charge, *, hidden: bool = False) -> None:
    """Enter a cause under this year, and forget those that have lapsed."""
    if power != PAPACY:
        fresh = {cause for cause in state.court.causes if _in_date(state, cause)}
        state.court.causes = sorted({*fresh, Cause(power, charge, state.turn.year, hidden)})


def record_refusal(play: TurnContext, power: str) -> None:
    """The power has refused to return Church property."""
    if power != PAPACY:
        record_cause(play.state, power, "refusal")
        play.announce(CauseGiven(power, "refusal"))


def note_attacks(play: TurnContext) -> None:
    """Enter this turn's attacks on the Pope, before a siege can change who controls what."""
    attacked: dict[str, set[str]] = {}
    for result in play.happened(OrderResult):
        if area := _papal_target(play.state, result):
            attacked.setdefault(result.power, set()).add(area)
    for power, areas in sorted(attacked.items()):
        record_cause(play.state, power, "attack")
        play.announce(CauseGiven(power, "attack", tuple(sorted(areas))))


def expose(state: State, power: str) -> None:
    """A ban for plotting has shown everyone that the plot was this power's."""
    causes = state.court.causes
    state.court.causes = sorted({replace(x, hidden=x.hidden and x.power != power) for x in causes})


def has_cause(state: State, power: str, charge: Charge) -> bool:
    """Whether the charge is true, be it known or not."""
    return any(
        (cause.power, cause.charge) == (power, charge) and _in_date(state, cause)
        for cause in state.court.causes
    )


def open_causes(state: State) -> list[Cause]:
    """The causes that everyone knows of, and that the Pope may still use."""
    return [cause for cause in state.court.causes if not cause.hidden and _in_date(state, cause)]


def _in_date(state: State, cause: Cause) -> bool:
    return cause.year >= state.turn.year - 1


def _papal_target(state: State, result: OrderResult) -> str | None:
    """The Pope's province or town that an order attacked, with success or not."""
    order = result.order
    if result.power == PAPACY or result.reason in (Reason.IMPOSSIBLE, Reason.HALTED):
        return None
    if isinstance(order, Advance):
        return order.to if state.control.get(order.to) == PAPACY else None
    if isinstance(order, Besiege):
        area = order.unit.area
        garrison = state.garrisons.get(area)
        return area if PAPACY in (state.control.get(area), garrison and garrison.power) else None
    return None
