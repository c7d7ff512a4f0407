"""Rulings on rulers, cardinals, chivalry, the ban, treaties and marriages."""

from italianwars.model.court import Ban
from italianwars.model.gm.court import (
    SetAwards,
    SetBan,
    SetCardinal,
    SetCause,
    SetKnight,
    SetPact,
    SetRuler,
)
from italianwars.model.scenario import PAPACY
from italianwars.rules.court import cardinals, causes, chivalry, succession, treaties
from italianwars.rules.play import TurnContext
from italianwars.rules.rulings.carry_out import InvalidRuling, carry_out, must_be_playing

BY_RULING = "the game master's ruling"


@carry_out.register
def _ruler(ruling: SetRuler, play: TurnContext) -> None:
    must_be_playing(play, ruling.power)
    if ruling.leader is None:
        succession.ruler_dies(play, ruling.power, ruling.reason * (not ruling.secret))
        return
    leader = play.tables.leaders[ruling.leader]
    if leader.power != ruling.power:
        remedy = f"Name one of the leaders of {ruling.power}."
        raise InvalidRuling(f"{leader.name} is a leader of {leader.power}.", remedy)
    play.state.forces.dead.discard(leader.id)
    succession.enthrone(play.state, ruling.power, leader)


@carry_out.register
def _cardinal(ruling: SetCardinal, play: TurnContext) -> None:
    if ruling.power:
        must_be_playing(play, ruling.power)
    cardinals.set_owner(play, ruling.cardinal, ruling.power, BY_RULING)


@carry_out.register
def _knight(ruling: SetKnight, play: TurnContext) -> None:
    must_be_playing(play, ruling.power)
    honour = chivalry.order_named(play.game, ruling.order)
    chivalry.set_member(play, honour, ruling.power, ruling.member, BY_RULING)


@carry_out.register
def _awards(ruling: SetAwards, play: TurnContext) -> None:
    play.state.court.awards[ruling.power] = (play.turn.year, ruling.made)


@carry_out.register
def _ban(ruling: SetBan, play: TurnContext) -> None:
    if ruling.banned:
        _answers_to_the_pope(play, ruling.power)
        play.state.court.bans.setdefault(ruling.power, Ban(play.turn))
    else:
        play.state.court.bans.pop(ruling.power, None)


@carry_out.register
def _cause(ruling: SetCause, play: TurnContext) -> None:
    if ruling.given:
        _answers_to_the_pope(play, ruling.power)
        # Only a plot can be hidden: a refused charge would give any other cause away.
        hidden = ruling.secret and ruling.charge == "assassination"
        causes.record_cause(play.state, ruling.power, ruling.charge, hidden=hidden)
    else:
        court, struck = play.state.court, (ruling.power, ruling.charge)
        court.causes = [each for each in court.causes if (each.power, each.charge) != struck]


@carry_out.register
def _pact(ruling: SetPact, play: TurnContext) -> None:
    kind, power, other, terms = ruling.kind, ruling.power, ruling.other, ruling.terms
    found = treaties.matching(play.state, kind, power, other, terms)
    if not ruling.stands and not found:
        what = f"the register has no such {kind} between {power} and {other}."
        raise InvalidRuling(what, "Leave out the terms to strike out every one.")
    if ruling.stands and (power == other or not terms):
        raise InvalidRuling(f"a {kind} needs two powers and its terms.", "Put the terms in quotes.")
    play.state.court.pacts = [pact for pact in play.state.court.pacts if pact not in found]
    if ruling.stands:
        must_be_playing(play, power)
        must_be_playing(play, other)
        treaties.enter(play, kind, power, other, terms, ruling.secret)


def _answers_to_the_pope(play: TurnContext, power: str) -> None:
    must_be_playing(play, power)
    if power == PAPACY:
        raise InvalidRuling("the Pope cannot be excommunicated.", "Name another power.")
