"""Elimination: what becomes of all that a fallen power had."""

from italianwars.core.english import yes_or_no
from italianwars.core.events import Event, Topic
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling
from italianwars.core.rule import Rule
from italianwars.core.scenario import PAPACY
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.cardinals import move_cardinal
from italianwars.rules.cards import hands
from italianwars.rules.chivalry import set_member
from italianwars.rules.church.bans import lift_all_bans
from italianwars.rules.control import hand_over, set_conqueror
from italianwars.rules.holdings import destroy, home_of
from italianwars.rules.rulings import must_be_playing


class Eliminated(Event, frozen=True):
    TOPIC, RULE = Topic.YEAR_END, "base game"
    power: str

    def sentence(self) -> str:
        return f"{self.power} is out of the game."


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
    leave_the_court(play, power)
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


def leave_the_court(play: TurnContext, power: str) -> None:
    """Strip an eliminated power of its cardinals, orders, pacts, causes and ban.

    The orders in its gift keep their other members.
    """
    court = play.state.court
    reason = f"{power} was eliminated"
    for cardinal, owner in sorted(court.cardinals.items()):
        if owner == power:
            move_cardinal(play, cardinal, None, reason)
    for honour in play.tables.chivalry.values():
        set_member(play, honour, power, False, reason)
    court.pacts = [pact for pact in court.pacts if power not in pact.parties]
    court.causes = [cause for cause in court.causes if cause.power != power]
    court.bans.pop(power, None)
    if power == PAPACY:
        lift_all_bans(play, "the Papal States fell")


class SetEliminated(Ruling, frozen=True):
    """Put a power out of the game, or back in it."""

    MOVES_UNITS = True
    FORM = DeskForm(
        "Game: eliminate or restore a power",
        lambda form: SetEliminated(form.country(), form.flag("Eliminated")),
    )
    SYNTAX = Syntax("eliminated <power> <out:flag>", example="eliminated Savoy: yes")

    power: str
    out: bool

    def body(self) -> str:
        return f"eliminated {self.power}: {yes_or_no(self.out)}"

    def apply(self, play: TurnContext) -> None:
        state = play.state
        if self.out:
            must_be_playing(play, self.power)
            eliminate(play, self.power)
        elif self.power not in state.eliminated:
            raise InvalidRuling(f"{self.power} has not been eliminated.", "Delete the line.")
        else:
            state.eliminated.remove(self.power)
            state.powers = [
                name for name in play.tables.start if name in (*state.powers, self.power)
            ]


RULE = Rule(rulings=[SetEliminated])
