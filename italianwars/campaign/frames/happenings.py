"""Every event, and each unit's order with its result, from a turn's saved events."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec
from msgspec import Raw, Struct

from italianwars.campaign.frames.columns import Row, TurnTable, saved_events
from italianwars.campaign.results import Results
from italianwars.core.units import Piece
from italianwars.rules.armies.garrisons import Detach
from italianwars.rules.armies.sieges import Besiege
from italianwars.rules.movement.convoys import Convoy
from italianwars.rules.movement.events import Reason
from italianwars.rules.movement.orders import Advance, Convert, Hold
from italianwars.rules.movement.supports import Support, SupportPower

_ORDERS = {
    kind.__name__: kind
    for kind in (Hold, Advance, Support, SupportPower, Convoy, Besiege, Detach, Convert)
}


class _Subjects(Struct, gc=False):
    """The fields that may name a power or an area. Kinds of event differ in what they hold."""

    power: object = None
    sponsor: object = None
    victim: object = None
    against: object = None
    country: object = None
    winner: object = None
    area: object = None
    unit: object = None
    target: object = None
    battle: object = None
    order: object = None
    ruling: object = None


class _Result(Struct, gc=False):
    power: str
    order: Raw
    reason: Reason
    detail: str = ""


class _Order(Struct):
    type: str
    unit: Piece
    to: str | None = None
    supported: Piece | None = None
    army: Piece | None = None


def _event_rows(results: Results) -> Iterator[Row]:
    events = saved_events(results)
    grounds: dict[str, str] = {}  # of the battles so far, by name
    for event in events.all:
        power, victim, area, battle = events.read(_subjects, event.facts)
        if battle:
            area = grounds.setdefault(battle, area)
        if event.public and victim:  # the public hear of a plot's victim, not of its sponsor
            power = victim
        yield event.kind, event.topic, power, area, event.rule, event.public, event.sentence


def _move_rows(results: Results) -> Iterator[Row]:
    events = saved_events(results)
    for event in events.all:
        if event.kind == "OrderResult":
            x = events.facts(event, _Result)
            order = events.read(_order, x.order)
            yield x.power, *order, x.reason.succeeded, x.reason.value, x.detail, event.rule


@lru_cache(maxsize=4096)
def _order(saved: bytes) -> Row:
    """Its unit, printed form, action, origin, target, and the unit that it aids."""
    order = msgspec.json.decode(saved, type=_Order)
    action = "support" if order.type == "SupportPower" else order.type.lower()
    kind = _ORDERS.get(order.type)  # a house rule may have others
    printed = str(msgspec.json.decode(saved, type=kind)) if kind else f"{order.unit} {action}"
    aided = order.supported or order.army
    target = order.to or (aided.area if aided else "")
    return str(order.unit), printed, action, order.unit.area, target, str(aided or "")


@lru_cache(maxsize=1024)
def _subjects(saved: bytes) -> tuple[str, str, str, str]:
    """An event's power, victim, area and battle."""
    x = msgspec.json.decode(saved, type=_Subjects)
    power = x.power or x.sponsor or x.against or x.country or x.winner or _field(x.ruling, "power")
    if isinstance(x.battle, dict):
        return _text(power), "", x.battle["areas"][0], x.battle["name"]
    area = _text(x.area) or _place(x.unit or x.order or x.target or x.ruling)
    return _text(power), _text(x.victim), area, _text(x.battle)


def _place(value: object) -> str:
    """The area of a unit, or of the order or ruling that names one."""
    inner = _field(value, "unit") or _field(value, "target")
    return _text(_field(value, "area")) or _text(_field(inner, "area"))


def _field(value: object, name: str) -> object:
    return value.get(name) if isinstance(value, dict) else None


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


EVENTS = TurnTable(_event_rows, "kind topic power area rule public:bool text")
MOVES = TurnTable(
    _move_rows, "power unit order action origin target aided succeeded:bool reason detail rule"
)
