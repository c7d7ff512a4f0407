"""Every unit's order and its result, as the rows of a table."""

from collections.abc import Iterable

from msgspec import Struct

from italianwars.core.events import Event
from italianwars.rules.movement.events import OrderResult, result_words


class OrderRow(Struct, frozen=True):
    """`verdict` is succeeded, failed or undecided."""

    order: str
    result: str
    rule: str
    verdict: str


def order_rows(events: Iterable[Event]) -> dict[str, list[OrderRow]]:
    """The rows of each power."""
    rows: dict[str, list[OrderRow]] = {}
    for event in events:
        if isinstance(event, OrderResult):
            settled = "succeeded" if event.succeeded else "failed"
            verdict = "undecided" if event.undecided else settled
            row = OrderRow(str(event.order), result_words(event), event.rule, verdict)
            rows.setdefault(event.power, []).append(row)
    return rows
