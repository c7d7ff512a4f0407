"""What a power holds: its home, its conquests and its units."""

from msgspec.structs import replace

from italianwars.core.game import Game
from italianwars.core.state import State
from italianwars.core.units import Piece, Unit


def countries_of(state: State, power: str) -> list[str]:
    """Its own country, unless another has conquered that, and then its conquests (§17.2)."""
    own = [] if power in state.conquests else [power]
    if power not in state.conquests.values():
        return own
    return own + sorted(country for country, by in state.conquests.items() if by == power)


def home_of(game: Game, state: State, power: str) -> set[str]:
    """Its home provinces, whoever controls them. A conquered country counts as home."""
    home = set(game.tables.start[power].home)
    for country in countries_of(state, power):
        home.update(game.tables.start[country].home)
    return home


def is_besieged(state: State, area: str) -> bool:
    besieger = state.field_units.get(area)
    return besieger is not None and besieger.siege > 0


def destroy(state: State, unit: Unit) -> None:
    """Take a unit off the board. A siege ends with the garrison that it was laid to."""
    state.lift(unit)
    if unit.kind == "G" and is_besieged(state, unit.area):
        state.put(replace(state.field_units[unit.area], siege=0))


def not_own(state: State, power: str, piece: Piece) -> str | None:
    unit = state.unit(piece)
    return None if unit and unit.power == power else f"{power} has no {piece}"
