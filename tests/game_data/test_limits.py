"""Files past the limits are refused, by a process with little memory and time."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from tests.game_data.desk import workbook

CAPPED = """
import json, os, pathlib, resource, sys
os.environ["OPENBLAS_NUM_THREADS"] = "1"
resource.setrlimit(resource.RLIMIT_DATA, (400 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from italianwars.errors import InputError
from tests.campaign.received.post import Post
said = {}
for folder in pathlib.Path(sys.argv[1]).iterdir():
    try:
        said[folder.name] = f"read {len(Post(folder).read().returns)}"
    except InputError as refusal:
        said[folder.name] = str(refusal)
print(json.dumps(said))
"""
HEAD = b"From: a@club.example\nContent-Type: "
CELL = '<c r="{}"><v>1</v></c>'


def with_rows(xml, prologue=""):
    """A workbook whose sheet is written here, as no spreadsheet would write it."""
    packed = io.BytesIO()
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'{prologue}<worksheet xmlns="{space}"><sheetData>{xml}</sheetData></worksheet>'
    with (
        zipfile.ZipFile(io.BytesIO(workbook({"a": []}))) as old,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, sheet if "worksheets/" in name else old.read(name))
    return packed.getvalue()


def entities():
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    row = '<row><c t="str"><v>&e10;</v></c></row>'
    return with_rows(row, f'<!DOCTYPE x [<!ENTITY e0 "ha">{nested}]>')


# Each case: the suffix, what makes the file, and words of the answer.
CASES = {
    "large text": ("txt", lambda: b"x" * 3_000_000, "limit of 2 MB"),
    "large mail": ("eml", lambda: b"x" * 11_000_000, "limit of 10 MB"),
    "many lines": ("txt", lambda: b"\r" * 2_000_000, "10,000 lines"),
    "one long line": ("txt", lambda: b"a " * 1_000_000, "read 1"),
    "many columns": ("csv", lambda: b"a," * 1_000_000, "200 columns"),
    "many cells": ("csv", lambda: (b"a," * 100 + b"\n") * 9_000, "200,000 cells"),
    "long cell": ("csv", lambda: b"a" * 6_000, "5,000 characters"),
    "endless cell": ("csv", lambda: b'"' + b" " * 2_000_000, "far too long"),
    "unpacks large": ("xlsx", lambda: with_rows(" " * 30_000_000), "8 MB unpacked"),
    "many rows": (
        "xlsx",
        lambda: with_rows(f'<row r="10001">{CELL.format("A10001")}</row>'),
        "10,000 rows",
    ),
    "far row": ("xlsx", lambda: with_rows('<row r="999999999"/>'), "cells and characters"),
    "wide blanks": (
        "xlsx",
        lambda: with_rows('<row><c r="XFD1"/></row>' * 9_000),
        "cells and characters",
    ),
    "many sheets": ("xlsx", lambda: workbook({f"s{n}": [] for n in range(41)}), "40 sheets"),
    "entities": ("xlsx", entities, "not a workbook"),
    "many parts": (
        "eml",
        lambda: HEAD + b"multipart/mixed; boundary=b\n" + b"\n--b\n" * 5_000,
        "100 parts",
    ),
    "nested mail": ("eml", lambda: (HEAD + b"message/rfc822\n\n") * 50_000, "100 parts"),
    "many mail lines": ("eml", lambda: HEAD + b"text/plain\n" + b"\n" * 9_000_000, "lines"),
    "long header": (
        "eml",
        lambda: HEAD + b'text/plain; a="' + b";" * 2_000_000 + b"\n\nA Milan H",
        "header",
    ),
    "many headers": ("eml", lambda: HEAD + b"text/plain\n" + b"a: b\n" * 1_500_000, "lines"),
    "open tags": ("html", lambda: b"<a " * 600_000, "read 1"),
    "open comments": ("html", lambda: b"<!--" * 500_000, "read 1"),
    "deep quotes": ("html", lambda: b"<blockquote>x" * 150_000, "10,000 lines"),
}


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    pytest.importorskip("resource")
    root = tmp_path_factory.mktemp("inboxes")
    for case, (suffix, make, _) in CASES.items():
        (root / case).mkdir()
        (root / case / f"milan.{suffix}").write_bytes(make())
    run = subprocess.run([sys.executable, "-c", CAPPED, root], capture_output=True, check=True)
    return json.loads(run.stdout)


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit(answers, case):
    assert CASES[case][2] in answers[case]


def test_a_table_full_of_faults_gets_a_message_of_readable_length(desk):
    problems = desk.save(
        "provinces", [["area", "town"], *([f"x{n}", ""] for n in range(900))]
    ).problems()
    assert len(problems) == 201
    assert "700 more problems" in problems[-1]
