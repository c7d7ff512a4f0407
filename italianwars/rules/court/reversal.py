"""How a Return can end a ban (§12.4): the Pope, his Influencer, Rome, a council."""

from italianwars.model.court import Stake
from italianwars.model.events.court import CouncilCalled, CouncilSat, PleaRejected
from italianwars.model.game import Game
from italianwars.model.orders.court import Absolve, CallCouncil, DemandAbsolution, Intercede
from italianwars.model.questions import Question
from italianwars.model.scenario import PAPACY
from italianwars.model.state import State
from italianwars.rules.cards import hands
from italianwars.rules.court.bans import lift_ban
from italianwars.rules.court.influence import (
    Case,
    assigned,
    cannot_assign,
    influencers,
    spend_influence,
)
from italianwars.rules.play import TurnContext

RULE = "§12.4"
ROME = "Rome"
COUNCIL_DIE = 10
COUNCIL_NEEDS = 5


def council_lifts(face: int, influence: int) -> bool:
    """`influence` is that against the ban, less that for it."""
    return face + influence >= COUNCIL_NEEDS


def master_of_rome(state: State) -> str | None:
    """Who holds the city now. Control would not do, for it is settled only once a year."""
    if garrison := state.garrisons.get(ROME):
        return garrison.power
    if state.rebels_hold_city(ROME):
        return None
    occupant = state.field_units.get(ROME)
    return occupant.power if occupant else state.control.get(ROME)


def cannot_absolve(game: Game, state: State, power: str, order: Absolve) -> str | None:
    return "only the Pope can absolve" if power != PAPACY else _not_banned(state, order.power)


def cannot_intercede(game: Game, state: State, power: str, order: Intercede) -> str | None:
    if power not in influencers(state):
        return "only the Pope Influencer can intercede"
    return _not_banned(state, order.power)


def cannot_demand(game: Game, state: State, power: str, order: DemandAbsolution) -> str | None:
    if power == PAPACY or master_of_rome(state) != power:
        return f"{power} has not taken Rome"
    return _not_banned(state, order.power or power)


def cannot_call_council(game: Game, state: State, power: str, order: CallCouncil) -> str | None:
    return _not_banned(state, power) or cannot_assign(state, power, order.influence)


def call_councils(play: TurnContext) -> None:
    """The caller pays now, with its hand and its turn; the council sits after movement."""
    called = set()
    for power, order in play.orders(CallCouncil):
        reason = cannot_call_council(play.game, play.state, power, order)
        if reason or power in called:
            play.refuse(power, order, reason or "the council is already called", RULE)
            continue
        called.add(power)
        play.announce(CouncilCalled(power))
        hands.surrender_hand(play, power)
        play.halted[power] = (f"{power} gave up its turn to call a Council of Cardinals", RULE)
        if order.influence:
            play.tell_privately(
                spend_influence(play, power, Stake(power, order.influence, False)), power
            )


def treat_with_the_pope(play: TurnContext) -> None:
    """Lift the bans that the Pope chooses to, is forced to, or is talked into."""
    game, state = play.game, play.state
    ways: dict[str, str] = {}
    for power, absolve in play.orders(Absolve):
        if _stands(play, power, absolve, cannot_absolve(game, state, power, absolve)):
            ways[absolve.power] = "the Pope gave absolution"
    for power, demand in play.orders(DemandAbsolution):
        if _stands(play, power, demand, cannot_demand(game, state, power, demand)):
            ways.setdefault(demand.power or power, f"{power} took Rome and forced the Pope's hand")
    pleas = {
        plea.power: power
        for power, plea in play.orders(Intercede)
        if _stands(play, power, plea, cannot_intercede(game, state, power, plea))
    }
    for banned, influencer in pleas.items():
        if banned not in ways and _plea_is_heard(play, banned, influencer):
            ways[banned] = f"the Pope heard the plea of {influencer}"
    play.wait()
    for banned, way in ways.items():
        lift_ban(play, banned, way)


def councils_to_sit(play: TurnContext) -> list[Case]:
    called = play.happened(CouncilCalled)
    return [Case(each.power, None) for each in called if each.power in play.state.court.bans]


def sit_council(play: TurnContext, power: str) -> None:
    if power not in play.state.court.bans:
        return  # a card played in an answer has lifted it
    influence = assigned(play, power, for_ban=False) - assigned(play, power, for_ban=True)
    roll = play.roll(f"council {power}", COUNCIL_DIE)
    lifted = council_lifts(roll.total, influence)
    play.announce(CouncilSat(power, roll, influence, COUNCIL_NEEDS, lifted))
    if lifted:
        lift_ban(play, power, "the Council of Cardinals reversed it")


def _not_banned(state: State, power: str) -> str | None:
    return None if power in state.court.bans else f"{power} is not under the ban"


def _stands(
    play: TurnContext, power: str, order: Absolve | DemandAbsolution | Intercede, reason: str | None
) -> bool:
    if reason:
        play.refuse(power, order, reason, RULE)
    return not reason


def _plea_is_heard(play: TurnContext, banned: str, influencer: str) -> bool:
    question = Question(
        name=f"intercession {banned}",
        prompt=f"{influencer}, the Pope Influencer, pleads for {banned}. Is the ban lifted?",
        rule=RULE,
        choices=("no", "yes"),
        asked_of=PAPACY,
        about=(banned, influencer),
    )
    asked = PAPACY in play.state.powers and PAPACY not in play.absent
    answer = play.choice(question) if asked else "no"
    if answer == "no":
        play.announce(PleaRejected(banned, influencer))
    return answer == "yes"
