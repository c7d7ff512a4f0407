"""Where an army must ask leave to pass: over the Po, and on a march through nobody's land."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import pairwise

from italianwars.house_rules.towns.state import BRIDGES, DIE, FIGURES, NAME, TownRoll
from italianwars.plugin import (
    AUTONOMOUS,
    Board,
    Dislodged,
    Event,
    Game,
    MarchPath,
    OrderResult,
    Passage,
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
    board_of,
    may_step,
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


def _ask_leave(
    play: TurnContext, kind: type[TownRoll], word: str, power: str, area: str, needed: int
) -> bool:
    """A place that nobody controls answers each power once a turn. `word` names the roll."""
    for asked in play.happened(kind):
        if (asked.power, asked.area) == (power, area):
            return asked.succeeded
    asked = kind(power, area, play.roll(f"{word} {area} by {power}", DIE), needed)
    play.announce(asked)
    return asked.succeeded


def _refused_at(play: TurnContext, power: str, unit: Piece, to: str | None) -> str | None:
    """The fortress, if the step needs leave of one that nobody controls, and is not given it."""
    fortress = fortress_on(play.game, unit, to)
    if not fortress or fortress in play.state.control:
        return None
    needed = FIGURES.of(play.game).cross_the_river
    return (
        None if _ask_leave(play, CrossingAsked, "crossing", power, fortress, needed) else fortress
    )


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
    if fortress := _refused_at(play, power, order.unit, aim(order)):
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


class PassageAsked(TownRoll, frozen=True):
    TOPIC = Topic.RETREATS

    def sentence(self) -> str:
        did = "opened" if self.succeeded else "closed"
        return f"{self.area} {did} its roads to {self.power} {self.dice}."


class MarchTurnedBack(Event, frozen=True):
    TOPIC, RULE = Topic.RETREATS, NAME
    power: str
    start: str
    end: str
    by: str

    def sentence(self) -> str:
        march = f"The strategic move of {self.power} from {self.start} to {self.end}"
        return f"{march} was turned back by {self.by}."


def needed_to_pass(game: Game, board: Board, area: str) -> int:
    figures = FIGURES.of(game)
    return figures.pass_a_city if board.areas[area].city else figures.pass_open_country


def marches(
    _: Usual[dict[str, MarchPath]], /, game: Game, state: State, unit: Unit, passage: Passage
) -> dict[str, MarchPath]:
    """The way to each province that the dice are likeliest to allow; of equals, the shortest."""
    board, paths = board_of(game, state), dict[str, MarchPath]()
    frontier: list[tuple[Fraction, int, MarchPath]] = [(Fraction(-1), 0, (unit.area,))]
    while frontier:
        odds, steps, path = heappop(frontier)
        if path[-1] not in paths:
            paths[path[-1]] = path
            for to, chance in _steps(game, board, state, unit, path[-1], passage):
                heappush(frontier, (odds * chance, steps + 1, (*path, to)))
    return {
        to: paths[to]
        for to in sorted(paths.keys() - {unit.area})
        if state.control.get(to) == unit.power and board.can_hold(unit.kind, to)
    }


def _steps(
    game: Game, board: Board, state: State, unit: Unit, here: str, passage: Passage
) -> Iterator[tuple[str, Fraction]]:
    piece = Piece(unit.kind, here)
    for to in board.neighbours[here]:
        if shut(game, state, unit.power, piece, to):
            continue
        chance, fortress = Fraction(1), fortress_on(game, piece, to)
        if fortress and fortress not in state.control:
            chance = _chance(FIGURES.of(game).cross_the_river)
        if may_step(board, state, unit, here, to, passage):
            yield to, chance
        elif _is_open(board, state, piece, to) and not passage.closed(unit.power, here, to):
            yield to, chance * _chance(needed_to_pass(game, board, to))


def _chance(needed: int) -> Fraction:
    return Fraction(DIE + 1 - needed, DIE)


def _is_open(board: Board, state: State, piece: Piece, to: str) -> bool:
    """Whether the next step is into nobody's province, with at most an autonomous garrison."""
    return (
        to in board.reach["F" if board.areas[piece.area].is_sea else piece.kind][piece.area]
        and board.areas[to].is_province
        and to not in state.control
        and all(unit.power == AUTONOMOUS for unit in state.units_in(to))
    )


def follow(usual: Usual[str], /, play: TurnContext, unit: Unit, path: MarchPath) -> str:
    """A unit that is turned back anywhere stays where it began."""
    for here, to in pairwise(path):
        if by := _refusal(play, unit.power, Piece(unit.kind, here), to):
            play.announce(MarchTurnedBack(unit.power, unit.area, path[-1], by))
            return unit.area
    return usual(play, unit, path)


def _refusal(play: TurnContext, power: str, piece: Piece, to: str) -> str | None:
    if fortress := _refused_at(play, power, piece, to):
        return fortress
    on_foot = play.board.can_hold(piece.kind, to) and play.board.areas[to].is_province
    if not on_foot or to in play.state.control:
        return None
    needed = needed_to_pass(play.game, play.board, to)
    return None if _ask_leave(play, PassageAsked, "passage", power, to, needed) else to
