"""Writing a lost manifest again. It is kept only if the hash that follows it proves it the same."""

from contextlib import suppress

from italianwars.campaign.config import FORMAT
from italianwars.campaign.digests import digest_of, notebook_digest
from italianwars.campaign.files import to_json, write_whole
from italianwars.campaign.folder import Folder
from italianwars.campaign.record import MANIFEST, NOTEBOOK, Manifest, Record
from italianwars.campaign.spares import notebook_copies
from italianwars.campaign.stamp import inbox_stamp
from italianwars.errors import InputError
from italianwars.season import RULES_VERSION


def rebuild_manifests(folder: Folder) -> list[Record]:
    """The turns whose manifests were put back. The caller holds the lock."""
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
    for record in map(folder.record, folder.sealed()):
        if is_unreadable(record):
            unproved.append((record, to_json(_manifest(folder, record, version, seal))))
            seal = digest_of(unproved[-1][1])
        else:
            proved += unproved if record.manifest().follows == seal else []
            unproved, seal = [], record.seal()
    stamp = inbox_stamp(folder) if unproved else None
    return proved + (unproved if stamp and stamp.follows == seal else [])


def _manifest(folder: Folder, record: Record, version: int, follows: str) -> Manifest:
    copies = notebook_copies(folder, record)
    notebook = {NOTEBOOK: notebook_digest(copies[0])} if copies else {}
    return Manifest(
        format=FORMAT,
        rules_version=version,
        turn=record.turn,
        opens=record.results.state().turn,
        pledge=folder.dice().pledge,
        follows=follows,
        files=record.hashes() | notebook,
    )
