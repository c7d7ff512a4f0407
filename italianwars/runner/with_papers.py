"""A run's notebook and its papers, made at the same time, since each takes seconds."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event

from italianwars.campaign.history import history
from italianwars.campaign.results import Results
from italianwars.campaign.sealing import Attempt
from italianwars.runner.notebook import execute
from italianwars.views.scene import Scene


def execute_with_papers(
    staged: Attempt, progress: Callable[[int, int], None], *, keep: bool
) -> bytes:
    """The executed notebook. The papers are left in the stage."""
    ended = Event()
    with ThreadPoolExecutor(1) as printer:
        papers = printer.submit(_print, staged, ended)
        try:
            executed = execute(staged.folder, staged.stage, progress, keep=keep)
        finally:
            ended.set()
        papers.result()
    return executed


def _print(staged: Attempt, ended: Event) -> None:
    from italianwars.runner.post import stage_papers  # slow to load

    def the_notebooks_map(_: Scene) -> bytes:
        ended.wait()
        if not staged.stage.marker.exists():
            raise CancelledError
        return staged.stage.map.read_bytes()

    folder, opened, outcome = staged.folder, staged.turn, staged.outcome
    past = [*history(folder), Results.of(outcome.turn.slug, opened.game, outcome)]
    stage_papers(folder, staged.stage, opened.game, outcome, past, the_notebooks_map)
