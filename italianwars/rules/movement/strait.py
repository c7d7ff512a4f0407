"""Straits, which a fleet that starts the turn in the guarding province closes to other powers."""

from collections.abc import Iterable, Mapping

from italianwars.core.board import Board
from italianwars.core.forms import Option
from italianwars.core.orders import Order, Situation
from italianwars.core.rule import Rule
from italianwars.core.units import Unit
from italianwars.core.written import Syntax


class Allow(Order, frozen=True):
    """Let a power use the strait, and pass in strategic movement, this turn."""

    MENU, TITLE, LABEL = "Units", "Allow", "Power"
    NOTE = "Leave to use the strait, and to pass in strategic movement, this turn."
    SYNTAX = Syntax(
        "(allow~ | permit~) <power*> [passage | [to] pass | through | [to use | through] strait]",
        "ally [with | to] <power*>",  # nJudge's word for it
        "let <power*> (pass | [pass] through [strait])",
        "(allow | grant | give) passage to <power*>",
        example="allow Venice",
    )

    power: str

    def __str__(self) -> str:
        return f"allow {self.power}"

    @classmethod
    def options(cls, at: Situation) -> list[Option[Order]]:
        return [Option(cls(x), x) for x in at.rivals if cls(x) not in at.orders]


class Passage:
    """Who has leave to pass where, this turn."""

    def __init__(
        self, board: Board, starting: Mapping[str, Unit], allows: Iterable[tuple[str, Allow]] = ()
    ) -> None:
        self._leave = {(power, order.power) for power, order in allows}
        self.keepers = {
            way: starting[guard].power
            for way, guard in board.guards.items()
            if guard in starting and starting[guard].kind == "F"
        }

    def allowed(self, owner: str, power: str) -> bool:
        return owner == power or (owner, power) in self._leave

    def closed(self, power: str, start: str, end: str) -> bool:
        keeper = self.keepers.get((start, end))
        return keeper is not None and not self.allowed(keeper, power)


RULE = Rule(orders=[Allow])
