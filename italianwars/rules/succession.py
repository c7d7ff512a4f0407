"""Who rules each power, with what Diplomacy, and who follows (§4.5.2.1)."""

from italianwars.core.cards import Act, Effect
from italianwars.core.english import capital
from italianwars.core.events import Event, Topic
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling, RulingForm
from italianwars.core.manifests import Leader
from italianwars.core.rule import Rule
from italianwars.core.scenario import PAPACY
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules import modifiers
from italianwars.rules.armies.leaders import bury
from italianwars.rules.church.bans import lift_all_bans
from italianwars.rules.rulings import must_be_playing

REGENT = "the regent"  # rules, unnamed, once the Leaders Directory has no heir left
REGENT_DIPLOMACY = 2


class RulerDied(Event, frozen=True):
    TOPIC, RULE = Topic.COURT, "§4.5.2.1"
    power: str
    ruler: str
    cause: str
    successor: str
    diplomacy: int

    def sentence(self) -> str:
        cause = f" ({self.cause})" if self.cause else ""
        return (
            f"In {self.power}, the reign of {self.ruler} ended in death{cause}. "
            f"{capital(self.successor)} succeeded, with Diplomacy {self.diplomacy}."
        )


def ruler(game: Game, state: State, power: str) -> Leader | None:
    return game.tables.leaders.get(state.court.rulers.get(power, ""))


def ruler_name(game: Game, state: State, power: str) -> str:
    leader = ruler(game, state, power)
    return leader.name if leader else REGENT


def diplomacy(game: Game, state: State, power: str) -> int:
    """The ruler's rating with its modifiers, less 1 under the ban (§12.3), and at least 0."""
    leader = ruler(game, state, power)
    rating = leader.diplomacy if leader else REGENT_DIPLOMACY
    rating += modifiers.total(state, power, "diplomacy")
    return max(0, rating - (power in state.court.bans))


def heir(game: Game, state: State, power: str) -> Leader | None:
    """The next living leader by seniority. One who was passed over or deposed comes last."""
    present = ruler(game, state, power)
    rank = present.seniority if present else 0
    line = (
        leader
        for leader in game.tables.leaders.values()
        if leader.power == power
        and leader.seniority
        and leader is not present
        and leader.id not in state.forces.dead
    )
    return min(line, key=lambda leader: (leader.seniority < rank, leader.seniority), default=None)


def enthrone(state: State, power: str, leader: Leader | None) -> None:
    """Seat a leader; or with none, a regent."""
    if leader:
        state.court.rulers[power] = leader.id
    else:
        state.court.rulers.pop(power, None)


def ruler_dies(play: TurnContext, power: str, cause: str) -> None:
    """Seat the heir. `cause` is such as ``assassinated``. No turmoil follows from this."""
    game, state = play.game, play.state
    dead, name = ruler(game, state, power), ruler_name(game, state, power)
    enthrone(state, power, heir(game, state, power))
    if dead:
        bury(play, dead.id)
    successor = ruler_name(game, state, power)
    play.announce(RulerDied(power, name, cause, successor, diplomacy(game, state, power)))
    if power == PAPACY:
        lift_all_bans(play, "the Pope died")


def kill_leader(play: TurnContext, leader_id: str, cause: str) -> None:
    """Record a death. A ruler's is announced with his succession; the caller tells of any other."""
    bury(play, leader_id)
    for power in play.state.powers:
        if play.state.court.rulers.get(power) == leader_id:
            ruler_dies(play, power, cause)


class RulerDies(Effect, frozen=True):
    PHRASE = "ruler of {who} dies"
    TEXT = "the ruler of {who} dies, and the next succeeds without turmoil"
    MOVES_UNITS = True

    def apply(self, play: TurnContext, act: Act) -> None:
        ruler_dies(play, act.subject(self), "of natural causes")


def _ask_ruler(form: RulingForm) -> "SetRuler":
    power = form.power()
    own = (each for each in form.tables.leaders.values() if each.power == power)
    return SetRuler(power, form.row("Ruler", own, dies=None))


class SetRuler(Ruling, frozen=True):
    """The ruler dies, and the next succeeds; or name a leader, to seat him."""

    FORM = DeskForm("Court: the ruler", _ask_ruler)
    SYNTAX = Syntax(
        "ruler [of] <power> (dies | died | dead | <leader>)",
        example="ruler France: dies",
    )

    power: str
    leader: str | None = None

    def body(self) -> str:
        return f"ruler {self.power}: {self.leader or 'dies'}"

    def apply(self, play: TurnContext) -> None:
        must_be_playing(play, self.power)
        if self.leader is None:
            ruler_dies(play, self.power, self.reason * (not self.secret))
            return
        leader = play.tables.leaders[self.leader]
        if leader.power != self.power:
            remedy = f"Name one of the leaders of {self.power}."
            raise InvalidRuling(f"{leader.name} is a leader of {leader.power}.", remedy)
        play.state.forces.dead.discard(leader.id)
        enthrone(play.state, self.power, leader)


RULE = Rule(rulings=[SetRuler])
