"""The Desk in an empty folder: start a campaign there, or restore one."""

from pathlib import Path

from italianwars.bundled import bundled
from italianwars.campaign.config import Config
from italianwars.core.units import AUTONOMOUS
from italianwars.game_data import load_tables
from italianwars.widgets.common import Page, macros, row, text
from italianwars.widgets.desk.browser import BackupChooser, Redirect
from italianwars.widgets.desk.config_form import ConfigForm
from italianwars.widgets.desk.frame import fittings
from italianwars.widgets.starter import DESK, restore_campaign, start_campaign


def offer_to_start(page: Page, root: Path) -> None:
    powers = [power for power in load_tables(bundled("data")).start if power != AUTONOMOUS]
    form = ConfigForm(Config(), powers, started=False)
    onward = text(macros("desk").go_to_desk(DESK), "card")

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
            page.show(onward)
        page.show(onward, Redirect(to=DESK))

    def restore(backup: Path) -> None:
        with page.guard():
            if faults := restore_campaign(backup, root).faults:
                page.show(onward)
                page.say("\n".join(["Restored, but the record has faults:", *faults]), "warn")
            else:
                page.show(onward, Redirect(to=DESK))

    button = page.button("Start the campaign", start, "primary large")
    words = text(macros("desk").starting(root), "grow")
    head = row(words, BackupChooser(restore), button, classes="card next starting")
    page.caption("The Great Italian Wars")
    page.show(fittings(), head, form.widget)
