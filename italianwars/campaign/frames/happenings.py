"""Every event, and each unit's order with its result, from a turn's saved events."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec
from msgspec import Raw, Struct

from italianwars.campaign.files import damaged
from italianwars.campaign.frames.columns import Row, typed
from italianwars.campaign.frames.saved import SavedEvents
from italianwars.campaign.results import EVENTS, Results
from italianwars.model.events.movement import Reason
from italianwars.model.orders.movement import (
    Advance,
    Besiege,
    Convert,
    Convoy,
    Detach,
    Hold,
    Support,
    SupportPower,
)
from italianwars.model.units import Piece

HAPPENINGS = typed("kind topic power area rule public:bool text")
MOVES = typed("power unit order action origin target aided succeeded:bool reason detail rule")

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


def event_rows(results: Results) -> Iterator[Row]:
    events = SavedEvents(results)
    grounds: dict[str, str] = {}  # of the battles so far, by name
    for event in events.all:
        about = events.facts(event, _Subjects)
        if isinstance(about.battle, dict) and about.battle.get("areas"):
            grounds[about.battle["name"]] = about.battle["areas"][0]
        power, area = _power(about, event.public), _area(about, grounds)
        yield event.kind, event.topic, power, area, event.rule, event.public, event.sentence


def move_rows(results: Results) -> Iterator[Row]:
    events, place = SavedEvents(results), results.place + EVENTS
    for event in events.all:
        if event.kind == "OrderResult":
            x = events.facts(event, _Result)
            try:
                order = _order(bytes(x.order))
            except msgspec.DecodeError as fault:
                raise damaged(place, str(fault)) from None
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


def _power(about: _Subjects, public: bool) -> str:
    """The public hear of a plot's victim; what is private is its sponsor's."""
    plot = about.victim if public else about.sponsor
    named = about.power or plot or about.against or about.country or about.winner
    return _text(named) or _text(_field(about.ruling, "power"))


def _area(about: _Subjects, grounds: dict[str, str]) -> str:
    if not about.unit and not about.area and about.order:
        return _place(about.order)
    battle = _text(about.battle) or _text(_field(about.battle, "name"))
    named = _text(about.area) or grounds.get(battle) or _place(about.unit)
    return named or _place(about.target) or _place(about.ruling)


def _place(value: object) -> str:
    """The area of a unit, or of the order or ruling that names one."""
    inner = _field(value, "unit") or _field(value, "target")
    return _text(_field(value, "area")) or _text(_field(inner, "area"))


def _field(value: object, name: str) -> object:
    return value.get(name) if isinstance(value, dict) else None


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""
