"""Executing the season notebook through papermill, without trusting its word for success."""

from collections.abc import Callable
from pathlib import Path

import nbformat
import papermill
from nbformat import NotebookNode

from italianwars.campaign.folder import Folder
from italianwars.campaign.record import NOTEBOOK
from italianwars.campaign.sealing import STAGE_VARIABLE, Stage
from italianwars.errors import InputError, Problem
from italianwars.runner.kernel import START_SECONDS, Kernel

CELL_SECONDS = 600

_PLACE = f"notebooks/{NOTEBOOK}"
_CURE = "Nothing was sealed. Run again; or mend the notebook; or use --plain to do without it."
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def execute(
    folder: Folder, stage: Stage, kernel: Kernel, progress: Callable[[int, int], None]
) -> bytes:
    """The executed notebook. Raises InputError unless it ran to its last cell."""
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
        raise _failed(
            f"cell [{fault.exec_count}] failed with {fault.ename}: {fault.evalue}"
        ) from None
    except TimeoutError:
        raise _failed(f"a cell took more than {CELL_SECONDS} seconds") from None
    except RuntimeError as fault:
        raise _failed(f"Python stopped under it ({fault})") from None
    if not stage.marker.exists() or any(out.output_type == "error" for out in _outputs(executed)):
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


def _outputs(notebook: NotebookNode) -> list[NotebookNode]:
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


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
    return InputError(Problem(_PLACE, f"{how.rstrip('.')}.", _CURE))
