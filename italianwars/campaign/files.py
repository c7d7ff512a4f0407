"""Files as they are saved: a crash leaves the old or the new, never half of either."""

import csv
import io
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec

from italianwars.errors import InputError, Problem

CONFIG = "campaign.toml"
Saved = TypeVar("Saved")

# What operating systems, editors and Jupyter leave about; the last is our own half-written file.
_LITTER = (
    ".ds_store",
    "._*",
    "__macosx",
    "icon\r",
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    ".directory",
    "~$*",
    ".~*",
    ".*.sw?",
    ".ipynb_checkpoints",
    ".virtual_documents",
    "__pycache__",
    ".gitkeep",
    ".*.part",
)
_PAUSES = (0.05, 0.2, 0.75)  # seconds for which Dropbox or a virus scanner may hold a new file
_FORMULA_STARTS = ("=", "+", "-", "@", "'")


def is_litter(name: str) -> bool:
    return any(fnmatchcase(name.lower(), pattern) for pattern in _LITTER)


def entries(folder: Path) -> list[Path]:
    """What a folder holds, less litter. One that is missing, as git leaves it, is empty."""
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted((path for path in found if not is_litter(path.name)), key=lambda path: path.name)


def files_under(folder: Path) -> list[Path]:
    return [
        file
        for path in entries(folder)
        for file in (files_under(path) if path.is_dir() else [path])
    ]


def first_free(place: Callable[[int], Path]) -> Path:
    """The `place` for the lowest number, from 1, at which there is nothing yet."""
    return next(path for path in map(place, count(1)) if not path.exists())


def to_json(value: object) -> bytes:
    """Readable JSON, the same whatever the order of its dicts and sets."""
    plain = msgspec.to_builtins(value, str_keys=True, order="deterministic")
    return msgspec.json.format(msgspec.json.encode(plain), indent=1) + b"\n"


def from_json(content: bytes, kind: type[Saved], place: str) -> Saved:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeError) as fault:
        raise damaged(place, str(fault)) from None


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet could take for a formula gets an apostrophe in front."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_guarded, row) for row in rows)
    return text.getvalue()


def from_csv(text: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text, newline=None))
    return [[cell.removeprefix("'") for cell in row] for row in rows if row]


def damaged(place: str, how: str) -> InputError:
    return InputError(Problem(place, f"this file is damaged ({how}).", "Restore it from a backup."))


def write_all(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Write new files where nothing reads them yet."""
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def copy(source: Path, target: Path) -> None:
    """Keep the time, by which revisions are told apart, but not a read-only flag."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    times = source.stat()
    os.utime(target, ns=(times.st_atime_ns, times.st_mtime_ns))


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step."""
    part = path.with_name(f".{path.name}.part")
    try:
        write_all(part.parent, {part.name: content})
        _flush_file(part)
        move(part, path)
    finally:
        part.unlink(missing_ok=True)


def move(source: Path, target: Path) -> None:
    """One rename, on the disk before this returns."""
    target.parent.mkdir(parents=True, exist_ok=True)
    for pause in _PAUSES:
        try:
            source.replace(target)
            break
        except PermissionError:
            time.sleep(pause)
    else:
        source.replace(target)
    _flush_folder(target.parent)


def flush_tree(folder: Path) -> None:
    for path in entries(folder):
        (flush_tree if path.is_dir() else _flush_file)(path)
    _flush_folder(folder)


def discard(path: Path) -> None:
    """Remove what can be made again. If another program holds it, it stays till next time."""
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()


def _flush_file(path: Path) -> None:
    with path.open("r+b") as file:  # Windows flushes only what is open for writing
        os.fsync(file.fileno())


def _flush_folder(folder: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # shared and network drives may not offer it
            handle = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)


def _guarded(cell: object) -> object:
    risky = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell
