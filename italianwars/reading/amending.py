"""What a later text does to the orders above it, when it adds to them."""

from msgspec.structs import astuple, replace

from italianwars.core.orders import Order
from italianwars.core.returns import Reading
from italianwars.core.units import Piece

ADD, REPLACE = "add", "replace"


def replaced(reading: Reading, line: int) -> Reading:
    note = f"The later text, from line {line}, replaces this."
    status = "replaced" if reading.order else "not read"
    return replace(reading, status=status, note=note, choices=())


def amended(readings: list[Reading], start: int, settled: set[int]) -> list[Reading]:
    """Nothing is paid twice: a repeated order counts once, and a changed one is asked about."""
    later = [x.order for x in readings if x.line > start and x.order and x.stands]
    return [
        _against(x, x.order, later, x.line in settled)
        if x.line < start and x.order and x.stands
        else x
        for x in readings
    ]


def _against(reading: Reading, order: Order, later: list[Order], is_settled: bool) -> Reading:
    if hasattr(order, "unit"):
        return reading  # a unit's later order stands in any Return
    if order in later:
        return replace(reading, status="replaced", note="The later text repeats this.")
    rival = next((x for x in later if type(x) is type(order) and _aim(x) == _aim(order)), None)
    if rival is None or is_settled:
        return reading
    note = f"The later text has “{rival}”. Does this stand as well?"
    return Reading(reading.line, reading.typed, "question", None, note, (str(order),))


def _aim(order: Order) -> object:
    """The power, place, lot, unit or card that it is about."""
    named = (value for value in astuple(order) if isinstance(value, str | Piece))
    return getattr(order, "card", None) or getattr(order, "target", None) or next(named, None)
