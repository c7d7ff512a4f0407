"""The effects of an assassination (§11.3), which a default has too (§16.4)."""

from msgspec import Struct
from msgspec.structs import replace

from italianwars.core.dice import Roll
from italianwars.core.events import Event, Topic
from italianwars.core.turn import TurnContext
from italianwars.rules.armies import sieges
from italianwars.rules.holdings import home_of, is_besieged
from italianwars.rules.rebellions import cannot_rise, rise

# The highest face on which a province rebels: by (it is home, it holds one of the power's units).
REBELS_ON = {(True, True): 1, (True, False): 2, (False, True): 3, (False, False): 5}


class LoyaltyRoll(Struct, frozen=True):
    """A province's die when its ruler falls: it rebels on `rebels_on` or less."""

    area: str
    roll: Roll
    rebels_on: int


class ThrownIntoTurmoil(Event, frozen=True):
    TOPIC, RULE = Topic.REBELLIONS, "§11.3"
    power: str
    rolls: tuple[LoyaltyRoll, ...]

    def sentence(self) -> str:
        tests = "; ".join(
            f"{test.area} rolled {test.roll}, rising on {test.rebels_on} or less"
            for test in self.rolls
        )
        return f"{self.power} fell into turmoil, and its units held." + f" {tests}." * bool(tests)


def suffer_turmoil(play: TurnContext) -> None:
    stricken = [power for power in play.state.powers if power in play.turmoil]
    for power in stricken:
        defaulted = power in play.defaulted
        cause = "its default at the bank" if defaulted else "its ruler's death"
        play.halted[power] = (f"{power} is paralysed by {cause}", "§16.4" if defaulted else "§11.3")
        for unit in play.state.units(power):
            play.state.put(replace(unit, siege=0))
    for power in stricken:  # after all their own sieges have ended, so none of them takes a city
        for unit in play.state.units(power):
            if unit.kind == "G" and is_besieged(play.state, unit.area):
                sieges.surrender(play, unit.area)
        _test_loyalty(play, power)


def _test_loyalty(play: TurnContext, power: str) -> None:
    state = play.state
    home = home_of(play.game, state, power)
    held = {unit.area for unit in state.units(power)}
    rolls = [
        LoyaltyRoll(area, play.roll(f"rebellion {area}", 6), REBELS_ON[area in home, area in held])
        for area in state.provinces(power)
        if not cannot_rise(play.game, state, area)
    ]
    play.announce(ThrownIntoTurmoil(power, tuple(rolls)))
    for test in rolls:
        if test.roll.total <= test.rebels_on:
            rise(play, test.area, "the turmoil")
