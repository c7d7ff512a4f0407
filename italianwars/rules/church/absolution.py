"""How a Return can end a ban (§12.4): the Pope, his Influencer, Rome, a council."""

from fractions import Fraction
from typing import Self

from italianwars.core.court import Stake
from italianwars.core.dice import Roll
from italianwars.core.english import roll_with
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form, NoChoice
from italianwars.core.game import Game
from italianwars.core.odds import odds_of, percentage
from italianwars.core.orders import Order, Phase, Situation
from italianwars.core.questions import Question
from italianwars.core.rule import Rule
from italianwars.core.scenario import PAPACY
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.cards import hands
from italianwars.rules.church.bans import lift_ban
from italianwars.rules.church.influence import (
    INFLUENCE,
    Case,
    Staked,
    assigned,
    cannot_assign,
    influencers,
    spend_influence,
    spending_words,
)

SECTION = "§12.4"
ROME = "Rome"
COUNCIL_DIE = 10
COUNCIL_NEEDS = 5


class CallCouncil(Staked, frozen=True):
    """Call a Council of Cardinals against one's own ban."""

    RULE, PHASE, TITLE = SECTION, Phase.FUNDING, "Call a council"
    NOTE = "It costs the whole hand, and every unit holds (§12.4)."
    SYNTAX = Syntax(
        f"(call~ | convene | summon) [a] [church | general] council [,] {INFLUENCE}",
        example="call council influence 1",
    )

    influence: int = 0

    def __str__(self) -> str:
        return f"call council{spending_words(self.influence)}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        return _not_banned(state, power) or cannot_assign(state, power, self.influence)

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        return [cls()]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        if at.halted or not cls.legal(*at.at_start):
            raise NoChoice
        order = cls(cls.ask_influence(form, at))
        odds = percentage(council_odds(against=order.influence))
        form.say(f"{odds} to lift the ban, if nobody else spends influence.")
        return order


class Lifting(Order, frozen=True):
    """An order that seeks the end of a power's ban."""

    RULE, MENU, LABEL = SECTION, "The Church", "Way"

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        return [cls(banned) for banned in sorted(state.court.bans)]


class Absolve(Lifting, frozen=True):
    """The Pope lifts a ban."""

    TITLE = "Absolve"
    SYNTAX = Syntax(
        "(absolve~ | pardon | lift (ban | excommunication) (on | of | from)) <power>",
        example="absolve France",
    )

    power: str

    def __str__(self) -> str:
        return f"absolve {self.power}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        return "only the Pope can absolve" if power != PAPACY else _not_banned(state, self.power)


class Intercede(Lifting, frozen=True):
    """The Pope Influencer pleads for a power under the ban."""

    TITLE = "Intercede"
    SYNTAX = Syntax("(intercede~ | plead) [for] <power>", example="intercede for France")

    power: str

    def __str__(self) -> str:
        return f"intercede for {self.power}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        if power not in influencers(state):
            return "only the Pope Influencer can intercede"
        return _not_banned(state, self.power)


class DemandAbsolution(Lifting, frozen=True):
    """The taker of Rome forces the end of its own ban; or add "for" and another power."""

    TITLE = "Demand absolution"
    SYNTAX = Syntax("demand~ absolution [for <power>]", example="demand absolution")

    power: str | None = None

    def __str__(self) -> str:
        return "demand absolution" + (f" for {self.power}" if self.power else "")

    def check(self, game: Game, state: State, power: str) -> str | None:
        if power == PAPACY or master_of_rome(state) != power:
            return f"{power} has not taken Rome"
        return _not_banned(state, self.power or power)

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        return [cls(None if banned == power else banned) for banned in sorted(state.court.bans)]


class PleaQuestion(Question, frozen=True, kw_only=True):
    WORD = "intercession"


class PleaRejected(Event, frozen=True):
    TOPIC, RULE = Topic.COURT, "§12.4"
    power: str
    influencer: str

    def sentence(self) -> str:
        return f"{self.influencer} pleaded for {self.power}, but the Pope would not hear of it."


class CouncilCalled(Event, frozen=True):
    TOPIC, RULE = Topic.COURT, "§12.4"
    power: str

    def sentence(self) -> str:
        return f"{self.power} gave up its cards and its turn to call a Council of Cardinals."


class CouncilSat(Event, frozen=True):
    """`influence` is that against the ban, less that for it."""

    TOPIC, RULE = Topic.COURT, "§12.4"
    power: str
    roll: Roll
    influence: int
    needed: int
    lifted: bool

    def sentence(self) -> str:
        verdict = "found for" if self.lifted else "upheld the ban on"
        dice = roll_with(self.roll, ("influence", self.influence))
        rolled = f"rolled {dice}; {self.needed} needed"
        return f"The Council of Cardinals {verdict} {self.power} ({rolled})."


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


def call_councils(play: TurnContext) -> None:
    """The caller pays now, with its hand and its turn; the council sits after movement."""
    called = set()
    for power, order in play.orders(CallCouncil):
        reason = order.check(play.game, play.state, power)
        if reason or power in called:
            play.refuse(power, order, reason or "the council is already called")
            continue
        called.add(power)
        play.announce(CouncilCalled(power))
        hands.surrender_hand(play, power)
        play.halted[power] = (f"{power} gave up its turn to call a Council of Cardinals", SECTION)
        if order.influence:
            stake = Stake(power, order.influence, for_ban=False)
            play.tell_privately(spend_influence(play, power, stake), power)


def treat_with_the_pope(play: TurnContext) -> None:
    """Lift the bans that the Pope chooses to, is forced to, or is talked into."""
    ways: dict[str, str] = {}
    for power, absolve in play.orders(Absolve):
        if play.accepts(power, absolve):
            ways[absolve.power] = "the Pope gave absolution"
    for power, demand in play.orders(DemandAbsolution):
        if play.accepts(power, demand):
            ways.setdefault(demand.power or power, f"{power} took Rome and forced the Pope's hand")
    pleas = {x.power: power for power, x in play.orders(Intercede) if play.accepts(power, x)}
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


def _plea_is_heard(play: TurnContext, banned: str, influencer: str) -> bool:
    question = PleaQuestion(
        name=f"intercession {banned}",
        prompt=f"{influencer}, the Pope Influencer, pleads for {banned}. Is the ban lifted?",
        rule=SECTION,
        choices=("no", "yes"),
        asked_of=PAPACY,
        about=(banned, influencer),
    )
    asked = PAPACY in play.state.powers and PAPACY not in play.absent
    answer = play.choice(question) if asked else "no"
    if answer == "no":
        play.announce(PleaRejected(banned, influencer))
    return answer == "yes"


def council_odds(for_ban: int = 0, against: int = 0) -> Fraction:
    """The chance that a Council of Cardinals lifts a ban (§12.4)."""
    net = against - for_ban
    return odds_of(lambda face: council_lifts(face, net), COUNCIL_DIE)


RULE = Rule(orders=[CallCouncil, Absolve, Intercede, DemandAbsolution], questions=[PleaQuestion])
