"""Each chart with its controls, over the sealed turns as the page last read them."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from anywidget import AnyWidget
from ipywidgets import DOMWidget, Dropdown, SelectionSlider, ToggleButtons, ValueWidget
from markupsafe import Markup
from matplotlib.axes import Axes
from traitlets import Int, List, Unicode

from italianwars.analysis.accounts import turn_account
from italianwars.campaign.folder import Folder
from italianwars.campaign.frames import Frames
from italianwars.core.money import CURRENCIES, Currency, money
from italianwars.plots.accessor import CampaignPlots
from italianwars.plots.canvas import chart_axes, chart_png, turn_title
from italianwars.plots.flows import OTHER
from italianwars.plots.lines import MEASURES
from italianwars.widgets.common import Page, box, column, macros, row, styled, text
from italianwars.widgets.common.markup import picture

Point = tuple[float, float, str]  # x, y, and the words shown when the pointer is near
ALL = "all"
_HINT = "Click a point of the chart, or choose here. Where powers share a point, click again."
MOST_ROWS = 500
_MAPS = {
    "Control": CampaignPlots.control,
    "Prestige": CampaignPlots.prestige_map,
    "Orders": CampaignPlots.orders,
}


class ClickableChart(AnyWidget):
    """A chart whose points can be clicked. `clicked` gets a point's place in the last list."""

    _esm = Path(__file__).with_name("clickable.js").read_text(encoding="utf-8")

    value = Unicode().tag(sync=True)
    points: List[Point] = List().tag(sync=True)  # as shares of the picture, from its top left
    ringed = Int(-1).tag(sync=True)

    def __init__(self, clicked: Callable[[int], None]) -> None:
        super().__init__()
        self.on_msg(lambda _, click, __: clicked(click["point"]))

    def draw(self, axes: Axes, points: Sequence[Point]) -> None:
        """The points are in the chart's own units."""
        to_picture = axes.transData - axes.figure.figure.transFigure
        spots = to_picture.transform(np.reshape([point[:2] for point in points], (-1, 2)))
        with self.hold_sync():
            self.value = str(picture(chart_png(axes), axes.get_title("left")))
            self.points = [
                (round(x, 4), round(1 - y, 4), words)
                for (x, y), (_, _, words) in zip(spots.tolist(), points, strict=True)
            ]


class SealedTurns:
    """When a turn has been sealed or undone since it was read, any control calls `redraw`."""

    def __init__(self, page: Page, folder: Folder, redraw: Callable[[], None]) -> None:
        self.page, self.folder, self._redraw = page, folder, redraw
        self._chosen: dict[str, object] = {}
        self._read(self._stamp())

    def act(self, action: Callable[[], object]) -> None:
        """If the folder has changed, read it again and redraw instead."""
        if (stamp := self._stamp()) == self._read_at:
            action()
        else:
            self._read(stamp)
            self.page.say(f"The campaign has changed. These charts now run to {self.titles[-1]}.")
            self._redraw()

    def keep_up(self, draw: Callable[[], object], *controls: ValueWidget) -> None:
        for control in controls:
            self.page.watch(control, lambda: self.act(draw))
        draw()

    def live(self, draw: Callable[[], str], classes: str, *controls: ValueWidget) -> DOMWidget:
        """What `draw` makes, made again whenever a control changes."""
        shown = text(classes=classes)
        self.keep_up(lambda: setattr(shown, "value", str(draw())), *controls)
        return shown

    def kept(self, name: str, control: DOMWidget) -> DOMWidget:
        """A control with options, set as the last of its name was, if it still has that option."""
        options = (each[1] if isinstance(each, tuple) else each for each in control.options)
        if name in self._chosen and self._chosen[name] in options:
            control.value = self._chosen[name]
        control.observe(lambda change: self._chosen.update({name: change.new}), "value")
        return control

    def filter(self, label: str, values: list[str]) -> Dropdown:
        choice = Dropdown(options=[ALL, *values], description=label)
        return self.kept(label, styled(choice, "filter"))

    def _stamp(self) -> tuple[int, str]:
        return len(self.folder.sealed()), self.folder.last_seal()

    def _read(self, stamp: tuple[int, str]) -> None:
        self.frames, self._read_at = Frames.of(self.folder), stamp
        self.plots = CampaignPlots(self.frames)
        self.turns = [each.name for each in self.frames.past]
        self.titles = [turn_title(turn) for turn in self.turns]
        self.powers = [score.power for score in self.frames.past[0].scores()]
        self.page.caption(f"{self.folder.config().name} · to {self.titles[-1]}")


class Balances:
    """A chart of balances, beside the ledger lines behind the point that was clicked."""

    def __init__(self, past: SealedTurns, plot: Callable[..., Axes], currency: Currency) -> None:
        self._past, self._plot, self._currency = past, plot, currency
        self._written: Callable[[int], str] = money if currency == "florins" else str
        self._filters = past.filter("Power", past.powers), past.filter("Against", past.powers)
        self._chart = ClickableChart(lambda n: past.page.guarded(lambda: self._pick(n))())
        turns = [(title, number) for number, title in enumerate(past.titles)]
        power = Dropdown(options=past.powers, description="Account")
        turn = Dropdown(options=turns, value=len(turns) - 1, description="In")
        self._power, self._turn = past.kept("Account", power), past.kept("Account's turn", turn)
        self._points: list[tuple[str, int]] = []
        past.keep_up(self._draw, *self._filters)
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


def _lines(past: SealedTurns, plot: Callable[..., Axes]) -> DOMWidget:
    filters = past.filter("Power", past.powers), past.filter("Against", past.powers)

    def draw() -> str:
        axes = plot(powers=[each.value for each in filters if each.value != ALL], ax=chart_axes())
        return picture(chart_png(axes), axes.get_title("left"))

    return column(row(*filters), past.live(draw, "chart", *filters))


def _flows(past: SealedTurns) -> DOMWidget:
    turns = past.turns[1:]
    years = {turn[:4]: turn[:4] for turn in turns}
    periods = [("all turns", ""), *years.items(), *((turn_title(x), x) for x in turns)]
    period = past.kept("Period", styled(Dropdown(options=periods, description="Period"), "filter"))
    kinds = past.kept("Kinds", styled(ToggleButtons(options=["Chief kinds", OTHER]), "views"))
    chart = ClickableChart(lambda _: setattr(kinds, "value", OTHER))

    def draw() -> None:
        axes = past.plots.income_and_spending(
            period.value or None, all_else=kinds.value == OTHER, ax=chart_axes()
        )
        heads = (each.get_position() for each in axes.texts if each.get_text() == OTHER)
        chart.draw(axes, [(x + 18, y - 0.3, "Click to open") for x, y in heads])

    past.keep_up(draw, period, kinds)
    return column(row(period, kinds), chart)


def _ledger(past: SealedTurns) -> DOMWidget:
    own = past.frames.ledger[past.frames.ledger["account"].isin(past.powers)]
    entries = own.assign(turn=own["turn"].map(dict(zip(past.turns, past.titles, strict=True))))
    filters = {
        "account": past.filter("Power", past.powers),
        "turn": past.filter("Turn", past.titles),
        "currency": past.filter("In", list(CURRENCIES)),
        "kind": past.filter("Kind", sorted(set(entries["kind"]))),
    }
    words = box(placeholder="Search the reasons")

    def draw() -> str:
        rows = entries[entries["reason"].str.contains(words.value.strip(), case=False, regex=False)]
        for name, control in filters.items():
            rows = rows if control.value == ALL else rows[rows[name] == control.value]
        return _ledger_table(rows)

    controls = (*filters.values(), words)
    return column(row(*controls), past.live(draw, "card ledger", *controls))


def _ledger_table(rows: pd.DataFrame) -> Markup:
    def written(amount: int, currency: object) -> str:
        return money(amount) if currency == "florins" else f"{amount} {currency}"

    totals = rows.groupby("currency")["amount"].sum().items()
    net = [written(int(total), currency) for currency, total in totals]
    latest = rows.iloc[::-1].head(MOST_ROWS).to_dict("records")
    lines = [(line, written(line["amount"], line["currency"])) for line in latest]
    return Markup(macros("charts").ledger(len(rows), net, lines))


def _map(past: SealedTurns) -> DOMWidget:
    from italianwars.plots.map import map_axes  # slow to load

    steps = [(title, number) for number, title in enumerate(past.titles)]
    slider = SelectionSlider(options=steps, value=len(steps) - 1, continuous_update=False)
    turn = past.kept("Map's turn", styled(slider, "wide turns"))
    view = past.kept("Map", styled(ToggleButtons(options=list(_MAPS)), "views"))

    @cache
    def drawn(number: int, kind: str) -> str:
        axes = _MAPS[kind](CampaignPlots(past.frames.within(number, None)), ax=map_axes())
        return picture(chart_png(axes, 1400), f"{kind}, {past.titles[number]}")

    def standings() -> Markup:
        rows = past.frames.history[past.frames.history["turn_no"] == turn.value]
        ranked = rows.sort_values("victory_points", ascending=False, kind="stable")
        return Markup(macros("charts").standings(ranked.itertuples(), money))

    atlas = past.live(lambda: drawn(turn.value, view.value), "atlas", turn, view)
    side = column(turn, view, past.live(standings, "", turn), classes="card grow")
    return row(atlas, side, classes="top")


VIEWS: dict[str, Callable[[SealedTurns], DOMWidget]] = {
    "Treasuries": lambda past: Balances(past, past.plots.treasury, "florins").widget,
    "Income and spending": _flows,
    "Debt": lambda past: _lines(past, past.plots.debt),
    "Prestige": lambda past: Balances(past, past.plots.prestige, "prestige").widget,
    "Victory points": lambda past: _lines(past, past.plots.victory_points),
    "Provinces": lambda past: _lines(past, past.plots.provinces),
    "Army strength": lambda past: _lines(past, past.plots.army_points),
    "Ledger": _ledger,
    "Map": _map,
}
