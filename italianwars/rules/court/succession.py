"""Who rules each power, with what Diplomacy, and who follows (§4.5.2.1)."""

from italianwars.model.events.court import RulerDied
from italianwars.model.game import Game
from italianwars.model.manifests import Leader
from italianwars.model.scenario import PAPACY
from italianwars.model.state import State
from italianwars.rules.armies import leaders
from italianwars.rules.court.bans import lift_all_bans
from italianwars.rules.play import TurnContext
from italianwars.rules.realm import modifiers

REGENT = "the regent"  # rules, unnamed, once the Leaders Directory has no heir left
REGENT_DIPLOMACY = 2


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
        leaders.kill_leader(play, dead.id)
    successor = ruler_name(game, state, power)
    play.announce(RulerDied(power, name, cause, successor, diplomacy(game, state, power)))
    if power == PAPACY:
        lift_all_bans(play, "the Pope died")
