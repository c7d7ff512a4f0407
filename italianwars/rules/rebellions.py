"""Rebellions: raising, pacifying, putting down and freeing (§9.2, §10)."""

from collections.abc import Iterable
from typing import Self

from italianwars.core.card_clauses import PROVINCES
from italianwars.core.cards import Act, Effect
from italianwars.core.english import yes_or_no
from italianwars.core.events import Event, Topic
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling
from italianwars.core.rule import Rule
from italianwars.core.state import Rebellion, State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.notation.phrases import at_its_price
from italianwars.rules.expenditures import AreaExpenditure, areas_paid_for
from italianwars.rules.holdings import home_of
from italianwars.rules.movement.events import OrderResult, Reason
from italianwars.rules.movement.orders import Hold
from italianwars.rules.rulings import BY_RULING

PACIFY = (
    "(pacify~ | (pacify~ | put down | suppress | quell) (rebellion | revolt | rebels) [in | at])"
)
INCITE = (
    "(rebel | (incite | cause | start | stir up | foment | fund) [a] (rebellion | revolt)) [in]"
)


class Pacify(AreaExpenditure, frozen=True):
    """End a rebellion."""

    TITLE = "Pacify"
    SYNTAX = (
        Syntax(f"{PACIFY} <area*>", example="pacify Bologna"),
        at_its_price(f"{PACIFY} <area>", "pacify Bologna", lambda area: Pacify(area)),
    )

    def __str__(self) -> str:
        return f"pacify {self.area}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        return None if self.area in state.rebellions else f"there is no rebellion in {self.area}"

    def price(self, game: Game, state: State, power: str) -> int:
        return game.tables.prices.pacify_rebellion

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> Iterable[Self]:
        return map(cls, sorted(state.rebellions))


class Rebel(AreaExpenditure, frozen=True):
    """Raise a rebellion in another power's province."""

    TITLE, PATTERN = "Raise rebellion", "rebel AREA"
    SYNTAX = (
        Syntax(f"{INCITE} <area*>", "incite <area> to (rebel | revolt)", example="rebel Bologna"),
        at_its_price(
            f"({INCITE} | rebellion [in]) <area>", "rebel Bologna", lambda area: Rebel(area)
        ),
    )

    def __str__(self) -> str:
        return f"rebel {self.area}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        own = state.control.get(self.area) == power
        return cannot_rise(game, state, self.area) or (
            "a rebellion is raised in another power's province" if own else None
        )

    def price(self, game: Game, state: State, power: str) -> int:
        at_home = self.area in home_of(game, state, state.control[self.area])
        return game.tables.prices.rebel_home if at_home else game.tables.prices.rebel_conquered

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> Iterable[Self]:
        return map(cls, sorted(state.control))


class RebelsRose(Event, frozen=True):
    TOPIC, RULE = Topic.REBELLIONS, "§10.1"
    area: str
    against: str
    holds_city: bool
    cause: str

    def sentence(self) -> str:
        city = ", and the rebels hold the city" * self.holds_city
        return f"Stirred by {self.cause}, {self.area} rose against {self.against}{city}."


class RebellionEnded(Event, frozen=True):
    TOPIC, RULE = Topic.REBELLIONS, "§10.3"
    area: str
    how: str

    def sentence(self) -> str:
        return f"The rebellion in {self.area} is over: {self.how}."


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


def pacify_rebellions(play: TurnContext) -> None:
    for area in areas_paid_for(play, Pacify, "Rebellions"):
        end_rebellion(play, area, "it was pacified")


def raise_rebellions(play: TurnContext) -> None:
    for area in areas_paid_for(play, Rebel, "Rebellions"):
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


class RebelsRise(Effect, frozen=True):
    PHRASE, TEXT, TARGETS = "rebels rise", "rebels rise there", PROVINCES
    MOVES_UNITS = True

    def check(self, game: Game, state: State, act: Act) -> str | None:
        return cannot_rise(game, state, act.area)

    def apply(self, play: TurnContext, act: Act) -> None:
        rise(play, act.area, f"the agents of {act.power}")


class RebellionEnds(Effect, frozen=True):
    PHRASE, TEXT, TARGETS = "rebellion ends", "the rebellion there ends", PROVINCES
    MOVES_UNITS = True

    def check(self, game: Game, state: State, act: Act) -> str | None:
        return Pacify(act.area).check(game, state, act.power)

    def apply(self, play: TurnContext, act: Act) -> None:
        end_rebellion(play, act.area, f"{act.power} played {act.named}")


class SetRebellion(Ruling, frozen=True):
    """Start or end a rebellion."""

    FORM = DeskForm("Board: rebellion", lambda form: SetRebellion(form.area(), form.flag("Rebels")))
    SYNTAX = Syntax("rebellion [in] <area*> <present:flag>", example="rebellion Bologna: no")

    area: str
    present: bool

    def body(self) -> str:
        return f"rebellion {self.area}: {yes_or_no(self.present)}"

    def apply(self, play: TurnContext) -> None:
        if not self.present:
            end_rebellion(play, self.area, "the GM so ruled")
        elif reason := cannot_rise(play.game, play.state, self.area):
            raise InvalidRuling(f"{reason}.", "Name another province, or delete the line.")
        else:
            rise(play, self.area, BY_RULING)


RULE = Rule(orders=[Pacify, Rebel], rulings=[SetRebellion])
