"""Events as an account of the turn: its paragraphs under their headings, and its headlines."""

from collections.abc import Iterable

from msgspec import Struct

from italianwars.core.events import Event, Topic
from italianwars.rules.armies.sieges import CityFell
from italianwars.rules.battles.events import BattleDecided
from italianwars.rules.bribes import BribeTaken
from italianwars.rules.control import ConquestChanged
from italianwars.rules.disasters import Perished
from italianwars.rules.elimination import Eliminated
from italianwars.rules.loans import Defaulted
from italianwars.rules.rebellions import RebelsRose
from italianwars.rules.victory import FinalScores


class Notice(Struct, frozen=True):
    """One event in words. Unless it is `public`, only the GM and `seen_by` know of it."""

    text: str
    rule: str
    public: bool
    seen_by: tuple[str, ...]


def notices(events: Iterable[Event], topics: Iterable[Topic] = Topic) -> dict[Topic, list[Notice]]:
    """The events of some topics, in the topics' order. A topic with none is left out."""
    found: dict[Topic, list[Notice]] = {topic: [] for topic in topics}
    for event in events:
        if event.TOPIC in found:
            notice = Notice(event.sentence(), event.rule, event.public, event.seen_by)
            found[event.TOPIC].append(notice)
    return {topic: told for topic, told in found.items() if told}


class Acts(Struct, frozen=True):
    """A turn's events round its orders' results: before the march, in battle, and afterwards."""

    before: list[Event]
    battles: list[Event]
    after: list[Event]


def acts_of(events: Iterable[Event]) -> Acts:
    acts, marched = Acts([], [], []), False
    for event in events:
        marched = marched or event.TOPIC in (Topic.MOVEMENT, Topic.BATTLES)
        if event.TOPIC is Topic.BATTLES:
            acts.battles.append(event)
        elif event.TOPIC is not Topic.MOVEMENT:
            late = marched and event.TOPIC is not Topic.REFUSED
            (acts.after if late else acts.before).append(event)
    return acts


_MOST = 5
# The weightiest first.
HEADLINES: tuple[type[Event], ...] = (
    FinalScores,
    Eliminated,
    ConquestChanged,
    Defaulted,
    BattleDecided,
    CityFell,
    BribeTaken,
    Perished,
    RebelsRose,
)


def headlines(events: Iterable[Event]) -> list[str]:
    news = [event for event in events if event.public and type(event) in HEADLINES]
    news.sort(key=lambda event: HEADLINES.index(type(event)))
    more = [f"And {len(news) - _MOST} more."] * (len(news) > _MOST)
    return [event.sentence() for event in news[:_MOST]] + more
