"""Each chart, with its controls."""

from collections.abc import Callable
from functools import cache

import pandas as pd
from ipywidgets import DOMWidget, Dropdown, SelectionSlider, ToggleButtons
from markupsafe import Markup
from matplotlib.axes import Axes

from italianwars.core.money import CURRENCIES, money
from italianwars.plots.accessor import CampaignPlots
from italianwars.plots.canvas import chart_axes, chart_png, turn_title
from italianwars.plots.flows import OTHER
from italianwars.widgets.charts.balances import Balances
from italianwars.widgets.charts.clickable import ClickableChart
from italianwars.widgets.charts.past import ALL, Past
from italianwars.widgets.common import column, macros, row, styled
from italianwars.widgets.common.parts import box
from italianwars.widgets.pictures import picture

MOST_ROWS = 500
_MAPS = {
    "Control": CampaignPlots.control,
    "Prestige": CampaignPlots.prestige_map,
    "Orders": CampaignPlots.orders,
}


def _lines(past: Past, plot: Callable[..., Axes]) -> DOMWidget:
    filters = past.filter("Power", past.powers), past.filter("Against", past.powers)

    def draw() -> str:
        axes = plot(powers=[each.value for each in filters if each.value != ALL], ax=chart_axes())
        return picture(chart_png(axes), axes.get_title("left"))

    return column(row(*filters), past.live(draw, "chart", *filters))


def _flows(past: Past) -> DOMWidget:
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

    past.watch(period, draw)
    past.watch(kinds, draw)
    draw()
    return column(row(period, kinds), chart)


def _ledger(past: Past) -> DOMWidget:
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


def _map(past: Past) -> DOMWidget:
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


VIEWS: dict[str, Callable[[Past], DOMWidget]] = {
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
