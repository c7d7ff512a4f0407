"""The check that every dealing between two powers begins with."""

from italianwars.core.state import State


def out_of_game(state: State, power: str) -> str | None:
    return None if power in state.powers else f"{power} is not in the game"


def not_a_rival(state: State, power: str, other: str) -> str | None:
    """Why `other` is not another power in play."""
    return "it names the power that wrote it" if other == power else out_of_game(state, other)
