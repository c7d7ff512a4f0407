"""Putting back what a slip took from the sealed turns, where it can be proved the same."""

from collections.abc import Iterator
from pathlib import Path

from italianwars.campaign import files
from italianwars.campaign.digests import portable
from italianwars.campaign.folder import Folder
from italianwars.campaign.inbox import changing
from italianwars.campaign.record import MANIFEST, NOTEBOOK, Record
from italianwars.campaign.spares import is_unreadable, rebuild_manifests, sealed_notebook


def repair(folder: Folder) -> list[str]:
    """Says what it did. It deletes nothing: what it takes out goes to undone/strays/."""
    with folder.locked():
        done = [f"{record.place}{MANIFEST}: put back." for record in rebuild_manifests(folder)]
        for record in folder.records():
            if not is_unreadable(record):
                done += _repair_turn(folder, record)
    with changing(folder):  # which brings the inbox, its stamp and the spares into step
        return done


def _repair_turn(folder: Folder, record: Record) -> Iterator[str]:
    sealed, now = record.manifest().files, record.hashes()
    changed = now.get(NOTEBOOK) != sealed.get(NOTEBOOK)
    if changed and (notebook := sealed_notebook(folder, record)):
        path, kept = record.path / NOTEBOOK, ""
        if path.exists():
            files.copy(path, place := _stray_place(folder, path))
            kept = f" The changed one is {folder.name_of(place)}."
        files.write_whole(path, notebook)
        yield f"{record.place}{NOTEBOOK}: put back as sealed.{kept}"
    if sealed.keys() - now.keys() - {NOTEBOOK}:
        return  # what seems added may be a sealed file, renamed
    for path in files.files_under(record.path):
        name = portable(path.relative_to(record.path).as_posix())
        if name not in sealed and name != MANIFEST:
            files.move(path, place := _stray_place(folder, path))
            yield f"{record.place}{name}: moved to {folder.name_of(place)}."


def _stray_place(folder: Folder, path: Path) -> Path:
    first = folder.undone / "strays" / path.relative_to(folder.turns)
    return files.first_free(lambda n: first.with_stem(f"{first.stem} {n}") if n > 1 else first)
