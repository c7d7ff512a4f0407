"""The lines of gm.txt: answers and rulings."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from italianwars.core.cards import Card
from italianwars.core.forms import Form, Given
from italianwars.core.game import Game
from italianwars.core.manifests import Leader
from italianwars.core.money import DUCAT, MOST_FLORINS
from italianwars.core.state import State
from italianwars.core.units import AUTONOMOUS
from italianwars.core.written import Written

BEFORE = "before"
AFTER = "after"


class Answer(Written, frozen=True):
    """``name: answer``. The name is spelt just as the question spells it."""

    name: str

    def body(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return f"{self.name}: {self.body()}"

    @property
    def question(self) -> str:
        """The name of the question that it answers."""
        return self.name


class Ruling(Written, frozen=True, kw_only=True, tag=True, tag_field="type"):
    """A change to the state. `when` is BEFORE, AFTER or the name of the question it answers."""

    FORM: ClassVar["DeskForm | tuple[DeskForm, ...]"] = ()
    MOVES_UNITS: ClassVar[bool] = False  # which cannot be done while a battle is being answered
    IS_A_PLAY: ClassVar[bool] = False  # a player's own act, which tells of itself
    when: str = BEFORE
    reason: str = ""
    secret: bool = False

    def body(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return ruling_line(self.body(), self.when, self.reason, self.secret)

    def apply(self, play: Any) -> None:
        """Change the state of the turn in play, or raise `InvalidRuling`."""
        raise NotImplementedError(type(self).__name__)


def ruling_line(body: str, when: str, reason: str, secret: bool) -> str:
    lead = {BEFORE: "", AFTER: "after "}.get(when, f"{when}: ")
    return lead + body + (f' "{reason}"' if reason else "") + " secret" * secret


class GmLine(Struct, frozen=True):
    """An entry, with its line's number and text."""

    number: int
    typed: str
    entry: Answer | Ruling

    @property
    def place(self) -> str:
        return f"gm.txt, line {self.number}"


class Reply(Answer, frozen=True):
    """An answer that its question reads for itself.

    Among them: ``absent Milan: hold``, ``line Florence 3: ignore``, ``influence France: 2``.
    """

    text: str

    def body(self) -> str:
        return self.text


class RealDice(Answer, frozen=True):
    """``roll income Venice: 3 5``."""

    faces: tuple[int, ...]

    def body(self) -> str:
        return " ".join(map(str, self.faces))


class InvalidRuling(Exception):
    """A ruling that does not fit the state: what is wrong, and the remedy."""

    def __init__(self, what: str, remedy: str) -> None:
        super().__init__(what, remedy)
        self.what, self.remedy = what, remedy


class RulingForm(Form):
    """A ruling's form, with the fields that many share."""

    def __init__(
        self, given: Given, read_money: Callable[[str], int], game: Game, state: State
    ) -> None:
        super().__init__(given, read_money)
        self.game, self.tables, self.state = game, game.tables, state

    def power(self, label: str = "Power", **more: str | None) -> Any:
        return self.among(label, {power: power for power in self.state.powers} | more)

    def owner(self) -> Any:
        return self.power(Autonomous=AUTONOMOUS)

    def country(self) -> Any:
        return self.among("Power", [*self.state.powers, *self.state.eliminated])

    def area(self, label: str = "Area") -> Any:
        return self.among(label, self.tables.board.areas.keys())

    def unit(self, power: str) -> Any:
        return self.among("Unit", [unit.piece for unit in self.state.units(power)])

    def row(self, label: str, rows: Iterable[Any], **more: None) -> Any:
        """The ID of one of a table's rows."""
        return self.among(label, more | {row_name(row): row.id for row in rows})

    def sum(self) -> int:
        return self.amount("Sum", 0, MOST_FLORINS, DUCAT)


def row_name(row: Any) -> str:
    name = row.title if isinstance(row, Card) else row.name
    return f"{row.id} {name}" + (f" ({row.power})" if isinstance(row, Leader) else "")


class DeskForm(NamedTuple):
    """The Desk groups its forms by the part of the `title` before its colon."""

    title: str
    ask: Callable[[RulingForm], Ruling]
    moves_units: bool = False
