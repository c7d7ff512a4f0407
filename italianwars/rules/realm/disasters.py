"""Famine and plague (§13), and famine relief (§9.2)."""

from typing import Literal

from italianwars.model.events.realm import DisasterRolled, FamineAverted, FamineRelieved, Perished
from italianwars.model.game import Game, Tables
from italianwars.model.orders.money import Relieve
from italianwars.model.state import State
from italianwars.model.units import Unit
from italianwars.rules.play import TurnContext
from italianwars.rules.realm import modifiers
from italianwars.rules.realm.expenditures import spend
from italianwars.rules.realm.holdings import destroy

# The faces of the year's die on which a row, and a column, of the table is struck.
ROW_ON = (2, 3, 6)
COLUMN_ON = (4, 5, 6)


def struck(tables: Tables, disaster: str, row: int | None, column: int | None) -> list[str]:
    return sorted(
        {
            place.area
            for place in tables.disasters
            if place.table == disaster and (place.row == row or place.column == column)
        }
    )


def spread_famine(play: TurnContext) -> None:
    for area in _roll_for(play, "famine"):
        strike_famine(play, area)


def spread_plague(play: TurnContext) -> None:
    for area in _roll_for(play, "plague"):
        strike_plague(play, area)


def strike_famine(play: TurnContext, area: str) -> None:
    controller = play.state.control.get(area)
    if controller and play.state.modifiers_on(controller, "famine-proof"):
        play.announce(FamineAverted(controller, area))
    else:
        play.state.famine.add(area)


def end_famine(play: TurnContext, area: str) -> None:
    if area in play.state.famine:
        play.state.famine.remove(area)
        play.announce(FamineRelieved(area))


def strike_plague(play: TurnContext, area: str) -> None:
    for unit in play.state.units_in(area):
        _perish(play, unit, "plague")


def starve(play: TurnContext) -> None:
    """At the end of Spring famine kills, and is over."""
    for area in sorted(play.state.famine):
        for unit in play.state.units_in(area):
            if not play.state.modifiers_on(unit.power, "famine-proof"):
                _perish(play, unit, "famine")
    play.state.famine.clear()


def relief_cost(game: Game, state: State, power: str, order: Relieve) -> int | str:
    if order.area not in state.famine:
        return f"there is no famine in {order.area}"
    if bars := state.modifiers_on(power, "relief-barred"):
        return f"famine relief is barred by {bars[0].label}"
    return max(game.tables.prices.relieve_famine + modifiers.total(state, power, "relief-price"), 0)


def relieve_famine(play: TurnContext) -> None:
    paid = spend(play, Relieve, relief_cost, "Famine relief", "§9.2")
    for area in sorted(order.area for _, order in paid):
        end_famine(play, area)


def _roll_for(play: TurnContext, disaster: str) -> list[str]:
    year = play.roll(disaster, 6)
    row = play.roll(f"{disaster} row", 6, 6) if year.total in ROW_ON else None
    column = play.roll(f"{disaster} column", 6, 6) if year.total in COLUMN_ON else None
    areas = struck(
        play.tables, disaster, row.total if row else None, column.total if column else None
    )
    play.announce(DisasterRolled(disaster, year, row, column, tuple(areas)))
    return areas


def _perish(play: TurnContext, unit: Unit, of: Literal["famine", "plague"]) -> None:
    destroy(play.state, unit)
    play.announce(Perished(unit.power, unit.piece, of))
