"""The Charts page, without a browser."""

import re
import shutil

import pytest
from ipywidgets import Dropdown

from italianwars.campaign.folder import Folder
from italianwars.campaign.undo import undo
from italianwars.widgets.charts import charts
from italianwars.widgets.charts.views import VIEWS, ClickableChart
from tests.campaign.club import Club
from tests.widgets.desk.club import new_campaign, shown, walk


def view(page, name):
    page.body.children[1].value = name
    return {x.description: x for x in walk(page.body) if isinstance(x, Dropdown)}


def chart_of(page):
    return next(x for x in walk(page.body) if isinstance(x, ClickableChart))


def click(page, words):
    chart = chart_of(page)
    point = next(n for n, (_, _, tip) in enumerate(chart.points) if tip.startswith(words))
    chart._handle_custom_msg({"point": point}, [])


def account(page):
    """The figures of each row: in, out and balance."""
    rows = shown(page).partition("Opening balance")[2].split("</tr>")
    return [cells for row in rows if (cells := re.findall(r'iw-figure">(.*?)</td>', row))]


def florins(written):
    units = {"d": 100, "f": 1}
    return sum(int(number) * units[unit] for number, unit in re.findall(r"(\d+)([df])", written))


def test_every_view_draws_before_any_turn(tmp_path):
    page = charts(new_campaign(tmp_path / "war").root)
    for name in VIEWS:
        view(page, name)
        assert page.message.value == ""
        assert ("Entries: " if name == "Ledger" else "<img") in shown(page)


def test_a_loan_shows_in_the_ledger(year):
    page = charts(year.root)
    filters = view(page, "Ledger")
    filters["Power"].value, filters["Turn"].value = "Milan", "Spring 1494"
    assert "Entries: 1. Net: 10d." in shown(page)


def test_a_point_of_a_treasury_shows_the_lines_behind_it(year):
    page = charts(year.root)
    click(page, "Milan, Spring 1494")
    assert account(page) == [["6d"], ["10d", "", "16d"], ["10d", "0d", "16d"]]
    chart = chart_of(page)
    assert chart.points[chart.ringed][2] == "Milan, Spring 1494: 16d"


def test_every_point_adds_up(year):
    page = charts(year.root)
    for _, _, tip in chart_of(page).points:
        click(page, tip)
        (opening,), *lines, (taken, paid, closing) = account(page)
        balance = florins(opening)
        for line in lines:
            balance += florins(line[0]) - florins(line[1])
            assert balance == florins(line[2])
        assert balance == florins(opening) + florins(taken) - florins(paid) == florins(closing)
        assert tip.endswith(f": {closing}")


def test_all_else_opens_at_a_click(year, monkeypatch):
    monkeypatch.setattr("italianwars.plots.flows.NAMED", 2)
    page = charts(year.root)
    view(page, "Income and spending")
    click(page, "Click to open")
    assert 'alt="Income and spending: all else"' in shown(page)


@pytest.mark.parametrize("name", [name for name in VIEWS if name != "Treasuries"])
def test_a_view_first_opened_after_an_undo_shows_what_is_left(year, tmp_path, name):
    folder = Folder.open(shutil.copytree(year.root, tmp_path / "war"))
    page = charts(folder.root)
    undo(folder)
    view(page, name)
    assert "now run to Fall 1494" in page.message.value
    assert "Winter 1494" not in shown(page)


def test_a_view_that_is_open_follows_an_undo_and_a_turn_played_otherwise(year, tmp_path):
    folder = Folder.open(shutil.copytree(year.root, tmp_path / "war"))
    page = charts(folder.root)
    undo(folder)
    click(page, "Milan, Winter 1494")
    assert not any("Winter" in tip for _, _, tip in chart_of(page).points)
    Club(folder.root).play()
    view(page, "Treasuries")["Power"].value = "Milan"
    undo(folder)
    Club(folder.root).play("adjust Milan: +77d\n")
    view(page, "Treasuries")["Against"].value = "Venice"
    click(page, "Milan, Winter 1494")
    assert ["77d", ""] in [row[:2] for row in account(page)]
    assert {tip.split(",")[0] for _, _, tip in chart_of(page).points} == {"Milan", "Venice"}
