"""Reading a whole Return, and what its orders do to each other."""

from collections.abc import Iterable, Mapping

from msgspec.structs import astuple, replace

from italianwars.core.game import Game
from italianwars.core.orders import Order
from italianwars.core.returns import Reading, Return, StandInReturn, printed
from italianwars.core.state import State
from italianwars.core.tables import Tables
from italianwars.core.units import Piece
from italianwars.notation.line import Context, Effort
from italianwars.notation.quoting import STOP_READING
from italianwars.notation.words import MOST_LINES, numbered_lines, shortened
from italianwars.reading.orders import order_grammar
from italianwars.reading.parser import MOST_CHARACTERS, ReturnParser
from italianwars.reading.printed import needs_no_mending
from italianwars.rules.bribes import Bribe
from italianwars.rules.cards.playing import PlayCard
from italianwars.rules.movement.orders import Hold, UnitOrder
from italianwars.rules.movement.supports import SupportPower
from italianwars.rules.rulebook import order_syntax
from italianwars.rules.upkeep import Build, Disband

_TOO_LONG = (
    f"Reading stopped here. A Return may have {MOST_LINES:,} lines and {MOST_CHARACTERS:,}"
    " characters of the writer's own, and fewer if they are hard to make out."
)


def read_return(
    text: str, game: Game, state: State, power: str, settled: Mapping[int, str] | None = None
) -> tuple[Reading, ...]:
    """How each line reads. `settled` has the GM's text in place of a line, or ``ignore``."""
    lines, settled = numbered_lines(text, MOST_LINES + 1), settled or {}
    context, grammar = Context.of(game, state, power), order_grammar(tuple(order_syntax(game)))
    parser = ReturnParser(context, state, grammar, settled)
    cut = parser.read(lines[:MOST_LINES])
    if parser.guessed and (gained := gained_by((x.order for x in parser.readings), game.tables)):
        context = replace(context, gained=gained, effort=Effort())
        parser = ReturnParser(context, state, grammar, settled)
        cut = parser.read(lines[:MOST_LINES])
    readings = _with_holds(parser) if parser.holding else parser.readings
    if cut or len(lines) > MOST_LINES:
        number = cut or lines[-1][0]
        past = Reading(number, shortened(dict(lines)[number]), "not read", None, _TOO_LONG)
        ask = replace(past, status="question", choices=(STOP_READING,))
        readings.append(past if number in settled else ask)
    for start in parser.added:
        readings = _amended(readings, start, set(settled))
    return _later_stands(readings)


def as_printed(sent: Return, state: State) -> tuple[Reading, ...] | None:
    """What `read_return` would make of a stand-in's text, where that is sure to be its orders."""
    if not isinstance(sent, StandInReturn) or sent.text != printed(sent.orders):
        return None
    built = {order.unit for order in sent.orders if type(order) is Build}
    for order in sent.orders:
        if type(order) is SupportPower or not needs_no_mending(order, state, built):
            return None
    lines = enumerate(zip(sent.text.splitlines(), sent.orders, strict=True), 1)
    return _later_stands([Reading(number, text, "read", order) for number, (text, order) in lines])


def gained_by(orders: Iterable[Order | None], tables: Tables) -> tuple[Piece, ...]:
    """The units that the Return builds, buys or raises by a card."""
    gained = []
    for order in orders:
        match order:
            case Build(unit) | Bribe(aim="buy", target=unit):
                gained.append(unit)
            case PlayCard(card, str(area)) if card in tables.cards and area in tables.board.areas:
                kinds = (effect.RAISES for effect in tables.cards[card].effects)
                gained += [Piece(kind, area) for kind in kinds if kind]
    return tuple(dict.fromkeys(gained))


def _with_holds(parser: ReturnParser) -> list[Reading]:
    """Spell out "all hold", and a unit named alone, for the units that have no other order."""
    orders = (reading.order for reading in parser.readings)
    busy = {order.unit for order in orders if isinstance(order, UnitOrder | Disband)}
    own = [unit.piece for unit in parser.state.units(parser.context.power)]
    readings = []
    for index, reading in enumerate(parser.readings):
        meant = own if index in parser.holding else []
        idle = [p for p in meant if parser.holding[index] in (None, p) and p not in busy]
        busy.update(idle)
        holds = [Reading(reading.line, reading.typed, "read", Hold(piece)) for piece in idle]
        readings += holds or [reading]
    return readings


def _later_stands(readings: list[Reading]) -> tuple[Reading, ...]:
    """A unit has one order for the turn, one list of retreats, one muster, and so on."""
    latest: dict[tuple[type, object], int] = {}
    for index, reading in enumerate(readings):
        order = reading.order
        if (unit := getattr(order, "unit", None)) is None:
            continue
        key = (UnitOrder if isinstance(order, UnitOrder) else type(order), unit)
        if key in latest:
            earlier = readings[latest[key]]
            note = f"A later order for {unit}, on line {reading.line}, stands."
            readings[latest[key]] = replace(earlier, status="replaced", note=note)
            note = f"{reading.note} This replaces “{earlier.order}” on line {earlier.line}."
            readings[index] = replace(reading, status="warning", note=note.strip())
        latest[key] = index
    return tuple(readings)


def _amended(readings: list[Reading], start: int, settled: set[int]) -> list[Reading]:
    """A later text pays nothing twice: a repeat counts once, and a change is asked about."""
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
