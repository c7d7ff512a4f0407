"""The forecast's page: what to suppose on the left, and what came of it on the right."""

from collections import Counter
from collections.abc import Callable
from functools import cache

from ipywidgets import BoundedIntText, DOMWidget, Dropdown, Textarea, ToggleButtons
from msgspec.structs import replace

from italianwars.analysis.forecast import Forecast, forecast
from italianwars.analysis.outlook import DRAW, Fixture, Odds, Outlook
from italianwars.analysis.runs import Progress
from italianwars.campaign.open_turn import OpenTurn
from italianwars.core.english import apportioned, counted
from italianwars.core.money import DUCAT, money
from italianwars.core.returns import Return
from italianwars.errors import InputError, Problem
from italianwars.plots.canvas import chart_png
from italianwars.plots.fans import fan_chart
from italianwars.widgets.analysis.parts import SlowButton, map_picture
from italianwars.widgets.common import Page, badge, column, macros, row, styled, text, tick
from italianwars.widgets.common.markup import picture

WINNER, PROVINCES = "Who wins", "Provinces"
FANS = {
    "Treasuries": ("florins", "Ducats", DUCAT),
    "Victory points": ("victory_points", "Points", 1),
}
MOST_BATTLES = 12


class Forecaster:
    def __init__(self, page: Page, turn: OpenTurn) -> None:
        self.page, self.folder, self.turn = page, turn.folder, turn.turn
        self.runs = Dropdown(options=[10, 100, 400, 1000], value=100, description="Runs")
        year, last = turn.turn.year, turn.game.settings.last_year
        choices = [x for x in range(year, year + 5) if not last or x < last]
        ends = {str(x): x - year + 1 for x in choices + ([max(last, year)] if last else [])}
        self.years = Dropdown(options=ends, index=min(1, len(ends) - 1), description="To")
        about, subheading = macros("analysis").about_forecasts(), macros("common").subheading
        self.orders, self.battles = OtherOrders(page, Outlook.of(turn)), Battles(page)
        self.results = column(text(about, "card answer"), classes="grow")
        side = column(
            row(styled(self.runs, "short"), styled(self.years, "short")),
            SlowButton(page, "Run the forecast", "runs", self._prepare, self._report).widget,
            text(subheading("Try other orders")),
            self.orders.widget,
            text(subheading(f"The battles of {turn.turn}")),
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
        fans = fan_chart(made.by_run(), figure, view, unit, per)
        return text(picture(chart_png(fans), view), "chart")

    def _provinces(self, made: Forecast) -> DOMWidget:
        ends = [(f"By the end of {turn}", turn) for turn in made.turns]
        year_end = max(turn for turn in made.turns if turn.year == self.turn.year)
        until = styled(Dropdown(options=ends, value=year_end), "wide")
        atlas, listed = text(classes="atlas"), text(classes="list")

        def show() -> None:
            atlas.value = str(map_picture(self.folder, made.scene(until.value)))
            listed.value = str(macros("analysis").changes(made.changes(until.value)))

        self.page.keep_up(show, until)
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


class BattleOdds:
    """A battle's results in the last forecast, as percentages that the GM may overwrite."""

    def __init__(self, page: Page, fixture: Fixture) -> None:
        self.name, sides = fixture
        self.fixed = styled(tick("Use my odds"), "tick")
        self.boxes = {x: styled(BoundedIntText(max=100), "weight") for x in (*sides, DRAW)}
        self._title = text(classes="grow")
        lines = (
            row(text("A draw" if x == DRAW else badge(x), "grow"), box, text("%"))
            for x, box in self.boxes.items()
        )
        self.widget = column(row(self._title, self.fixed), *lines, classes="battle")
        for box in self.boxes.values():
            page.watch(box, lambda: setattr(self.fixed, "value", True))

    def show(self, results: Counter[str], runs: int) -> None:
        self._title.value = str(macros("analysis").battle(self.name, results.total(), runs))
        if not self.fixed.value:
            percents = apportioned([results[outcome] for outcome in self.boxes], 100)
            for box, percent in zip(self.boxes.values(), percents, strict=True):
                box.value = percent
            self.fixed.value = False

    def weights(self) -> dict[str, int]:
        weights = {outcome: box.value for outcome, box in self.boxes.items()}
        if not any(weights.values()):
            remedy = "Give one result a chance, or untick 'Use my odds'."
            raise InputError(Problem(f"The battle of {self.name}", "all its odds are 0.", remedy))
        return weights


class Battles:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._battles: dict[Fixture, BattleOdds] = {}
        self.widget = column(
            text("A forecast lists them here, to set their odds.", "small"), classes="battles"
        )

    def odds(self) -> Odds:
        return {key: each.weights() for key, each in self._battles.items() if each.fixed.value}

    def show(self, fought: dict[Fixture, Counter[str]], runs: int) -> None:
        kept = {key: each for key, each in self._battles.items() if each.fixed.value}
        self._battles = {
            key: kept.get(key) or BattleOdds(self._page, key)
            for key in (*list(fought)[:MOST_BATTLES], *kept)
        }
        for key, each in self._battles.items():
            each.show(fought.get(key, Counter()), runs)
        none = [text("No run had a battle.", "small")]
        self.widget.children = [each.widget for each in self._battles.values()] or none


class OtherOrders:
    """Returns to try in place of those sent. They are kept on the page alone."""

    def __init__(self, page: Page, outlook: Outlook) -> None:
        self._sent = {(each.power, each.second): each.text for each in outlook.returns}
        self._tried: dict[tuple[str, bool], str] = {}
        two = outlook.game.settings.has_two_returns(outlook.state.turn)
        seats = [
            (power + ", second Return" * second, (power, second))
            for power in outlook.state.powers
            for second in (False, True)[: 1 + two]
        ]
        self.seat = styled(Dropdown(options=seats), "grow")
        hint = "No Return is in, so a stand-in plays. Type orders to try."
        self.typed = styled(
            Textarea(rows=4, placeholder=hint, continuous_update=False), "wide typed"
        )
        self._note = text(classes="small")
        reset = page.button("Put back", self._put_back, "quiet")
        self.widget = column(row(self.seat, reset), self.typed, self._note)
        page.watch(self.typed, self._keep)
        page.keep_up(self._load, self.seat)

    def tried(self) -> list[Return]:
        return [Return(power, typed, second=n) for (power, n), typed in self._tried.items()]

    def _load(self) -> None:
        seat = self.seat.value
        self.typed.value = self._tried.get(seat, self._sent.get(seat, ""))

    def _keep(self) -> None:
        self._tried[self.seat.value] = self.typed.value
        if self.typed.value.split() == self._sent.get(self.seat.value, "").split():
            del self._tried[self.seat.value]
        powers = list(dict.fromkeys(power for power, _ in self._tried))
        self._note.value = str(macros("analysis").trying(powers)).strip()

    def _put_back(self) -> None:
        self.typed.value = self._sent.get(self.seat.value, "")
