"""The GM's Desk. `state` reads the folder, `clerk` and `post` change it, the rest draw it."""

from pathlib import Path

from italianwars.campaign.folder import Folder, campaign_root
from italianwars.widgets.common import Page
from italianwars.widgets.desk.frame import Desk
from italianwars.widgets.desk.layout import damaged_card, lay_out
from italianwars.widgets.desk.start import offer_to_start

__all__ = ["desk"]


def desk(path: Path | None = None) -> Page:
    """The Desk of the campaign at or above `path`; with none there, an offer to start one."""
    page = Page("Desk")
    with page.guard():
        if root := campaign_root(path):
            Desk(page, Folder(root), lay_out, damaged_card).draw()
        else:
            offer_to_start(page, path or Path.cwd())
    return page
