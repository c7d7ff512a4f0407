"""A chart of balances, beside the ledger lines behind the point that was clicked."""

from collections.abc import Callable

from ipywidgets import Dropdown
from matplotlib.axes import Axes

from italianwars.analysis.accounts import turn_account
from italianwars.core.money import Currency, money
from italianwars.plots.canvas import chart_axes
from italianwars.plots.lines import MEASURES
from italianwars.widgets.charts.clickable import ClickableChart
from italianwars.widgets.charts.past import ALL, Past
from italianwars.widgets.common import column, macros, row, styled, text

_HINT = "Click a point of the chart, or choose here. Where powers share a point, click again."


class Balances:
    def __init__(self, past: Past, plot: Callable[..., Axes], currency: Currency) -> None:
        self._past, self._plot, self._currency = past, plot, currency
        self._written: Callable[[int], str] = money if currency == "florins" else str
        self._filters = past.filter("Power", past.powers), past.filter("Against", past.powers)
        self._chart = ClickableChart(lambda n: past.page.guarded(lambda: self._pick(n))())
        turns = [(title, number) for number, title in enumerate(past.titles)]
        power = Dropdown(options=past.powers, description="Account")
        turn = Dropdown(options=turns, value=len(turns) - 1, description="In")
        self._power, self._turn = past.kept("Account", power), past.kept("Account's turn", turn)
        self._points: list[tuple[str, int]] = []
        self._draw()
        for control in self._filters:
            past.watch(control, self._draw)
        lines = past.live(self._account, "lines", power, turn)
        choices = row(styled(power, "grow account-of"), styled(turn, "account-in"))
        side = column(choices, text(_HINT, "small"), lines, classes="card account")
        self.widget = row(
            column(row(*self._filters), self._chart, classes="grow"), side, classes="top"
        )

    def _draw(self) -> None:
        past, per = self._past, MEASURES[self._currency].per
        chosen = [each.value for each in self._filters if each.value != ALL] or past.powers
        history = past.frames.history
        fallen = history.groupby("power")["eliminated"].shift(fill_value=False)
        rows = history[history["power"].isin(chosen) & ~(fallen & history["eliminated"])]
        self._points = list(zip(rows["power"], rows["turn_no"].tolist(), strict=True))
        points = [
            (turn, held / per, f"{power}, {past.titles[turn]}: {self._written(held)}")
            for (power, turn), held in zip(self._points, rows[self._currency], strict=True)
        ]
        self._chart.draw(self._plot(powers=chosen, ax=chart_axes()), points)
        if self._power.value not in chosen:
            self._power.value = chosen[0]
        self._ring()

    def _pick(self, point: int) -> None:
        def choose() -> None:
            self._power.value, self._turn.value = self._points[point]

        self._past.act(choose)

    def _ring(self) -> None:
        picked = (self._power.value, self._turn.value)
        self._chart.ringed = self._points.index(picked) if picked in self._points else -1

    def _account(self) -> str:
        """The closing balance is the chart's own figure, not a sum of the lines above it."""
        frames, power, turn = self._past.frames, self._power.value, self._turn.value
        self._ring()
        opening, lines = turn_account(frames.ledger, power, turn, self._currency)
        held = frames.history.set_index(["power", "turn_no"])[self._currency]
        title, entries = self._past.titles[turn], list(lines.itertuples())
        account: str = macros("charts").account(
            power, title, opening, entries, held[power, turn], self._written
        )
        return account
