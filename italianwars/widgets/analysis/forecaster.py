"""The forecast's page: what to suppose on the left, and what came of it on the right."""

from collections.abc import Callable
from functools import cache

from ipywidgets import DOMWidget, Dropdown, ToggleButtons
from msgspec.structs import replace

from italianwars.analysis.forecast import Forecast, forecast
from italianwars.analysis.outlook import Outlook
from italianwars.analysis.runs import Progress
from italianwars.campaign.open_turn import OpenTurn
from italianwars.core.english import apportioned, counted
from italianwars.core.money import DUCAT, money
from italianwars.plots.canvas import chart_png
from italianwars.plots.fans import fan_chart
from italianwars.widgets.analysis.parts import SlowButton, map_picture
from italianwars.widgets.analysis.what_if import Battles, OtherOrders
from italianwars.widgets.common import Page, column, macros, row, styled, text
from italianwars.widgets.pictures import picture

WINNER, PROVINCES = "Who wins", "Provinces"
FANS = {
    "Treasuries": ("florins", "Ducats", DUCAT),
    "Victory points": ("victory_points", "Points", 1),
}


class Forecaster:
    def __init__(self, page: Page, turn: OpenTurn) -> None:
        self.page, self.folder, self.turn = page, turn.folder, turn.turn
        self.runs = Dropdown(options=[10, 100, 400, 1000], value=100, description="Runs")
        year, last = turn.turn.year, turn.game.settings.last_year
        choices = [x for x in range(year, year + 5) if not last or x < last]
        ends = {str(x): x - year + 1 for x in choices + ([max(last, year)] if last else [])}
        self.years = Dropdown(options=ends, index=min(1, len(ends) - 1), description="To")
        parts = macros("analysis")
        self.orders, self.battles = OtherOrders(page, Outlook.of(turn)), Battles(page)
        self.results = column(text(parts.about_forecasts(), "card answer"), classes="grow")
        side = column(
            row(styled(self.runs, "short"), styled(self.years, "short")),
            SlowButton(page, "Run the forecast", "runs", self._prepare, self._report).widget,
            text(parts.heading("Try other orders")),
            self.orders.widget,
            text(parts.heading(f"The battles of {turn.turn}")),
            self.battles.widget,
            classes="card side",
        )
        self.widget = row(side, self.results, classes="top")
        self.view = styled(ToggleButtons(options=[WINNER, PROVINCES, *FANS]), "views")
        self._shown = column()
        page.watch(self.view, self._show)

    def _prepare(self) -> Callable[[Progress], tuple[Forecast, list[str]]]:
        self.folder.expect_open(self.turn)
        outlook, faults = Outlook.of(OpenTurn(self.folder)).trying(self.orders.tried())
        outlook = replace(outlook, odds=self.battles.odds())
        runs, years = self.runs.value, self.years.value
        return lambda progress: (forecast(outlook, runs, years, progress=progress), faults)

    def _report(self, result: tuple[Forecast, list[str]]) -> None:
        made, faults = result
        self.battles.show(made.battles(), len(made.futures))
        self._drawn = cache(lambda view: self._draw(made, view))
        self._show()
        self.results.children = [row(self.view, text(_basis(made), "small grow")), self._shown]
        self.page.say("\n".join([*faults, *made.notes()]), "warn")

    def _show(self) -> None:
        self._shown.children = [self._drawn(self.view.value)]

    def _draw(self, made: Forecast, view: str) -> DOMWidget:
        if view == WINNER:
            return _winners(made)
        if view == PROVINCES:
            return self._provinces(made)
        figure, unit, per = FANS[view]
        return text(
            picture(chart_png(fan_chart(made.by_run(), figure, view, unit, per)), view), "chart"
        )

    def _provinces(self, made: Forecast) -> DOMWidget:
        ends = [(f"By the end of {turn}", turn) for turn in made.turns]
        year_end = max(turn for turn in made.turns if turn.year == self.turn.year)
        until = styled(Dropdown(options=ends, value=year_end), "wide")
        atlas, listed = text(classes="atlas"), text(classes="list")

        def show() -> None:
            atlas.value = str(map_picture(self.folder, made.scene(until.value)))
            listed.value = str(macros("analysis").changes(made.changes(until.value)))

        self.page.watch(until, show)
        show()
        return row(atlas, column(until, listed, classes="card grow"), classes="top")


def _winners(made: Forecast) -> DOMWidget:
    table = made.by_power()
    rows = zip(table.itertuples(), apportioned(list(table["win"]), 100), strict=True)
    return text(macros("analysis").winners(rows, made.turns[-1], money), "card")


def _basis(made: Forecast) -> str:
    """What the figures rest on, and the most that luck in sampling may have moved them."""
    runs, outlook = len(made.futures), made.outlook
    written = sum(not each.stand_in for each in outlook.returns)
    kept = " The dice already thrown this turn stand." * bool(outlook.rolled)
    margin = f"Luck may move a chance by {100 / runs**0.5:.0f} points; players, by more."
    return f"{runs} runs, from {counted(written, 'Return')}. {margin}{kept}"
