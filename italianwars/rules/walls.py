"""Raising a city's walls (§4.4)."""

from fractions import Fraction
from operator import attrgetter
from typing import Self

from msgspec.structs import replace

from italianwars.core.card_clauses import PROVINCES
from italianwars.core.cards import Act, Effect
from italianwars.core.dice import Roll
from italianwars.core.english import added
from italianwars.core.events import Event, Topic
from italianwars.core.forces import Terms, Works, total
from italianwars.core.forms import Form, Option
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling
from italianwars.core.money import money
from italianwars.core.odds import percentage
from italianwars.core.orders import Order, Situation
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext, standing_orders
from italianwars.core.written import Syntax
from italianwars.notation.phrases import NO_ONE
from italianwars.rules.hiring import hired_arms

SECTION = "§4.4"
HIGHEST_WALLS = 5
DIE, NEEDED = 10, 10
ENGINEER = 5
IMPROVE = "(strengthen | improve | raise | upgrade)"
WALLS = "(walls | fortifications | defences | defenses)"


class Fortify(Order, frozen=True):
    """Pay for works on a city's walls. The words engineer and prodigy are optional."""

    RULE, MENU, TITLE = SECTION, "Walls", "Fortify"
    SYNTAX = Syntax(
        f"(fortify~ <area> | {IMPROVE} ({WALLS} [of | at | in] <area> | <area> {WALLS})) [,]"
        " ([for | with | spending | -] <florins:money>"
        " & [[with | + | using] [an] engineer~ <engineer=yes>]"
        " & [[with | + | using] [a] prodigy <prodigy=yes>])",
        f"spend <florins:money> (to | on) (fortify~ | {WALLS} (of | at | in)) <area>",
        example="fortify Padua 1d engineer",
    )

    area: str
    florins: int
    engineer: bool = False
    prodigy: bool = False

    def __str__(self) -> str:
        aids = " engineer" * self.engineer + " prodigy" * self.prodigy
        return f"fortify {self.area} {money(self.florins)}{aids}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        price = game.tables.prices.fortification
        if not state.turn.is_spring:
            return "works are started, or given more money, only in Spring"
        if reason := no_site(state, power, self.area):
            return reason
        if price and (self.florins % price or not works_after(state, power, self).florins):
            return f"the sum must be a multiple of {money(price)}"
        if self.engineer and "engineer" not in hired_arms(game, state, power):
            return f"{power} has hired no engineer"
        if self.prodigy and not state.modifiers_on(power, "architect"):
            return f"{power} has no prodigy of military architecture"
        return None

    @property
    def subject(self) -> str:
        return self.area

    def price(self, game: Game, state: State, power: str) -> int:
        return self.florins

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        return [cls(area, game.tables.prices.fortification) for area in state.provinces(power)]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        begun, step = {x.area for x in at.written(cls)}, at.game.tables.prices.fortification
        sites = (x.area for x in cls.legal(*at.at_ready) if x.area not in begun)
        cities = (Option(x, f"{x}, walls of level {at.ready.walls[x]}", area=x) for x in sites)
        sums = (step * count for count in range(1, NEEDED + 1))
        engineers = "engineer" in hired_arms(*at.at_ready)
        prodigies = at.ready.modifiers_on(at.power, "architect")
        order = cls(
            form.choice("City", cities),
            form.among("Spend", {money(x): x for x in sums if x <= at.purse}),
            form.flag("Engineer", first=False, possible=engineers),
            form.flag("Prodigy", first=False, possible=bool(prodigies)),
        )
        terms = works_modifiers(at.game, at.ready, works_after(at.ready, at.power, order))
        now, soon = (percentage(fortifying_odds(total(terms), turns)) for turns in (1, 2))
        form.say(
            f"{now} to finish this turn; {soon} within two, if undisturbed.",
            f"1D{DIE}{added(terms)}; it needs {NEEDED} (§4.4).",
        )
        return order


class WorksEvent(Event, frozen=True):
    TOPIC, RULE = Topic.WORKS, SECTION

    power: str
    area: str


class WorksRolled(WorksEvent, frozen=True):
    """A turn's work towards walls of `level`."""

    level: int
    roll: Roll
    modifiers: Terms
    needed: int

    @property
    def score(self) -> int:
        return self.roll.total + total(self.modifiers)

    @property
    def finished(self) -> bool:
        return self.score >= self.needed

    def sentence(self) -> str:
        dice = f"{self.roll} on the die{added(self.modifiers)}: {self.score}, needing {self.needed}"
        if self.finished:
            return f"{self.power} raised the walls of {self.area} to level {self.level} ({dice})."
        masons = f"The masons of {self.power} toiled on at {self.area}"
        return f"{masons}, still short of level {self.level} ({dice})."


class WorksDisturbed(WorksEvent, frozen=True):
    by: str

    def sentence(self) -> str:
        return f"The works of {self.power} at {self.area} stood idle, stopped by {self.by}."


class WorksAbandoned(WorksEvent, frozen=True):
    reason: str

    def sentence(self) -> str:
        return f"The works at {self.area} were abandoned: {self.reason}."


def no_site(state: State, power: str, area: str) -> str | None:
    """Why a power can have no works in an area."""
    if area not in state.walls:
        return f"{area} has no fortified city"
    if state.control.get(area) != power:
        return f"{power} does not control {area}"
    if state.walls[area] >= HIGHEST_WALLS:
        return f"the walls of {area} are at the highest level, {HIGHEST_WALLS}"
    return None


def works_after(state: State, power: str, order: Fortify) -> Works:
    """The works in a city once an order has started them, or added to them."""
    old = state.forces.works.get(order.area)
    if old is None or old.power != power:
        old = Works(power, 0)
    engineer, prodigy = old.engineer or order.engineer, old.prodigy or order.prodigy
    return replace(old, florins=old.florins + order.florins, engineer=engineer, prodigy=prodigy)


def works_modifiers(game: Game, state: State, works: Works) -> Terms:
    """What is added to the die. An engineer or prodigy counts only while the power has one."""
    steps = works.florins // max(1, game.tables.prices.fortification)
    terms = [(f"{money(works.florins)} spent", steps)]
    if works.engineer and "engineer" in hired_arms(game, state, works.power):
        terms.append(("an engineer", ENGINEER))
    if works.prodigy and (prodigies := state.modifiers_on(works.power, "architect")):
        best = max(prodigies, key=attrgetter("amount"))
        terms.append((best.label, best.amount))
    terms.append(("undisturbed work", works.undisturbed))
    terms += [(each.label, each.amount) for each in state.modifiers_on(works.power, "fortify")]
    return tuple(term for term in terms if term[1])


def interference(state: State, power: str, area: str) -> str | None:
    """What stops the work in a city this turn."""
    if any(unit.power != power for unit in state.units_in(area)):
        return "an enemy in the province"
    if area in state.rebellions:
        return "rebellion"
    return "famine" if area in state.famine else None


def raise_walls(play: TurnContext) -> None:
    """Drop the works of lost cities, pay for new ones, and roll for each."""
    state, sites = play.state, play.state.forces.works
    for area, works in sorted(sites.items()):
        if reason := no_site(state, works.power, area):
            del sites[area]
            play.announce(WorksAbandoned(works.power, area, reason))
    for power, order in standing_orders(play, Fortify):
        if play.pay(power, order, order.florins, "Fortification"):
            sites[order.area] = works_after(state, power, order)
    for area, works in sorted(sites.items()):
        _work(play, area, works)


def _work(play: TurnContext, area: str, works: Works) -> None:
    state = play.state
    if hindrance := interference(state, works.power, area):
        state.forces.works[area] = replace(works, undisturbed=0)
        play.announce(WorksDisturbed(works.power, area, hindrance))
        return
    roll, modifiers = play.roll(f"fortify {area}", DIE), works_modifiers(play.game, state, works)
    rolled = WorksRolled(works.power, area, state.walls[area] + 1, roll, modifiers, NEEDED)
    play.announce(rolled)
    if rolled.finished:
        state.walls[area] = rolled.level
        del state.forces.works[area]
    else:
        state.forces.works[area] = replace(works, undisturbed=works.undisturbed + 1)


def fortifying_odds(modifier: int, turns: int = 1) -> Fraction:
    """The chance that works are finished within so many undisturbed turns, each adding 1 (§4.4)."""
    unfinished = Fraction(1)
    for worked in range(turns):
        winning_faces = DIE + 1 - (NEEDED - modifier - worked)
        unfinished *= 1 - Fraction(min(max(winning_faces, 0), DIE), DIE)
    return 1 - unfinished


class WallsChange(Effect, frozen=True):
    PHRASE, TEXT = "walls {signed}", "the level of its walls changes by {signed}"
    TARGETS = PROVINCES

    def check(self, game: Game, state: State, act: Act) -> str | None:
        if (level := state.walls.get(act.area)) is None:
            return f"{act.area} has no fortified city"
        if not 1 <= level + self.slots.amount <= HIGHEST_WALLS:
            return f"the walls of {act.area} are at level {level}, of 1 to {HIGHEST_WALLS}"
        return None

    def apply(self, play: TurnContext, act: Act) -> None:
        play.state.walls[act.area] += self.slots.amount


class Walls(Ruling, frozen=True):
    """Set the level of a city's walls."""

    FORM = DeskForm(
        "Cities: level of walls",
        lambda form: Walls(form.area(), form.among("Level", range(1, HIGHEST_WALLS + 1))),
    )
    SYNTAX = Syntax("(walls | wall) [of] <area> [level] <level:number>", example="walls Lucca: 3")

    area: str
    level: int

    def body(self) -> str:
        return f"walls {self.area}: {self.level}"

    def apply(self, play: TurnContext) -> None:
        if not play.board.areas[self.area].fortified:
            raise InvalidRuling(f"{self.area} has no fortified city.", "Name one that has.")
        if not 1 <= self.level <= HIGHEST_WALLS:
            raise InvalidRuling("walls have no such level.", f"Give one from 1 to {HIGHEST_WALLS}.")
        play.state.walls[self.area] = self.level


class SetWorks(Ruling, frozen=True):
    """Replace the works in a city, for its controller, or write "none". No money moves."""

    FORM = (
        DeskForm(
            "Cities: set works",
            lambda form: SetWorks(
                form.area(),
                form.sum(),
                form.flag("Engineer", first=False),
                form.flag("Prodigy", first=False),
                form.among("Turns undisturbed", range(10)),
            ),
        ),
        DeskForm("Cities: end works", lambda form: SetWorks(form.area())),
    )
    SYNTAX = (
        Syntax(
            "works <area> (<florins:money> & [engineer <engineer=yes>] & [prodigy <prodigy=yes>]"
            " & [undisturbed <undisturbed:number>])",
            example="works Padua: 1d 50f engineer undisturbed 2",
        ),
        Syntax(f"works <area> {NO_ONE}", example="works Padua: none"),
    )

    area: str
    florins: int | None = None
    engineer: bool = False
    prodigy: bool = False
    undisturbed: int = 0

    def body(self) -> str:
        if self.florins is None:
            return f"works {self.area}: none"
        aids = " engineer" * self.engineer + " prodigy" * self.prodigy
        turns = f" undisturbed {self.undisturbed}" * bool(self.undisturbed)
        return f"works {self.area}: {money(self.florins)}{aids}{turns}"

    def apply(self, play: TurnContext) -> None:
        state, area = play.state, self.area
        if self.florins is None:
            if state.forces.works.pop(area, None) is None:
                raise InvalidRuling(f"there are no works in {area}.", "Name another city.")
            return
        power = state.control.get(area)
        if power is None:
            raise InvalidRuling(f"nobody controls {area}.", "Name another city.")
        if reason := no_site(state, power, area):
            raise InvalidRuling(f"{reason}.", "Name another city.")
        state.forces.works[area] = Works(
            power, self.florins, self.engineer, self.prodigy, self.undisturbed
        )


RULE = Rule(orders=[Fortify], rulings=[Walls, SetWorks])
