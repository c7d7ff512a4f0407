"""Cells that have a default, but not in every row."""

import pytest


@pytest.mark.parametrize("nothing", ["", "-", "n/a"])
def test_mercenary_troops_must_have_their_stands(desk, nothing):
    (problem,) = desk.put("mercenaries", 2, stands=nothing).problems()
    assert problem.startswith("mercenaries.csv, row 2, column E (stands): This cell is empty.")
