"""Which of several orders on one subject stands, and orders that stand in part."""

from collections.abc import Callable, Hashable, Sequence

from italianwars.model.events.general import Trimmed
from italianwars.model.game import Game
from italianwars.model.orders import AnyOrder, Order
from italianwars.model.state import State
from italianwars.rules.play import TurnContext


def standing_orders(
    play: TurnContext,
    kind: type[AnyOrder],
    subject: Callable[[AnyOrder], Hashable],
    cannot: Callable[[Game, State, str, AnyOrder], str | None],
    rule: str,
) -> list[tuple[str, AnyOrder]]:
    """Each power's last legal order of a kind on each subject. The others are refused."""
    standing: dict[tuple[str, Hashable], AnyOrder] = {}
    for power, order in play.orders(kind):
        if reason := cannot(play.game, play.state, power, order):
            play.refuse(power, order, reason, rule)
            continue
        if earlier := standing.pop((power, subject(order)), None):
            play.refuse(power, earlier, f"the later '{order}' stands in its place", rule)
        standing[power, subject(order)] = order
    return [(power, order) for (power, _), order in standing.items()]


def written_once(play: TurnContext, kind: type[AnyOrder], rule: str) -> list[tuple[str, AnyOrder]]:
    """The orders of a kind, less exact repeats, so that a line pasted twice counts once."""
    return standing_orders(play, kind, lambda order: order, lambda *_: None, rule)


def refuse_parts(
    play: TurnContext, power: str, order: Order, parts: Sequence[tuple[object, str]], rule: str
) -> None:
    """Tell a power which entries of a list are left out, if any are, and why each is."""
    if parts:
        reasons = "; ".join(f"{part} left out ({why})" for part, why in parts)
        play.tell_privately(Trimmed(power, order, f"{reasons}; the rest stands", rule), power)
