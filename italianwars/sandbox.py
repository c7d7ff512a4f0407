"""The sandbox: one turn's movement on any board, by the very code that the season uses."""

from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from italianwars.bundled import bundled
from italianwars.core import board as core
from italianwars.core.calendar import FIRST_TURN
from italianwars.core.orders import Order
from italianwars.core.state import State
from italianwars.core.units import KIND_NAMES, Unit
from italianwars.errors import InputError, Problem
from italianwars.game_data import load_board
from italianwars.reading.orders import read_unit_order
from italianwars.rules.movement.engine import misordered, resolve_movement
from italianwars.rules.movement.events import OrderResult, Reason
from italianwars.rules.movement.orders import UnitOrder
from italianwars.rules.movement.strait import Allow, Passage
from italianwars.rules.movement.waves import Referee
from italianwars.views.scene import Scene
from italianwars.views.scenes import board_scene, counters_of, order_arrow

# Each power's orders: a list of lines, or one text.
Orders = Mapping[str, Iterable[str]]
Owned = TypeVar("Owned", Unit, OrderResult)


class Board(core.Board):
    """Areas and the borders between them."""

    @classmethod
    def load(cls, folder: Path | str | None = None) -> Self:
        """The game's own board, or that of a folder with areas.csv and borders.csv."""
        board = load_board(bundled("data") if folder is None else folder)
        return cls(board.areas.values(), board.borders)

    def _repr_png_(self) -> bytes:
        return _picture(board_scene(self, "The board"))


class Adjudication(Struct, frozen=True, dict=True):
    """What came of the orders, by power. Every power has a list in each, even an empty one."""

    units: dict[str, list[Unit]]  # left standing, where they end
    dislodged: dict[str, list[Unit]]  # where they were
    orders: dict[str, list[OrderResult]]  # each has .order, .succeeded, .reason and .rule

    def __str__(self) -> str:
        return "\n".join(each.sentence() for results in self.orders.values() for each in results)

    def _repr_png_(self) -> bytes:
        arrows = (
            order_arrow(each.power, each.order, each.route, succeeded=each.succeeded)
            for each in chain(*self.orders.values())
            if each.reason is not Reason.IMPOSSIBLE
        )
        scene = replace(
            board_scene(vars(self).get("board") or Board.load(), "Orders"),
            subtitle="Positions after the moves",
            legend=dict.fromkeys(self.units, ""),
            counters=counters_of(chain(*self.units.values())),
            arrows=tuple(filter(None, arrows)),
        )
        return _picture(scene)


def adjudicate(board: core.Board, orders: Orders) -> Adjudication:
    """Judge a turn by board strength. Each order places its own unit.

    Raises InputError with every line that is no order, or whose unit cannot stand there.
    """
    return judge(board, orders, None)


def judge(board: core.Board, orders: Orders, referee: Referee | None) -> Adjudication:
    """The same, with battles if there is a referee to give their verdicts."""
    state = State(turn=FIRST_TURN)
    given, allows = _set_out(board, orders, state)

    def veto(power: str, order: UnitOrder) -> OrderResult | None:
        fault = order.fault_on(board, state)
        return misordered(power, order, fault) if fault else None

    passage = Passage(board, state.field_units, allows)
    movement = resolve_movement(board, state, given, passage, veto, referee)
    dislodged = movement.carry_out(state) if movement.settled else []
    units, driven_out = _by_power(orders, state.units()), _by_power(orders, dislodged)
    result = Adjudication(units, driven_out, _by_power(orders, movement.results))
    vars(result)["board"] = board  # for its picture: as a field, it would spoil comparisons
    return result


def _picture(scene: Scene) -> bytes:
    from italianwars.plots.map import NOTEBOOK_WIDTH, map_png  # slow to load

    return map_png(scene, width=NOTEBOOK_WIDTH)


def _set_out(
    board: core.Board, orders: Orders, state: State
) -> tuple[list[tuple[str, UnitOrder]], list[tuple[str, Allow]]]:
    """Read the orders, and put their units on the board."""
    given, allows, problems = [], [], []
    for power, lines in orders.items():
        for number, line in enumerate(lines.splitlines() if isinstance(lines, str) else lines, 1):
            try:
                order = _read(board, orders, line)
                if isinstance(order, UnitOrder):
                    _place(board, state, Unit(power, order.unit.kind, order.unit.area), line)
                    given.append((power, order))
                elif isinstance(order, Allow):
                    allows.append((power, order))
            except InputError as error:
                problems += [
                    Problem(f"{power}, order {number}, {each.place}", each.what, each.remedy)
                    for each in error.problems
                ]
    if problems:
        raise InputError(*problems)
    return given, allows


def _read(board: core.Board, powers: Iterable[str], line: object) -> Order | None:
    if not isinstance(line, str):
        raise InputError(Problem(repr(line), "This is not text.", "Write such as 'A Turin H'."))
    if line.lstrip()[:1] in ("", "#"):
        return None
    order = read_unit_order(line, board, powers)
    if isinstance(order, (UnitOrder, Allow)):
        return order
    what = "The sandbox stops before retreats and strategic moves."
    raise InputError(Problem(f"“{line.strip()}”", what, "Take the line out."))


def _place(board: core.Board, state: State, unit: Unit, line: str) -> None:
    place = state.place_of(unit.kind)
    if other := place.get(unit.area):
        what = f"{other.power} already has {other} there, and two units cannot share a place."
        remedy = "Give each unit one order, and an area one army or fleet and one garrison."
    elif not board.can_hold(unit.kind, unit.area):
        what = f"No {KIND_NAMES[unit.kind]} can stand in {unit.area}."
        remedy = "Change the unit's kind or its area."
    else:
        place[unit.area] = unit
        return
    raise InputError(Problem(f"“{line.strip()}”", what, remedy))


def _by_power(powers: Iterable[str], things: Iterable[Owned]) -> dict[str, list[Owned]]:
    found: dict[str, list[Owned]] = {power: [] for power in powers}
    for thing in things:
        found[thing.power].append(thing)
    return found
