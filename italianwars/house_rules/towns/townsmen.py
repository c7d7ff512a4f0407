"""Townsmen: their strength, their raising, and their part in a battle."""

from msgspec.structs import replace

from italianwars.house_rules.towns.events import TownsmenFell, TownsmenFought, TownsmenRaised
from italianwars.house_rules.towns.founding import cannot_work
from italianwars.house_rules.towns.model import FIGURES, NAME, PART, RaiseTownsmen, SetTownsmen
from italianwars.model.battles import Battle
from italianwars.model.game import Game, board_of
from italianwars.model.gm.answers import Loss
from italianwars.model.house import Usual
from italianwars.model.sheets import BattleSheet, Force, Host, Reinforcement
from italianwars.model.state import State
from italianwars.model.units import Troop
from italianwars.rules.armies.losses import casualty
from italianwars.rules.armies.rosters import MILITIA, enrol
from italianwars.rules.play import TurnContext
from italianwars.rules.realm.bribes import MAJOR_CITY
from italianwars.rules.rulings.carry_out import InvalidRuling, carry_out

LEVY = "townsmen"


def bounds(game: Game, state: State, name: str) -> tuple[int, int]:
    """A city's own townsmen, and the most that they can be raised to."""
    area, figures = board_of(game, state).areas[name], FIGURES.of(game)
    if area.city >= MAJOR_CITY:
        return figures.major_townsmen, figures.major_most
    if area.fortified:
        return figures.walled_townsmen, figures.walled_most
    return (figures.open_townsmen, figures.open_most) if area.city else (0, 0)


def raised(game: Game, state: State, area: str) -> int:
    """The points added by the power that controls the city."""
    power, points = PART.of(state).raised.get(area, ("", 0))
    own, most = bounds(game, state, area)
    return max(min(points, most - own), 0) if state.control.get(area) == power else 0


def strength(game: Game, state: State, area: str) -> int:
    return bounds(game, state, area)[0] + raised(game, state, area)


def room(game: Game, state: State, area: str) -> int:
    return max(bounds(game, state, area)[1] - strength(game, state, area), 0)


def cannot_raise(game: Game, state: State, power: str, order: RaiseTownsmen) -> str | None:
    area = order.area
    if reason := cannot_work(state, power, area):
        return reason
    if not board_of(game, state).areas[area].city:
        return f"{area} has no city"
    if area in state.rebellions:
        return f"{area} is in rebellion"
    if order.points < 1:
        return "at least one point must be raised"
    if order.points > (left := room(game, state, area)):
        return f"{area} has {strength(game, state, area)} points of townsmen, and room for {left}"
    return None


def raising_choices(game: Game, state: State, power: str) -> list[RaiseTownsmen]:
    """For each city where it may, the order that raises the most."""
    own = state.provinces(power) if state.turn.is_spring else []
    orders = (RaiseTownsmen(area, room(game, state, area)) for area in own)
    return [order for order in orders if not cannot_raise(game, state, power, order)]


def raise_townsmen(play: TurnContext) -> None:
    """A town founded or walled this Spring counts as it was, so no order hangs on that die."""
    game, state, price = play.game, play.state, FIGURES.of(play.game).point_price
    for power, order in play.orders(RaiseTownsmen):
        if reason := cannot_raise(game, state, power, order):
            play.refuse(power, order, reason, NAME)
        elif play.pay(power, order, order.points * price, "Towns", NAME):
            _set_raised(state, order.area, raised(game, state, order.area) + order.points)
            total = strength(game, state, order.area)
            play.announce(TownsmenRaised(power, order.area, order.points, total))


def dismiss_townsmen(play: TurnContext) -> None:
    """Those raised go home when their city changes hands."""
    for area, (power, _) in PART.of(play.state).raised.items():
        if play.state.control.get(area) != power:
            _set_raised(play.state, area, 0)


def _set_raised(state: State, area: str, points: int) -> None:
    with PART.changing(state) as towns:
        towns.raised.pop(area, None)
        if points > 0:
            towns.raised[area] = state.control[area], points


def with_townsmen(usual: Usual[BattleSheet], /, play: TurnContext, battle: Battle) -> BattleSheet:
    sheet, area = usual(play, battle), battle.areas[0]
    if len(battle.areas) > 1 or area in play.state.rebellions:
        return sheet
    controller = play.state.control.get(area)
    sides = (_joined(play, x, area) if x.power == controller else x for x in sheet.sides)
    return replace(sheet, sides=tuple(sides))


def _joined(play: TurnContext, side: Host, area: str) -> Host:
    if not (points := strength(play.game, play.state, area)):
        return side
    play.announce(TownsmenFought(side.power, area, points))
    force = Force(side.power, "L", area, LEVY, _companies(points))
    pips = raised(play.game, play.state, area) // FIGURES.of(play.game).points_for_a_pip
    return replace(
        side,
        supports=(*side.supports, Reinforcement(force, force, points)),
        modifiers=(*side.modifiers, *[("raised townsmen, in a battle by dice", pips)] * bool(pips)),
    )


def _companies(points: int) -> tuple[Troop, ...]:
    """Units of town militia; the last takes any odd points, and is the smaller for it."""
    sizes = (min(MILITIA.points, points - done) for done in range(0, points, MILITIA.points))
    rows = (replace(MILITIA, points=x, men=MILITIA.men * x // MILITIA.points) for x in sizes)
    return tuple(enrol(f"TM-0.{number}", row) for number, row in enumerate(rows, 1))


def count_the_fallen(
    usual: Usual[None],
    /,
    play: TurnContext,
    sheet: BattleSheet,
    winner: str | None,
    losses: dict[str, Loss],
) -> None:
    """Losses come off the points raised. A city makes good its own at once."""
    usual(play, sheet, winner, losses)
    for side in sheet.sides:
        for force in (each for each in side.forces if each.id == LEVY):
            hurt = (
                casualty(x, losses[x.id], side.power == winner)
                for x in force.troops
                if x.id in losses
            )
            lost = sum(
                x.troop.points - replace(x.troop, men=x.troop.men - x.men_lost).points for x in hurt
            )
            if lost and (before := raised(play.game, play.state, force.area)):
                _set_raised(play.state, force.area, before - lost)
                play.announce(TownsmenFell(force.area, strength(play.game, play.state, force.area)))


@carry_out.register
def _townsmen(ruling: SetTownsmen, play: TurnContext) -> None:
    own, most = bounds(play.game, play.state, ruling.area)
    if not most or ruling.area not in play.state.control:
        raise InvalidRuling(f"no power controls a city in {ruling.area}.", "Name another province.")
    if not own <= ruling.points <= most:
        raise InvalidRuling(f"{ruling.area} cannot have so many.", f"Give from {own} to {most}.")
    _set_raised(play.state, ruling.area, ruling.points - own)
