"""Hashes of files, blind to what git and JupyterLab change without being asked."""

import hashlib
import json
import sys
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

_SNIFF = 8000  # git takes a file for text unless this much of it holds a zero byte
_MOST_TEXT = 64 * 2**20


def digest_of(content: bytes) -> str:
    """SHA-256, with Windows line ends read as plain ones."""
    text = b"\0" not in content[:_SNIFF]
    return hashlib.sha256(content.replace(b"\r\n", b"\n") if text else content).hexdigest()


def digest(path: Path) -> str:
    if path.stat().st_size > _MOST_TEXT:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    content = path.read_bytes()
    return notebook_digest(content) if path.suffix == ".ipynb" else digest_of(content)


def notebook_digest(content: bytes) -> str:
    with suppress(ValueError, LookupError, TypeError, AttributeError):  # no notebook any more
        content = _as_shown(content)
    return digest_of(content)


def digests(folder: Path, files: Iterable[Path]) -> dict[str, str]:
    """Each file's hash, under a name that is the same on every system."""
    return {portable(file.relative_to(folder).as_posix()): digest(file) for file in files}


def portable(name: str) -> str:
    """A file's name as text, whatever the locale and however the system composes accents."""
    return unicodedata.normalize(
        "NFC", name.encode(errors=sys.getfilesystemencodeerrors()).decode(errors="replace")
    )


def cell_as_shown(cell: dict[str, Any]) -> tuple[str, str, list[dict[str, str]]]:
    """Its type, source and outputs, without the metadata and layout that saving rewrites."""
    outputs = []
    for stream, run in groupby(cell.get("outputs", ()), key=lambda each: each.get("name")):
        if stream:
            outputs.append({stream: "".join(_joined(each["text"]) for each in run)})
        else:
            bundles = (each.get("data", each) for each in run)
            outputs += [{key: _joined(data[key]).strip() for key in data} for data in bundles]
    return cell["cell_type"], _joined(cell["source"]), outputs


def _as_shown(notebook: bytes) -> bytes:
    cells = map(cell_as_shown, json.loads(notebook)["cells"])
    return json.dumps([cell for cell in cells if any(cell[1:])], sort_keys=True).encode()


def _joined(text: object) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, list) and all(isinstance(line, str) for line in text):
        return "".join(text)
    return json.dumps(text, sort_keys=True)
