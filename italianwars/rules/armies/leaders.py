"""Who may serve, who commands, and who follows a fallen leader (§4.5.2.1, §20.3)."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from italianwars.core.card_clauses import Target
from italianwars.core.cards import Act, Effect
from italianwars.core.english import listed
from italianwars.core.game import Game
from italianwars.core.manifests import Leader
from italianwars.core.sheets import General
from italianwars.core.state import State
from italianwars.core.tables import Tables
from italianwars.core.turn import TurnContext
from italianwars.core.units import Unit

MOST_GENERALS = 4
RANKS = "ACMN"
MAY_COMMAND = {"A": "A", "G": "AC"}  # by the unit's kind
CAPABILITIES = ("outstanding", "excellent", "good", "average", "poor")

UNNAMED = "an unnamed general"


def seniority_key(leader: Leader) -> tuple[int, int]:
    """Sorts the highest rank first, and within it the ablest."""
    return RANKS.index(leader.command), CAPABILITIES.index(leader.capability)


def unavailable(state: State, leader: Leader) -> str | None:
    """Why a leader can serve nobody."""
    forces = state.forces
    if leader.id in forces.dead:
        return f"{leader.name} is dead"
    if state.left_by_battles and (held := state.aftermath.captives.get(leader.id)):
        return f"{leader.name} is a prisoner of {held.captor}"
    if leader.id in forces.retired or (leader.inactive and leader.id not in forces.activated):
        return f"{leader.name} is inactive"
    if leader.command == "N":
        return f"{leader.name} has the rank N, and commands nothing"
    return None


def employer(state: State, leader: Leader) -> str:
    """A mercenary whom nobody hires serves his own power."""
    return state.forces.hired.get(leader.id, leader.power)


def cannot_serve(game: Game, state: State, power: str, leader_id: str) -> str | None:
    leader = game.tables.leaders.get(leader_id)
    if leader is None:
        return f"the Leaders Directory has no {leader_id}"
    if employer(state, leader) != power:
        return f"{leader.name} is not in the service of {power}"
    return unavailable(state, leader)


def general_choices(game: Game, state: State, power: str) -> list[Leader]:
    """The leaders whom a power may post to its units, the best first."""
    directory = game.tables.leaders
    hired = [directory[each] for each in sorted(state.forces.hired) if each in directory]
    known = (*_natives(game.tables, power), *(each for each in hired if each.power != power))
    serving = (each for each in known if employer(state, each) == power)
    return sorted((each for each in serving if not unavailable(state, each)), key=seniority_key)


@lru_cache(maxsize=64)
def _natives(tables: Tables, power: str) -> tuple[Leader, ...]:
    return tuple(each for each in tables.leaders.values() if each.power == power)


def led_by(tables: Tables, unit: Unit, generals: Iterable[str], commander: str = "") -> Unit:
    """The unit with these generals, under the one named or else the first who has the rank."""
    known = [each for each in generals if each in tables.leaders]
    fit = (each for each in known if tables.leaders[each].command in MAY_COMMAND[unit.kind])
    chief = commander if commander in known else next(fit, "")
    return replace(unit, generals=tuple(sorted(known, key=chief.__ne__)), commander=chief)


def without(tables: Tables, unit: Unit, gone: Iterable[str], successor: str = "") -> Unit:
    """The unit less some generals. A lost command passes to the highest rank left, as listed."""
    leaving = set(gone)
    left = [each for each in unit.generals if each not in leaving and each in tables.leaders]
    if left and not successor and unit.commander in leaving:
        successor = min(left, key=lambda each: RANKS.index(tables.leaders[each].command))
    return led_by(tables, unit, left, successor or unit.commander)


def generals_of(tables: Tables, unit: Unit) -> tuple[General, ...]:
    leaders = (tables.leaders[each] for each in unit.generals if each in tables.leaders)
    return tuple(
        General(each.id, each.name, each.command, each.capability, each.id == unit.commander)
        for each in leaders
    )


def recall(play: TurnContext, leader_id: str) -> None:
    """Take a leader from whichever unit he is with."""
    for unit in play.state.units():
        if leader_id in unit.generals:
            play.state.put(without(play.tables, unit, [leader_id]))


def staff(generals: Sequence[General], named: Callable[[General], str] = attrgetter("name")) -> str:
    """``under Charles VIII, with Trivulzio``."""
    chief = next((named(each) for each in generals if each.commands), UNNAMED)
    others = [named(each) for each in generals if not each.commands]
    return f"under {chief}" + f", with {listed(others)}" * bool(others)


def bury(play: TurnContext, leader_id: str) -> None:
    play.state.forces.dead.add(leader_id)
    play.state.forces.hired.pop(leader_id, None)
    recall(play, leader_id)


class LeaderServes(Effect, frozen=True):
    PHRASE, TEXT, TARGETS = "leader becomes active", "the leader becomes active", (Target.LEADER,)

    def apply(self, play: TurnContext, act: Act) -> None:
        play.state.forces.activated.add(act.target or "")
