"""What a slip takes from a sealed turn: a second copy of its notebook, and its manifest again."""

import gzip
import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from italianwars.campaign.config import FORMAT
from italianwars.campaign.digests import cell_as_shown, digest_of, notebook_digest
from italianwars.campaign.files import to_json, write_whole
from italianwars.campaign.folder import Folder
from italianwars.campaign.record import MANIFEST, NOTEBOOK, Manifest, Record
from italianwars.campaign.stamp import inbox_stamp
from italianwars.errors import InputError
from italianwars.season import RULES_VERSION

_CHECKPOINT = ".ipynb_checkpoints/season-checkpoint.ipynb"  # JupyterLab makes it on first opening


def spare_path(folder: Folder, record: Record) -> Path:
    """Jupyter saves over a notebook that is only being read. It does not open a packed one."""
    return folder.spares / f"{record.turn.slug}.ipynb.gz"


def keep_spares(folder: Folder) -> None:
    """Make those that are lacking. What cannot be made now is tried again at the next change."""
    for record in folder.records():
        if (record.path / NOTEBOOK).exists() and not spare_path(folder, record).exists():
            with suppress(InputError, OSError):
                if sealed := sealed_notebook(folder, record):
                    write_whole(spare_path(folder, record), gzip.compress(sealed, 1, mtime=0))


def sealed_notebook(folder: Folder, record: Record) -> bytes | None:
    """The notebook that the manifest names, wherever a copy of it is left."""
    wanted = record.manifest().files.get(NOTEBOOK)
    return next((x for x in _notebook_copies(folder, record) if notebook_digest(x) == wanted), None)


def _notebook_copies(folder: Folder, record: Record) -> list[bytes]:
    """The likeliest to be as sealed comes first."""
    copies = []
    with suppress(OSError, EOFError, zlib.error):
        copies.append(gzip.decompress(spare_path(folder, record).read_bytes()))
    for name in (NOTEBOOK, _CHECKPOINT):
        with suppress(OSError):
            copies.append((record.path / name).read_bytes())
    return copies


def was_only_run(sealed: bytes, now: bytes) -> bool:
    """Whether each sealed cell keeps its source, and its outputs unless run or cleared."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):  # no notebook any more
        cells = iter(json.loads(now)["cells"])
        return all(any(_is_same_cell(x, y) for y in cells) for x in json.loads(sealed)["cells"])
    return False


def _is_same_cell(sealed: dict[str, Any], now: dict[str, Any]) -> bool:
    runs = [(x.get("execution_count"), x["metadata"].get("execution")) for x in (sealed, now)]
    compared = 3 if runs[0] == runs[1] and now.get("outputs") else 2
    return cell_as_shown(sealed)[:compared] == cell_as_shown(now)[:compared]


def rebuild_manifests(folder: Folder) -> list[Record]:
    """The turns whose manifests were put back. The caller holds the lock.

    A manifest that is written again is kept only if the hash that follows it proves it the same.
    """
    mended: list[Record] = []
    for version in range(RULES_VERSION, 0, -1):
        with suppress(InputError):  # more than a manifest is lost
            for record, content in _proved(folder, version):
                write_whole(record.path / MANIFEST, content)
                mended.append(record)
    return mended


def is_unreadable(record: Record) -> bool:
    try:
        record.manifest()
    except InputError:
        return True
    return False


def _proved(folder: Folder, version: int) -> list[tuple[Record, bytes]]:
    proved: list[tuple[Record, bytes]] = []
    unproved: list[tuple[Record, bytes]] = []
    seal = ""
    for record in folder.records():
        if is_unreadable(record):
            copies = _notebook_copies(folder, record)
            hashes = record.hashes() | ({NOTEBOOK: notebook_digest(copies[0])} if copies else {})
            opens, pledge = record.results.state().turn, folder.dice().pledge
            manifest = Manifest(FORMAT, version, record.turn, opens, pledge, seal, hashes)
            unproved.append((record, to_json(manifest)))
            seal = digest_of(unproved[-1][1])
        else:
            proved += unproved if record.manifest().follows == seal else []
            unproved, seal = [], record.seal()
    stamp = inbox_stamp(folder) if unproved else None
    return proved + (unproved if stamp and stamp.follows == seal else [])
