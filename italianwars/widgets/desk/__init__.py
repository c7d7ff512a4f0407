"""The GM's Desk. `state` reads the folder, `clerk` and `post` change it, the rest draw it."""

from pathlib import Path

from italianwars.campaign.folder import Folder, campaign_root
from italianwars.widgets.common import Page
from italianwars.widgets.common import tick as tick
from italianwars.widgets.common.application import opened
from italianwars.widgets.desk.frame import Desk
from italianwars.widgets.desk.layout import damaged_card, lay_out
from italianwars.widgets.desk.start import StartForm


def desk(path: Path | None = None) -> Page:
    """The Desk of the campaign at or above `path`; with none there, an offer to start one."""
    return opened("Desk", path)


def fill(page: Page) -> None:
    if root := campaign_root(page.start):
        made = Desk(page, Folder(root), lay_out, damaged_card)
        page.catch_up = lambda _: made.catch_up()
        made.draw()
    else:
        StartForm(page, page.start or Path.cwd())
