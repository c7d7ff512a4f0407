"""Reading papers back from the disk. Only what was made there counts, and only as it was made."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from italianwars.campaign.digests import digest_of
from italianwars.campaign.files import from_json, to_json
from italianwars.campaign.folder import Folder
from italianwars.campaign.record import Record
from italianwars.errors import InputError

LOOSE = "papers"  # in the outbox: the papers that belong to no sealed turn
_INDEX = "index.json"


class _PapersIndex(Struct):
    made_for: str
    files: dict[str, str]


def sealed_papers(record: Record) -> dict[str, bytes]:
    """Those that the manifest lists; none, if any is missing or changed."""
    prefix, listed = f"{record.reports.name}/", record.manifest().files
    hashes = {x.removeprefix(prefix): listed[x] for x in listed if x.startswith(prefix)}
    return _unchanged(record.reports, hashes)


def loose_papers(folder: Folder, made_for: str) -> dict[str, bytes]:
    """Those in the outbox, if they are whole and were made for the same occasion."""
    place = folder.outbox / LOOSE
    with suppress(FileNotFoundError, InputError):
        index = from_json((place / _INDEX).read_bytes(), _PapersIndex, _INDEX)
        if index.made_for == made_for:
            return _unchanged(place, index.files)
    return {}


def with_index(papers: Mapping[str, bytes], made_for: str) -> dict[str, bytes]:
    hashes = {name: digest_of(content) for name, content in papers.items()}
    return {**papers, _INDEX: to_json(_PapersIndex(made_for, hashes))}


def _unchanged(place: Path, hashes: Mapping[str, str]) -> dict[str, bytes]:
    with suppress(FileNotFoundError):
        papers = {name: (place / name).read_bytes() for name in hashes}
        if all(digest_of(papers[name]) == hashes[name] for name in hashes):
            return papers
    return {}
