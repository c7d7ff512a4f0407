"""A battle that is put off is a stand-off, and is offered again next season (ruling)."""

from msgspec import convert, to_builtins
from msgspec.structs import replace

from italianwars.core.battlefield import Battlefield, Postponed
from italianwars.core.battles import Battle
from italianwars.core.game import Game
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.units import Piece
from italianwars.rules.movement.orders import Advance, UnitOrder
from italianwars.rules.movement.supports import Support, SupportPower

_Marching = Advance | Support | SupportPower


def postpone(play: TurnContext, battle: Battle, field: Battlefield) -> None:
    present = {(x.power, x.area) for side in battle.sides for x in side.backers}
    present |= {(side.power, side.area) for side in battle.sides}
    orders = tuple(
        (power, to_builtins(order))
        for power, order in play.orders(UnitOrder)
        if isinstance(order, _Marching) and (power, order.unit.area) in present
    )
    _keep(play, play.state.aftermath.postponed | {battle.name: Postponed(play.turn, field, orders)})


def forget_postponement(play: TurnContext, name: str) -> None:
    if name in (postponed := play.state.aftermath.postponed):
        _keep(play, {other: each for other, each in postponed.items() if other != name})


def _keep(play: TurnContext, postponed: dict[str, Postponed]) -> None:
    play.state.left_by_battles = replace(play.state.aftermath, postponed=postponed)


def orders_to_renew(game: Game, state: State, power: str) -> dict[Piece, UnitOrder]:
    """The power's part in last season's postponed battles, as far as it could be ordered again."""
    orders: list[UnitOrder] = [
        convert(order, _Marching)
        for each in state.aftermath.postponed.values()
        if each.turn.next(game.settings.seasons) == state.turn
        for owner, order in each.orders
        if owner == power
    ]
    return {order.unit: order for order in orders if not order.check(game, state, power)}
