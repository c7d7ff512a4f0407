"""Elimination: what becomes of all that a fallen power had."""

from italianwars.model.events.realm import Eliminated
from italianwars.rules.cards import hands
from italianwars.rules.court import opening
from italianwars.rules.play import TurnContext
from italianwars.rules.realm.control import hand_over, set_conqueror
from italianwars.rules.realm.holdings import destroy, home_of


def eliminate_powers(play: TurnContext) -> None:
    for power in [power for power in play.state.powers if not _holds_a_home_city(play, power)]:
        eliminate(play, power)


def eliminate(play: TurnContext, power: str) -> None:
    """Its treasury stays on the books, and nobody gains it; its debts die with it."""
    state = play.state
    play.announce(Eliminated(power))
    for unit in state.units(power):
        destroy(state, unit)
    for area in state.provinces(power):
        hand_over(play, area, None)
    for country in sorted(country for country, by in state.conquests.items() if by == power):
        set_conqueror(play, country, None)
    hands.return_all_cards(play, power)
    opening.leave_the_court(play, power)
    state.loans = [loan for loan in state.loans if loan.power != power]
    state.modifiers = [modifier for modifier in state.modifiers if modifier.power != power]
    state.powers.remove(power)
    state.eliminated.append(power)


def _holds_a_home_city(play: TurnContext, power: str) -> bool:
    state = play.state
    return any(
        state.control.get(area) == power
        or (area in state.garrisons and state.garrisons[area].power == power)
        for area in home_of(play.game, state, power)
        if play.board.areas[area].city
    )
