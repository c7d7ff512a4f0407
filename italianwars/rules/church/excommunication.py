"""Excommunication: the Pope's charge and its contest (§12.2), and the Church's part of a turn."""

from fractions import Fraction
from operator import attrgetter
from typing import Self

from msgspec.structs import replace

from italianwars.core.court import Ban, Charge
from italianwars.core.dice import Roll
from italianwars.core.english import roll_with
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form, Option
from italianwars.core.game import Game
from italianwars.core.odds import odds_of, percentage
from italianwars.core.orders import Situation
from italianwars.core.rule import Rule
from italianwars.core.scenario import PAPACY
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.church import bans
from italianwars.rules.church.absolution import councils_to_sit, sit_council, treat_with_the_pope
from italianwars.rules.church.bans import BanLifted
from italianwars.rules.church.causes import (
    CHARGE_WORDS,
    cause_wording,
    expose,
    has_cause,
    open_causes,
)
from italianwars.rules.church.influence import (
    INFLUENCE,
    Case,
    Staked,
    assigned,
    cannot_assign,
    gather_influence,
    spending_words,
)
from italianwars.rules.parties import not_a_rival
from italianwars.rules.succession import diplomacy, ruler_name

SECTION = "§12.2"
DIE = 10
CAUSE_BONUS: dict[Charge, int] = {"attack": 4, "assassination": 5, "refusal": 1}


class Excommunicate(Staked, frozen=True):
    """The Pope brings a charge. The other causes are assassination and refusal."""

    RULE, TITLE = SECTION, "Excommunicate"
    SYNTAX = Syntax(
        f"excommunicate~ <power> [,] ({cause_wording('cause')} & {INFLUENCE})",
        example="excommunicate France for attack influence 2",
    )

    power: str
    cause: Charge
    influence: int = 0

    def __str__(self) -> str:
        return f"excommunicate {self.power} for {self.cause}{spending_words(self.influence)}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        """A charge of plotting is never tested here, lest the refusal say whether it is true."""
        accused = self.power
        if power != PAPACY:
            return "only the Pope can excommunicate"
        if reason := not_a_rival(state, power, accused):
            return reason
        if accused in state.court.bans:
            return f"{accused} is already under the ban"
        if _is_proof(state, accused):
            return f"no ban can touch {accused} this year"
        if self.cause != "assassination" and not has_cause(state, accused, self.cause):
            return _no_cause(self)
        return cannot_assign(state, power, self.influence)

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        """Every rival may be accused of a plot; `open_causes` has the charges proven."""
        accused = state.powers if power == PAPACY else []
        return [cls(each, charge) for each in accused for charge in CAUSE_BONUS]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        accused = {order.power for order in at.written(cls)}
        doubt = "Nothing is proven, and a false charge fails whatever the dice."
        fresh = (x for x in cls.legal(*at.at_start) if x.power not in accused)
        notes = {x: "" if has_cause(at.known, x.power, x.cause) else doubt for x in fresh}
        cases = (Option(x, f"{x.power}, for {x.cause}", note) for x, note in notes.items())
        case = form.choice("Charge", sorted(cases, key=attrgetter("note")))
        influence = cls.ask_influence(form, at)
        alone, opposed = (percentage(ban_odds(case.cause, influence, x)) for x in (0, 2))
        form.say(
            f"{alone} for a true charge, if nobody else spends influence.",
            f"{opposed} against 2 influence (§12.2).",
        )
        return replace(case, influence=influence)


class Charged(Event, frozen=True):
    TOPIC, RULE = Topic.COURT, "§12.2"
    power: str
    charge: Charge

    def sentence(self) -> str:
        return f"The Pope charged {self.power} with {CHARGE_WORDS[self.charge]}."


class Contested(Event, frozen=True):
    """The two rolls of an excommunication, with the influence for and against it."""

    TOPIC, RULE = Topic.COURT, "§12.2"
    power: str
    charge: Charge
    modifier: int
    pope_roll: Roll
    pope_influence: int
    defence_roll: Roll
    defence_influence: int

    def sentence(self) -> str:
        pope = roll_with(
            self.pope_roll, ("the cause", self.modifier), ("influence", self.pope_influence)
        )
        defence = roll_with(self.defence_roll, ("influence", self.defence_influence))
        return f"The Pope rolled {pope}. {self.power} rolled {defence}."


class ChargeFailed(Event, frozen=True):
    """`barred` marks one that Gott Hilf Mir stopped before the dice."""

    TOPIC, RULE = Topic.COURT, "§12.2"
    power: str
    barred: bool = False

    def sentence(self) -> str:
        if self.barred:
            return f"The charge against {self.power} fell, for no ban could touch it that year."
        return f"The charge against {self.power} failed."


class Excommunicated(Event, frozen=True):
    """`prestige` and `influence` are the points lost."""

    TOPIC, RULE = Topic.COURT, "§12.3"
    power: str
    ruler: str
    charge: Charge
    prestige: int
    influence: int
    diplomacy: int

    def sentence(self) -> str:
        return (
            f"The Pope excommunicated {self.ruler} for {CHARGE_WORDS[self.charge]}. "
            f"{self.power} lost {self.prestige} prestige and {self.influence} influence, "
            f"and was left with Diplomacy {self.diplomacy}."
        )


def pope_wins(charge: Charge, pope: int, defence: int) -> bool:
    """Each side is its die with its influence. A tie fails."""
    return pope + CAUSE_BONUS[charge] > defence


def awaits_cause(game: Game, state: State, power: str, order: Excommunicate) -> bool:
    """Whether a charge lacks only its cause, which the accused may yet give this turn."""
    return order.check(game, state, power) == _no_cause(order)


def _no_cause(order: Excommunicate) -> str:
    return f"no {order.cause} by {order.power} is on record for this year or last"


def judge_excommunications(play: TurnContext) -> None:
    treat_with_the_pope(play)
    if cases := councils_to_sit(play) + _bring_charges(play):
        gather_influence(play, cases)
    for case in cases:
        if case.charge:
            _contest(play, case.power, case.charge)
        else:
            sit_council(play, case.power)
    bans.endure_bans(play)


def _is_proof(state: State, power: str) -> bool:
    return bool(state.modifiers_on(power, "ban-proof"))


def _bring_charges(play: TurnContext) -> list[Case]:
    cases: list[Case] = []
    for power, order in play.orders(Excommunicate):
        if reason := order.check(play.game, play.state, power) or _too_soon(play, order, cases):
            play.refuse(power, order, reason)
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
    contest = Contested(accused, charge, CAUSE_BONUS[charge], pope, backing, defence, against)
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


def ban_odds(charge: Charge, for_ban: int = 0, against: int = 0) -> Fraction:
    """The chance that a true charge succeeds, given the influence on each side (§12.2)."""
    net = for_ban - against
    return odds_of(lambda pope, defence: pope_wins(charge, pope + net, defence), DIE, DIE)


RULE = Rule(orders=[Excommunicate])
