"""The Charts notebook: the campaign's past, as the GM may see it."""

from pathlib import Path

from ipywidgets import ToggleButtons

from italianwars.widgets.charts.views import VIEWS, SealedTurns
from italianwars.widgets.common import Page, column, styled
from italianwars.widgets.common import tick as tick
from italianwars.widgets.common.application import opened
from italianwars.widgets.common.parts import style_sheet


def charts(path: Path | None = None) -> Page:
    return opened("Charts", path)


def fill(page: Page) -> None:
    choice, shown = styled(ToggleButtons(options=list(VIEWS)), "views"), column()

    def show() -> None:
        shown.children = [VIEWS[choice.value](past)]

    past = SealedTurns(page, page.find_folder(), show)
    page.show(style_sheet(__package__, "charts.css"), choice, shown)
    past.keep_up(show, choice)
    page.catch_up = lambda _: past.act(lambda: None)
