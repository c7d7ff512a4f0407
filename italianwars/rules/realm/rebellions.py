"""Rebellions: raising, pacifying, putting down and freeing (§9.2, §10)."""

from italianwars.model.events.movement import OrderResult, Reason
from italianwars.model.events.realm import RebellionEnded, RebelsRose
from italianwars.model.game import Game
from italianwars.model.orders.money import Pacify, Rebel
from italianwars.model.orders.movement import Hold
from italianwars.model.state import Rebellion, State
from italianwars.rules.play import TurnContext
from italianwars.rules.realm.expenditures import spend
from italianwars.rules.realm.holdings import home_of


def cannot_rise(game: Game, state: State, area: str) -> str | None:
    if area not in state.control:
        return f"nobody controls {area}"
    if area in state.rebellions:
        return f"{area} is in rebellion already"
    if game.tables.board.areas[area].is_sea and area in state.garrisons:
        return f"no rebellion rises in {area} while it has a garrison"
    return None


def rise(play: TurnContext, area: str, cause: str) -> bool:
    """Start a rebellion against the province's controller, if one can start there."""
    state = play.state
    if cannot_rise(play.game, state, area):
        return False
    rebels = Rebellion(state.control[area], area in state.walls and area not in state.garrisons)
    state.rebellions[area] = rebels
    play.announce(RebelsRose(area, rebels.against, rebels.holds_city, cause))
    return True


def end_rebellion(play: TurnContext, area: str, how: str) -> None:
    """`how` is a clause: ``it was pacified``."""
    if play.state.rebellions.pop(area, None):
        play.announce(RebellionEnded(area, how))


def pacify_cost(game: Game, state: State, power: str, order: Pacify) -> int | str:
    if order.area not in state.rebellions:
        return f"there is no rebellion in {order.area}"
    return game.tables.prices.pacify_rebellion


def rebel_cost(game: Game, state: State, power: str, order: Rebel) -> int | str:
    if reason := cannot_rise(game, state, order.area):
        return reason
    controller, prices = state.control[order.area], game.tables.prices
    if controller == power:
        return "a rebellion is raised in another power's province"
    at_home = order.area in home_of(game, state, controller)
    return prices.rebel_home if at_home else prices.rebel_conquered


def pacify_rebellions(play: TurnContext) -> None:
    paid = spend(play, Pacify, pacify_cost, "Rebellions", "§9.2")
    for area in sorted(order.area for _, order in paid):  # the order must not hint at the payers
        end_rebellion(play, area, "it was pacified")


def raise_rebellions(play: TurnContext) -> None:
    paid = spend(play, Rebel, rebel_cost, "Rebellions", "§9.2")
    for area in sorted(order.area for _, order in paid):
        rise(play, area, "foreign gold")


def put_down_rebellions(play: TurnContext) -> None:
    """After movement: by the controller's hold, unless rebels have the city, or by an entry."""
    for result in play.happened(OrderResult) if play.state.rebellions else ():
        piece = result.order.unit
        rebels, unit = play.state.rebellions.get(piece.area), play.state.unit(piece)
        if not rebels or not unit or rebels.holds_city or unit.kind == "G":
            continue
        ordered = isinstance(result.order, Hold) or result.reason is Reason.IMPOSSIBLE
        held = ordered and result.power not in play.halted
        if held and result.power == unit.power == rebels.against:
            end_rebellion(play, piece.area, f"{unit.power} held the province and put it down")
    free_provinces(play)


def free_provinces(play: TurnContext) -> None:
    """A rebellion ends when another power's unit has come into the province this turn."""
    for area, rebels in sorted(play.state.rebellions.items()):
        unit, earlier = play.state.field_units.get(area), play.before.field_units.get(area)
        if unit and unit.power != rebels.against and (not earlier or earlier.id != unit.id):
            end_rebellion(play, area, f"{unit.power} entered and freed the province")
