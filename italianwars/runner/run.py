"""Running the open turn."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from italianwars.campaign.files import write_all
from italianwars.campaign.folder import Folder
from italianwars.campaign.received.texts import Note
from italianwars.campaign.record import NOTEBOOK
from italianwars.campaign.sealing import attempt
from italianwars.core.calendar import Turn
from italianwars.core.outcome import Sealed, Waiting

Progress = Callable[[int, int], None]  # cells done, and cells in all


class Run(Struct, frozen=True):
    """`untidy` is what kept the inbox or the outbox from being cleared; the run still counts."""

    outcome: Sealed | Waiting
    notebook: Path | None
    notes: tuple[Note, ...]
    untidy: OSError | None = None


def run_turn(
    folder: Folder,
    turn: Turn | None = None,
    *,
    plain: bool = False,
    keep_kernel: bool = False,
    progress: Progress = lambda done, total: None,
) -> Run:
    """Seal the open turn, or leave it waiting. If this raises, the campaign is as it was.

    With `keep_kernel`, a turn that waits leaves its notebook's kernel running for the next run.
    """
    with attempt(folder, turn) as staged:
        outcome, stage, notebook = staged.outcome, staged.stage, None
        if not plain:
            from italianwars.runner.notebook import execute_with_papers

            sealed = isinstance(outcome, Sealed)
            executed = execute_with_papers(staged, progress, keep=keep_kernel and not sealed)
            write_all(stage.record.path if sealed else stage.outbox, {NOTEBOOK: executed})
            notebook = (folder.record(outcome.turn).path if sealed else folder.outbox) / NOTEBOOK
        staged.commit()
        try:
            staged.tidy()
        except OSError as fault:
            return Run(outcome, notebook, staged.turn.notes, fault)
    return Run(outcome, notebook, staged.turn.notes)
