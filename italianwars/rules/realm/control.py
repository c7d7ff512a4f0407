"""Control and conquest, settled once a year (§4.3, §17)."""

from italianwars.model.events.realm import ConquestChanged, ControlChanged
from italianwars.model.state import State
from italianwars.model.units import AUTONOMOUS
from italianwars.rules.play import TurnContext
from italianwars.rules.realm.rebellions import end_rebellion


def due_controller(state: State, area: str) -> str | None:
    """Who would control a province if the year ended now."""
    present = {unit.power for unit in state.units_in(area)}
    if not present:
        return state.control.get(area)
    return present.pop() if len(present) == 1 and AUTONOMOUS not in present else None


def hand_over(play: TurnContext, area: str, power: str | None) -> None:
    """Change a province's controller. A rebellion against the old one has won its cause."""
    before = play.state.control.get(area)
    if power == before:
        return
    if power:
        play.state.control[area] = power
    else:
        del play.state.control[area]
    play.announce(ControlChanged(area, power, before))
    end_rebellion(play, area, f"{before} lost the province")


def settle_control(play: TurnContext) -> None:
    for area in play.board.provinces:
        hand_over(play, area, due_controller(play.state, area))


def settle_conquests(play: TurnContext) -> None:
    state = play.state
    for country in sorted([*state.powers, *state.eliminated]):
        holders = {state.control.get(area) for area in play.tables.start[country].home}
        if len(holders) == 1 and not holders & {None, country}:
            set_conqueror(play, country, holders.pop())
        elif state.conquests.get(country) not in holders:
            set_conqueror(play, country, None)


def set_conqueror(play: TurnContext, country: str, conqueror: str | None) -> None:
    before = play.state.conquests.pop(country, None)
    if conqueror:
        play.state.conquests[country] = conqueror
    if conqueror != before:
        play.announce(ConquestChanged(country, conqueror, before))
