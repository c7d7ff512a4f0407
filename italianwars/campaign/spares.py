"""A second copy of each sealed notebook, since Jupyter saves over one that is only being read."""

import gzip
import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from italianwars.campaign.digests import cell_as_shown, notebook_digest
from italianwars.campaign.files import write_whole
from italianwars.campaign.folder import Folder
from italianwars.campaign.record import NOTEBOOK, Record
from italianwars.errors import InputError

_CHECKPOINT = ".ipynb_checkpoints/season-checkpoint.ipynb"  # JupyterLab makes it on first opening


def spare_path(folder: Folder, record: Record) -> Path:
    """Packed, so that Jupyter does not open it."""
    return folder.spares / f"{record.turn.slug}.ipynb.gz"


def keep_spares(folder: Folder) -> None:
    """Make those that are lacking. What cannot be made now is tried again at the next change."""
    for record in map(folder.record, folder.sealed()):
        if (record.path / NOTEBOOK).exists() and not spare_path(folder, record).exists():
            with suppress(InputError, OSError):
                if sealed := sealed_notebook(folder, record):
                    write_whole(spare_path(folder, record), gzip.compress(sealed, 1, mtime=0))


def sealed_notebook(folder: Folder, record: Record) -> bytes | None:
    """The notebook that the manifest names, wherever a copy of it is left."""
    wanted = record.manifest().files.get(NOTEBOOK)
    return next((x for x in notebook_copies(folder, record) if notebook_digest(x) == wanted), None)


def notebook_copies(folder: Folder, record: Record) -> list[bytes]:
    """The likeliest to be as sealed comes first."""
    copies = []
    with suppress(OSError, EOFError, zlib.error):
        copies.append(gzip.decompress(spare_path(folder, record).read_bytes()))
    for name in (NOTEBOOK, _CHECKPOINT):
        with suppress(OSError):
            copies.append((record.path / name).read_bytes())
    return copies


def was_only_run(sealed: bytes, now: bytes) -> bool:
    """Whether each sealed cell has its source still, and its outputs unless it was run or cleared."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):  # no notebook any more
        cells = iter(json.loads(now)["cells"])
        return all(any(_is_same_cell(x, y) for y in cells) for x in json.loads(sealed)["cells"])
    return False


def _is_same_cell(sealed: dict[str, Any], now: dict[str, Any]) -> bool:
    runs = [(x.get("execution_count"), x["metadata"].get("execution")) for x in (sealed, now)]
    compared = 3 if runs[0] == runs[1] and now.get("outputs") else 2
    return cell_as_shown(sealed)[:compared] == cell_as_shown(now)[:compared]
