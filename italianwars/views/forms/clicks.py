"""A unit's orders as clicks: a verb, then the areas to click in turn."""

from italianwars.core.orders import Situation
from italianwars.core.units import Piece
from italianwars.rules.armies.garrisons import Detach
from italianwars.rules.armies.sieges import Besiege
from italianwars.rules.movement.choices import order_choices
from italianwars.rules.movement.convoys import Convoy
from italianwars.rules.movement.orders import Advance, Hold, UnitOrder, impossible
from italianwars.rules.movement.routes import landings
from italianwars.rules.movement.supports import Support

Clicks = tuple[str, ...]

# Each verb, with what to ask before each of its clicks.
PROMPTS: dict[str, tuple[str, ...]] = {
    "Advance": ("Click where it goes.",),
    "By convoy": ("Click where it lands.",),
    "Hold": (),
    "Support": (
        "Click the unit to support.",
        "Click where {} advances, or {} itself if it stays.",
    ),
    "Convoy": ("Click the army to carry.", "Click where {} lands."),
    "Besiege": (),
    "Detach": (),
}
_IN_PLACE: dict[type[UnitOrder], str] = {Hold: "Hold", Besiege: "Besiege", Detach: "Detach"}


def click_choices(at: Situation, piece: Piece) -> dict[str, dict[Clicks, UnitOrder]]:
    """The unit's legal orders, by verb and by clicks."""
    orders = order_choices(at.game, at.ready, at.unit(piece))
    if piece.kind == "A":
        fleets = {area for area, unit in at.ready.field_units.items() if unit.kind == "F"}
        shores = landings(at.game.tables.board, fleets, piece.area)
        by_sea = (Advance(piece, to, via_convoy=True) for to in sorted(shores))
        orders += [order for order in by_sea if not impossible(*at.at_ready, order)]
    found: dict[str, dict[Clicks, UnitOrder]] = {verb: {} for verb in PROMPTS}
    for order in [Hold(piece)] if at.halted else orders:
        verb, clicks = _clicks(order)
        found[verb][clicks] = order
    return {verb: each for verb, each in found.items() if each}


def next_clicks(orders: dict[Clicks, UnitOrder], made: Clicks) -> list[str]:
    """The areas that may be clicked after those `made`."""
    return sorted({clicks[len(made)] for clicks in orders if clicks[:-1][: len(made)] == made})


def _clicks(order: UnitOrder) -> tuple[str, Clicks]:
    match order:
        case Advance():
            return "By convoy" if order.via_convoy else "Advance", (order.to,)
        case Support():
            return "Support", (order.supported.area, order.to or order.supported.area)
        case Convoy():
            return "Convoy", (order.army.area, order.to)
    return _IN_PLACE[type(order)], ()
