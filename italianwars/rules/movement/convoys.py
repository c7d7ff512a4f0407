"""Orders to convoy (§6.3.5)."""

from italianwars.core.board import Board
from italianwars.core.game import Game, board_of
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.units import Piece, Unit
from italianwars.core.written import Syntax
from italianwars.rules.movement.orders import UnitOrder, impossible, is_missing, joins_coasts
from italianwars.rules.movement.routes import routes, shores
from italianwars.rules.movement.wordings import GOES, TO, WILL, are_coasts

CARRY = "(c | t | convoy~ | transport~ | carry~ | ferry~ | con | conv)"


class Convoy(UnitOrder, frozen=True):
    """Carry an army over the fleet's sea."""

    SYNTAX = Syntax(
        f"<unit:own*> {WILL} {CARRY} <army:unit> {GOES} <to:area>",
        f"(convoy | transport) <army:unit> {TO} <to:area> (with | using | by) <unit:own*>",
        example="F Lower Adriatic C A Albania - Bari",
        likely=lambda order, context: order.army.kind == "A" and are_coasts(context, order.to),
    )

    army: Piece
    to: str

    def __str__(self) -> str:
        return f"{self.unit} C {self.army} - {self.to}"

    def fault_on(self, board: Board, state: State) -> str | None:
        sea, start = self.unit.area, self.army.area
        if self.unit.kind != "F" or not board.areas[sea].is_sea:
            return "only a fleet at sea convoys"
        if self.army.kind != "A":
            return "only an army can be convoyed"
        if why := is_missing(state, self.army):
            return why
        if not joins_coasts(board, start, self.to):
            return "a convoy runs from one coast to another"
        if any(sea in route for route in routes(board, state.field_units, start, self.to)):
            return None
        return f"no chain of fleets from {start} to {self.to} needs {sea}"


def convoy_choices(game: Game, state: State, unit: Unit) -> list[Convoy]:
    board = board_of(game, state)
    if unit.kind != "F" or not board.areas[unit.area].is_sea:
        return []
    coasts = sorted(shores(board, state.field_units, [unit.area]))
    armies = (state.field_units.get(coast) for coast in coasts)
    orders = (
        Convoy(unit.piece, army.piece, to)
        for army in armies
        if army and army.kind == "A"
        for to in coasts
        if to != army.area
    )
    return [order for order in orders if not impossible(game, state, unit.power, order)]


RULE = Rule(orders=[Convoy])
