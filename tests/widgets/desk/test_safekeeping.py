"""Backup, restore and repair from the Desk, and its warnings."""

import pytest

from italianwars.campaign.folder import Folder
from italianwars.runner.run import run_turn
from italianwars.widgets.common.browser import BackupChooser
from italianwars.widgets.desk import clerk, desk
from italianwars.widgets.desk.gm_file import published_warning
from italianwars.widgets.desk.state import DeskState
from tests.widgets.desk.club import button, new_campaign, quiet_turn, shown, to_battle, walk


@pytest.fixture
def folder(tmp_path):
    return new_campaign(tmp_path / "club")


def choose(page, content):
    chooser = next(x for x in walk(page.widget) if isinstance(x, BackupChooser))
    for at, piece in ((0, content[:100]), (100, content[100:])):
        message = {"name": "mine.zip", "at": at, "last": bool(at)}
        chooser._handle_custom_msg(message, [memoryview(piece)])


def test_a_backup_is_restored_beside_the_campaign_or_in_an_empty_folder(folder, tmp_path):
    quiet_turn(folder)
    page = desk(folder.root)
    button(page, "Campaign").click()
    button(page, "Back up").click()
    assert "Backed up and verified" in page.message.value
    (backup,) = (folder.root / "backups").iterdir()
    choose(page, b"no zip")
    assert "mine.zip" in page.message.value
    assert "damaged" in page.message.value
    choose(page, backup.read_bytes())
    choose(desk(tmp_path / "empty"), backup.read_bytes())
    for name in ("club restored", "empty"):
        assert Folder.open(tmp_path / name).last_seal() == folder.last_seal()


def test_a_deleted_manifest_is_repaired_from_the_desk(folder):
    quiet_turn(folder)
    (folder.last_record().path / "manifest.json").unlink()
    page = desk(folder.root)
    button(page, "Repair").click()
    assert "manifest.json: put back" in page.message.value
    assert "Waiting for 12 Returns" in shown(page)


def test_an_early_ruling_on_a_frozen_turn_waits_for_consent(folder):
    to_battle(folder)
    page = desk(folder.root)
    button(page, "Rulings").click()
    box = next(x for x in walk(page.body) if "Type a line" in getattr(x, "placeholder", ""))
    for consent, entered in (("No, leave it", False), ("Enter it all the same", True)):
        box.value = "adjust Milan: +2d"
        button(page, "Add the line").click()
        assert "changes what was published" in shown(page)
        button(page, consent).click()
        assert ("adjust" in DeskState(folder).gm) == entered


def test_the_warning_names_what_would_no_longer_stand(folder):
    (folder.inbox / "milan.txt").write_text("give Venice 100f\n", encoding="utf-8")
    open_turn = DeskState(folder)
    ruin = f"adjust Milan: -{open_turn.before.balance('Milan')}f"
    assert not published_warning(open_turn, ruin)
    seen = to_battle(folder)
    assert "no longer stand:\n• Milan" in published_warning(seen, seen.gm + ruin)
    assert not published_warning(seen, f"{seen.gm}after {ruin}")


def test_a_ruling_entered_at_the_desk_may_repeat_the_last_turn_s(folder):
    for _ in range(2):
        clerk.add_lines(DeskState(folder), ["absent all: hold", "adjust Milan: +2d"])
        run_turn(folder, plain=True)
    assert len(folder.sealed()) == 2
