"""A turn as one reader may see it. Players' papers are made from nothing else."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from italianwars.core.calendar import Turn
from italianwars.core.events import AnyEvent, Event
from italianwars.core.game import Game
from italianwars.core.money import Posting
from italianwars.core.outcome import Outcome, Waiting
from italianwars.core.questions import Question
from italianwars.core.returns import Reading
from italianwars.core.state import State
from italianwars.core.units import Unit
from italianwars.views.knowledge import known_state


class PlayerView(Struct, frozen=True, kw_only=True):
    """`reader` is a power, or None for the public. `questions` and `dislodged` are the reader's."""

    game: Game
    reader: str | None
    turn: Turn
    waiting: bool
    state: State
    events: tuple[Event, ...]
    postings: tuple[Posting, ...]
    readings: tuple[Reading, ...]
    questions: tuple[Question, ...]
    dislodged: tuple[Unit, ...]

    def happened(self, kind: type[AnyEvent]) -> list[AnyEvent]:
        return [event for event in self.events if isinstance(event, kind)]


def view_of(game: Game, outcome: Outcome, reader: str | None) -> PlayerView:
    return PlayerView(
        game=game,
        reader=reader,
        turn=outcome.turn,
        waiting=isinstance(outcome, Waiting),
        state=known_state(game, outcome.state, reader),
        events=tuple(visible(outcome.events, reader)),
        postings=tuple(each for each in outcome.postings if may_read(each, reader)),
        readings=outcome.readings.get(reader or "", ()),
        questions=tuple(each for each in outcome.questions if reader and each.asked_of == reader),
        dislodged=tuple(unit for unit in outcome.dislodged if unit.power == reader),
    )


def visible(events: Iterable[Event], reader: str | None) -> list[Event]:
    """The events a reader may see, with no word of who else sees them."""
    return [
        event if event.public else replace(event, seen_by=(reader,))
        for event in events
        if event.public or reader in event.seen_by
    ]


def may_read(posting: Posting, reader: str | None) -> bool:
    """Every change of prestige is public; other postings are for those whose accounts they move."""
    return posting.currency == "prestige" or reader in (posting.source, posting.sink)
