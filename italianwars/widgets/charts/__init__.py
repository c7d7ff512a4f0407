"""The Charts notebook: the campaign's past, as the GM may see it."""

from pathlib import Path

from ipywidgets import ToggleButtons

from italianwars.widgets.charts.past import Past
from italianwars.widgets.charts.views import VIEWS
from italianwars.widgets.common import Page, column, find_folder, style_sheet, styled
from italianwars.widgets.common.application import opened

__all__ = ["charts"]


def charts(path: Path | None = None) -> Page:
    return opened("Charts", path, _charts)


def _charts(path: Path | None) -> Page:
    page = Page("Charts", path)
    with page.guard():
        choice, shown = styled(ToggleButtons(options=list(VIEWS)), "views"), column()

        def show() -> None:
            shown.children = [VIEWS[choice.value](past)]

        past = Past(page, find_folder(path), show)
        past.watch(choice, show)
        page.show(style_sheet(__package__, "charts.css"), choice, shown)
        show()
        page.catch_up = lambda _: past.act(lambda: None)
    return page
