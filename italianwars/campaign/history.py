"""The past: the results of chosen turns, read without the rest."""

from collections.abc import Sequence

from italianwars.campaign.folder import Folder, read_turn
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.results import START, Results
from italianwars.core.game import Game
from italianwars.errors import InputError, Problem


def history(folder: Folder, until: str | None = None) -> list[Results]:
    """The opening, then each sealed turn up to `until`. Each reads its files only when asked."""
    records = [folder.record(turn) for turn in folder.sealed()]
    opening = records[0].opening if records else OpenTurn(folder).opening
    return up_to([opening, *(record.results for record in records)], until)


def up_to(past: Sequence[Results], until: str | None) -> list[Results]:
    if until is None:
        return list(past)
    names = [results.name for results in past]
    name = START if until.strip().lower() == START else read_turn(until).slug
    if name not in names:
        remedy = f"Choose from {START} to {names[-1]}." if past[1:] else f"Only '{START}' is past."
        raise InputError(Problem(name, "this turn is not sealed.", remedy))
    return list(past[: names.index(name) + 1])


def game_after(folder: Folder, turns: int) -> Game:
    """The tables and settings of the last of so many sealed turns; with none, of the opening."""
    sealed = folder.sealed()
    return folder.record(sealed[max(turns - 1, 0)]).game() if sealed else OpenTurn(folder).game
