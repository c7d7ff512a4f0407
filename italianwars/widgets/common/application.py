"""The GM's four pages as one application, on one kernel."""

import os
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from pkgutil import resolve_name
from time import monotonic
from typing import Any, Protocol, TypeVar, cast

from anywidget import AnyWidget
from ipywidgets import HTML, DOMWidget
from traitlets import Unicode

from italianwars.bundled import bundled
from italianwars.campaign.folder import campaign_root
from italianwars.widgets.common.parts import column, styled
from italianwars.widgets.common.sweeping import sweep

# By name, since each page is slow to import and only the first is waited for.
PAGES = {
    "Desk": "italianwars.widgets.desk:desk",
    "Orders": "italianwars.widgets.orders:orders_page",
    "Charts": "italianwars.widgets.charts:charts",
    "Analysis": "italianwars.widgets.analysis:analysis",
}
_FONTS = {"Alegreya-Bold.ttf": "font-weight:700", "Alegreya-MediumItalic.ttf": "font-style:italic"}


class Shown(Protocol):
    title: str
    start: Path | None
    widget: DOMWidget

    def revisit(self, power: str = "") -> bool: ...


AnyPage = TypeVar("AnyPage", bound=Shown)
_WINDOWS: list["Window"] = []  # nothing else refers to them
_MOST_TABS = 8  # a closed tab cannot be told from one that sleeps


class Pages:
    """Pages that are kept, and read again only if the campaign's files have changed."""

    def __init__(self, start: Path | None, *made: Shown) -> None:
        self.start, self.made = start, {page.title: page for page in made}
        self._read_at: dict[str, object] = {}

    def get(self, title: str, build: Callable[[Path | None], Shown], power: str = "") -> Shown:
        now, page = _changes(self.start), self.made.get(title)
        is_fresh = not power and self._read_at.get(title) == now
        if page is None or not (is_fresh or page.revisit(power)):
            self.made.pop(title, None)  # `build` may ask for it here too
            page = self.made[title] = build(self.start)
            if power:
                page.revisit(power)
        self._read_at[title] = now
        return page


_SERVED = Pages(None)


def is_served() -> bool:
    """Whether this kernel is there only for the pages, and not for a person's own cells."""
    return "VOILA_KERNEL_ID" in os.environ


def opened(title: str, start: Path | None, build: Callable[[Path | None], AnyPage]) -> AnyPage:
    """A served page outlives a reload of the browser, with all that was typed in it."""
    if start is not None or not is_served():
        return build(start)
    return cast(AnyPage, _SERVED.get(title, build))


class Navigator(AnyWidget):
    """The browser's half: it follows the links between pages, and notices a dead kernel."""

    _esm = Path(__file__).with_name("navigator.js").read_text(encoding="utf-8")
    page = Unicode().tag(sync=True)


class Window:
    """What one tab of the browser shows. Tabs share the pages, but each has its own in front."""

    def __init__(self, first: Shown) -> None:
        is_shared = _SERVED.made.get(first.title) is first
        self._pages = _SERVED if is_shared else Pages(first.start, first)
        self.navigator = Navigator()
        self.navigator.on_msg(lambda _, message, __: self._obey(message))
        self._fittings = column(_style_sheet(), self.navigator, classes="hidden")
        self.widget = column(classes="app")
        self.heard = monotonic()
        _WINDOWS.append(self)
        self._show(first)

    def _show(self, page: Shown) -> None:
        self.widget.children = self._fittings, page.widget
        self.navigator.page = page.title

    def _page(self, title: str, power: str = "") -> Shown:
        return self._pages.get(title, resolve_name(PAGES[title]), power)

    def _obey(self, message: dict[str, Any]) -> None:
        self.heard = monotonic()
        if "go" in message:
            self._show(self._page(message["go"], message["power"]))
        elif "prepare" in message and campaign_root(self._pages.start):
            self._page(message["prepare"])
        elif is_served():
            _WINDOWS[:] = sorted(_WINDOWS, key=lambda window: window.heard)[-_MOST_TABS:]
            sweep()
        self.navigator.send(message)


def _changes(start: Path | None) -> object:
    """Every file that the program writes is renamed into place, which its folder's time shows."""
    if root := campaign_root(start):
        found = (x for pattern in ("[!.]*", "[!.]*/*", "data/*/*") for x in root.glob(pattern))
        with suppress(OSError):  # it is changing now
            return {path: path.stat().st_mtime_ns for path in found}
    return object()


@cache
def _style_sheet() -> HTML:
    faces = (
        f"@font-face{{font-family:Alegreya;{face};src:url(data:font/ttf;base64,"
        f"{b64encode(bundled('data', 'map', 'fonts', name).read_bytes()).decode()})}}"
        for name, face in _FONTS.items()
    )
    rules = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    return styled(HTML(f"<style>{''.join(faces)}{rules}</style>"), "hidden")
