import re
from pathlib import Path

import pytest
from matplotlib import pyplot

from docs.generate import regenerated
from italianwars.reading.returns import read_return
from italianwars.runner.demo import play_demo, start_demo
from tests.kit import Trial

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def rows(page, heading):
    section = read(page).split(f"## {heading}\n")[1].split("\n## ")[0]
    cells = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("| ")]
    return [row for row in cells if "`" in "".join(row)]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


SECTIONS = rows("docs/rules.md", "Where each section is carried out")


@pytest.mark.parametrize("row", SECTIONS, ids=lambda row: row[0].strip())
def test_each_section_names_modules_and_tests_that_exist(row):
    modules, tests = quoted(row[2]), quoted(row[3])
    assert modules
    assert tests
    assert [name for name in modules if not (ROOT / "italianwars" / name).exists()] == []
    assert [name for name in tests if "def test_" not in read(f"tests/{name}")] == []


def test_every_section_that_the_club_uses_is_in_the_table():
    listed = {int(x) for row in SECTIONS for x in re.findall(r"(?<![.\d])\d+", row[0])}
    assert listed == set(range(2, 21)) - {14}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', text):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w\- ]", "", x.lower()).replace(" ", "-") for x in headings]
            assert anchor in slugs, link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_reference_tables_are_those_of_the_declarations(page):
    text = page.read_text(encoding="utf-8")
    assert text == regenerated(text), "run: python docs/generate.py"


def python_in(page):
    return re.findall(r"```python\n(.*?)```", read(page), re.DOTALL)


@pytest.fixture
def beside_the_demo(tmp_path, monkeypatch):
    list(play_demo(start_demo(tmp_path / "demo-campaign"), plain=True))
    monkeypatch.chdir(tmp_path)
    pyplot.switch_backend("agg")
    yield
    pyplot.close("all")


@pytest.mark.usefixtures("beside_the_demo")
def test_the_readme_draws_the_treasuries_and_the_page_on_frames_runs():
    exec(python_in("README.md")[0], {})
    lines = {line.get_label(): list(line.get_ydata()) for line in pyplot.gca().lines}
    assert [len(florins) for florins in lines.values()] == [5] * 4
    # 6d at the start; 25f for mercenaries; then a loan of 6d, and 6d for an assassin.
    assert lines["Milan"][:4] == [600, 575, 575, 575]
    names = {}
    exec("\n".join(python_in("docs/frames.md")), names)
    assert (names["result"].sealed, len(names["result"].questions)) == (False, 12)


def test_the_readme_s_orders_are_adjudicated():
    names = {}
    exec(python_in("README.md")[1], names)
    assert sorted(map(str, names["result"].units["France"])) == ["A Swiss", "A Turin"]


def test_the_orders_of_the_players_guide_are_read():
    trial = Trial()
    for line in (x for row in rows("docs/players-guide.md", "Orders") for x in quoted(row[0])):
        [reading] = read_return(line, trial.game, trial.state, "Milan")
        assert reading.status == "read", line
