"""What a run would come to now. It shows the GM everything, and changes nothing."""

from ipywidgets import DOMWidget

from italianwars.core.outcome import Waiting
from italianwars.views.notices import notices
from italianwars.views.scenes import turn_scene
from italianwars.widgets.common import column, macros, row, text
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
    told = macros("desk").account(notices(outcome.events))
    account = column(title, text(told, "scroll"), classes="card grow")
    return row(text(picture(png, f"The map of {seen.turn}"), "map"), account, classes="top")
