"""Excommunication: the Pope's charge and its contest (§12.2), and the Church's part of a turn."""

from italianwars.model.court import Ban, Charge
from italianwars.model.events.court import (
    BanLifted,
    Charged,
    ChargeFailed,
    Contested,
    Excommunicated,
)
from italianwars.model.game import Game
from italianwars.model.orders.court import Excommunicate
from italianwars.model.scenario import PAPACY
from italianwars.model.state import State
from italianwars.rules.court import bans, reversal
from italianwars.rules.court.causes import (
    expose,
    has_cause,
    open_causes,
)
from italianwars.rules.court.influence import Case, assigned, cannot_assign, gather_influence
from italianwars.rules.court.parties import not_a_rival
from italianwars.rules.court.succession import diplomacy, ruler_name
from italianwars.rules.play import TurnContext

RULE = "§12.2"
DIE = 10
MODIFIERS: dict[Charge, int] = {"attack": 4, "assassination": 5, "refusal": 1}


def pope_wins(charge: Charge, pope: int, defence: int) -> bool:
    """Each side is its die with its influence. A tie fails."""
    return pope + MODIFIERS[charge] > defence


def cannot_excommunicate(game: Game, state: State, power: str, order: Excommunicate) -> str | None:
    """A charge of plotting is never tested here, lest the refusal say whether it is true."""
    accused = order.power
    if power != PAPACY:
        return "only the Pope can excommunicate"
    if reason := not_a_rival(state, power, accused):
        return reason
    if accused in state.court.bans:
        return f"{accused} is already under the ban"
    if _is_proof(state, accused):
        return f"no ban can touch {accused} this year"
    if order.cause != "assassination" and not has_cause(state, accused, order.cause):
        return _no_cause(order)
    return cannot_assign(state, power, order.influence)


def awaits_cause(game: Game, state: State, power: str, order: Excommunicate) -> bool:
    """Whether a charge lacks only its cause, which the accused may yet give this turn."""
    return cannot_excommunicate(game, state, power, order) == _no_cause(order)


def _no_cause(order: Excommunicate) -> str:
    return f"no {order.cause} by {order.power} is on record for this year or last"


def judge_excommunications(play: TurnContext) -> None:
    reversal.treat_with_the_pope(play)
    if cases := reversal.councils_to_sit(play) + _bring_charges(play):
        gather_influence(play, cases)
    for case in cases:
        if case.charge:
            _contest(play, case.power, case.charge)
        else:
            reversal.sit_council(play, case.power)
    bans.endure_bans(play)


def _is_proof(state: State, power: str) -> bool:
    return bool(state.modifiers_on(power, "ban-proof"))


def _bring_charges(play: TurnContext) -> list[Case]:
    cases: list[Case] = []
    for power, order in play.orders(Excommunicate):
        reason = cannot_excommunicate(play.game, play.state, power, order)
        if reason := reason or _too_soon(play, order, cases):
            play.refuse(power, order, reason, RULE)
        else:
            cases.append(Case(order.power, order.cause, order.influence))
            play.announce(Charged(order.power, order.cause))
    return cases


def _too_soon(play: TurnContext, order: Excommunicate, cases: list[Case]) -> str | None:
    """What the turn so far has to say against a charge."""
    if any(lifted.power == order.power for lifted in play.happened(BanLifted)):
        return f"the ban on {order.power} was lifted only this turn"
    if any(case.power == order.power for case in cases):
        return f"{order.power} already stands accused this turn"
    left = play.state.balance(PAPACY, "influence") - sum(case.pledged for case in cases)
    if order.influence > left:
        return f"it assigns {order.influence} influence and the earlier charges leave {left}"
    return None


def _contest(play: TurnContext, accused: str, charge: Charge) -> None:
    state = play.state
    if _is_proof(state, accused):
        play.announce(ChargeFailed(accused, barred=True))
        return
    pope, defence = play.roll(f"excommunicate {accused}", DIE), play.roll(f"defend {accused}", DIE)
    backing, against = (assigned(play, accused, for_ban=side) for side in (True, False))
    contest = Contested(accused, charge, MODIFIERS[charge], pope, backing, defence, against)
    won = pope_wins(charge, pope.total + backing, defence.total + against)
    if won and has_cause(state, accused, charge):
        play.announce(contest)
        _excommunicate(play, accused, charge)
        return
    if any((cause.power, cause.charge) == (accused, charge) for cause in open_causes(state)):
        play.announce(contest)
    else:  # the dice would tell the Pope whether his suspicion was false, or only unlucky
        play.tell_privately(contest, accused)
    play.announce(ChargeFailed(accused))


def _excommunicate(play: TurnContext, power: str, charge: Charge) -> None:
    game, state, reason = play.game, play.state, f"excommunicated for {charge}"
    state.court.bans[power] = Ban(play.turn, charge)
    if charge == "assassination":
        expose(state, power)
    prestige = -play.credit(power, -bans.PRESTIGE_AT_ONCE, bans.KIND, reason, "prestige")
    influence = -play.credit(power, -bans.INFLUENCE_AT_ONCE, bans.KIND, reason, "influence")
    ruler, rating = ruler_name(game, state, power), diplomacy(game, state, power)
    play.announce(Excommunicated(power, ruler, charge, prestige, influence, rating))
