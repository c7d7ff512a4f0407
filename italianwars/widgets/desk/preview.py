"""What a run would come to now. It shows the GM everything, and changes nothing."""

from ipywidgets import DOMWidget
from markupsafe import Markup

from italianwars.model.outcome import Outcome, Waiting
from italianwars.views.notices import notices
from italianwars.views.scenes import turn_scene
from italianwars.widgets.common import column, html, row, text
from italianwars.widgets.desk.frame import Desk, heading
from italianwars.widgets.pictures import picture


def preview_tab(desk: Desk) -> DOMWidget:
    from italianwars.plots.map import map_png  # slow to load

    seen, outcome = desk.seen, desk.seen.outcome
    if outcome is None:
        return text("There is nothing to preview while the turn cannot run.", "card")
    scene = turn_scene(seen.game, outcome)
    png = desk.kept(repr(scene), lambda: map_png(scene, desk.folder.map, width=1400))
    reach = "as far as it can go" if isinstance(outcome, Waiting) else "as a run would seal it"
    title = heading(f"{seen.turn}, {reach}", "for your eyes only")
    account = column(title, text(_account(outcome), "scroll"), classes="card grow")
    return row(text(picture(png, f"The map of {seen.turn}"), "map"), account, classes="top")


def _account(outcome: Outcome) -> Markup:
    parts = []
    for topic, told in notices(outcome.events).items():
        line = '<li>{} <span class="iw-small">{}</span></li>'
        items = (html(line, x.text, x.rule + " · secret" * (not x.public)) for x in told)
        parts.append(html("<h3>{}</h3><ul>{}</ul>", str(topic), Markup().join(items)))
    return Markup().join(parts) or html("Nothing happens until every Return is in.")
