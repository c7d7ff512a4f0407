"""Executing the season notebook through papermill, while the papers are made beside it."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path
from threading import Event

import msgspec
import nbformat
import papermill
from nbformat import NotebookNode

from italianwars.campaign.history import history
from italianwars.campaign.record import NOTEBOOK
from italianwars.campaign.results import Results
from italianwars.campaign.sealing import STAGE_VARIABLE, StagedRun
from italianwars.errors import InputError, Problem
from italianwars.papers.turn_map import TurnMap
from italianwars.runner.kernel import START_SECONDS, Kernel, a_kernel
from italianwars.views.scene import Scene

CELL_SECONDS = 600

_PLACE = f"notebooks/{NOTEBOOK}"
_REMEDY = "Nothing was sealed. Run again; or mend the notebook; or use --plain to do without it."
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def execute_with_papers(
    staged: StagedRun, progress: Callable[[int, int], None], *, keep: bool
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
                executed = _execute(staged, kernel, between_cells)
        finally:
            drawn_or_ended.set()
        papers.result()
    return executed


def _print(staged: StagedRun, drawn_or_ended: Event) -> None:
    from italianwars.runner.post import stage_papers  # slow to load

    def the_notebooks_map(_: Scene) -> TurnMap:
        drawn_or_ended.wait()
        if not staged.stage.map.exists():
            raise CancelledError
        return msgspec.msgpack.decode(staged.stage.map.read_bytes(), type=TurnMap)

    folder, opened, outcome = staged.folder, staged.turn, staged.outcome
    past = [*history(folder), Results.of(outcome.turn.slug, opened.game, outcome)]
    stage_papers(folder, staged.stage, opened.game, outcome, past, the_notebooks_map)


def _execute(staged: StagedRun, kernel: Kernel, progress: Callable[[int, int], None]) -> bytes:
    """Raises InputError unless it ran to its last cell, whatever papermill says."""
    folder, stage = staged.folder, staged.stage
    template = _read(folder.notebooks / NOTEBOOK)
    cells = len(template.cells) + 1  # with the one that papermill adds
    try:
        kernel.begin(folder.root, {STAGE_VARIABLE: stage.path.name})
        # No paths go in: papermill takes braces in them for fields, and archives them.
        executed = papermill.execute_notebook(
            template,
            None,
            parameters={"campaign": ".", "turn": stage.record.turn.slug},
            kernel_name=_KERNEL["name"],
            language=_KERNEL["language"],
            progress_bar=False,
            start_timeout=START_SECONDS,
            execution_timeout=CELL_SECONDS,
            km=kernel,
            on_cell_start=lambda cell, cell_index: progress(cell_index, cells),
        )
    except papermill.PapermillExecutionError as fault:
        how = f"cell [{fault.exec_count}] failed with {fault.ename}: {fault.evalue}"
        raise _failed(how) from None
    except TimeoutError:
        raise _failed(f"a cell took more than {CELL_SECONDS} seconds") from None
    except RuntimeError as fault:
        raise _failed(f"Python stopped under it ({fault})") from None
    outputs = (output for cell in executed.cells for output in cell.get("outputs", ()))
    if not stage.marker.exists() or any(output.output_type == "error" for output in outputs):
        raise _failed("it stopped before its end, which must call finish()")
    progress(cells, cells)
    return _archived(executed)


def _read(path: Path) -> NotebookNode:
    try:
        text = path.read_text(encoding="utf-8-sig")
        notebook: NotebookNode = nbformat.reads(text, 4)
    except (FileNotFoundError, ValueError, AttributeError, nbformat.ValidationError):
        remedy = "Copy it from a new campaign, or use --plain to do without it."
        raise InputError(Problem(_PLACE, "it is missing, or is no notebook.", remedy)) from None
    notebook.metadata.pop("papermill", None)
    return notebook


def _archived(notebook: NotebookNode) -> bytes:
    """Without the warnings and the paths that would name the GM's machine."""
    for key in ("input_path", "output_path"):
        notebook.metadata.papermill.pop(key, None)
    notebook.metadata["kernelspec"] = _KERNEL
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    return f"{nbformat.writes(notebook)}\n".encode()


def _failed(how: str) -> InputError:
    return InputError(Problem(_PLACE, f"{how.rstrip('.')}.", _REMEDY))
