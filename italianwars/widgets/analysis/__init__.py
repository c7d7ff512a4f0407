"""The Analysis notebook: what is likely to happen, and the chronicle of what did."""

from functools import cache
from pathlib import Path

from ipywidgets import DOMWidget, ToggleButtons

from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.widgets.analysis.chances import calculator, risk_maps
from italianwars.widgets.analysis.chronicler import chronicler
from italianwars.widgets.analysis.forecaster import Forecaster
from italianwars.widgets.common import Page, column, find_folder, row, style_sheet, styled, text
from italianwars.widgets.common.application import opened
from italianwars.widgets.common.links import link

__all__ = ["analysis"]


def analysis(path: Path | None = None) -> Page:
    return opened("Analysis", path, _analysis)


def _analysis(path: Path | None) -> Page:
    page = Page("Analysis", path)
    with page.guard():
        turn = OpenTurn(find_folder(path))
        over = turn.before.over
        page.caption(f"{turn.config.name} · {'the game is over' if over else turn.turn}")
        views = {
            "Forecast": lambda: Forecaster(page, turn).widget,
            "Odds": lambda: calculator(page, turn.game),
            "Famine and plague": lambda: risk_maps(page, turn),
            "Chronicle": lambda: chronicler(page, turn.folder),
        }
        choice = ToggleButtons(options=list(views), value="Chronicle" if over else "Forecast")
        shown = column()

        @cache  # so that a forecast is still there on coming back to it
        def view(name: str) -> DOMWidget:
            return views[name]()

        def show() -> None:
            shown.children = []
            shown.children = [view(choice.value)]

        page.watch(choice, show)
        balance = turn.folder.notebooks / "balance.ipynb"
        studies = link(turn.folder.root, balance, "Compare settings in the Balance notebook")
        page.show(
            style_sheet(__package__, "analysis.css"),
            row(styled(choice, "views grow"), text(studies)),
            shown,
        )
        show()
        basis = _basis(turn.folder)
        page.catch_up = lambda _: _basis(turn.folder) == basis
    return page


def _basis(folder: Folder) -> object:
    """What the page was made for. A forecast reads the inbox afresh."""
    return folder.last_seal(), folder.config().settings
