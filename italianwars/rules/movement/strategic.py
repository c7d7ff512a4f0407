"""Strategic movement: long marches through friendly country, after the retreats (§15)."""

from collections import Counter
from itertools import groupby
from typing import Self

from msgspec.structs import replace

from italianwars.core.board import Board
from italianwars.core.dice import Roll
from italianwars.core.english import listed, unit_of
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form, Option
from italianwars.core.game import Game, board_of
from italianwars.core.hooks import hook
from italianwars.core.orders import Order, Situation
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.units import KIND_NAMES, Piece, Unit
from italianwars.core.written import Syntax
from italianwars.rules.armies.sieges import Besiege
from italianwars.rules.movement.events import OrderResult
from italianwars.rules.movement.orders import BASE_GAME, no_such_unit
from italianwars.rules.movement.strait import Allow, Passage
from italianwars.rules.movement.wordings import GO, GOES, TO, WILL, is_in_field

MOVES_A_TURN = 2
MarchPath = tuple[str, ...]
STRATEGIC = "(strategic | strategically | strat | sm | redeploy~) [move~ | movement]"


class Strategic(Order, frozen=True):
    """A strategic move, made after the retreats."""

    RULE, MENU, TITLE = BASE_GAME, "Units", "Strategic move"
    NOTE = "It comes after the retreats, from where the unit's own order takes it."
    SYNTAX = Syntax(
        f"{STRATEGIC} <unit:own> {TO} <to:area>",
        f"<unit:own> {WILL} [{GO}] {STRATEGIC} {TO} <to:area>",
        f"<unit:own> {GOES} <to:area> [,] [by | as] {STRATEGIC}",
        example="strategic A Bari - Capua",
        likely=is_in_field,
    )

    unit: Piece
    to: str

    def __str__(self) -> str:
        return f"strategic {self.unit} - {self.to}"

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        def ends(unit: Unit) -> list[str]:
            """From where its own order and the earlier marches leave things."""
            taken = [order.to for order in at.written(cls) if order.unit != unit.piece]
            if unit.kind == "G" or unit.siege or len(taken) >= MOVES_A_TURN or unit.area in taken:
                return []
            return [to for to in offered_marches(at, unit.area) if to not in taken]

        free = [] if at.halted else at.moved.units(at.power)
        unit = form.choice("Unit", (Option(x, str(x), area=x.area) for x in free if ends(x)))
        return cls(unit.piece, form.choice("To", at.places(ends(unit))))


class MovedStrategically(Event, frozen=True):
    """`path` runs from the unit's area to the one it ends in."""

    TOPIC, RULE = Topic.RETREATS, "base game"
    power: str
    unit: Piece
    path: tuple[str, ...]

    def sentence(self) -> str:
        _, *between, to = self.path
        by_way = f", by way of {listed(between)}" if between else ""
        return f"The {unit_of(self.power, self.unit)} made a strategic move to {to}{by_way}."


class PrecedenceRolled(Event, frozen=True):
    """Powers with as many cities each rolled a die; the highest moves strategically first."""

    TOPIC, RULE = Topic.RETREATS, "base game"
    powers: tuple[str, ...]
    rolls: tuple[Roll, ...]

    def sentence(self) -> str:
        rolls = (f"{power} {roll}" for power, roll in zip(self.powers, self.rolls, strict=True))
        why = "With as many cities, these rolled to move first in strategic movement"
        return f"{why}: {listed(rolls)}."


def move_strategically(play: TurnContext) -> None:
    orders: dict[str, list[Strategic]] = {}
    for power, order in play.orders(Strategic):
        if power in play.halted:
            play.refuse(power, order, *play.halted[power])
        else:
            orders.setdefault(power, []).append(order)
    if not orders:
        return
    results = [result for result in play.happened(OrderResult) if result.order.unit.kind != "G"]
    starting = {r.order.unit.area: Unit(r.power, r.order.unit.kind, "") for r in results}
    passage = Passage(play.board, starting, play.orders(Allow))
    besiegers = {r.order.unit.area for r in results if isinstance(r.order, Besiege) and r.succeeded}
    areas = play.board.areas
    cities = Counter(owner for area, owner in play.state.control.items() if areas[area].city)
    for power in _ranked(play, {power: cities[power] for power in orders}, throw=1):
        _march(play, power, orders[power], passage, besiegers)


def cannot_march(
    game: Game, state: State, power: str, order: Strategic, passage: Passage
) -> str | None:
    """Why the move cannot be made from this position."""
    unit, board = state.unit(order.unit), board_of(game, state)
    if unit is None or unit.power != power:
        return no_such_unit(power, order.unit)
    if unit.kind == "G":
        return "a garrison never leaves its city"
    if order.to == unit.area:
        return f"it is in {order.to} already"
    if not board.can_hold(unit.kind, order.to):
        return f"no {KIND_NAMES[unit.kind]} can enter {order.to}"
    if state.control.get(order.to) != power:
        return f"{power} does not control {order.to}"
    if not _is_empty(state, order.to):
        return f"{order.to} is not empty"
    if order.to not in marches(game, state, unit, passage):
        return f"no open way leads from {unit.area} to {order.to}"
    return None


@hook
def marches(game: Game, state: State, unit: Unit, passage: Passage) -> dict[str, MarchPath]:
    """A shortest path to each province that an army or fleet could end in."""
    board = board_of(game, state)
    paths: dict[str, MarchPath] = {unit.area: (unit.area,)}
    reached = [unit.area]
    for here in reached:
        for to in board.neighbours[here]:
            if to not in paths and may_step(board, state, unit, here, to, passage):
                paths[to] = (*paths[here], to)
                reached.append(to)
    return {
        to: paths[to]
        for to in sorted(reached[1:])
        if state.control.get(to) == unit.power and board.can_hold(unit.kind, to)
    }


def offered_marches(at: Situation, area: str) -> dict[str, MarchPath]:
    """Those of the army or fleet that the orders so far would leave in the area."""
    passage = Passage(at.game.tables.board, at.ready.field_units)
    return marches(at.game, at.moved, at.moved.field_units[area], passage)


def may_step(board: Board, state: State, unit: Unit, here: str, to: str, passage: Passage) -> bool:
    afloat = board.areas[here].is_sea or board.areas[to].is_sea
    reach = board.reach["F" if afloat else unit.kind]
    if to not in reach[here] or passage.closed(unit.power, here, to):
        return False
    if unit.kind == "A" and board.areas[to].is_sea:
        fleet = state.field_units.get(to)
        return fleet is not None and fleet.power == unit.power
    if not _is_empty(state, to):
        return False
    if board.areas[to].is_province:
        return to in state.control and passage.allowed(state.control[to], unit.power)
    return any(state.control.get(shore) == unit.power for shore in board.neighbours[to])


def _is_empty(state: State, area: str) -> bool:
    """Only its controller's garrison leaves a province empty."""
    garrison = state.garrisons.get(area)
    foreign = garrison is not None and garrison.power != state.control.get(area)
    return not (area in state.field_units or area in state.rebellions or foreign)


def _march(
    play: TurnContext, power: str, orders: list[Strategic], passage: Passage, besiegers: set[str]
) -> None:
    state = play.state
    arrived: list[str] = []
    for order in orders:
        why = cannot_march(play.game, state, power, order, passage)
        if len(arrived) == MOVES_A_TURN:
            why = f"a power makes only {MOVES_A_TURN} strategic moves a turn"
        elif order.unit.area in arrived:
            why = "it has made its strategic move"
        elif not why and order.unit.area in besiegers:
            why = "it is in a siege"
        if why:
            play.refuse(power, order, why)
            continue
        unit = state.field_units[order.unit.area]
        arrived.append(follow(play, unit, marches(play.game, state, unit, passage)[order.to]))


@hook
def follow(play: TurnContext, unit: Unit, path: MarchPath) -> str:
    """Make a strategic move, and give the area in which it ends."""
    play.state.lift(unit)
    play.state.put(replace(unit, area=path[-1]))
    play.announce(MovedStrategically(unit.power, unit.piece, path))
    return path[-1]


def _ranked(play: TurnContext, scores: dict[str, int], throw: int) -> list[str]:
    """The highest first. Those that tie roll a die, and again if need be."""
    order: list[str] = []
    for _, group in groupby(sorted(scores, key=lambda power: -scores[power]), key=scores.get):
        tied = list(group)
        if len(tied) > 1:
            again = f" {throw}" if throw > 1 else ""
            rolls = tuple(play.roll(f"strategic {power}{again}", 6) for power in tied)
            play.announce(PrecedenceRolled(tuple(tied), rolls))
            totals = {power: roll.total for power, roll in zip(tied, rolls, strict=True)}
            tied = _ranked(play, totals, throw + 1)
        order += tied
    return order


def strategic_choices(game: Game, state: State, unit: Unit) -> list[Strategic]:
    """The strategic moves open to the unit if nothing else moves and nobody gives leave."""
    if unit.kind == "G":
        return []
    board = board_of(game, state)
    passage = Passage(board, state.field_units)
    return [Strategic(unit.piece, to) for to in marches(game, state, unit, passage)]


RULE = Rule(orders=[Strategic])
