"""`campaign.plot`, and the things that draw themselves."""

from io import BytesIO

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from nbclient import NotebookClient
from PIL import Image

from italianwars import Board, Campaign, InputError, adjudicate
from italianwars.plots.map.atlas import Atlas
from italianwars.plots.palette import LIVERIES

LINES = ["treasury", "debt", "prestige", "influence", "victory_points", "provinces", "army_points"]
OTHERS = ["income_and_spending", "control", "prestige_map", "orders"]


@pytest.fixture
def campaign(year):
    return Campaign.open(year.root)


@pytest.fixture
def ax():
    return Figure().add_subplot()


def line(axes, power):
    return next(list(x.get_ydata()) for x in axes.lines if x.get_label() == power)


def words(axes):
    return [each.get_text() for each in (*axes.texts, *axes.get_yticklabels())]


@pytest.mark.parametrize("name", LINES + OTHERS)
def test_each_draws_on_the_axes_given_and_nowhere_else(campaign, name):
    own, other = Figure().subplots(2)
    place, figures = own.get_position(original=True).bounds, plt.get_fignums()
    assert getattr(campaign.plot, name)(ax=own) is own
    assert own.has_data()
    assert not other.has_data()
    assert (own.get_position(original=True).bounds, plt.get_fignums()) == (place, figures)


def test_a_loan_shows_as_debt_with_its_interest(campaign, ax):
    assert line(campaign.plot.debt(ax=ax), "Milan") == [0, 12, 12, 12, 12]


def test_a_plot_honours_as_of_and_the_powers_chosen(campaign, ax):
    campaign.as_of("1494-summer").plot.treasury(powers=["milan", "Venice"], ax=ax)
    assert len(ax.lines) == 2
    assert line(ax, "Milan")[:2] == [6, 16]
    assert np.diff(line(ax, "Venice")).tolist() == [0, 0.5]


def test_an_eliminated_power_is_marked_and_its_line_stops(campaign, ax):
    campaign.plot.victory_points(ax=ax)
    assert list(np.isnan(line(ax, "Sienna"))) == [False] * 4 + [True]
    assert {"†", "Sienna  † 1494"} <= set(words(ax))
    for period, name in (("1494-summer", "Sienna"), (1494, "† Sienna")):
        assert name in words(campaign.plot.income_and_spending(period, ax=Figure().add_subplot()))


@pytest.mark.parametrize("period", [None, "1494-summer", "Winter 1494"])
def test_a_bar_has_its_powers_colour_whatever_the_kind(campaign, ax, period):
    campaign.plot.income_and_spending(period, ax=ax)
    powers = [each.get_text().removeprefix("† ") for each in ax.get_yticklabels()]
    bars = ax.collections[0]
    for path, colour in zip(bars.get_paths(), bars.get_facecolors(), strict=True):
        assert to_hex(colour) == LIVERIES[powers[round(path.vertices[:4, 1].mean())]].colour


def test_all_else_holds_the_kinds_that_have_no_column(campaign, monkeypatch):
    monkeypatch.setattr("italianwars.plots.flows.NAMED", 2)
    ledger = campaign.ledger.query("currency == 'florins' and turn != 'start' and amount > 0")
    kinds = set(ledger[ledger["account"].isin(LIVERIES)]["kind"])
    closed, opened = (
        {x.replace("\n", " ") for x in words(campaign.plot.income_and_spending(all_else=x, ax=ax))}
        for x, ax in zip((False, True), Figure().subplots(2), strict=True)
    )
    assert "Loans" in opened - closed
    assert "All else" in closed - opened
    assert kinds <= closed | opened


def test_a_slip_is_refused_and_leaves_no_empty_figure(campaign):
    figures = plt.get_fignums()
    with pytest.raises(InputError, match="Did you mean Venice"):
        campaign.plot.treasury(powers="Vennnice")
    with pytest.raises(InputError, match="from 1494-spring to 1494-winter"):
        campaign.plot.income_and_spending(1495)
    assert plt.get_fignums() == figures


def test_a_result_draws_its_units_where_they_end():
    result = adjudicate(Board.load(), {"France": ["A Avignon - Turin"]})
    picture = Image.open(BytesIO(result._repr_png_())).convert("RGB")

    def is_french(area):
        x, y, _, _ = Atlas.load().slots[area]["field"]
        spot = np.array([x + 14, 2000 - y + 11]) * picture.width / 2000
        return np.abs(np.subtract(picture.getpixel(tuple(spot)), (0x1E, 0x4D, 0xB6))).max() < 40

    assert (is_french("Turin"), is_french("Avignon")) == (True, False)
    assert result == adjudicate(Board.load(), {"France": ["A Avignon - Turin"]})


def test_each_shows_once_in_a_plain_notebook_cell(year):
    start = f"from italianwars import *\ncampaign = Campaign.open({str(year.root)!r})"
    cells = ["campaign.plot.treasury()", "campaign.plot.control()", "campaign", "Board.load()"]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, [start, *cells])])
    NotebookClient(notebook, kernel_name="python3").execute()
    for cell in notebook.cells[1:]:
        assert sum("image/png" in each.get("data", {}) for each in cell.outputs) == 1, cell.source
