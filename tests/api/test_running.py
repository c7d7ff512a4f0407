"""Running a turn from Python, and from the season notebook's button."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from matplotlib import pyplot
from nbclient import NotebookClient

from italianwars import Campaign, InputError
from italianwars.runner.record import Season, TurnReport
from tests.campaign.club import ALL_HOLD, BATTLE, RESULT, Club, snapshot

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
EXAMPLES = sorted((NOTEBOOKS / "examples").glob("*.ipynb"))


@pytest.fixture(autouse=True)
def no_windows():
    pyplot.switch_backend("agg")
    yield
    pyplot.close("all")


def run_cells(path):
    """In this process, which is quicker than a kernel."""
    names = {}
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names


def test_run_waits_then_seals_and_refuses_to_repeat(club):
    campaign = Campaign.open(club.send(**BATTLE).root)
    waiting = campaign.run(turn="1494-spring", plain=True)
    assert (waiting.sealed, list(waiting.questions.name)) == (False, ["battle Turin"])
    club.rule(RESULT)
    sealed = campaign.run(turn="Spring 1494", plain=True)
    assert (sealed.sealed, sealed.turn, len(sealed.questions)) == (True, "1494-spring", 0)
    assert repr(sealed) == "Spring 1494 is sealed. Summer 1494 is open."
    club.send(gm=ALL_HOLD)
    with pytest.raises(InputError, match="already sealed"):
        campaign.run(turn="1494-spring")
    with pytest.raises(InputError, match="no open turn"):
        campaign.as_of("start").run()
    assert campaign.turns == ["1494-spring"]


def test_run_all_says_preview_first_and_last_and_writes_nothing(club):
    before = snapshot(club.send(gm=ALL_HOLD).root)
    notebook = nbformat.read(club.root / "notebooks" / "season.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": club.root / "notebooks"}}).execute()
    first, *_, last = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    for output in (first, last):
        assert "PREVIEW" in output.data["text/plain"]
        assert "PREVIEW" in output.data["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in last.data
    assert snapshot(club.root) == before


def test_the_button_seals_its_own_turn_and_no_other(club):
    club.use_notebook("from italianwars.runner.record import Season\nSeason('.', turn).finish()")
    club.send(gm=ALL_HOLD)
    button, other_tab = (TurnReport(str(club.root)).seal_button().button for _ in range(2))
    assert button.description == "Seal Spring 1494"
    club.rule("adjust Milan: +1d\n")
    button.click()
    assert Campaign.open(club.root).turns == []
    club.send(gm=ALL_HOLD)
    button.click()
    assert (club.spring / "season.ipynb").is_file()
    club.send(gm=ALL_HOLD)
    button.click()
    other_tab.click()
    assert club.sealed() == ["1494-spring"]


def test_a_copy_that_a_run_left_has_no_button(club, monkeypatch):
    club.play()
    monkeypatch.chdir(club.spring)
    assert repr(TurnReport(".", "1494-spring").seal_button()).startswith("REPLAY")
    assert not hasattr(TurnReport(".").seal_button(), "button")


def test_the_released_notebook_s_calls_still_draw_and_write_nothing(club):
    before = snapshot(club.send(**BATTLE).rule(RESULT).root)
    season = Season(str(club.root), "")
    for call in ("map", "treasuries", "income_and_spending", "prestige"):
        assert getattr(season, call)().data.startswith(b"\x89PNG")
    for call in ("title", "orders", "battles", "standings"):
        assert any(word in getattr(season, call)().data for word in ("Turin", "Savoy"))
    assert all(getattr(season, call)().data for call in ("before_the_march", "aftermath", "dice"))
    assert season.finish() is None
    assert snapshot(club.root) == before


def test_the_season_notebook_shows_a_turn_that_waits_for_a_battle(club, monkeypatch):
    monkeypatch.chdir(club.send(**BATTLE).root)
    names = run_cells(NOTEBOOKS / "season.ipynb")
    assert list(names["sides"].result) == ["undecided"] * 2
    assert list(names["recent"].questions.name) == ["battle Turin"]


@pytest.mark.filterwarnings("ignore:The GeoDataFrame you are attempting to plot")
def test_the_season_notebook_needs_no_returns_money_or_outlines(tmp_path, monkeypatch):
    club = Club.new(tmp_path / "club", "house_rules=quick-game")
    outlines = shutil.copytree(NOTEBOOKS.parent / "data" / "map", club.root / "data" / "map")
    for name, before_a_name in (("areas.geojson", '(?<="name":")'), ("slots.csv", r"(?<=\n)(?=.)")):
        text = (outlines / name).read_text(encoding="utf-8")
        (outlines / name).write_text(re.sub(before_a_name, "New ", text), encoding="utf-8")
    monkeypatch.chdir(club.root)
    names = run_cells(NOTEBOOKS / "season.ipynb")
    assert names["land"].empty
    assert len(names["now"]) == 12


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_runs_and_draws_what_the_manual_shows(path):
    run_cells(path)
    assert pyplot.gcf().axes[0].has_data()
    page = (NOTEBOOKS.parent / "docs" / "examples.md").read_text(encoding="utf-8")
    assert path.name in page
    assert f"{path.stem}.png" in page
