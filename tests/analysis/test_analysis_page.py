"""The Analysis page and the Balance notebook's calls, without a browser."""

import asyncio
import re
import sys
from threading import Event

import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from ipywidgets import BoundedIntText, Dropdown, Textarea

from italianwars import InputError
from italianwars.widgets.analysis import analysis
from italianwars.widgets.analysis.parts import SlowButton
from italianwars.widgets.analysis.studies import chart, compare, table
from italianwars.widgets.common import Page
from tests.campaign.club import ALL_HOLD, snapshot
from tests.widgets.desk.club import button, shown, walk


def test_it_tries_other_orders_and_says_what_is_wrong_with_them(new_club):
    club = new_club().send(gm=ALL_HOLD)
    before, page = snapshot(club.root), analysis(club.root)
    menus = {x.description: x for x in walk(page.body) if isinstance(x, Dropdown)}
    menus["Runs"].options, menus["Runs"].value, menus["To"].value = [3], 3, 1
    typed = next(x for x in walk(page.body) if isinstance(x, Textarea))
    typed.value = "A Avignon - Turin\nbuild A <b>Atlantis</b>"
    button(page, "Run the forecast").click()
    assert "&lt;b&gt;Atlantis" in page.message.value
    assert "in 3 of 3 runs" in shown(page)
    assert sum(x.value for x in walk(page.body) if isinstance(x, BoundedIntText)) == 100
    chances = re.findall(r"<b>(\d+)%</b>", shown(page))
    assert (len(chances), sum(map(int, chances))) == (12, 100)
    assert snapshot(club.root) == before
    club.run()
    button(page, "Run the forecast").click()
    assert "already sealed" in page.message.value


@pytest.mark.parametrize("stop", [False, True])
def test_a_double_click_gives_one_run_which_can_be_stopped(stop):
    page, clicked, begun, made = Page("Analysis"), Event(), [], []

    def work(progress):
        begun.append(1)
        clicked.wait(60)
        progress(1, 2)
        return "done"

    page.show(SlowButton(page, "Run", "runs", lambda: work, made.append).widget)

    async def click():
        for words in ("Run", "Run", *["Stop"] * stop):
            button(page, words).click()
            await asyncio.sleep(0)
        clicked.set()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    asyncio.run(click())
    assert (begun, made) == ([1], [] if stop else ["done"])
    assert ("Stopped" in page.message.value) == stop
    assert not button(page, "Run").disabled


def test_each_row_of_the_odds_adds_up(new_club):
    page = analysis(new_club().root)
    page.body.children[1].children[0].value = "Odds"
    rows = [re.findall(r"<b>([\d.]+)%</b>", line) for line in shown(page).split("<tr>")]
    assert {round(sum(map(float, row)), 6) for row in rows if row} == {100}


SLIPS = [
    ('compare({"A": ["crads=off"], "B": "cards=of"}, 1, 1)', "Variant .*A.*mean cards.*\n.*B"),
    ('compare({"A": []}, games=0, years=1)', "games cannot be 0"),
    ('compare(["cards=off"], 1, 1)', "it needs variants"),
    ('table(results, "No crads")', "Did you mean No cards"),
    ('chart(results, "wnis")', "no measure"),
    ('chart(compare({"A": ["cards"]}, 1, 1), "wins")', "no games were played"),
]
RESULTS = pd.DataFrame({"variant": ["No cards"], "measure": ["wins"]})


@pytest.mark.parametrize(("cell", "said"), SLIPS)
def test_a_slip_in_the_balance_notebook_gets_a_note_and_no_traceback(
    cell, said, monkeypatch, tmp_path
):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell replaces it
    shell = InteractiveShell.instance()
    try:
        shell.push({"compare": compare, "table": table, "chart": chart, "results": RESULTS})
        with capture_output() as seen:
            assert shell.run_cell(cell).success
    finally:
        InteractiveShell.clear_instance()
    assert re.search(said, "".join(each.data.get("text/html", "") for each in seen.outputs))


def test_a_program_still_gets_the_error():
    with pytest.raises(InputError, match="Did you mean cards"):
        compare({"A": ["crads=off"]}, 1, 1)
