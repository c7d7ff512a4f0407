"""The parts of a turn's saved events that the frames read, under their saved names.

Only these fields are decoded, which is what lets hundreds of turns load quickly.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar
from weakref import WeakKeyDictionary

from msgspec import DecodeError, Raw, Struct

from italianwars.campaign.files import damaged, from_json
from italianwars.campaign.results import EVENTS, Results

Facts = TypeVar("Facts")


class SavedEvent(Struct, frozen=True, gc=False):
    kind: str
    topic: str
    rule: str
    sentence: str
    public: bool
    facts: Raw


class SavedEvents:
    """A turn's events, in the order in which they happened."""

    def __init__(self, results: Results) -> None:
        self.all = results.decode(EVENTS, list[SavedEvent])
        self._place = results.place + EVENTS

    def facts(self, event: SavedEvent, shape: type[Facts]) -> Facts:
        return from_json(bytes(event.facts), shape, self._place)

    def read(self, reader: Callable[[bytes], Facts], saved: Raw) -> Facts:
        """For a `reader` that remembers what it has read: much repeats from turn to turn."""
        try:
            return reader(bytes(saved))
        except DecodeError as fault:
            raise damaged(self._place, str(fault)) from None

    def of(self, kind: str, shape: type[Facts]) -> Iterator[Facts]:
        """The facts of each event of one kind."""
        return (self.facts(event, shape) for event in self.all if event.kind == kind)


_READ: WeakKeyDictionary[Results, SavedEvents] = WeakKeyDictionary()


def saved_events(results: Results) -> SavedEvents:
    """Read once for all the frames that need them."""
    if results not in _READ:
        _READ[results] = SavedEvents(results)
    return _READ[results]
