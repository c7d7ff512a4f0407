"""The button that makes the chronicle."""

from functools import partial
from pathlib import Path

from ipywidgets import DOMWidget

from italianwars.campaign.folder import Folder
from italianwars.papers.chronicle import write_chronicle
from italianwars.widgets.analysis.parts import SlowButton
from italianwars.widgets.common import Page, column, macros, text
from italianwars.widgets.common.links import link


def chronicler(page: Page, folder: Folder) -> DOMWidget:
    made, parts = text(), macros("analysis")

    def show(path: Path) -> None:
        made.value = str(parts.chronicle_made(link(folder.root, path, "Read the chronicle"), path))

    write = partial(write_chronicle, folder)
    button = SlowButton(page, "Make the chronicle", "maps", lambda: write, show)
    return column(text(parts.about_the_chronicle()), button.widget, made, classes="card answer")
