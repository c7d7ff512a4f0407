"""A whole campaign in one zip file, and back."""

import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from msgspec import Struct

from italianwars.campaign import files
from italianwars.campaign.create import check_vacant
from italianwars.campaign.files import CONFIG
from italianwars.campaign.folder import Folder
from italianwars.campaign.launcher import LAUNCHERS, write_launcher
from italianwars.campaign.verify import Audit, verify
from italianwars.errors import InputError, Problem

BACKUPS = "backups"  # where the Desk puts them
INDEX = "backup.json"
MOST_BYTES = 8 * 2**30  # unpacked

_LEFT_OUT = (".git", ".work", BACKUPS, INDEX, *LAUNCHERS)
_ANOTHER = "Try another backup; nothing was restored."


class Packed(Struct, frozen=True):
    """A zip file's own times are too coarse to tell one revision of a Return from the next."""

    sha256: str
    time_ns: int


def back_up(folder: Folder, target: Path) -> Audit:
    """Write the file and read it back. Returns what `verify` finds in the copy that it holds."""
    if target.exists():
        remedy = "Choose a new name; nothing was overwritten."
        raise InputError(Problem(str(target), "there is such a file already.", remedy))
    with folder.locked(), _scratch(target.resolve().parent) as scratch:
        made = scratch / "backup.zip"
        with ZipFile(made, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            index = {}
            for path in _contents(folder):
                name, content = folder.name_of(path), path.read_bytes()
                index[name] = Packed(sha256(content).hexdigest(), path.stat().st_mtime_ns)
                entry = ZipInfo.from_file(path, name, strict_timestamps=False)
                archive.writestr(entry, content, ZIP_DEFLATED)
            archive.writestr(INDEX, files.to_json(index))
        with tempfile.TemporaryDirectory() as copy:
            audit = verify(_unpack(made, Path(copy), str(target)))
        files.flush_tree(scratch)
        files.move(made, target)
    return audit


def restore(source: Path, root: Path) -> Audit:
    """Unpack into a new or empty folder. A campaign that was zipped by hand will do too."""
    place, root = str(root), root.expanduser().resolve()
    check_vacant(root, place)
    with _scratch(root.parent) as scratch:
        audit = verify(_unpack(source, scratch, str(source)))
        files.flush_tree(scratch)
        for path in sorted(files.entries(scratch), key=lambda path: path.name == CONFIG):
            files.move(path, root / path.name)  # it is a campaign only once the last has come
    write_launcher(root)
    return audit


def _contents(folder: Folder) -> list[Path]:
    """Earlier backups are left out, wherever in the folder they were put."""
    tops = (x for x in files.entries(folder.root) if x.name not in _LEFT_OUT and x.suffix != ".zip")
    found = (x for top in tops for x in (files.files_under(top) if top.is_dir() else [top]))
    return [path for path in found if path.name != ".lock"]


@contextmanager
def _scratch(parent: Path) -> Iterator[Path]:
    """A folder on the same disk, named as litter in case a kill leaves it there."""
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(".part", ".", parent, ignore_cleanup_errors=True) as path:
        yield Path(path)


def _unpack(source: Path, root: Path, place: str) -> Folder:
    try:
        with ZipFile(source) as archive:
            members = _members(archive, place)
            for name, member in members.items():
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (root / name).open("wb") as file:
                    shutil.copyfileobj(packed, file)
                os.utime(root / name, (time.mktime((*member.date_time, 0, 0, -1)),) * 2)
    except (BadZipFile, EOFError, zlib.error, RuntimeError, UnicodeError):
        what = "this is no zip file, or it is damaged, or it has a password."
        raise InputError(Problem(place, what, _ANOTHER)) from None
    if INDEX in members:
        _check_index(root, members.keys() - {INDEX}, place)
    folder = Folder(root)
    for empty in (folder.inbox, folder.outbox, folder.turns):
        empty.mkdir(exist_ok=True)
    return folder


def _members(archive: ZipFile, place: str) -> dict[str, ZipInfo]:
    """The files by their names in the campaign, which may be in a folder of its own."""
    named = {
        PurePosixPath(each.filename.replace("\\", "/")): each
        for each in archive.infolist()
        if not each.is_dir()
    }
    roots = sorted((x.parent for x in named if x.name == CONFIG), key=lambda x: len(x.parts))
    if not roots:
        raise InputError(Problem(place, f"there is no {CONFIG} in it.", _ANOTHER))
    for name in named:
        drive = os.name == "nt" and ":" in str(name)
        if name.is_absolute() or drive or ".." in name.parts:
            raise InputError(Problem(place, f"'{name}' is outside the campaign.", _ANOTHER))
    if sum(each.file_size for each in named.values()) > MOST_BYTES:
        raise InputError(Problem(place, f"it unpacks to over {MOST_BYTES >> 30} GB.", _ANOTHER))
    inside = (name for name in named if roots[0] in name.parents)
    return {name.relative_to(roots[0]).as_posix(): named[name] for name in inside}


def _check_index(root: Path, names: set[str], place: str) -> None:
    index = files.from_json((root / INDEX).read_bytes(), dict[str, Packed], f"{place}, {INDEX}")
    (root / INDEX).unlink()
    for name in sorted(names | index.keys()):
        if name not in index and files.is_litter(PurePosixPath(name).name):
            continue
        now = sha256((root / name).read_bytes()).hexdigest() if name in names else None
        if name not in index or index[name].sha256 != now:
            what = f"{name} has been changed, added or lost since the backup was made."
            raise InputError(Problem(place, what, _ANOTHER))
        os.utime(root / name, ns=(index[name].time_ns,) * 2)
