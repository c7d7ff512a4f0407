"""A gm.txt that was left open in an editor, and saved again after its turn was sealed."""

from collections.abc import Iterable

from italianwars.campaign.inbox import gm_text
from italianwars.campaign.record import Record
from italianwars.core.calendar import Turn
from italianwars.core.gm import GmLine, Ruling
from italianwars.errors import InputError, Problem
from italianwars.rules.battles.losses import Loss


def check_not_repeated(last: Record | None, turn: Turn, lines: Iterable[GmLine]) -> None:
    """Refuse a ruling or a loss that the last turn applied, unless it is written differently."""
    changes = [line for line in lines if isinstance(line.entry, Ruling | Loss)]
    if last is None or not changes:
        return
    applied = _typed_in(last)
    what = f"this line was already applied in {last.turn}. Was gm.txt left open in an editor?"
    remedy = f"Take out that turn's lines; or, to apply this one again, end it with '# {turn}'."
    if again := [line for line in changes if line.typed.strip() in applied]:
        raise InputError(*(Problem(line.place, what, remedy) for line in again))


def as_intended(last: Record | None, turn: Turn, lines: Iterable[str]) -> list[str]:
    """Lines that the GM has just entered, marked where they would be taken for a slip."""
    applied = _typed_in(last) if last else set()
    return [f"{line}  # {turn}" if line.strip() in applied else line for line in lines]


def _typed_in(record: Record) -> set[str]:
    return {line.strip() for line in gm_text(record.inbox).splitlines()}
