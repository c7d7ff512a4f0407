"""The forecast's page: what to suppose on the left, and what came of it on the right."""

from functools import cache

from ipywidgets import DOMWidget, Dropdown, ToggleButtons
from msgspec.structs import replace

from italianwars.analysis.forecast import Forecast, forecast
from italianwars.analysis.outlook import Outlook
from italianwars.analysis.runs import Progress
from italianwars.campaign.open_turn import OpenTurn
from italianwars.model.calendar import Turn
from italianwars.model.money import DUCAT
from italianwars.plots.canvas import chart_png
from italianwars.plots.fans import fan_chart
from italianwars.views.words.sentence import counted
from italianwars.widgets.analysis.parts import map_picture, slow_button, table
from italianwars.widgets.analysis.what_if import Battles, OtherOrders
from italianwars.widgets.common import Page, badge, column, html, row, styled, text
from italianwars.widgets.pictures import picture

PROVINCES = "Provinces"
FANS = {
    "Treasuries": ("florins", "Ducats", DUCAT),
    "Victory points": ("victory_points", "Points", 1),
}
SEASONS_WORTH_A_POOL = 150  # below this, starting other processes takes longer than it saves

_ABOUT = (
    "<h2>What is likely to happen?</h2>A forecast plays the open turn many times, with the Returns"
    " and rulings that are in, and then plays on. Stand-ins write every other Return, and dice"
    " settle the battles. It uses dice of its own: it changes nothing, and gives away no roll to"
    " come.<br><br>It does draw on every power's secrets, so it is for your eyes alone."
)


class Forecaster:
    def __init__(self, page: Page, turn: OpenTurn) -> None:
        self.page, self.folder, self.turn = page, turn.folder, turn.turn
        self.runs = Dropdown(options=[10, 100, 400, 1000], value=100, description="Runs")
        ends = {str(turn.turn.year + n): n + 1 for n in range(5)}
        self.years = Dropdown(options=ends, value=2, description="To")
        self.orders, self.battles = OtherOrders(page, Outlook.of(turn)), Battles(page)
        self.results = column(text(html(_ABOUT), "card answer"), classes="grow")
        side = column(
            row(styled(self.runs, "short"), styled(self.years, "short")),
            slow_button(page, "Run the forecast", "runs", self.run),
            text(html("<h3>Try other orders</h3>")),
            self.orders.widget,
            text(html("<h3>The battles of {}</h3>", turn.turn)),
            self.battles.widget,
            classes="card side",
        )
        self.widget = row(side, self.results, classes="top")
        self.view = styled(ToggleButtons(options=[PROVINCES, *FANS]), "views")
        self._shown = column()
        page.watch(self.view, self._show)

    def run(self, progress: Progress) -> None:
        self.folder.expect_open(self.turn)
        outlook, faults = self.orders.into(Outlook.of(OpenTurn(self.folder)))
        outlook = replace(outlook, odds=self.battles.odds())
        runs, years = self.runs.value, self.years.value
        workers = None if runs * years * 4 > SEASONS_WORTH_A_POOL else 1
        made = forecast(outlook, runs, years, workers, progress)
        self.battles.show(made.battles(), runs)
        self._drawn = cache(lambda view: self._draw(made, view))
        self._show()
        self.results.children = [row(self.view, text(_basis(made), "small grow")), self._shown]
        faults += [
            f"gm.txt, '{line}': it did not fit {count} of the runs, and was left out of them."
            for line, count in made.misfits().items()
        ]
        self.page.say("\n".join(faults), "warn")

    def _show(self) -> None:
        self._shown.children = [self._drawn(self.view.value)]

    def _draw(self, made: Forecast, view: str) -> DOMWidget:
        if view == PROVINCES:
            return self._provinces(made)
        figure, unit, per = FANS[view]
        return text(
            picture(chart_png(fan_chart(made.figures(), figure, view, unit, per)), view), "chart"
        )

    def _provinces(self, made: Forecast) -> DOMWidget:
        ends = [(f"By the end of {turn}", turn) for turn in made.turns]
        year_end = max(turn for turn in made.turns if turn.year == self.turn.year)
        until = styled(Dropdown(options=ends, value=year_end), "wide")
        atlas, listed = text(classes="atlas"), text(classes="list")

        def show() -> None:
            atlas.value = str(map_picture(self.folder, made.scene(until.value)))
            listed.value = _changes(made, until.value)

        self.page.watch(until, show)
        show()
        return row(atlas, column(until, listed, classes="card grow"), classes="top")


def _changes(made: Forecast, turn: Turn) -> str:
    rows = [
        (x.area, _holder(x.holder), _holder(x.taker), f"{max(x.chance, 0.01):.0%}")
        for x in made.changes(turn)
    ]
    none = "No province changed hands in any run. Most do so at the year's end."
    return str(table(("Province", "From", "Mostly to", "Chance"), rows)) if rows else none


def _holder(power: str) -> str:
    return (
        html('<span class="iw-code" title="{}">{}</span>', power, badge(power))
        if power
        else "nobody"
    )


def _basis(made: Forecast) -> str:
    """What the figures rest on, and the most that luck in sampling may have moved them."""
    runs, outlook = len(made.futures), made.outlook
    written = sum(not each.stand_in for each in outlook.returns)
    kept = " The dice already thrown this turn stand." * bool(outlook.rolled)
    margin = f"Luck may move a chance by {100 / runs**0.5:.0f} points; players, by more."
    return f"{runs} runs, from {counted(written, 'Return')}. {margin}{kept}"
