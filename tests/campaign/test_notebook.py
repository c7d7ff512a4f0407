"""The run through papermill, with small notebooks in place of the real one."""

import json
import shutil
import sys

import nbformat
import psutil
import pytest

from italianwars.bundled import bundled
from italianwars.campaign.digests import digest
from italianwars.campaign.folder import Folder
from italianwars.runner import notebook
from italianwars.runner.record import TurnReport
from italianwars.runner.run import run_turn
from tests.campaign.club import ALL_HOLD, BATTLE, OPEN, RESULT, edit, snapshot


def test_a_turn_waits_and_is_sealed_through_its_notebook(new_club, tmp_path, monkeypatch):
    rogue = tmp_path / "jupyter" / "kernels" / "python3"
    rogue.mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Rogue", "language": "python"}
    (rogue / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    club = new_club.copy(tmp_path / "Forlì {turn} $HOME club")
    warn = "import os, warnings; warnings.warn(os.getcwd())"
    club.use_notebook(OPEN, warn, "print(type(staged.outcome).__name__)", "staged.finish()")

    club.send(**BATTLE).do("run", expect=3)
    assert "Waiting" in (club.root / "outbox" / "season.ipynb").read_text(encoding="utf-8")
    assert club.sealed() == []

    steps = []
    run = run_turn(Folder.open(club.rule(RESULT).root), progress=lambda *step: steps.append(step))
    assert steps == [(done, 6) for done in range(7)]
    assert not (club.root / "outbox" / "season.ipynb").exists()
    record = nbformat.read(run.notebook, 4)
    assert record.metadata.papermill.parameters == {"campaign": ".", "turn": "1494-spring"}
    assert record.cells[-2].outputs[0].text == "Sealed\n"
    seed = (club.root / "seed.txt").read_bytes().split()[-1]
    for content in snapshot(club.spring).values():
        for secret in (seed, tmp_path.name.encode(), sys.prefix.encode()):
            assert secret not in content
    club.do("verify")


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import os; os._exit(0)", "Python stopped"),
        ("import sys; sys.exit(0)", "stopped before its end"),
        ("'no call of finish'", "stopped before its end"),
        ("import time; time.sleep(60)", "took more than"),
    ],
)
def test_a_notebook_that_fails_seals_nothing(club, monkeypatch, cell, said):
    if "sleep" in cell:
        monkeypatch.setattr(notebook, "CELL_SECONDS", 1)
    assert said in club.use_notebook(cell).send(gm=ALL_HOLD).refuses("run")
    club.run()


@pytest.mark.parametrize("content", ["", "[]", "{}", '{"nbformat": 4}'])
def test_a_damaged_notebook_is_named(club, content):
    (club.root / "notebooks" / "season.ipynb").write_text(content, encoding="utf-8")
    assert "notebooks/season.ipynb" in club.send(gm=ALL_HOLD).refuses("run")


def test_run_by_hand_the_notebook_replays_or_previews_and_writes_nothing(played):
    before = snapshot(played.send(gm=ALL_HOLD).root)
    for place, turn, turns in ((played.spring, "1494-spring", 2), (played.root, "", 4)):
        staged = TurnReport(str(place), turn)
        staged.finish()
        assert staged.frames.history.turn.nunique() == turns
    assert snapshot(played.root) == before


def test_saving_a_record_in_jupyterlab_is_no_change_but_editing_it_is(tmp_path):
    path, v4 = tmp_path / "season.ipynb", nbformat.v4
    outputs = [
        v4.new_output("stream", text="one\n"),
        v4.new_output("stream", text="two\n"),
        v4.new_output("display_data", {"image/png": "AAAA\n", "text/html": "<p>\n12d</p>"}),
    ]
    record = v4.new_notebook(cells=[v4.new_code_cell("a\nb", outputs=outputs)])
    nbformat.write(record, path)
    sealed = digest(path)
    cell = record.cells[0]
    cell.metadata.trusted, record.metadata.language_info = True, {"name": "python"}
    cell.outputs[:2] = [v4.new_output("stream", text="one\ntwo\n")]
    cell.outputs[-1].data["image/png"] = "AAAA"
    record.cells.append(v4.new_code_cell(""))
    path.write_text(json.dumps(record), encoding="utf-8")
    assert digest(path) == sealed
    edit(path, "12d", "13d")
    assert digest(path) != sealed


def test_a_kept_kernel_begins_afresh_and_ends_when_the_turn_is_sealed(club):
    shutil.copytree(bundled("data", "map"), club.root / "data" / "map")
    club.use_notebook(
        "import os; print('left' in dir(), os.getpid()); left = 1", OPEN, "staged.finish()"
    )
    folder = Folder.open(club.send(**BATTLE).root)

    def run():
        cell = nbformat.read(run_turn(folder, keep_kernel=True).notebook, 4).cells[2]
        return cell.execution_count, *cell.outputs[0].text.split()

    first = run()
    club.rule(RESULT)
    assert (run(), first[:2]) == (first, (3, "False"))
    assert not psutil.pid_exists(int(first[2]))
