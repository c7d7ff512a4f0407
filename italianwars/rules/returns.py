"""Returns that are missing, and lines that the GM must settle (§7.1, §7.8)."""

import re
from collections.abc import Iterable
from typing import Self

from italianwars.core.events import Event, Topic
from italianwars.core.gm import Reply
from italianwars.core.questions import Question
from italianwars.core.returns import HeldFile
from italianwars.core.rule import Rule
from italianwars.core.written import Syntax
from italianwars.notation.file_lines import file_question_name

STAND_INS = ("hold", "automa", "caretaker")

_LINE = re.compile(r"line (.+?)( second)? (\d+)")


def absence_name(power: str, second: bool = False) -> str:
    """``absent Milan``, ``absent all second``."""
    return f"absent {power}{' second' * second}"


def read_absence_name(name: str) -> tuple[str, bool]:
    """The arguments that `absence_name` made it from."""
    return name.removeprefix("absent ").removesuffix(" second"), name.endswith(" second")


def line_name(power: str, number: int, second: bool = False) -> str:
    """``line Florence 3``, ``line Florence second 3``."""
    return f"line {power}{' second' * second} {number}"


def read_line_name(name: str) -> tuple[str, int, bool] | None:
    """The arguments that `line_name` made it from; None for any other name."""
    found = _LINE.fullmatch(name)
    return (found[1], int(found[3]), bool(found[2])) if found else None


class AbsenceQuestion(Question, frozen=True, kw_only=True):
    CLERICAL = True


class Absence(Reply, frozen=True):
    """Play on without a Return: all hold, or a stand-in plays."""

    SYNTAX = Syntax(
        "((absent | nmr) (all | everyone [else] | others | <power*>) | <power*> absent)"
        " [[,] second [return] <second=yes>] [-]"
        " ([all] (hold~ | h) <text=hold> | (automa | auto | automaton) <text=automa>"
        " | caretaker <text=caretaker>)",
        example="absent Milan: hold",
        make=lambda text, power="all", second=False: Absence(absence_name(power, second), text),
    )


class LineQuestion(Question, frozen=True, kw_only=True):
    CLERICAL = True
    NAMING = Syntax(
        "line <power> [,] [second [return] <second=yes>] [line] <number>",
        "<power> [,] line <number> | line <number> [of | for] <power>",
        example="line Florence 3: ignore",
        make=line_name,
    )

    @property
    def title(self) -> str:
        power, number, second = read_line_name(self.name) or ("", 0, False)
        return f"Line {number} of the{' second' * second} Return of {power}"


class FileQuestion(Question, frozen=True, kw_only=True):
    CLERICAL = True

    @classmethod
    def of(cls, held: HeldFile, powers: Iterable[str]) -> Self:
        return cls(
            name=file_question_name(held.file),
            prompt=f"{held.why} Whose Return is it?",
            rule="§7.1",
            choices=tuple(dict.fromkeys(("ignore", *held.named, *powers))),
        )


class Absent(Event, frozen=True):
    TOPIC, RULE = Topic.RETURNS, "§7.8"
    power: str
    stand_in: str = ""
    which: str = ""  # of two Spring Returns

    def sentence(self) -> str:
        if self.stand_in:
            return f"{self.power} was played by the program ({self.stand_in})."
        if self.which:
            return f"{self.power} sent no {self.which} Return."
        return f"{self.power} sent no Return, and its units held."


RULE = Rule(questions=[AbsenceQuestion, LineQuestion, FileQuestion], answers=[Absence])
