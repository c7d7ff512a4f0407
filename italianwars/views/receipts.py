"""A receipt: how each line of a Return was read, and what would be refused.

It is made from what the sender may know, so it tells nothing of another's secrets or orders.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from italianwars.core.english import capital, listed
from italianwars.core.events import Refused, Trimmed
from italianwars.core.game import Game
from italianwars.core.orders import Order, Phase
from italianwars.core.questions import NOTHING_ASKED, Asked
from italianwars.core.returns import Reading, Return
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.units import DISBAND, GARRISON
from italianwars.core.written import Status
from italianwars.rules.church import excommunication
from italianwars.rules.church.excommunication import Excommunicate
from italianwars.rules.gifts import Give
from italianwars.rules.loans import Repay
from italianwars.rules.movement.events import OrderResult, Reason
from italianwars.rules.movement.retreats import Retreat
from italianwars.season.reading import obeyed, read_settled
from italianwars.season.rehearsal import after_rulings, rehearse
from italianwars.views.knowledge import known_state


class Review(Struct, frozen=True):
    """`florins_left` supposes that no gift comes, and that each bid wins at its Desired price."""

    readings: tuple[Reading, ...]
    florins_left: int


def receipt(
    game: Game,
    state: State,
    sent: Return,
    gm: str = "",
    asked: Asked = NOTHING_ASKED,
    first: Return | None = None,
) -> tuple[Reading, ...]:
    """Each line's reading. Spring's second Return is judged with the `first` before it."""
    play = after_rulings(game, state, gm, asked)
    ruled, earlier = play.state, obeyed(read_settled(play, first)) if first else []
    if first:  # the second is read with the first's builds on the board
        funding = [order for order in earlier if order.PHASE is Phase.FUNDING]
        play.state = rehearse(game, known_state(game, ruled, sent.power), sent.power, funding).state
    return review(game, ruled, sent.power, read_settled(play, sent), earlier).readings


def review(
    game: Game, state: State, power: str, readings: Sequence[Reading], earlier: Iterable[Order] = ()
) -> Review:
    """The readings again, with each order that the rules would not carry out marked refused."""
    played = rehearse(game, known_state(game, state, power), power, [*earlier, *obeyed(readings)])
    faults = {id(order): (status, note) for order, status, note in _faults(played, power)}
    judged = tuple(
        replace(each, status=fault[0], note=f"{capital(fault[1])}.")
        if (fault := faults.get(id(each.order)))  # of two equal lines only one may be at fault
        else each
        for each in readings
    )
    return Review(judged, played.state.balance(power))


def _faults(played: TurnContext, power: str) -> Iterator[tuple[Order, Status, str]]:
    for refusal in played.happened(Refused):
        if refusal.power == power:
            status: Status = "warning" if isinstance(refusal, Trimmed) else "refused"
            yield refusal.order, status, f"{refusal.reason} ({refusal.rule})"
    yield from ((order, "warning", note) for order, note in _warnings(played, power))
    for result in played.happened(OrderResult):
        if result.power == power and result.reason in (Reason.IMPOSSIBLE, Reason.HALTED):
            yield result.order, "refused", f"{result.detail}, so it holds ({result.rule})"


def _warnings(played: TurnContext, power: str) -> Iterator[tuple[Order, str]]:
    """What the rules let pass in silence, or refuse only because the others have not moved."""
    if power in played.defaulted:
        for order in (*played.orders_by(power, Give), *played.orders_by(power, Repay)):
            yield order, "with these orders a loan now due cannot be met: a default (§16.4)"
    for retreat in played.orders_by(power, Retreat):
        near = played.board.reach.get(retreat.unit.kind, {}).get(retreat.unit.area, ())
        if far := [to for to in retreat.choices if to not in (*near, GARRISON, DISBAND)]:
            yield retreat, f"{retreat.unit} can never retreat to {listed(far, 'or')} (§7.5)"
    for charge in played.orders_by(power, Excommunicate):
        if excommunication.awaits_cause(played.game, played.state, power, charge):
            yield charge, f"it will be heard only if {charge.power} gives cause this turn (§12.1)"
