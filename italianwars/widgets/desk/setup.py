"""Starting a campaign, editing its players and settings, and undoing a turn."""

from functools import partial
from pathlib import Path

from ipywidgets import DOMWidget

from italianwars.bundled import bundled
from italianwars.campaign.config import Config
from italianwars.campaign.undo import undo
from italianwars.game_data import load_tables
from italianwars.model.units import AUTONOMOUS
from italianwars.widgets.common import Page, column, html, row, text
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.browser import Redirect
from italianwars.widgets.desk.config_form import ConfigForm
from italianwars.widgets.desk.frame import Desk, fittings
from italianwars.widgets.starter import DESK, start_campaign


def offer_to_start(page: Page, root: Path) -> None:
    powers = [power for power in load_tables(bundled("data")).start if power != AUTONOMOUS]
    form = ConfigForm(Config(), powers, started=False)

    def start() -> None:
        from italianwars.runner.post import write_drafts  # slow to load

        if button.disabled:
            return
        folder = start_campaign(root, form.config())
        button.disabled = True
        page.show(text("The campaign is made. Writing the opening papers and mails…", "card"))
        try:
            write_drafts(folder)
        finally:
            page.show(text(html('<a href="{}">Go to the Desk</a>', DESK), "card"))
        page.show(*page.body.children, Redirect(to=DESK))

    button = page.button("Start the campaign", start, "primary large")
    words = "<h2>Start a campaign</h2><p>It will be kept in {}. Names and addresses can wait.</p>"
    head = row(text(html(words, root), "grow"), button, classes="card next starting")
    page.caption("The Great Italian Wars")
    page.show(fittings(), head, form.widget)


def campaign_tab(desk: Desk) -> DOMWidget:
    seen = desk.seen
    config, started = seen.opened.config, bool(seen.seal)
    powers = (
        seen.before.powers if started else [x for x in seen.game.tables.start if x != AUTONOMOUS]
    )
    form = desk.kept(repr(config), lambda: ConfigForm(config, powers, started=started))

    def save() -> None:
        clerk.save_config(seen, form.config())
        desk.forget(repr(config))
        desk.done(
            "Saved. For mails with the new addresses, write them again under Papers and mail."
        )

    saving = desk.button("Save players and settings", save, "primary")
    return column(row(saving, text(classes="grow"), _undoing(desk)), form.widget)


def _undoing(desk: Desk) -> DOMWidget:
    last, place = desk.seen.opened.last, row()
    if last is None:
        return place

    def ask() -> None:
        warning = f"Reopen {last.turn}? Its record is set aside, and its papers no longer stand."
        place.children = [
            text(warning, "bad"),
            desk.button(f"Yes, undo {last.turn}", partial(_undo, desk), "primary"),
            desk.button("No, keep it", desk.draw),
        ]

    place.children = [desk.button(f"Undo {last.turn}…", ask)]
    return place


def _undo(desk: Desk) -> None:
    desk.seen.expect_current()
    kept = undo(desk.folder, desk.seen.turn)
    desk.done(f"{kept.turn} is open again, with its Returns and your lines as they were.", "")
