"""Famine and plague (§13), and famine relief (§9.2)."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, Self

from italianwars.core.card_clauses import PROVINCES
from italianwars.core.cards import Act, Effect
from italianwars.core.dice import Roll
from italianwars.core.english import listed, owned_unit, whose, yes_or_no
from italianwars.core.events import Event, Topic
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, Ruling
from italianwars.core.odds import total_odds
from italianwars.core.orders import first_refusal
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.tables import Tables
from italianwars.core.turn import TurnContext
from italianwars.core.units import Piece, Unit
from italianwars.core.written import Syntax
from italianwars.notation.phrases import at_its_price
from italianwars.rules import modifiers
from italianwars.rules.expenditures import AreaExpenditure, areas_paid_for
from italianwars.rules.holdings import destroy
from italianwars.rules.rulings import must_be_a_province

RELIEVE = "(relieve~ [famine] | [famine] relief) [in | at | for | of]"
# The faces of the year's die on which a row, and a column, of the table is struck.
ROW_ON = (2, 3, 6)
COLUMN_ON = (4, 5, 6)


class Relieve(AreaExpenditure, frozen=True):
    """End a famine."""

    TITLE = "Relieve famine"
    SYNTAX = (
        Syntax(f"{RELIEVE} <area*>", example="relieve Milan"),
        at_its_price(f"{RELIEVE} <area>", "relieve Milan", lambda area: Relieve(area)),
    )

    def __str__(self) -> str:
        return f"relieve {self.area}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        if self.area not in state.famine:
            return f"there is no famine in {self.area}"
        bars = state.modifiers_on(power, "relief-barred")
        return f"famine relief is barred by {bars[0].label}" if bars else None

    def price(self, game: Game, state: State, power: str) -> int:
        change = modifiers.total(state, power, "relief-price")
        return max(game.tables.prices.relieve_famine + change, 0)

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> Iterable[Self]:
        return map(cls, sorted(state.famine))


class DisasterRolled(Event, frozen=True):
    TOPIC, RULE = Topic.DISASTERS, "§13"
    disaster: str
    year: Roll
    row: Roll | None
    column: Roll | None
    areas: tuple[str, ...]

    def sentence(self) -> str:
        lines = (("row", self.row), ("column", self.column))
        dice = "".join(f", {name} {roll}" for name, roll in lines if roll)
        what = f"struck {listed(self.areas)}" if self.areas else "spared every province"
        return f"{self.disaster.capitalize()} {what} (die {self.year}{dice})."


class FamineAverted(Event, frozen=True):
    TOPIC, RULE = Topic.DISASTERS, "§13.4"
    power: str
    area: str

    def sentence(self) -> str:
        return f"{whose(self.power)} husbandry kept the famine from {self.area}."


class FamineRelieved(Event, frozen=True):
    TOPIC, RULE = Topic.DISASTERS, "§9.2"
    area: str

    def sentence(self) -> str:
        return f"Grain reached {self.area}, and the famine there is over."


class Perished(Event, frozen=True):
    TOPIC, RULE = Topic.DISASTERS, "§13"
    power: str
    unit: Piece
    of: Literal["famine", "plague"]

    def sentence(self) -> str:
        return f"{self.of.capitalize()} destroyed {owned_unit(self.power, self.unit)}."


def provinces_struck(
    tables: Tables, disaster: str, row: int | None, column: int | None
) -> list[str]:
    places = (place for place in tables.disasters if place.table == disaster)
    return sorted({place.area for place in places if place.row == row or place.column == column})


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


def relieve_famine(play: TurnContext) -> None:
    for area in areas_paid_for(play, Relieve, "Famine relief"):
        end_famine(play, area)


def _roll_for(play: TurnContext, disaster: str) -> list[str]:
    year = play.roll(disaster, 6)
    row = play.roll(f"{disaster} row", 6, 6) if year.total in ROW_ON else None
    column = play.roll(f"{disaster} column", 6, 6) if year.total in COLUMN_ON else None
    totals = (roll.total if roll else None for roll in (row, column))
    areas = provinces_struck(play.tables, disaster, *totals)
    play.announce(DisasterRolled(disaster, year, row, column, tuple(areas)))
    return areas


def _perish(play: TurnContext, unit: Unit, of: Literal["famine", "plague"]) -> None:
    destroy(play.state, unit)
    play.announce(Perished(unit.power, unit.piece, of))


def disaster_risk(
    tables: Tables, disaster: str, *, count_twice: bool = False
) -> dict[str, Fraction]:
    """Each province's chance of ``famine`` or ``plague`` in a year (§13).

    With `count_twice`, a row and a column that both name a province count as two strikes, as the
    board game's designer reckons it. That is an expected number, and a little over the chance.
    """
    risk = dict.fromkeys(tables.board.provinces, Fraction(0))
    for (row, column), chance in _rows_and_columns().items():
        for line in [(row, None), (None, column)] if count_twice else [(row, column)]:
            for area in provinces_struck(tables, disaster, *line):
                risk[area] = risk.get(area, 0) + chance
    return risk


def _rows_and_columns() -> dict[tuple[int | None, int | None], Fraction]:
    """The chance of each row and column being struck together; None where there is none."""
    rolled: Iterable[tuple[int | None, Fraction]] = total_odds((6, 6)).items()
    spared = [(None, Fraction(1))]
    chances: dict[tuple[int | None, int | None], Fraction] = defaultdict(Fraction)
    for face, of_face in total_odds((6,)).items():
        for row, of_row in rolled if face in ROW_ON else spared:
            for column, of_column in rolled if face in COLUMN_ON else spared:
                chances[row, column] += of_face * of_row * of_column
    return chances


class FamineStrikes(Effect, frozen=True):
    PHRASE, TEXT, TARGETS = "famine strikes", "famine strikes there", PROVINCES

    def check(self, game: Game, state: State, act: Act) -> str | None:
        holder = state.control.get(act.area, "")
        return first_refusal(
            (not game.settings.famine, "this campaign is played without famine"),
            (act.area in state.famine, f"there is famine in {act.area} already"),
            (state.modifiers_on(holder, "famine-proof"), f"{holder} is safe from famine"),
        )

    def apply(self, play: TurnContext, act: Act) -> None:
        strike_famine(play, act.area)


class FamineEnds(Effect, frozen=True):
    PHRASE, TEXT, TARGETS = "famine ends", "the famine there ends", PROVINCES

    def check(self, game: Game, state: State, act: Act) -> str | None:
        return None if act.area in state.famine else f"there is no famine in {act.area}"

    def apply(self, play: TurnContext, act: Act) -> None:
        end_famine(play, act.area)


class PlagueStrikes(Effect, frozen=True):
    PHRASE, TEXT, TARGETS = "plague strikes", "plague kills every unit there", PROVINCES
    MOVES_UNITS = True

    def check(self, game: Game, state: State, act: Act) -> str | None:
        return None if game.settings.plague else "this campaign is played without plague"

    def apply(self, play: TurnContext, act: Act) -> None:
        strike_plague(play, act.area)


class SetFamine(Ruling, frozen=True):
    """Start or end a famine."""

    FORM = DeskForm("Board: famine", lambda form: SetFamine(form.area(), form.flag("Famine")))
    SYNTAX = Syntax("famine [in] <area*> <present:flag>", example="famine Milan: yes")

    area: str
    present: bool

    def body(self) -> str:
        return f"famine {self.area}: {yes_or_no(self.present)}"

    def apply(self, play: TurnContext) -> None:
        must_be_a_province(play, self.area)
        if self.present:
            play.state.famine.add(self.area)
        else:
            end_famine(play, self.area)


RULE = Rule(orders=[Relieve], rulings=[SetFamine])
