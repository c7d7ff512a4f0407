"""A campaign saved in format 1, which every later release must open and continue.

It holds the demonstration's Spring, Summer and Fall, and a Winter that waits for its battles.
"""

import shutil
from pathlib import Path

import pytest

from tests.campaign.club import Club

WINTER = """
battle Bari: Imperial wins, no losses
battle Bergamo: Imperial concedes
retreat A Bergamo: Trent
retreat A Bari: Otranto
influence Venice: 0
influence Milan: 0
"""


@pytest.fixture
def saved(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-1.zip"), tmp_path / "saved")
    return Club(tmp_path / "saved")


def test_it_opens_whole(saved):
    assert [row["name"] for row in saved.table("questions")] == ["battle Bari", "battle Bergamo"]
    control = {row["area"]: (row["power"], row["walls"]) for row in saved.table("control")}
    assert (control["Mantua"], control["Padua"]) == (("Milan", "1"), ("Venice", "2"))
    # 6d at the start, less 25f for mercenaries; a loan of 6d, and 6d for an assassin.
    assert saved.florins("Milan") == 575


def test_its_record_is_sound_and_replays(saved):
    said = saved.do("verify")
    assert "Replayed 3 turns" in said


def test_it_goes_on_through_its_own_notebook(saved):
    assert "Spring 1495 is open" in saved.rule(WINTER).do("run")
    saved.do("verify")


def test_its_frozen_returns_stay_frozen_and_its_turns_can_be_undone(saved):
    assert "reopen" in saved.send(genoa="A Genoa - Savoy\n").refuses("run", "--plain")
    saved.do("undo")
    assert "Winter 1494 is open" in saved.run()
