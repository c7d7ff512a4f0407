"""Townsmen: their strength, their raising, and their part in a battle."""

from functools import partial
from typing import Self

from msgspec.structs import replace

from italianwars.house_rules.towns.founding import cannot_work
from italianwars.house_rules.towns.state import FIGURES, NAME, PART
from italianwars.plugin import (
    MAJOR_CITY,
    MILITIA,
    Battle,
    BattleSheet,
    DeskForm,
    Event,
    Force,
    Form,
    Game,
    Host,
    InvalidRuling,
    Loss,
    Option,
    Order,
    Reinforcement,
    Ruling,
    RulingForm,
    Situation,
    State,
    Syntax,
    Topic,
    Troop,
    TurnContext,
    Usual,
    board_of,
    casualty,
    counted,
    enrol,
    money,
)

LEVY = "townsmen"

_EXAMPLE, _STEP, _RULED_STEP = 100, 50, 10  # points: on the Return form, and in the forms' lists
_MEN = "(townsmen | townsman)"


class RaiseTownsmen(Order, frozen=True):
    """Arm more points of a city's townsmen, in Spring."""

    RULE, MENU, TITLE = NAME, "Towns", "Raise townsmen"
    SYNTAX = Syntax(
        f"[raise~ | arm] {_MEN} [in | at | of] <area> [+ | by] <points:number> [points | pts]",
        f"(raise~ | arm) <points:number> [points [of]] [more] {_MEN} [in | at | for] <area>",
        example="townsmen Milan +200",
    )

    area: str
    points: int

    def __str__(self) -> str:
        return f"townsmen {self.area} +{self.points}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        area = self.area
        if reason := cannot_work(state, power, area):
            return reason
        if not board_of(game, state).areas[area].city:
            return f"{area} has no city"
        if area in state.rebellions:
            return f"{area} is in rebellion"
        if self.points < 1:
            return "at least one point must be raised"
        if self.points > (left := room(game, state, area)):
            return (
                f"{area} has {strength(game, state, area)} points of townsmen, and room for {left}"
            )
        return None

    def price(self, game: Game, state: State, power: str) -> int:
        return self.points * FIGURES.of(game).point_price

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        """For each city, the order that raises the most."""
        own = state.provinces(power) if state.turn.is_spring else []
        return [cls(area, room(game, state, area)) for area in own]

    @classmethod
    def examples(cls, game: Game, state: State, power: str) -> list[Self]:
        most = cls.legal(game, state, power)
        return [*(cls(x.area, min(x.points, _EXAMPLE)) for x in most), *most]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        price, most = FIGURES.of(at.game).point_price, dict[str, int]()
        for order in cls.legal(*at.at_start):
            left = order.points - sum(x.points for x in at.written(cls) if x.area == order.area)
            most[order.area] = min(left, at.purse // price) if price else left
        cities = (x for x in most if most[x] > 0)
        has = partial(strength, at.game, at.known)
        area = form.choice("City", (Option(x, x, f"It has {has(x)} points.", x) for x in cities))
        points = form.among("Points", [*range(_STEP, most[area], _STEP), most[area]])
        form.say(f"They cost {money(points * price)}.")
        return cls(area, points)


class TownsmenRaised(Event, frozen=True):
    TOPIC, RULE = Topic.WORKS, NAME
    power: str
    area: str
    points: int
    total: int

    def sentence(self) -> str:
        more = counted(self.points, "more point")
        return f"{self.power} armed {more} of townsmen in {self.area}, making {self.total}."


class TownsmenFought(Event, frozen=True):
    TOPIC, RULE = Topic.BATTLES, NAME
    power: str
    area: str
    points: int

    def sentence(self) -> str:
        return f"The townsmen of {self.area} turned out for {self.power}, {self.points} points."


class TownsmenFell(Event, frozen=True):
    TOPIC, RULE = Topic.BATTLES, NAME
    area: str
    left: int

    def sentence(self) -> str:
        return f"The battle left {self.area} with {self.left} points of townsmen."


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


def raise_townsmen(play: TurnContext) -> None:
    """A town founded or walled this Spring counts as it was, so no order hangs on that die."""
    game, state = play.game, play.state
    for power, order in play.orders(RaiseTownsmen):
        price = order.price(game, state, power)
        if play.accepts(power, order) and play.pay(power, order, price, "Towns"):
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
            won = side.power == winner
            hurt = (casualty(x, losses[x.id], won) for x in force.troops if x.id in losses)
            lost = sum(
                x.troop.points - replace(x.troop, men=x.troop.men - x.men_lost).points for x in hurt
            )
            if lost and (before := raised(play.game, play.state, force.area)):
                _set_raised(play.state, force.area, before - lost)
                play.announce(TownsmenFell(force.area, strength(play.game, play.state, force.area)))


def _ask_townsmen(form: RulingForm) -> "SetTownsmen":
    own, most = bounds(form.game, form.state, area := form.area())
    return SetTownsmen(area, form.among("Points", [*range(own, most, _RULED_STEP), most]))


class SetTownsmen(Ruling, frozen=True):
    """Set the points of a city's townsmen."""

    FORM = DeskForm("Towns: a city's townsmen", _ask_townsmen)
    SYNTAX = Syntax(f"{_MEN} [in | of] <area> <points:number>", example="townsmen Milan: 500")

    area: str
    points: int

    def body(self) -> str:
        return f"townsmen {self.area}: {self.points}"

    def apply(self, play: TurnContext) -> None:
        own, most = bounds(play.game, play.state, self.area)
        if not most or self.area not in play.state.control:
            raise InvalidRuling(
                f"no power controls a city in {self.area}.", "Name another province."
            )
        if not own <= self.points <= most:
            raise InvalidRuling(f"{self.area} cannot have so many.", f"Give from {own} to {most}.")
        _set_raised(play.state, self.area, self.points - own)
