"""The past: the results of chosen turns, read without the rest."""

from collections.abc import Sequence

from italianwars.campaign.folder import Folder, read_turn
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.results import START, Results
from italianwars.errors import InputError, Problem


def history(folder: Folder) -> list[Results]:
    """The opening, then each sealed turn. Each reads its files only when asked."""
    records = folder.records()
    opening = records[0].opening if records else OpenTurn(folder).opening
    return [opening, *(record.results for record in records)]


def turn_number(past: Sequence[Results], typed: str) -> int:
    """Where a sealed turn, or the start, is in the `past`."""
    names = [results.name for results in past]
    name = START if typed.strip().lower() == START else read_turn(typed).slug
    if name not in names:
        remedy = f"Choose from {START} to {names[-1]}." if past[1:] else f"Only '{START}' is past."
        raise InputError(Problem(name, "this turn is not sealed.", remedy))
    return names.index(name)
