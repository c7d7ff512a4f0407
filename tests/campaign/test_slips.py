"""The GM's own slips cost nothing: a record that was read, a stale gm.txt, a deleted file."""

import shutil

import nbformat
import pytest

from tests.campaign.club import ALL_HOLD, BATTLE, OPEN, RESULT, edit, snapshot

GIFT = 'adjust Milan: +2d "a gift"\n'


@pytest.fixture(scope="module")
def recorded_club(new_club, tmp_path_factory):
    club = new_club.copy(tmp_path_factory.mktemp("recorded") / "club")
    club.use_notebook(OPEN, "print(6 * 7)", "staged.finish()").send(gm=ALL_HOLD).do("run")
    return club


@pytest.fixture
def recorded(recorded_club, tmp_path):
    return recorded_club.copy(tmp_path / "recorded")


def resave(club, change):
    path = club.spring / "season.ipynb"
    notebook = nbformat.read(path, 4)
    change(notebook.cells, next(x for x in notebook.cells if "6 * 7" in x.source))
    nbformat.write(notebook, path)


def run_again(cells, cell):
    cell.execution_count, cell.outputs[0].text = 1, "NameError\n"


def clear(cells, cell):
    cell.execution_count, cell.outputs = None, []


def add_a_cell(cells, cell):
    cells.insert(1, nbformat.v4.new_code_cell("campaign.upper()"))


@pytest.mark.parametrize("reading", [run_again, clear, add_a_cell])
def test_a_record_that_was_read_verifies_and_can_be_put_back(recorded, reading):
    sealed = snapshot(recorded.spring)
    resave(recorded, reading)
    assert "The sealed one is safe" in recorded.do("verify")
    read = (recorded.spring / "season.ipynb").read_bytes()
    recorded.play()
    assert "put back as sealed" in recorded.do("repair")
    assert snapshot(recorded.spring) == sealed
    assert (recorded.root / "undone/strays/1494-spring/season.ipynb").read_bytes() == read


@pytest.mark.parametrize(
    "mishap",
    [
        lambda path: edit(path, '"42\\n"', '"43\\n"'),
        lambda path: edit(path, "6 * 7", "6 * 8"),
        lambda path: path.write_bytes(b"{"),
        lambda path: path.unlink(),
    ],
)
def test_a_record_that_was_edited_or_lost_is_a_fault_with_a_way_back(recorded, mishap):
    sealed = snapshot(recorded.spring)
    mishap(recorded.spring / "season.ipynb")
    assert "'italianwars repair' puts back" in recorded.do("verify", expect=1)
    recorded.do("repair")
    assert snapshot(recorded.spring) == sealed


def test_a_record_read_before_it_had_a_spare_still_verifies(recorded):
    shutil.rmtree(recorded.root / "spares")
    resave(recorded, run_again)
    assert "No copy is left" in recorded.do("verify")


def test_a_gm_file_saved_again_after_sealing_is_not_applied_twice(club):
    before = club.florins("Milan")
    club.play(GIFT)
    once = club.florins("Milan")
    said = club.send(gm=ALL_HOLD + GIFT).refuses("run", "--plain")
    assert "gm.txt, line 2" in said
    assert "already applied in Spring 1494" in said
    club.play(GIFT.replace("\n", "  # Summer 1494\n"))
    assert club.florins("Milan") == once + 200 != before


@pytest.mark.parametrize("mishap", [lambda x: x.unlink(), lambda x: x.write_bytes(b"")])
def test_losing_the_stamp_does_not_lift_the_freeze(club, mishap):
    club.send(**BATTLE).run(expect=3)
    mishap(club.inbox / ".turn.json")
    club.send(milan="A Cremona - Parma\n").rule(RESULT)
    assert "Milan's Return" in club.refuses("run", "--plain")
    (club.inbox / "milan.txt").unlink()
    club.run()


def test_with_the_stamp_and_its_spare_lost_the_turn_must_be_reopened(club):
    club.send(**BATTLE).run(expect=3)
    (club.inbox / ".turn.json").unlink()
    shutil.rmtree(club.root / "spares")
    assert "'reopen'" in club.rule(RESULT).refuses("run", "--plain")
    club.rule("reopen\n").run()


@pytest.mark.parametrize("turns", [["spring"], ["summer"], ["spring", "summer"]])
def test_a_deleted_manifest_is_put_back_as_it_was(played, turns):
    sealed = snapshot(played.turns)
    for turn in turns:
        (played.turns / f"1494-{turn}" / "manifest.json").unlink()
    assert "italianwars repair" in played.do("verify", expect=1)
    played.do("repair")
    assert snapshot(played.turns) == sealed


def test_a_manifest_is_not_written_for_files_that_have_changed(played):
    (played.spring / "manifest.json").unlink()
    edit(played.spring / "postings.csv", "Venice", "Milan")
    played.do("repair", expect=1)
    assert not (played.spring / "manifest.json").exists()


def test_a_stray_file_is_moved_out_of_a_record(played):
    (played.spring / "notes.txt").write_bytes(b"mine")
    played.do("repair")
    assert (played.root / "undone/strays/1494-spring/notes.txt").read_bytes() == b"mine"


def test_undo_warns_once_the_seed_has_been_published(club):
    edit(club.config, 'last_year = "none"', "last_year = 1494")
    club.play()
    assert "seed" not in club.do("undo")
    while "the game is over" not in club.play():
        pass
    assert "seen the seed" in club.do("undo")
    assert "seen the seed" in club.do("undo")


def test_the_chronicle_outlasts_a_run_but_not_an_undo(played):
    chronicle = played.root / "outbox" / "chronicle.html"
    chronicle.write_bytes(b"so far")
    played.play()
    assert chronicle.exists()
    played.do("undo")
    assert not chronicle.exists()
