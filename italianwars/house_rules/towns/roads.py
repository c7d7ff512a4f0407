"""Strategic movement through provinces that nobody controls, and over the Po."""

from collections.abc import Iterator
from fractions import Fraction
from heapq import heappop, heappush
from itertools import pairwise

from italianwars.house_rules.towns import river
from italianwars.house_rules.towns.state import DIE, FIGURES, NAME, TownRoll
from italianwars.plugin import (
    AUTONOMOUS,
    Board,
    Event,
    Game,
    MarchPath,
    Passage,
    Piece,
    State,
    Topic,
    TurnContext,
    Unit,
    Usual,
    board_of,
    may_step,
)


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
        if river.shut(game, state, unit.power, piece, to):
            continue
        chance, fortress = Fraction(1), river.fortress_on(game, piece, to)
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
    control, fortress = play.state.control, river.fortress_on(play.game, piece, to)
    if fortress and fortress not in control and not river.grants(play, power, fortress):
        return fortress
    on_foot = play.board.can_hold(piece.kind, to) and play.board.areas[to].is_province
    return to if on_foot and to not in control and not _lets_pass(play, power, to) else None


def _lets_pass(play: TurnContext, power: str, area: str) -> bool:
    needed = needed_to_pass(play.game, play.board, area)
    return river.ask_leave(play, PassageAsked, "passage", power, area, needed)
