"""Bids: what the Returns offered, beside what the auction's events say came of it."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from italianwars.campaign.frames.columns import Row, TurnTable, saved_events
from italianwars.campaign.results import Results
from italianwars.core.money import DUCAT

_PRINTED = re.compile(r"bid (.+) desired (.+) top (.+)")
_SUM = re.compile(r"(\d+)([df])")


class _Let(Struct):
    """The facts of `Hired`, and those of `Outbid` that are the same."""

    power: str
    lot: str
    name: str
    florins: int = 0


class _Order(Struct):
    type: str
    lot: object = None
    desired: Any = None
    top: Any = None


class _Refused(Struct):
    power: str
    order: _Order


def _rows(results: Results) -> Iterator[Row]:
    """A row for each power and lot: the bid that stood, or else the last one refused."""
    written: dict[tuple[str, str], list[tuple[int, int, bool]]] = {}
    for line in results.orders():
        if line.status != "replaced" and (bid := _PRINTED.fullmatch(line.order)):
            sums = _florins(bid[2]), _florins(bid[3]), line.status in ("read", "warning")
            written.setdefault((line.power, bid[1]), []).append(sums)
    if not written:
        return
    events = saved_events(results)
    hired = {each.lot: each for each in events.of("Hired", _Let)}
    outbid = {(each.power, each.lot) for each in events.of("Outbid", _Let)}
    refused = [x for x in events.of("Refused", _Refused) if x.order.type == "Bid"]
    for (power, lot), bids in written.items():
        standing = [(desired, top) for desired, top, obeyed in bids if obeyed]
        for each in refused:
            offered = each.order.desired, each.order.top
            if (each.power, each.order.lot) == (power, lot) and offered in standing:
                standing.remove(offered)  # of two that are the same, one may still stand
        desired, top = standing[-1] if standing else bids[-1][:2]
        let = hired.get(lot, _Let("", lot, ""))
        won = let.power == power
        result = "won" if won else "outbid" if (power, lot) in outbid else "refused"
        offer = power, lot, let.name, desired, top
        yield *offer, won, let.florins * won, result, let.power, let.florins


def _florins(printed: str) -> int:
    return sum(int(x) * (DUCAT if coin == "d" else 1) for x, coin in _SUM.findall(printed))


BIDS = TurnTable(
    _rows, "power lot name desired:int top:int won:bool paid:int result winner price:int"
)
