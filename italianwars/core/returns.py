"""A Player Move Return as it was sent, and as it was read (§7.1)."""

from collections.abc import Iterable

from msgspec import Struct

from italianwars.core.orders import Order
from italianwars.core.written import Status


class Return(Struct, frozen=True):
    """A power's text. `second` marks Spring's second Return; `source` names the file.

    `stand_in` is the style of the automa that wrote it, if no player did.
    """

    power: str
    text: str
    source: str = ""
    second: bool = False
    stand_in: str = ""


class StandInReturn(Return, frozen=True):
    """A Return that still has the orders from which its text was printed."""

    orders: tuple[Order, ...] = ()


def printed(lines: Iterable[object]) -> str:
    """Orders, or the GM's entries, as a text with one on each line."""
    return "".join([f"{line}\n" for line in lines])


class Reading(Struct, frozen=True):
    """How one order, or one line that is none, was read.

    `note` gives the warning, the reason or the question; `choices` are lines that would settle it.
    """

    line: int
    typed: str
    status: Status
    order: Order | None = None
    note: str = ""
    choices: tuple[str, ...] = ()

    @property
    def stands(self) -> bool:
        """Whether its order is to be carried out."""
        return self.status in ("read", "warning")


class HeldFile(Struct, frozen=True):
    """A file in the inbox that is nobody's until the GM says whose. It has `named` some powers."""

    file: str
    why: str
    named: tuple[str, ...] = ()
