"""Zipped files, measured before they are unpacked, and the refusal of a damaged one."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from italianwars.errors import InputError, Problem
from italianwars.game_data import limits

COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # how .xls, .doc and .msg files begin
COPY = "Copy only what matters into a new file."

# Strict OOXML differs from the usual kind in these names, and the libraries know only the usual.
_STRICT, _USUAL = b"http://purl.oclc.org/ooxml/%s/", b"http://schemas.openxmlformats.org/%s/2006/"
_FAMILIES = (b"spreadsheetml", b"wordprocessingml", b"drawingml", b"officeDocument")


@contextmanager
def opening(place: str, kind: str, remedy: str) -> Iterator[None]:
    """The libraries raise errors of every kind on a damaged file."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and drop-downs, which are not read
            yield
    except (InputError, ImportError):
        raise
    except Exception:
        what = f"This is not {kind} that can be opened: it is damaged, or has a password."
        raise InputError(Problem(place, what, remedy)) from None


def unzipped(data: bytes, place: str) -> io.BytesIO:
    """The same archive, stored plain and in the usual OOXML, if it is within the limits."""
    stored = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stored, "w") as new:
        parts = old.infolist()
        if len(parts) > limits.WORKBOOK_PARTS:
            raise limits.too_much(place, f"{limits.WORKBOOK_PARTS} parts in a file", COPY)
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            most = limits.megabytes(limits.UNPACKED_BYTES)
            raise limits.too_much(place, f"{most} unpacked", COPY)
        for part in parts:
            with old.open(part) as packed:
                content = packed.read(part.file_size + 1)  # read() would trust no declared size
            for family in _FAMILIES:
                content = content.replace(_STRICT % family, _USUAL % family)
            new.writestr(part.filename, content)
    return stored


def is_open_document(archive: io.BytesIO) -> bool:
    with zipfile.ZipFile(archive) as opened:
        return "content.xml" in opened.namelist()
