"""The GM's four pages as one application, on one kernel."""

import gc
import os
import traceback
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from pkgutil import resolve_name
from time import monotonic
from typing import Any, Literal
from weakref import WeakValueDictionary

from anywidget import AnyWidget
from ipywidgets import HTML, Button, DOMWidget, ValueWidget
from ipywidgets.widgets import widget as registry
from traitlets import Unicode

from italianwars.bundled import bundled
from italianwars.campaign.folder import Folder, campaign_root
from italianwars.errors import InputError, Problem
from italianwars.widgets.common.markup import macros
from italianwars.widgets.common.parts import column, styled, text

Tone = Literal["good", "warn", "bad"]
# What fills each page. By name, since each is slow to import and only the first is waited for.
PAGES = {
    "Desk": "italianwars.widgets.desk:fill",
    "Orders": "italianwars.widgets.orders:fill",
    "Charts": "italianwars.widgets.charts:fill",
    "Analysis": "italianwars.widgets.analysis:fill",
}
_FONTS = {"Alegreya-Bold.ttf": "font-weight:700", "Alegreya-MediumItalic.ttf": "font-style:italic"}
_WINDOWS: list["Window"] = []  # nothing else refers to them
_MOST_TABS = 8  # a closed tab cannot be told from one that sleeps
_GROWTH = 500  # widgets; a sweep takes a full collection, so it waits for these
_LEFT = [0]


class Page:
    """Show it as a cell's value. Jupyter hides a callback's exception, so guard every one."""

    def __init__(self, title: str, start: Path | None = None) -> None:
        self.title, self.start = title, start
        self.catch_up: Callable[[str], bool | None] | None = None  # see `revisit`
        self._masthead, self.message = text(), text(classes="message")
        self.body = column(classes="body")
        self.widget = column(self._masthead, self.message, self.body, classes="page")
        self._showing = False
        self.caption("")

    def find_folder(self) -> Folder:
        root = campaign_root(self.start)
        if root is None:
            remedy = "Start one at the Desk, or open yours with 'italianwars open'."
            raise InputError(Problem("This notebook", "it is in no campaign's folder.", remedy))
        return Folder.open(root)

    def caption(self, words: str) -> None:
        """Set the words beside the title, such as the campaign's name and the turn."""
        self._masthead.value = str(macros("common").masthead(self.title, words, PAGES))

    def show(self, *children: DOMWidget) -> None:
        self.body.children = children

    def revisit(self, power: str = "") -> bool:
        """Catch up with the folder, and turn to `power` if given. False if it must be made anew."""
        if self.catch_up is None:
            return False
        with self.guard():
            return self.catch_up(power) is not False
        return True

    def say(self, words: str = "", tone: Tone = "good") -> None:
        """Put a message at the top of the page; with no words, take it down."""
        self.message.value = str(macros("common").note(words, tone)) if words else ""

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Take down the last message, and show whatever goes wrong within."""
        self.say()
        try:
            yield
        except InputError as error:
            self.say(str(error), "bad")
        except OSError as error:
            place = error.filename or "A file"
            remedy = "Close any program that has it open, and try again."
            self.say(f"{place}: {error.strerror or error}. {remedy}", "bad")
        except Exception as error:
            self.say(macros("common").fault(repr(error), traceback.format_exc()), "bad")

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Fade the buttons while work that will redraw them goes on."""
        self.widget.add_class("iw-busy")
        try:
            yield
        finally:
            self.widget.remove_class("iw-busy")

    def guarded(self, action: Callable[[], object]) -> Callable[..., None]:
        """A callback for any widget. It drops the widget's arguments."""

        def callback(*_: object) -> None:
            with self.guard():
                action()

        return callback

    def button(self, words: str, action: Callable[[], object], classes: str = "") -> Button:
        made = styled(Button(description=words), classes)
        made.on_click(self.guarded(action))
        return made

    def watch(self, control: ValueWidget, action: Callable[[], object]) -> None:
        """Act whenever the control's value changes, unless the page is `showing` it."""
        guarded = self.guarded(action)
        control.observe(lambda _: self._showing or guarded(), "value")

    def keep_up(self, draw: Callable[[], object], *controls: ValueWidget) -> None:
        """Draw now, and again whenever one of the controls changes."""
        for control in controls:
            self.watch(control, draw)
        draw()

    @contextmanager
    def showing(self) -> Iterator[None]:
        """For setting controls: these changes are not the GM's, so none is acted on."""
        self._showing = True
        try:
            yield
        finally:
            self._showing = False

    def _repr_mimebundle_(self, **options: object) -> object:
        return Window(self).widget._repr_mimebundle_(**options)


class Pages:
    """Pages that are kept, and read again only if the campaign's files have changed."""

    def __init__(self, start: Path | None, *made: Page) -> None:
        self.start, self.made = start, {page.title: page for page in made}
        self._read_at: dict[str, object] = {}

    def get(self, title: str, power: str = "") -> Page:
        now, page = _changes(self.start), self.made.get(title)
        is_fresh = not power and self._read_at.get(title) == now
        if page is None or not (is_fresh or page.revisit(power)):
            page = self.made[title] = _new_page(title, self.start)
            if power:
                page.revisit(power)
        self._read_at[title] = now
        return page


_SERVED = Pages(None)


def is_served() -> bool:
    """Whether this kernel is there only for the pages, and not for a person's own cells."""
    return "VOILA_KERNEL_ID" in os.environ


def opened(title: str, start: Path | None) -> Page:
    """A served page outlives a reload of the browser, with all that was typed in it."""
    return _SERVED.get(title) if start is None and is_served() else _new_page(title, start)


def _new_page(title: str, start: Path | None) -> Page:
    page = Page(title, start)
    with page.guard():
        resolve_name(PAGES[title])(page)
    return page


class Navigator(AnyWidget):
    """The browser's half: it follows the links between pages, and notices a dead kernel."""

    _esm = Path(__file__).with_name("navigator.js").read_text(encoding="utf-8")
    page = Unicode().tag(sync=True)


class Window:
    """What one tab of the browser shows. Tabs share the pages, but each has its own in front."""

    def __init__(self, first: Page) -> None:
        is_shared = _SERVED.made.get(first.title) is first
        self._pages = _SERVED if is_shared else Pages(first.start, first)
        self.navigator = Navigator()
        self.navigator.on_msg(lambda _, message, __: self._obey(message))
        self._fittings = column(_style_sheet(), self.navigator, classes="hidden")
        self.widget = column(classes="app")
        self.heard = monotonic()
        _WINDOWS.append(self)
        self._show(first)

    def _show(self, page: Page) -> None:
        self.widget.children = self._fittings, page.widget
        self.navigator.page = page.title

    def _obey(self, message: dict[str, Any]) -> None:
        self.heard = monotonic()
        if "go" in message:
            self._show(self._pages.get(message["go"], message["power"]))
        elif "prepare" in message and campaign_root(self._pages.start):
            self._pages.get(message["prepare"])
        elif is_served():
            _WINDOWS[:] = sorted(_WINDOWS, key=lambda window: window.heard)[-_MOST_TABS:]
            _sweep()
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


def _sweep() -> None:
    """Close the widgets that nothing uses, which ipywidgets would keep as long as the kernel.

    Let go of the library's own references, collect, and take up again whatever is left.
    """
    if len(registry._instances) < _LEFT[0] + _GROWTH:
        return
    widgets = WeakValueDictionary(registry._instances)
    for model_id in list(widgets):
        registry._instances.pop(model_id).comm.on_msg(None)
    gc.collect()  # a widget closes itself when it is collected
    for model_id, widget in widgets.items():
        registry._instances[model_id] = widget
        widget.comm.on_msg(widget._handle_msg)
    _LEFT[0] = len(widgets)
