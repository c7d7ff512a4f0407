"""Each chart, with its controls."""

from collections.abc import Callable
from functools import cache, partial

import pandas as pd
from ipywidgets import DOMWidget, Dropdown, SelectionSlider, Text, ToggleButtons
from markupsafe import Markup
from matplotlib.figure import Figure

from italianwars.model.money import CURRENCIES, DUCAT, money
from italianwars.plots.canvas import chart_png
from italianwars.plots.flows import flows_chart
from italianwars.plots.lines import power_lines
from italianwars.widgets.charts.past import Past, title_of
from italianwars.widgets.common import Page, badge, column, html, row, styled, text
from italianwars.widgets.pictures import picture

ALL = "all"
MOST_ROWS = 500


def _live(page: Page, draw: Callable[[], str], classes: str, *controls: DOMWidget) -> DOMWidget:
    """What `draw` makes, made again whenever a control changes."""
    shown = text(draw(), classes)
    for control in controls:
        page.watch(control, lambda: setattr(shown, "value", str(draw())))
    return shown


def _filter(label: str, values: list[str]) -> Dropdown:
    return styled(Dropdown(options=[ALL, *values], description=label), "filter")


def _chart(figure: Figure, words: str) -> Markup:
    return picture(chart_png(figure), words)


def _lines(title: str, unit: str, figure: str, per: int, page: Page, past: Past) -> DOMWidget:
    frame = past.scores if figure in past.scores else past.holdings
    one, other = _filter("Power", past.powers), _filter("Against", past.powers)

    def draw() -> str:
        chosen = {one.value, other.value} - {ALL} or set(past.powers)
        return _chart(
            power_lines(frame[frame["power"].isin(chosen)], figure, title, unit, per), title
        )

    return column(row(one, other), _live(page, draw, "chart", one, other))


def _flows(page: Page, past: Past) -> DOMWidget:
    turns = [each.name for each in past.results[1:]]
    years = list(dict.fromkeys(turn[:4] for turn in turns))
    periods = {"all turns": "1"} | {year: year for year in years} | {title_of(x): x for x in turns}
    period = styled(Dropdown(options=periods, description="Period"), "filter")

    def draw() -> str:
        played = past.ledger[past.ledger["turn"].isin(turns)]
        rows = played[played["turn"].str.startswith(period.value)] if period.index else played
        return _chart(flows_chart(rows, past.powers, period.label), "Income and spending")

    return column(period, _live(page, draw, "chart", period))


def _ledger(page: Page, past: Past) -> DOMWidget:
    entries = past.ledger.assign(turn=past.ledger["turn"].map(title_of))
    filters = {
        "account": _filter("Power", past.powers),
        "turn": _filter("Turn", past.titles),
        "currency": _filter("In", list(CURRENCIES)),
        "kind": _filter("Kind", sorted(set(entries["kind"]))),
    }
    words = Text(placeholder="Search the reasons")

    def draw() -> str:
        rows = entries[entries["reason"].str.contains(words.value.strip(), case=False, regex=False)]
        for name, control in filters.items():
            rows = rows if control.value == ALL else rows[rows[name] == control.value]
        return _ledger_table(rows)

    controls = (*filters.values(), words)
    return column(row(*controls), _live(page, draw, "card ledger", *controls))


def _ledger_table(rows: pd.DataFrame) -> Markup:
    def amount(number: int, currency: object) -> str:
        return money(number) if currency == "florins" else f"{number} {currency}"

    totals = rows.groupby("currency")["amount"].sum().items()
    net = ", ".join(amount(int(total), currency) for currency, total in totals) or "nothing"
    cut = f" The latest {MOST_ROWS} are shown." * (len(rows) > MOST_ROWS)
    line = '<tr><td>{}</td><td>{}</td><td class="iw-figure">{}</td><td>{}</td><td>{}</td></tr>'
    lines = (
        html(
            line,
            x["turn"],
            badge(x["account"]),
            amount(x["amount"], x["currency"]),
            x["kind"],
            x["reason"],
        )
        for x in rows.iloc[::-1].head(MOST_ROWS).to_dict("records")
    )
    table = (
        '<b>Entries: {}. Net: {}.</b>{}<table class="iw-table"><tr><th>Turn</th><th>Power</th>'
        '<th class="iw-figure">Amount</th><th>Kind</th><th>Reason</th></tr>{}</table>'
    )
    return html(table, len(rows), net, cut, Markup().join(lines))


def _map(page: Page, past: Past) -> DOMWidget:
    from italianwars.plots.map import map_png  # slow to load

    steps = [(title, number) for number, title in enumerate(past.titles)]
    turn = SelectionSlider(options=steps, value=len(steps) - 1, continuous_update=False)
    view = styled(ToggleButtons(options=["Control", "Prestige", "Orders"]), "views")

    @cache
    def drawn(number: int, kind: str) -> str:
        png = map_png(past.scene(number, kind), past.folder.map, width=1400)
        return picture(png, f"{kind}, {past.titles[number]}")

    atlas = _live(page, lambda: drawn(turn.value, view.value), "atlas", turn, view)
    table = _live(page, lambda: _standings(past, turn.value), "", turn)
    side = column(styled(turn, "wide turns"), view, table, classes="card grow")
    return row(atlas, side, classes="top")


def _standings(past: Past, turn: int) -> Markup:
    line = "<tr><td>{}</td>" + '<td class="iw-figure">{}</td>' * 3 + "</tr>"
    scores = sorted(past.results[turn].scores(), key=lambda score: -score.victory_points)
    rows = (
        html(line, badge(x.power), x.victory_points, x.prestige, money(x.florins)) for x in scores
    )
    table = (
        '<table class="iw-table"><tr><th></th>'
        + '<th class="iw-figure">{}</th>' * 3
        + "</tr>{}</table>"
    )
    return html(table, "Victory points", "Prestige", "Treasury", Markup().join(rows))


def _over_time(title: str, unit: str, figure: str, per: int = 1) -> dict[str, "View"]:
    return {title: partial(_lines, title, f"{unit} at each turn's end", figure, per)}


View = Callable[[Page, Past], DOMWidget]

VIEWS: dict[str, View] = {
    **_over_time("Treasuries", "Ducats", "florins", DUCAT),
    "Income and spending": _flows,
    **_over_time("Debt", "Ducats owed to the bank", "debt", DUCAT),
    **_over_time("Prestige", "Points", "prestige"),
    **_over_time("Victory points", "Points", "victory_points"),
    **_over_time("Army strength", "Points of armies and garrisons", "points"),
    "Ledger": _ledger,
    "Map": _map,
}
