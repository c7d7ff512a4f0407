"""The season's news as a correspondent in Rome would write it, from public events alone."""

import re
from collections.abc import Iterable

from italianwars.core.calendar import Turn
from italianwars.core.english import counted, listed, owned_unit
from italianwars.core.events import Event
from italianwars.rules.armies.sieges import CityFell
from italianwars.rules.battles.captives import LeaderCaptured
from italianwars.rules.battles.events import BattleDecided
from italianwars.rules.battles.losses import LeaderFell
from italianwars.rules.bribes import BribeTaken
from italianwars.rules.church.excommunication import Excommunicated
from italianwars.rules.control import ConquestChanged
from italianwars.rules.disasters import Perished
from italianwars.rules.elimination import Eliminated
from italianwars.rules.loans import Defaulted
from italianwars.rules.movement.events import OrderResult
from italianwars.rules.movement.orders import Advance
from italianwars.rules.rebellions import RebelsRose
from italianwars.rules.succession import RulerDied
from italianwars.rules.victory import FinalScores

_MOST = 6  # items told in full; the rest are counted
_QUIET = (
    (
        "Of war there is nothing to tell: no battle was fought and no city fell, and the "
        "captains draw their pay."
    ),
    "No battle was fought this season, nor any city taken. Prudent men say that it cannot last.",
    (
        "The couriers bring no word of battle or of any city lost; only of ambassadors, who are "
        "much about."
    ),
)
_OPENINGS = (
    "Letters from {} say that",
    "It is written from {} that",
    "From {} we hear that",
    "A courier from {} reports that",
)
_VICTORIES = (
    "{} has given battle to {}, and has won the day",
    "the arms of {} have prevailed over {}, after hard fighting",
    "{} is master of the field, and {} must count the cost",
)
# As a correspondent names the powers whose names are no nouns.
_STYLES = {"Imperial": "the Emperor", "Ottoman": "the Turk", "Papal States": "the Holy See"}
_STYLED = re.compile(rf"(?:the )?\b({'|'.join(_STYLES)})\b(?! (?:army|fleet|garrison))")


def newsletter(events: Iterable[Event], turn: Turn) -> list[str]:
    """What mattered, the weightiest first. The wording turns with the seasons."""
    public = [event for event in events if event.public]
    items = [x for kind in _WEIGHT for x in public if type(x) is kind and _matters(x)]
    start = turn.year + turn.season
    news = [_told(x, _OPENINGS[(start + n) % len(_OPENINGS)]) for n, x in enumerate(items[:_MOST])]
    if not any(isinstance(event, BattleDecided | CityFell | FinalScores) for event in items):
        news.append(_QUIET[start % len(_QUIET)])
    if marches := _marches(public):
        news.append(marches)
    if more := len(items[_MOST:]):
        news.append(f"Of {counted(more, 'other matter')} the full account must speak.")
    return [_styled(item) for item in news]


_WEIGHT: tuple[type[Event], ...] = (
    FinalScores,
    Eliminated,
    ConquestChanged,
    RulerDied,
    Excommunicated,
    BattleDecided,
    LeaderFell,
    LeaderCaptured,
    CityFell,
    Defaulted,
    BribeTaken,
    RebelsRose,
    Perished,
)


def _styled(item: str) -> str:
    styled = _STYLED.sub(lambda found: _STYLES[found[1]], item)
    return re.sub(r"(^|\. )the ", r"\1The ", styled)


def _matters(event: Event) -> bool:
    return not isinstance(event, ConquestChanged) or event.conqueror != event.before


def _told(event: Event, opening: str) -> str:
    match event:
        case BattleDecided():
            return _battle(event, opening.format(event.battle.areas[0]))
        case CityFell(power, area):
            return (
                f"{opening.format(area)} the city, despairing of relief, has opened its gates to "
                f"{power}."
            )
        case Eliminated(power):
            return (
                f"It is all over with {power}, whose name is struck from the list of powers. So "
                "turns the wheel."
            )
        case ConquestChanged(country, str(conqueror)):
            return (
                f"{country} has a new master: {conqueror} holds the whole of it, and calls it home."
            )
        case RulerDied(power, ruler, cause, successor):
            return (
                f"The bells toll in {power} for {ruler}{f' ({cause})' * bool(cause)}, and "
                f"{successor} now rules there."
            )
        case Excommunicated(power, ruler):
            return (
                f"His Holiness has cast {ruler} out of the Church, with bell, book and candle; "
                f"{power} is shunned."
            )
        case Defaulted(power):
            return (
                f"The bankers have closed their books to {power}, which could not pay, and have "
                "seized its treasury."
            )
        case BribeTaken():
            return f"Gold has done what steel did not at {event.target.area}. {event.sentence()}"
        case RebelsRose(area, against):
            return (
                f"{opening.format(area)} the people have risen against {against}, and ring the "
                "bells backward."
            )
        case Perished(power, unit, of):
            return (
                f"{opening.format(unit.area)} {of} has carried off {owned_unit(power, unit)}. God "
                "keep us from the like."
            )
    return event.sentence()


def _battle(event: BattleDecided, opening: str) -> str:
    sides = [side.power for side in event.battle.sides]
    beaten = listed(power for power in sides if power != event.winner)
    if event.settled == "postponed":
        return (
            f"{opening} {listed(sides)} lie encamped in sight of each other, and will not yet "
            "fight."
        )
    if not event.winner:
        return f"{opening} {listed(sides)} met in the field, and that neither had the better of it."
    if event.settled == "concession":
        return f"{opening} {beaten} gave up the field to {event.winner} without a blow."
    victory = _VICTORIES[sum(map(ord, opening)) % len(_VICTORIES)]
    return f"{opening} {victory.format(event.winner, beaten)}."


def _marches(events: list[Event]) -> str:
    gone: dict[str, list[str]] = {}
    for event in events:
        if isinstance(event, OrderResult) and isinstance(event.order, Advance) and event.succeeded:
            gone.setdefault(event.power, []).append(event.order.to)
    busiest = sorted(gone, key=lambda power: -len(gone[power]))
    told = [f"{power} is in {listed(gone[power])}" for power in busiest[:3]]
    others = f"; and {listed(busiest[3:])} also stir{'s' * (len(busiest) == 4)}" * bool(busiest[3:])
    return f"Banners are on the roads: {'; '.join(told)}{others}." if told else ""
