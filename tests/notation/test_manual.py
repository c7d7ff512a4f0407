"""The manual's page lists every form, and its examples read as it says."""

import re
from pathlib import Path

import pytest

from italianwars.widgets.desk.state import RULINGS
from tests.notation.reading import entries, obeyed, statuses
from tests.orders.positions import FORMS

PAGE = (Path(__file__).parents[2] / "docs" / "notation.md").read_text(encoding="utf-8")


def rows(heading):
    section = PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    found = re.findall(r"^\| `([^`]+)` \|(.*)\|$", section, re.MULTILINE)
    assert found
    return [(typed, *map(str.strip, rest.split("|"))) for typed, rest in found]


def test_every_form_is_listed():
    every = (*FORMS, *ANSWERS, *RULINGS)
    assert [form.example for form in every if f"`{form.example}`" not in PAGE] == []


def test_the_orders_are_read():
    assert [typed for typed, _ in rows("A Return") if len(obeyed(typed, "Milan")) != 1] == []


def test_the_gms_lines_are_in_their_printed_form():
    typed = [typed for typed, _ in rows("gm.txt")]
    assert [str(entry) for entry in entries("\n".join(typed))] == typed


@pytest.mark.parametrize(("typed", "status", "result"), rows("How typing is read"))
def test_the_examples_of_typing(typed, status, result):
    assert set(statuses(typed)) == {status}
    if status in ("read", "warning"):
        assert obeyed(typed) == result.split(", and ")
