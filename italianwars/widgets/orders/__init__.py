"""The Orders notebook: a Return by clicks, forms or pasting."""

from pathlib import Path

from italianwars.widgets.common import Page, row
from italianwars.widgets.common.application import opened
from italianwars.widgets.orders.screen import Screen


def orders_page(start: Path | None = None) -> Page:
    """The page for the campaign at or above `start`. Under voila, ``?power=Milan`` opens Milan."""
    return opened("Orders", start)


def fill(page: Page) -> None:
    page.show(row(page.button("Try again", lambda: fill(page))))  # left there only by a fault
    page.catch_up = Screen(page, page.find_folder()).catch_up
