"""The league table: all of it public (§3.2)."""

from msgspec import Struct

from italianwars.core.game import Game, board_of
from italianwars.core.state import State
from italianwars.rules.victory import prestige_award, victory_points


class Standing(Struct, frozen=True):
    """`award` is the part of the victory points that prestige gives."""

    place: int
    power: str
    provinces: int
    cities: int
    units: int
    prestige: int
    award: int
    victory_points: int
    eliminated: bool


def standings(game: Game, state: State) -> list[Standing]:
    """The leader first; powers tied share a place."""
    points = victory_points(game, state)
    areas = board_of(game, state).areas
    return [
        Standing(
            place=1 + sum(other > points[power] for other in points.values()),
            power=power,
            provinces=len(state.provinces(power)),
            cities=sum(areas[name].city > 0 for name in state.provinces(power)),
            units=len(state.units(power)),
            prestige=state.balance(power, "prestige"),
            award=prestige_award(state, power),
            victory_points=points[power],
            eliminated=power in state.eliminated,
        )
        for power in sorted(points, key=lambda power: -points[power])
    ]
