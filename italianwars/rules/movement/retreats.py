"""Retreats (§7.5)."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from italianwars.model.events.movement import Cause, Dislodged, LostInRetreat, Retreated
from italianwars.model.gm.answers import RetreatTo
from italianwars.model.house import adjustable
from italianwars.model.orders.movement import DISBAND, GARRISON, Retreat
from italianwars.model.questions import Question, retreat_name
from italianwars.model.units import KIND_NAMES, Unit
from italianwars.rules.armies import garrisons
from italianwars.rules.play import TurnContext, reject


def make_retreats(play: TurnContext) -> None:
    """All retreat at once, so nothing is done until every choice is in."""
    events = {event.unit: event for event in play.happened(Dislodged)}
    ways = {unit: refuges(play, events[unit.piece]) for unit in play.dislodged}
    chosen = {
        unit: _choose(play, unit, events[unit.piece], open_ways)
        for unit, open_ways in ways.items()
        if open_ways and not _destroyed(unit)
    }
    play.wait()
    arrivals = Counter(chosen.values())
    for unit in play.dislodged:
        to = chosen.get(unit)
        if to is None:
            cause: Cause = "no troops" if _destroyed(unit) else "nowhere to go"
            play.announce(LostInRetreat(unit.power, unit.piece, cause))
        elif to == DISBAND:
            play.announce(LostInRetreat(unit.power, unit.piece, "disbanded"))
        elif to == GARRISON:
            play.state.put(garrisons.into_garrison(play, unit))
            play.announce(Retreated(unit.power, unit.piece, unit.area))
        elif arrivals[to] > 1:
            play.announce(LostInRetreat(unit.power, unit.piece, "collided", to))
        else:
            play.state.put(replace(unit, area=to))
            play.announce(Retreated(unit.power, unit.piece, to))
    play.dislodged.clear()


@adjustable
def refuges(play: TurnContext, dislodged: Dislodged) -> tuple[str, ...]:
    """Where a dislodged unit may go: areas in alphabetical order, then GARRISON."""
    return tuple(to for to in dislodged.ways_out if to not in play.state.field_units)


def _destroyed(unit: Unit) -> bool:
    return unit.kind == "A" and not unit.troops


def _choose(play: TurnContext, unit: Unit, event: Dislodged, ways: tuple[str, ...]) -> str | None:
    choices = (*ways, DISBAND)
    ranked = [
        order.choices
        for power, order in play.orders(Retreat)
        if power == unit.power and order.unit == unit.piece
    ]
    if ranked and (choice := _first(ranked[-1], choices)):
        return choice
    if unit.power in play.absent:
        return ways[0]
    question = Question(
        name=retreat_name(unit.piece),
        prompt=f"{event.by} has dislodged the {KIND_NAMES[unit.kind]} of {unit.power} from "
        f"{unit.area}. Where does it retreat?",
        rule="§7.5",
        choices=choices,
        asked_of=unit.power,
        about=(unit.power, choices),
    )
    line = play.answer(question)
    if line is None:
        return None
    answered = line.entry.choices if isinstance(line.entry, RetreatTo) else ()
    remedy = f"Write one of: {', '.join(choices)}."
    return _first(answered, choices) or reject(line, f"{unit} cannot retreat there.", remedy)


def _first(ranked: Sequence[str], legal: Sequence[str]) -> str | None:
    return next((choice for choice in ranked if choice in legal), None)
