"""What `verify` finds, and what it rightly lets pass."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from italianwars.campaign import verify
from italianwars.campaign.digests import digest
from tests.campaign.club import BATTLE, Club, child, edit, snapshot


def forge(club, name, change):
    """Change a file of the last turn, and mend every hash that would give it away."""
    record = club.turns / "1494-summer"
    old = digest(record / name), digest(record / "manifest.json")
    change(record / name)
    edit(record / "manifest.json", old[0], digest(record / name))
    edit(club.inbox / ".turn.json", old[1], digest(record / "manifest.json"))


def test_a_sound_record_is_replayed_and_left_alone(played):
    before, said = snapshot(played.root), played.do("verify")
    assert "Replayed 2 turns" in said
    assert f"Proved {len(played.table('dice'))} rolls" in said
    assert snapshot(played.root) == before


def test_every_changed_missing_or_added_file_is_found(played):
    names = [name for name in snapshot(played.spring) if not name.startswith("data/")]
    for name in (*names, "data/areas.csv"):
        file = played.spring / name
        content = file.read_bytes()
        file.write_bytes(content + b" ")
        assert f"1494-spring/{name}: changed" in played.do("verify", expect=1)
        file.unlink()
        assert re.search(f"{name}: .*missing", played.do("verify", expect=1))
        file.write_bytes(content)
    (played.spring / "inbox" / "milan.txt").touch()
    (played.turns / "notes.txt").touch()
    said = played.do("verify", expect=1)
    assert "inbox/milan.txt: added" in said
    assert "notes.txt: added" in said


@pytest.mark.parametrize("turn", ["1494-spring", "1494-summer"])
def test_a_missing_turn_is_found(played, turn):
    shutil.rmtree(played.turns / turn)
    assert f"turns/{turn}/: missing" in played.do("verify", expect=1)


def test_a_lost_last_turn_is_not_played_again_from_the_wrong_inbox(played):
    shutil.rmtree(played.turns / "1494-summer")
    assert "turns/1494-summer is missing" in played.send(**BATTLE).refuses("run", "--plain")


def test_the_last_manifest_is_vouched_for_by_the_stamp(played):
    edit(played.turns / "1494-summer" / "manifest.json", "{", "{ ")
    assert "1494-summer/manifest.json: changed" in played.do("verify", expect=1)


def test_a_forged_state_is_found_by_replay(played):
    forge(played, "state.json", lambda file: edit(file, '"Milan": "Milan"', '"Milan": "France"'))
    assert "differs in its state" in played.do("verify", expect=1)


def test_a_forged_roll_is_found(played):
    rolls = json.dumps([{"name": "income Venice", "sides": [6], "faces": [7]}])
    forge(played, "dice.json", lambda file: file.write_text(rolls, encoding="utf-8"))
    assert "'income Venice' is not from the seed" in played.do("verify", expect=1)


def test_another_seed_is_found(played):
    edit(played.root / "seed.txt", "0001\n", "0002\n")
    assert "not the seed whose hash was published" in played.do("verify", expect=1)


def test_the_gm_s_dice_are_marked(club):
    club.play("roll fortify Milan: 7\n", milan="fortify Milan 100f\n")
    assert "1494-spring: roll fortify Milan: 7" in club.do("verify")
    assert [row["name"] for row in club.table("dice") if row["entered"] == "True"] == [
        "fortify Milan"
    ]


def test_a_later_release_checks_hashes_and_says_that_it_did_not_replay(played, monkeypatch):
    monkeypatch.setattr(verify, "RULES_VERSION", verify.RULES_VERSION + 1)
    monkeypatch.setattr(verify, "_replay_faults", lambda *_: ["the new rules give another state"])
    said = played.do("verify")
    assert "Replayed 0 turns" in said
    assert "Hashes only" in said
    (played.spring / "map.json").unlink()
    played.do("verify", expect=1)


def test_players_can_check_the_dice_by_the_manual_s_recipe(played, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "campaign-folder.md").read_text(encoding="utf-8")
    recipe = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    shutil.copy(played.root / "seed.txt", tmp_path)
    table = played.do("show", "dice", "--csv")

    def check(rolls):
        (tmp_path / "dice.csv").write_text(rolls, encoding="utf-8")
        line = [sys.executable, "-I", "-c", recipe]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, check=False)

    honest = check(table)
    assert honest.returncode == 0
    assert honest.stdout.split()[0].decode() in played.do("verify")
    assert check(table + "1494-fall,income Venice,6,7,False\n").returncode


def test_a_checkout_on_windows_and_litter_are_no_change(played):
    for name, content in snapshot(played.root).items():
        (played.root / name).write_bytes(content.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    (played.root / "outbox").rmdir()
    for folder in (played.turns, played.spring, played.spring / "data", played.inbox):
        (folder / ".ipynb_checkpoints").mkdir()
        for name in (
            ".DS_Store",
            "Thumbs.db",
            "~$a.xlsx",
            "._x",
            ".ipynb_checkpoints/season.ipynb",
        ):
            (folder / name).write_bytes(b"\0")
    played.play()
    assert "Replayed 3 turns" in played.do("verify")


def test_a_zipped_campaign_plays_the_same_in_any_place_locale_and_hash_order(played, tmp_path):
    played.send(gm="absent all: hold\nbattle Turin: dice\n", france=BATTLE["france"])
    (played.inbox / "milan città.txt").touch()
    archive = shutil.make_archive(tmp_path / "club", "zip", played.root)
    moved = Club(tmp_path / "Forlì {turn} [1]" / "my club")
    shutil.unpack_archive(archive, moved.root)
    bare = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONHASHSEED": "7"}
    assert child("run", moved.root, "--plain", **bare).returncode == 0
    assert child("verify", moved.root, PYTHONHASHSEED="8").returncode == 0
    played.run()
    here, there = snapshot(played.turns / "1494-fall"), snapshot(moved.turns / "1494-fall")
    assert here == there
