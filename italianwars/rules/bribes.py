"""Bribes and counter-bribes (§9.3)."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, Self, get_args

from msgspec.structs import replace

from italianwars.core.english import owned_unit, unit_in, whose
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form, Option
from italianwars.core.game import Game
from italianwars.core.money import money
from italianwars.core.orders import Order, Situation
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.units import AUTONOMOUS, Piece, Unit
from italianwars.core.written import Syntax
from italianwars.notation.phrases import SUM
from italianwars.rules.armies.new_units import change_sides
from italianwars.rules.expenditures import spend
from italianwars.rules.holdings import destroy
from italianwars.rules.rebellions import end_rebellion

MAJOR_CITY = 2
Aim = Literal["buy", "disband", "autonomous"]
AIMS: tuple[Aim, ...] = get_args(Aim)

_AIM_WORDS = {"buy": "Buy it", "disband": "Disband it", "autonomous": "Make it autonomous"}
AIM = (
    "[to] ((buy | purchase) <aim=buy> | (disband | dismiss) <aim=disband>"
    " | [make | become | turn | go] (autonomous | neutral) <aim=autonomous>)"
)


class Bribe(Order, frozen=True):
    """Bribe a unit. The other aims are disband and autonomous."""

    RULE, MENU, TITLE, PATTERN = "§9.3", "Expenditures", "Bribe", "bribe 9d buy UNIT"
    NOTE = "Counter-bribes are taken from the offer, and it is spent either way (§9.3)."
    SYNTAX = Syntax(
        f"bribe~ ([of | with | for] {SUM} & {AIM} & <target:unit>)",
        f"(spend | pay | offer) {SUM} to (buy <aim=buy> | disband <aim=disband>) <target:unit>",
        f"{SUM} [- | to] (buy <aim=buy> | disband <aim=disband>) <target:unit>",
        f"{SUM} garrison to autonomous <target:unit> <aim=autonomous>",
        f"{SUM} (buy <aim=buy> | disband <aim=disband>) autonomous <target:unit>",
        f"buy <target:unit> [for | with | ,] {SUM} <aim=buy>",
        example="bribe 9d buy G Lucca",
    )

    florins: int
    aim: Aim
    target: Piece

    def __str__(self) -> str:
        return f"bribe {money(self.florins)} {self.aim} {self.target}"

    @property
    def subject(self) -> Piece:
        return self.target

    @property
    def prepares(self) -> bool:
        return self.aim == "buy"

    def check(self, game: Game, state: State, power: str) -> str | None:
        unit = state.unit(self.target)
        if unit is None:
            return f"there is no {self.target}"
        if unit.power == power:
            return "no power bribes its own unit"
        least = least_bribe(game, unit, self.aim)
        if least is None:
            return "only another power's garrison can be made autonomous"
        if self.florins < least:
            return f"that bribe costs at least {money(least)}"
        if not within_reach(game, state, power, unit.area):
            return f"{power} has no unit or province in or next to {unit.area}"
        return None

    def price(self, game: Game, state: State, power: str) -> int:
        return self.florins

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Order:
        def cheapest(unit: Unit) -> list[Bribe]:
            bribes = (Bribe(least_bribe(at.game, unit, x) or 0, x, unit.piece) for x in AIMS)
            return [x for x in bribes if x.florins <= at.purse and not x.check(*at.at_start)]

        tried = {bribe.target for bribe in at.written(cls)}
        unit = _ask_target(
            form, (x for x in at.known.units() if x.piece not in tried and cheapest(x))
        )
        least = form.choice("To", (Option(x, _AIM_WORDS[x.aim]) for x in cheapest(unit)))
        return replace(least, florins=form.amount("Offer", least.florins, at.purse))


class Counterbribe(Order, frozen=True):
    """Guard a unit against bribes."""

    RULE, MENU, TITLE, PATTERN = "§9.3", "Expenditures", "Counter-bribe", "counterbribe 3d UNIT"
    SYNTAX = Syntax(
        "(counterbribe~ | counter [-] bribe~ | cb)"
        f" ([of | with | for] {SUM} & [on | for | to protect] <target:unit>)",
        f"{SUM} (counterbribe | counter [-] bribe | cb) [on | for] <target:unit>",
        example="counterbribe 3d A Arezzo",
    )

    florins: int
    target: Piece

    def __str__(self) -> str:
        return f"counterbribe {money(self.florins)} {self.target}"

    @property
    def subject(self) -> Piece:
        return self.target

    def check(self, game: Game, state: State, power: str) -> str | None:
        if state.unit(self.target) is None:
            return f"there is no {self.target}"
        least = game.tables.prices.counterbribe
        return f"a counter-bribe is at least {money(least)}" if self.florins < least else None

    def price(self, game: Game, state: State, power: str) -> int:
        return self.florins

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        done = {order.target for order in at.written(cls)}
        units = sorted(at.ready.units(), key=lambda unit: unit.power != at.power)
        unit = _ask_target(form, (each for each in units if each.piece not in done))
        return cls(form.amount("Sum", at.game.tables.prices.counterbribe, at.purse), unit.piece)


class BribeTaken(Event, frozen=True):
    TOPIC, RULE = Topic.EXPENDITURES, "§9.3"
    power: str
    aim: str
    target: Piece
    owner: str

    def sentence(self) -> str:
        unit = owned_unit(self.owner, self.target)
        if self.aim == "buy":
            return f"{self.power} bought {unit}."
        aim = "disband" if self.aim == "disband" else "go its own way"
        return f"{self.power} bribed {unit} to {aim}."


class BribeFailed(Event, frozen=True):
    TOPIC, RULE = Topic.EXPENDITURES, "§9.3"
    power: str
    bribe: Bribe

    def sentence(self) -> str:
        return (
            f"The {unit_in(self.bribe.target)} kept {whose(self.power)} "
            f"{money(self.bribe.florins)} and did nothing for it: someone else had paid too."
        )


def offer_bribes(play: TurnContext) -> None:
    offers = spend(play, Bribe, "Bribes")
    countered: Counter[Piece] = Counter()
    for _, counter in spend(play, Counterbribe, "Bribes"):
        countered[counter.target] += counter.florins
    for unit in play.state.units() if offers else ():
        made = {power: bribe for power, bribe in offers if bribe.target == unit.piece}
        best = _best(play, unit, made, countered[unit.piece])
        for power, bribe in made.items():
            if power == best:
                _take(play, power, bribe)
            else:
                play.tell_privately(BribeFailed(power, bribe), power)


def least_bribe(game: Game, unit: Unit, aim: str) -> int | None:
    """The price of expenditures G to K, or None if the unit cannot be bribed to that end."""
    prices = game.tables.prices
    if unit.power == AUTONOMOUS:
        by_aim = {"disband": prices.disband_autonomous, "buy": prices.buy_autonomous}
    else:
        by_aim = {"disband": prices.disband_unit, "buy": prices.buy_unit}
        if unit.kind == "G":
            by_aim["autonomous"] = prices.make_autonomous
    doubled = unit.kind == "G" and game.tables.board.areas[unit.area].city >= MAJOR_CITY
    return by_aim[aim] * (2 if doubled else 1) if aim in by_aim else None


def within_reach(game: Game, state: State, power: str, area: str) -> bool:
    """Whether the power has a unit or a province in or next to the area."""
    return any(
        state.control.get(near) == power or any(u.power == power for u in state.units_in(near))
        for near in (area, *game.tables.board.neighbours[area])
    )


def _best(play: TurnContext, unit: Unit, offers: dict[str, Bribe], countered: int) -> str | None:
    """The power with the largest offer that is still enough, once the counter-bribes are off it."""
    enough = {
        power: bribe.florins
        for power, bribe in offers.items()
        if bribe.florins - countered >= (least_bribe(play.game, unit, bribe.aim) or 0)
    }
    largest = [power for power, florins in enough.items() if florins == max(enough.values())]
    return play.break_tie(f"bribe {unit}", largest) if largest else None


def _take(play: TurnContext, power: str, bribe: Bribe) -> None:
    unit = play.state.place_of(bribe.target.kind)[bribe.target.area]
    play.announce(BribeTaken(power, bribe.aim, unit.piece, unit.power))
    if bribe.aim == "disband":
        destroy(play.state, unit)
        return
    play.state.put(change_sides(play, unit, power if bribe.aim == "buy" else AUTONOMOUS))
    rebels = play.state.rebellions.get(unit.area)
    if bribe.aim == "buy" and rebels and rebels.against != power:
        end_rebellion(play, unit.area, f"{power} bought the unit there")


def _ask_target(form: Form, units: Iterable[Unit]) -> Unit:
    return form.choice("Unit", (Option(x, f"{x} ({x.power})", area=x.area) for x in units))


RULE = Rule(orders=[Bribe, Counterbribe])
