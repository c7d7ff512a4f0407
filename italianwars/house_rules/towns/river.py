"""The Po, which an army crosses only by leave of a fortress."""

from collections.abc import Sequence

from italianwars.house_rules.towns.state import BRIDGES, DIE, FIGURES, NAME, TownRoll
from italianwars.plugin import (
    Dislodged,
    Game,
    OrderResult,
    Piece,
    Reason,
    Refusal,
    State,
    Support,
    Topic,
    TurnContext,
    Unit,
    UnitOrder,
    Usual,
    aim,
)


class CrossingAsked(TownRoll, frozen=True):
    TOPIC = Topic.MOVEMENT

    def sentence(self) -> str:
        did = "opened its bridges over the Po to" if self.succeeded else "shut the Po against"
        return f"{self.area} {did} {self.power} {self.dice}."


def fortress_on(game: Game, unit: Piece, to: str | None) -> str | None:
    """The fortress that commands the unit's step, if that is over the Po."""
    bridges = BRIDGES.of(game) if unit.kind == "A" else ()
    return next((x.fortress for x in bridges if {x.north, x.south} == {unit.area, to}), None)


def shut(game: Game, state: State, power: str, unit: Piece, to: str | None) -> str | None:
    """Why the step cannot even be tried."""
    fortress = fortress_on(game, unit, to)
    if fortress and (holder := state.control.get(fortress, power)) != power:
        return f"the Po is crossed there only at {fortress}, which {holder} controls"
    return None


def ask_leave(
    play: TurnContext, kind: type[TownRoll], word: str, power: str, area: str, needed: int
) -> bool:
    """A place that nobody controls answers each power once a turn. `word` names the roll."""
    for asked in play.happened(kind):
        if (asked.power, asked.area) == (power, area):
            return asked.succeeded
    asked = kind(power, area, play.roll(f"{word} {area} by {power}", DIE), needed)
    play.announce(asked)
    return asked.succeeded


def grants(play: TurnContext, power: str, fortress: str) -> bool:
    needed = FIGURES.of(play.game).cross_the_river
    return ask_leave(play, CrossingAsked, "crossing", power, fortress, needed)


def impossible(
    usual: Usual[str | None], /, game: Game, state: State, power: str, order: UnitOrder
) -> str | None:
    if fault := usual(game, state, power, order):
        return fault
    reason = shut(game, state, power, order.unit, aim(order))
    return Refusal(reason, NAME) if reason else None


def veto(
    usual: Usual[OrderResult | None], /, play: TurnContext, power: str, order: UnitOrder
) -> OrderResult | None:
    if vetoed := usual(play, power, order):
        return vetoed
    fortress = fortress_on(play.game, order.unit, aim(order))
    if fortress and fortress not in play.state.control and not grants(play, power, fortress):
        why = f"{fortress} would not let it over the Po"
        return OrderResult(power, order, Reason.STOPPED, why, under=NAME)
    return None


def refuges(
    usual: Usual[tuple[str, ...]], /, play: TurnContext, dislodged: Dislodged
) -> tuple[str, ...]:
    """A beaten army has no time to ask: it crosses only at a fortress of its own."""

    def is_open(to: str) -> bool:
        fortress = fortress_on(play.game, dislodged.unit, to)
        return not fortress or play.state.control.get(fortress) == dislodged.power

    return tuple(filter(is_open, usual(play, dislodged)))


def advances(usual: Usual[Sequence[str]], /, game: Game, state: State, unit: Unit) -> list[str]:
    return [x for x in usual(game, state, unit) if not shut(game, state, unit.power, unit.piece, x)]


def supports(
    usual: Usual[Sequence[Support]], /, game: Game, state: State, unit: Unit
) -> list[Support]:
    every = usual(game, state, unit)
    return [x for x in every if not shut(game, state, unit.power, unit.piece, aim(x))]
