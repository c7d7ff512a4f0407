"""Standing effects that cards, innovations and rulings have on other rules."""

from italianwars.model.state import State
from italianwars.rules.play import TurnContext


def total(state: State, power: str, on: str) -> int:
    return sum(modifier.amount for modifier in state.modifiers_on(power, on))


def lapse_modifiers(play: TurnContext) -> None:
    play.state.modifiers = [
        each for each in play.state.modifiers if each.until is None or each.until > play.turn
    ]
