"""Which of several orders on one subject stands, and orders that stand in part."""

from collections.abc import Hashable, Iterable, Sequence

from italianwars.core.events import Trimmed
from italianwars.core.orders import AnyOrder, Order
from italianwars.core.state import State
from italianwars.core.turn import TurnContext


def last_of(
    play: TurnContext, orders: Iterable[tuple[str, AnyOrder]]
) -> list[tuple[str, AnyOrder]]:
    """Each power's last order on each subject. The earlier ones are refused."""
    standing: dict[tuple[str, Hashable], AnyOrder] = {}
    for power, order in orders:
        if earlier := standing.pop((power, order.subject), None):
            play.refuse(power, earlier, f"the later '{order}' stands in its place")
        standing[power, order.subject] = order
    return [(power, order) for (power, _), order in standing.items()]


def standing_orders(
    play: TurnContext, kind: type[AnyOrder], state: State | None = None
) -> list[tuple[str, AnyOrder]]:
    """Each power's last legal order of a kind on each subject. The others are refused."""
    return last_of(play, (each for each in play.orders(kind) if play.accepts(*each, state)))


def written_once(play: TurnContext, kind: type[AnyOrder]) -> list[tuple[str, AnyOrder]]:
    """For orders whose check hangs on those before them: a line pasted twice counts once."""
    return last_of(play, play.orders(kind))


def refuse_parts(
    play: TurnContext, power: str, order: Order, parts: Sequence[tuple[object, str]], rule: str = ""
) -> None:
    """Tell a power which entries of a list are left out, if any are, and why each is."""
    if parts:
        reasons = "; ".join(f"{part} left out ({why})" for part, why in parts)
        trimmed = Trimmed(power, order, f"{reasons}; the rest stands", rule or order.RULE)
        play.tell_privately(trimmed, power)
