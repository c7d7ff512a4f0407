"""The Analysis notebook: what is likely to happen, and the chronicle of what did."""

from functools import cache, partial
from pathlib import Path

from ipywidgets import DOMWidget, ToggleButtons

from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.papers.chronicle import write_chronicle
from italianwars.widgets.analysis.chances import calculator, risk_maps
from italianwars.widgets.analysis.forecaster import Forecaster
from italianwars.widgets.analysis.parts import SlowButton
from italianwars.widgets.common import Page, column, macros, row, styled, text
from italianwars.widgets.common import tick as tick
from italianwars.widgets.common.application import opened
from italianwars.widgets.common.markup import link
from italianwars.widgets.common.parts import style_sheet


def analysis(path: Path | None = None) -> Page:
    return opened("Analysis", path)


def fill(page: Page) -> None:
    turn = OpenTurn(page.find_folder())
    folder, over = turn.folder, turn.before.over
    page.caption(f"{turn.config.name} · {'the game is over' if over else turn.turn}")
    views = {
        "Forecast": lambda: Forecaster(page, turn).widget,
        "Odds": lambda: calculator(page, turn.game),
        "Famine and plague": lambda: risk_maps(page, turn),
        "Chronicle": lambda: _chronicler(page, folder),
    }
    view = cache(lambda name: views[name]())  # so that a forecast is still there on coming back
    choice = ToggleButtons(options=list(views), value="Chronicle" if over else "Forecast")
    shown = column()

    def show() -> None:
        shown.children = []
        shown.children = [view(choice.value)]

    balance = folder.notebooks / "balance.ipynb"
    studies = link(folder.root, balance, "Compare settings in the Balance notebook")
    head = row(styled(choice, "views grow"), text(studies))
    page.show(style_sheet(__package__, "analysis.css"), head, shown)
    page.keep_up(show, choice)
    basis = _basis(folder)
    page.catch_up = lambda _: _basis(folder) == basis


def _basis(folder: Folder) -> object:
    """What the page was made for. A forecast reads the inbox afresh."""
    return folder.last_seal(), folder.config().settings


def _chronicler(page: Page, folder: Folder) -> DOMWidget:
    made, parts = text(), macros("analysis")

    def show(path: Path) -> None:
        made.value = str(parts.chronicle_made(link(folder.root, path, "Read the chronicle"), path))

    write = partial(write_chronicle, folder)
    button = SlowButton(page, "Make the chronicle", "maps", lambda: write, show)
    return column(text(parts.about_the_chronicle()), button.widget, made, classes="card answer")
