"""How stand-ins play with towns."""

from collections import Counter
from functools import lru_cache

from msgspec.structs import replace

from italianwars.house_rules.towns import conclave, roads
from italianwars.house_rules.towns.founding import FoundTown, WallTown
from italianwars.house_rules.towns.state import BRIDGES, FIGURES
from italianwars.house_rules.towns.townsmen import RaiseTownsmen
from italianwars.plugin import (
    Board,
    Game,
    Hold,
    Passage,
    Plan,
    Question,
    State,
    Strategic,
    UnitOrder,
    Usual,
    aim,
    debt,
    marches,
    victory_points,
)


def follow_style(usual: Usual[None], /, plan: Plan, style: str) -> None:
    """It plans on a board without the crossings that are shut to it, and spends what is left."""
    control, power = plan.state.control, plan.power
    shut = (x for x in BRIDGES.of(plan.game) if control.get(x.fortress, power) != power)
    plan.board = _without(plan.board, frozenset(frozenset((x.north, x.south)) for x in shut))
    usual(plan, style)
    for index, order in enumerate(plan.orders):  # a convoy does not avoid the river
        if isinstance(order, UnitOrder) and roads.shut(
            plan.game, plan.state, power, order.unit, aim(order)
        ):
            plan.orders[index] = Hold(order.unit)
    if style == "random":
        _at_random(plan)
        _try_a_road(plan)
    elif style == "automa":
        _invest(plan, debt(plan.state, power))


@lru_cache(maxsize=128)
def _without(board: Board, shut: frozenset[frozenset[str]]) -> Board:
    borders = (
        replace(x, army=False) if frozenset((x.a, x.b)) in shut else x for x in board.borders
    )
    return Board(board.areas.values(), borders)


def _invest(plan: Plan, reserve: int) -> None:
    """A town is a victory point and a ducat a year; townsmen are for a city with a foe at hand."""
    at, figures = (plan.game, plan.state, plan.power), FIGURES.of(plan.game)
    foes = {area for area, unit in plan.state.field_units.items() if unit.power != plan.power}
    for works in FoundTown.legal(*at):
        if foes.isdisjoint(plan.board.neighbours[works.area]):
            plan.spend(works, figures.founding_price, reserve)
    pip = figures.points_for_a_pip
    for order in RaiseTownsmen.legal(*at) if plan.game.settings.battles != "strength" else ():
        near = plan.board.neighbours[order.area]
        if order.points >= pip and order.area in plan.state.field_units and foes.intersection(near):
            plan.spend(RaiseTownsmen(order.area, pip), pip * figures.point_price, reserve)


def _at_random(plan: Plan) -> None:
    at, figures, chance = (plan.game, plan.state, plan.power), FIGURES.of(plan.game), plan.chance
    for works in chance.maybe([*FoundTown.legal(*at), *WallTown.legal(*at)]):
        plan.spend(works, figures.founding_price)
    for most in chance.maybe(RaiseTownsmen.legal(*at)) if chance.one_in(2) else ():
        points = 1 + chance.below(most.points)
        plan.spend(RaiseTownsmen(most.area, points), points * figures.point_price)


def _try_a_road(plan: Plan) -> None:
    """A strategic move through nobody's land, if a unit that holds has one."""
    if any(isinstance(order, Strategic) for order in plan.orders):
        return
    state, passage = plan.state, Passage(plan.board, plan.state.field_units)
    idle = [x.unit for x in plan.orders if isinstance(x, Hold) and x.unit.kind == "A"]
    for piece in plan.chance.maybe(idle):
        paths = marches(plan.game, state, state.field_units[piece.area], passage)
        risky = [to for to, path in paths.items() if not state.control.keys() >= set(path[1:])]
        plan.orders += [Strategic(piece, to) for to in plan.chance.maybe(risky)]


def answer(usual: Usual[str], /, game: Game, state: State, question: Question, style: str) -> str:
    """The automa joins the largest party of cardinals that is not the leading power's."""
    if style != "automa" or not isinstance(question, conclave.ConclaveQuestion):
        return usual(game, state, question, style)
    points, owned = victory_points(game, state), Counter(state.court.cardinals.values())
    leader = max(points, key=points.__getitem__)
    backers = [
        x for x in state.powers if x in question.choices and (x != leader or x == question.asked_of)
    ]
    return f"{question.name}: {max(backers, key=owned.__getitem__, default=conclave.ABSTAIN)}"
