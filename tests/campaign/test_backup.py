"""A campaign in one file, and back; and the file to double-click."""

import shutil
import sys
from zipfile import ZipFile

import pytest

from italianwars.campaign.launcher import LAUNCHERS, command_line, write_launcher
from tests.campaign.club import BATTLE, RESULT, Club, command, edit, snapshot


def kept(root):
    return {name: content for name, content in snapshot(root).items() if name not in LAUNCHERS}


def rezipped(source, target, change):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name, content in change({x: old.read(x) for x in old.namelist()}).items():
            new.writestr(name, content)
    return target


@pytest.fixture(scope="module")
def backup(played_club, tmp_path_factory):
    path = tmp_path_factory.mktemp("backup") / "club.zip"
    assert "The record is sound" in played_club.do("backup", path)
    return path


def test_a_waiting_turn_is_restored_whole_and_plays_on(club, tmp_path):
    club.play()
    club.send(**BATTLE).run(expect=3)
    club.do("backup", tmp_path / "club.zip")
    copy = Club(tmp_path / "Forlì" / "copy")
    assert command("restore", tmp_path / "club.zip", copy.root)[0] == 0
    assert kept(copy.root) == kept(club.root)
    times = {(x.inbox / "france.txt").stat().st_mtime_ns for x in (club, copy)}
    assert len(times) == 1
    copy.rule(RESULT).run()
    copy.do("verify")


def test_nothing_is_overwritten(played, backup):
    before = backup.read_bytes()
    assert "already" in played.refuses("backup", backup)
    assert backup.read_bytes() == before
    assert command("restore", backup, played.root)[0] == 2


def test_a_backup_of_a_damaged_record_says_so(played, tmp_path):
    edit(played.spring / "postings.csv", "Venice", "Milan")
    assert "postings.csv: changed" in played.do("backup", tmp_path / "club.zip", expect=1)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda x: x | {"seed.txt": b"other"}, "seed.txt has been changed"),
        (lambda x: {k: v for k, v in x.items() if k != "data/areas.csv"}, "data/areas.csv"),
        (lambda x: {"holiday.jpg": b""}, "no campaign.toml"),
        (lambda x: x | {"../beside.txt": b""}, "outside the campaign"),
    ],
)
def test_a_bad_backup_is_refused_and_leaves_nothing(backup, tmp_path, change, why):
    status, said = command(
        "restore", rezipped(backup, tmp_path / "x.zip", change), tmp_path / "new"
    )
    assert (status, why in said) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["x.zip"]


def test_half_a_download_is_refused(backup, tmp_path):
    (tmp_path / "half.zip").write_bytes(backup.read_bytes()[:5000])
    status, said = command("restore", tmp_path / "half.zip", tmp_path / "new")
    assert (status, "damaged" in said) == (2, True)


def test_a_campaign_zipped_by_hand_is_restored(played, tmp_path):
    zipped = shutil.make_archive(tmp_path / "mine", "zip", tmp_path, played.root.name)
    assert command("restore", zipped, tmp_path / "new")[0] == 0
    assert kept(tmp_path / "new") == kept(played.root)


def test_new_leaves_one_file_to_double_click(new_club):
    assert sum((new_club.root / name).exists() for name in LAUNCHERS) == 1


@pytest.mark.parametrize(
    ("system", "suffix", "line"),
    [
        ("win32", ".bat", '"/100%% py/python" -m italianwars open "%~dp0." || pause\r\n'),
        ("darwin", ".command", 'exec \'/100% py/python\' -m italianwars open "$(dirname "$0")"\n'),
        ("linux", ".desktop", 'Exec="/100%% py/python" -m italianwars open "'),
    ],
)
def test_each_system_has_its_launcher(tmp_path, monkeypatch, system, suffix, line):
    monkeypatch.setattr(sys, "executable", "/100% py/python")
    launcher = write_launcher(tmp_path, system)
    assert launcher.suffix == suffix
    assert line in launcher.read_bytes().decode()


def test_a_hint_does_not_count_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert sys.executable in command_line("open", "club")
