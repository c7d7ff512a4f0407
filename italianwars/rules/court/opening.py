"""A power's place at court: how it begins in 1494, and how it ends."""

from italianwars.model.scenario import PAPACY
from italianwars.rules.court.bans import lift_all_bans
from italianwars.rules.court.cardinals import move_cardinal, set_owner
from italianwars.rules.court.chivalry import set_member
from italianwars.rules.court.succession import enthrone, heir
from italianwars.rules.play import TurnContext


def seat_the_court(play: TurnContext) -> None:
    """Seat the rulers, and post a point of prestige for each cardinal and each order held."""
    state = play.state
    for power in state.powers:
        enthrone(state, power, heir(play.game, state, power))
    for honour in play.tables.chivalry.values():
        for power in honour.members:
            if power in state.powers:
                set_member(play, honour, power, True, "held at the start")
    for cardinal in play.tables.cardinals.values():
        if cardinal.power in state.powers:
            set_owner(play, cardinal.id, cardinal.power, "owned at the start")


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
