"""A run's notebook and its papers, made at the same time, since each takes seconds."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event

import msgspec

from italianwars.campaign.history import history
from italianwars.campaign.results import Results
from italianwars.campaign.sealing import Attempt
from italianwars.papers.turn_map import TurnMap
from italianwars.runner.kernel import a_kernel
from italianwars.runner.notebook import execute
from italianwars.views.scene import Scene


def execute_with_papers(
    staged: Attempt, progress: Callable[[int, int], None], *, keep: bool
) -> bytes:
    """The executed notebook. The papers are left in the stage, and with `keep` the kernel lives."""
    drawn_or_ended = Event()

    def between_cells(done: int, total: int) -> None:
        if staged.stage.map.exists():
            drawn_or_ended.set()
        progress(done, total)

    with ThreadPoolExecutor(1) as printer:
        papers = printer.submit(_print, staged, drawn_or_ended)
        try:
            with a_kernel(keep=keep) as kernel:
                executed = execute(staged.folder, staged.stage, kernel, between_cells)
        finally:
            drawn_or_ended.set()
        papers.result()
    return executed


def _print(staged: Attempt, drawn_or_ended: Event) -> None:
    from italianwars.runner.post import stage_papers  # slow to load

    def the_notebooks_map(_: Scene) -> TurnMap:
        drawn_or_ended.wait()
        if not staged.stage.map.exists():
            raise CancelledError
        return msgspec.msgpack.decode(staged.stage.map.read_bytes(), type=TurnMap)

    folder, opened, outcome = staged.folder, staged.turn, staged.outcome
    past = [*history(folder), Results.of(outcome.turn.slug, opened.game, outcome)]
    stage_papers(folder, staged.stage, opened.game, outcome, past, the_notebooks_map)
