"""What a season comes to: a sealed turn, or questions."""

from msgspec import Struct

from italianwars.core.battlefield import ReadyBattle
from italianwars.core.calendar import Turn
from italianwars.core.dice import Roll
from italianwars.core.events import Event
from italianwars.core.money import Posting
from italianwars.core.questions import Asked, Question
from italianwars.core.returns import Reading
from italianwars.core.state import State
from italianwars.core.units import Unit


class Outcome(Struct, frozen=True, kw_only=True):
    """All that the turn has done, secrets included."""

    turn: Turn
    state: State
    events: tuple[Event, ...]
    postings: tuple[Posting, ...]
    rolls: tuple[Roll, ...]
    readings: dict[str, tuple[Reading, ...]]
    asked: Asked
    questions: tuple[Question, ...] = ()
    dislodged: tuple[Unit, ...] = ()  # off the board until they retreat
    ready_battles: tuple[ReadyBattle, ...] = ()  # those called, then those that may follow
    wants_returns: bool = False  # it stopped in the reading of Returns
    wants_second_returns: bool = False  # and those were Spring's second
    before_second_returns: bool = False  # it stopped in that reading or before it


class Sealed(Outcome, frozen=True, kw_only=True):
    """The turn is over, and `state` is the one that the next starts from."""


class Waiting(Outcome, frozen=True, kw_only=True):
    """The turn stopped at its `questions`. Its `state` is to be shown, never saved."""
