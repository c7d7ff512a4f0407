"""All the legal orders for a unit, for the forms and the stand-ins."""

from italianwars.core.game import Game
from italianwars.core.state import State
from italianwars.core.units import Unit
from italianwars.rules.armies.garrisons import Detach
from italianwars.rules.armies.sieges import Besiege
from italianwars.rules.movement.convoys import convoy_choices
from italianwars.rules.movement.orders import Advance, Hold, UnitOrder, advance_choices, impossible
from italianwars.rules.movement.supports import support_choices


def order_choices(game: Game, state: State, unit: Unit) -> list[UnitOrder]:
    """Every order the unit could carry out, the hold first. Some need another power's help."""
    piece = unit.piece
    in_place: list[UnitOrder] = [Hold(piece), Besiege(piece), Detach(piece)]
    return [
        *(order for order in in_place if not impossible(game, state, unit.power, order)),
        *(Advance(piece, to) for to in advance_choices(game, state, unit)),
        *support_choices(game, state, unit),
        *convoy_choices(game, state, unit),
    ]
