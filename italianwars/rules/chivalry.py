"""Orders of chivalry (§19.1), each worth a point of prestige to a power that holds it."""

from typing import Self

from italianwars.core.court import OrderOfChivalry
from italianwars.core.english import yes_or_no
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Option
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, Ruling
from italianwars.core.orders import Order, Situation
from italianwars.core.rule import Rule
from italianwars.core.scenario import OTTOMAN
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules import modifiers
from italianwars.rules.parties import out_of_game
from italianwars.rules.rulings import BY_THE_GM, must_be_playing

SECTION = "§19.1"
KIND = "Chivalry"


class Award(Order, frozen=True):
    """Confer an order of chivalry."""

    RULE, MENU, TITLE = SECTION, "Chivalry", "Award"
    SYNTAX = Syntax(
        "(award~ | grant | bestow | confer) <order:chivalry> (to | on | upon | -) <power>",
        "award~ <power> <order:chivalry>",
        "make <power> [a] knight of <order:chivalry>",
        example="award Golden Fleece to Savoy",
    )

    order: str
    power: str

    def __str__(self) -> str:
        return f"award {self.order} to {self.power}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        if reason := _not_its_master(game, power, self.order) or out_of_game(state, self.power):
            return reason
        honour = order_named(game, self.order)
        if self.power == OTTOMAN:
            return "no order of chivalry admits the Ottoman"
        if holds(state, self.power, honour.id):
            return f"{self.power} already holds the {honour.full_name}"
        if lacking := [each for each in honour.requires if not holds(state, self.power, each)]:
            names = " and the ".join(game.tables.chivalry[each].full_name for each in lacking)
            return f"{self.power} must first hold the {names}"
        if awards_left(state, power) <= 0:
            return f"{power} has no award left to make in {state.turn.year}"
        return None

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        gifts = [each.name for each in game.tables.chivalry.values() if each.power == power]
        return [cls(gift, member) for gift in gifts for member in state.powers]

    @classmethod
    def options(cls, at: Situation) -> list[Option[Order]]:
        room = awards_left(at.ready, at.power) > len(at.written(cls))
        fresh = (x for x in cls.legal(*at.at_start) if room and x not in at.orders)
        return [Option(x, f"{x.order} to {x.power}") for x in fresh]


class Degrade(Order, frozen=True):
    """Take an order of chivalry away."""

    RULE, MENU, TITLE, LABEL = SECTION, "Chivalry", "Degrade", "Knight"
    SYNTAX = Syntax(
        "(degrade~ | expel | strip) <power> [from | of] <order:chivalry>",
        example="degrade Savoy from Golden Fleece",
    )

    power: str
    order: str

    def __str__(self) -> str:
        return f"degrade {self.power} from {self.order}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        if reason := _not_its_master(game, power, self.order):
            return reason
        honour = order_named(game, self.order)
        if not holds(state, self.power, honour.id):
            return f"{self.power} does not hold the {honour.full_name}"
        return None

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        gifts = (each for each in game.tables.chivalry.values() if each.power == power)
        return [cls(x, gift.name) for gift in gifts for x in state.court.knights.get(gift.id, ())]

    def option(self, at: Situation) -> Option[Order]:
        return Option(self, f"{self.power}, from {self.order}")


class Knighted(Event, frozen=True):
    TOPIC, RULE = Topic.COURT, "§19.1"
    power: str
    member: str
    order: str

    def sentence(self) -> str:
        member = "its own ruler" if self.member == self.power else self.member
        return f"{self.power} admitted {member} to the {self.order}, for a point of prestige."


class Degraded(Event, frozen=True):
    TOPIC, RULE = Topic.COURT, "§19.1"
    power: str
    member: str
    order: str

    def sentence(self) -> str:
        member = "its own ruler" if self.member == self.power else self.member
        return f"{self.power} cast {member} out of the {self.order}, at a point of prestige."


def award_orders(play: TurnContext) -> None:
    """Carry out each power's awards and degradations in the order written."""
    for power, order in play.orders(Order):
        if not isinstance(order, (Award, Degrade)) or not play.accepts(power, order):
            continue
        honour = order_named(play.game, order.order)
        if isinstance(order, Award):
            play.state.court.awards[power] = (play.turn.year, _awards_made(play.state, power) + 1)
            set_member(play, honour, order.power, True, f"awarded by {power}")
            play.announce(Knighted(power, order.power, honour.full_name))
        else:
            set_member(play, honour, order.power, False, f"degraded by {power}")
            play.announce(Degraded(power, order.power, honour.full_name))


def awards_left(state: State, power: str) -> int:
    return 1 + modifiers.total(state, power, "awards") - _awards_made(state, power)


def holds(state: State, power: str, order_id: str) -> bool:
    return power in state.court.knights.get(order_id, ())


def order_named(game: Game, name: str) -> OrderOfChivalry:
    """The order of that name, as the notation has spelt it."""
    return next(each for each in game.tables.chivalry.values() if each.name == name)


def set_member(
    play: TurnContext, honour: OrderOfChivalry, power: str, member: bool, reason: str
) -> None:
    """Admit or expel a power, and move the point of prestige."""
    if holds(play.state, power, honour.id) != member:
        knights = play.state.court.knights
        knights[honour.id] = tuple(sorted({*knights.get(honour.id, ())} ^ {power}))
        play.credit(power, 1 if member else -1, KIND, f"{honour.full_name}: {reason}", "prestige")


def _not_its_master(game: Game, power: str, name: str) -> str | None:
    honour = order_named(game, name)
    if honour.power == power:
        return None
    return f"the {honour.full_name} is in the gift of {honour.power} alone"


def _awards_made(state: State, power: str) -> int:
    year, made = state.court.awards.get(power, (0, 0))
    return made if year == state.turn.year else 0


class SetKnight(Ruling, frozen=True):
    """Admit a power to an order of chivalry, or expel it."""

    FORM = DeskForm(
        "Court: an order of chivalry",
        lambda form: SetKnight(
            form.power(),
            form.among("Order", [each.name for each in form.tables.chivalry.values()]),
            form.flag("Member"),
        ),
    )
    SYNTAX = Syntax(
        "knight <power> <order:chivalry> [,] <member:flag>",
        example="knight Milan: Golden Fleece yes",
    )

    power: str
    order: str
    member: bool

    def body(self) -> str:
        return f"knight {self.power}: {self.order} {yes_or_no(self.member)}"

    def apply(self, play: TurnContext) -> None:
        must_be_playing(play, self.power)
        honour = order_named(play.game, self.order)
        set_member(play, honour, self.power, self.member, BY_THE_GM)


class SetAwards(Ruling, frozen=True):
    """Say how many awards of chivalry a power has made this year."""

    FORM = DeskForm(
        "Court: awards made this year",
        lambda form: SetAwards(form.power(), form.among("Awards", range(5))),
    )
    SYNTAX = Syntax("awards <power> <made:number>", example="awards France: 0")

    power: str
    made: int

    def body(self) -> str:
        return f"awards {self.power}: {self.made}"

    def apply(self, play: TurnContext) -> None:
        play.state.court.awards[self.power] = (play.turn.year, self.made)


RULE = Rule(orders=[Award, Degrade], rulings=[SetKnight, SetAwards])
