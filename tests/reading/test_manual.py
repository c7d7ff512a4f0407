"""The manual's page lists every form, and its examples read as it says."""

import re
from pathlib import Path

import pytest

from tests.reading.reading import entries, obeyed, statuses

PAGE = (Path(__file__).parents[2] / "docs" / "notation.md").read_text(encoding="utf-8")


def rows(heading):
    section = PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    found = re.findall(r"^\| `([^`]+)` \|(.*)\|$", section, re.MULTILINE)
    assert found
    return [(typed, *map(str.strip, rest.split("|"))) for typed, rest in found]


def test_the_orders_are_read():
    assert [typed for typed, *_ in rows("A Return") if len(obeyed(typed, "Milan")) != 1] == []


def test_the_gms_lines_are_in_their_printed_form():
    typed = [typed for typed, *_ in rows("gm.txt")]
    assert [str(entry) for entry in entries("\n".join(typed))] == typed


@pytest.mark.parametrize(("typed", "status", "result"), rows("How typing is read"))
def test_the_examples_of_typing(typed, status, result):
    assert set(statuses(typed)) == {status}
    if status in ("read", "warning"):
        assert obeyed(typed) == result.split(", and ")
