"""What a fleet that holds may do besides: lie in wait for convoys, or cow a corsair."""

from collections.abc import Iterable
from typing import Self

from italianwars.house_rules.sea_war.figures import FIGURES, bases, not_a_sea, traffic
from italianwars.house_rules.sea_war.state import FALL, NAME, PART, SPRING, SeaEvent
from italianwars.plugin import (
    Game,
    Hold,
    MovedStrategically,
    Option,
    Order,
    OrderResult,
    Piece,
    Roll,
    Situation,
    State,
    Syntax,
    TurnContext,
    Unit,
    UnitOrder,
    first_refusal,
    no_such_unit,
    whose,
)

SHOW = "(show | shows | make~ [a] show) [of] force [at | off | against]"


class Task(Order, frozen=True):
    RULE, MENU = NAME, "Raids and shows of force"
    NOTE, HOLDS = "The fleet must hold, and is not repaired.", True

    unit: Piece

    @property
    def place(self) -> str:
        raise NotImplementedError

    def fault(self, game: Game, state: State) -> str | None:
        """What is wrong with the place or the season."""
        raise NotImplementedError

    def check(self, game: Game, state: State, power: str) -> str | None:
        """Why the unit could not take it on, even if it held."""
        if self.unit.kind != "F":
            return "that is a task for a fleet"
        far = self.place not in _within_reach(game, self.unit)
        return self.fault(game, state) or first_refusal(
            (far, f"{self.unit} is neither in {self.place} nor next to it")
        )

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        fleets = (unit.piece for unit in state.units(power) if unit.kind == "F")
        return [cls(x, to) for x in fleets for to in _within_reach(game, x)]  # type: ignore[call-arg]

    @classmethod
    def options(cls, at: Situation) -> list[Option[Order]]:
        busy = moving(at.orders) | {task.unit for task in at.written(Task)}
        free = [] if at.halted else cls.legal(*at.at_ready)
        return [task.option(at) for task in free if task.unit not in busy]


class Raid(Task, frozen=True):
    """A fleet that holds lies in wait for convoys in its own sea, or one next to it."""

    TITLE, LABEL = "Raid", "Sea"
    SYNTAX = (
        Syntax(
            "raid~ [in] <sea:area> (with | by | from) <unit:own*>",
            "<unit:own> [will | to] raid~ [in] <sea:area>",
            example="raid Ionian Sea with F Palermo",
        ),
        Syntax(
            "raid~ [with] <unit:own*>",
            "<unit:own> [will | to] raid~",
            example="raid Ionian Sea with F Palermo",
            make=lambda unit: Raid(unit, unit.area),
        ),
    )

    sea: str

    def __str__(self) -> str:
        return f"raid {self.sea} with {self.unit}"

    @property
    def place(self) -> str:
        return self.sea

    def fault(self, game: Game, state: State) -> str | None:
        if state.turn.season not in (SPRING, FALL):
            return "convoys sail only in Spring and Fall"
        return not_a_sea(game, self.sea)

    def option(self, at: Situation) -> Option[Order]:
        return Option(self, f"{self.sea}, with {self.unit}", traffic(at.game, self.sea), self.sea)


class ShowOfForce(Task, frozen=True):
    """A fleet that holds at or next to a corsair's base tries to end his year."""

    TITLE, LABEL = "Show of force", "Base"
    SYNTAX = Syntax(
        f"{SHOW} <base:area> (with | by | from) <unit:own*>",
        f"<unit:own> {SHOW} <base:area>",
        example="show of force at Tunis with F Tunis",
    )

    base: str

    def __str__(self) -> str:
        return f"show of force at {self.base} with {self.unit}"

    @property
    def place(self) -> str:
        return self.base

    def fault(self, game: Game, state: State) -> str | None:
        if self.base not in bases(game):
            return f"{self.base} is no corsair's base"
        if self.base in PART.of(state).cowed or state.turn.season > FALL:
            return f"the corsair of {self.base} will sail no more this year"
        return None

    def option(self, at: Situation) -> Option[Order]:
        note = f"On {FIGURES.of(at.game).corsair_cowed_on} or more on 1D6 it ends him for the year."
        return Option(self, f"{self.base}, with {self.unit}", note, self.base)


class LayInWait(SeaEvent, frozen=True):
    power: str
    unit: Piece
    sea: str

    def sentence(self) -> str:
        return f"{whose(self.power)} {self.unit} lay in wait for convoys in the {self.sea}."


class ForceShown(SeaEvent, frozen=True):
    power: str
    unit: Piece
    base: str
    roll: Roll
    needed: int

    def sentence(self) -> str:
        cowed = self.roll.total >= self.needed
        return (
            f"{whose(self.power)} {self.unit} made a show of force at {self.base} (rolled "
            f"{self.roll}, needing {self.needed}): its corsair "
            + ("will sail no more this year." if cowed else "was not impressed.")
        )


def carry_out_tasks(play: TurnContext) -> None:
    """A fleet has one task a turn, the last written, and must hold and stay for it."""
    results = {(x.power, x.order.unit): x for x in play.happened(OrderResult)}
    tasks: dict[Piece, tuple[str, Task]] = {}
    for power, task in play.orders(Task):
        if reason := _barred(play, power, task, results.get((power, task.unit))):
            play.refuse(power, task, reason)
            continue
        if earlier := tasks.get(task.unit):
            play.refuse(*earlier, f"the later '{task}' stands in its place")
        tasks[task.unit] = power, task
    stayed = {fleet.piece for fleet in holding(play)}
    for power, task in tasks.values():
        if task.unit not in stayed:
            play.refuse(power, task, f"{task.unit} did not keep its station")
        elif isinstance(task, Raid):
            play.announce(LayInWait(power, task.unit, task.sea))
        elif isinstance(task, ShowOfForce):
            _show_force(play, power, task)


def holding(play: TurnContext) -> list[Unit]:
    """The fleets that held this turn, by order or for want of one, and are still there."""
    left = {event.unit for event in play.happened(MovedStrategically)}
    return [
        fleet
        for result in play.happened(OrderResult)
        if isinstance(result.order, Hold) and result.succeeded and result.order.unit not in left
        if (fleet := play.state.unit(result.order.unit)) and fleet.kind == "F"
    ]


def _barred(play: TurnContext, power: str, task: Task, result: OrderResult | None) -> str | None:
    if result is None:
        return no_such_unit(power, task.unit)
    if power in play.halted:
        return play.halted[power][0]
    busy = None if isinstance(result.order, Hold) else f"it must hold, and has '{result.order}'"
    return task.check(play.game, play.state, power) or busy


def _show_force(play: TurnContext, power: str, task: ShowOfForce) -> None:
    needed = FIGURES.of(play.game).corsair_cowed_on
    roll = play.roll(f"show of force {task.unit}", 6)
    play.announce(ForceShown(power, task.unit, task.base, roll, needed))
    if roll.total >= needed:
        with PART.changing(play.state) as held:
            held.cowed.add(task.base)
            held.corsairs.pop(task.base, None)


def moving(orders: Iterable[Order]) -> set[Piece]:
    """The units that have any order but to hold."""
    return {x.unit for x in orders if isinstance(x, UnitOrder) and not isinstance(x, Hold)}


def _within_reach(game: Game, fleet: Piece) -> tuple[str, ...]:
    return (fleet.area, *game.tables.board.reach["F"][fleet.area])
