"""The few public events by which a season will be remembered."""

from collections.abc import Iterable

from italianwars.core.events import Event
from italianwars.rules.armies.sieges import CityFell
from italianwars.rules.battles.events import BattleDecided
from italianwars.rules.bribes import BribeTaken
from italianwars.rules.control import ConquestChanged
from italianwars.rules.disasters import Perished
from italianwars.rules.elimination import Eliminated
from italianwars.rules.loans import Defaulted
from italianwars.rules.rebellions import RebelsRose
from italianwars.rules.victory import FinalScores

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
