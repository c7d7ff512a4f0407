"""A notebook's page: its masthead, its links, and the one place where messages show."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from ipywidgets import Button, DOMWidget, ValueWidget

from italianwars.errors import InputError
from italianwars.widgets.common.application import PAGES, Window
from italianwars.widgets.common.markup import macros
from italianwars.widgets.common.parts import column, styled, text

Tone = Literal["good", "warn", "bad"]


class Page:
    """Show it as a cell's value. Jupyter hides a callback's exception, so guard every one."""

    def __init__(self, title: str, start: Path | None = None) -> None:
        self.title, self.start = title, start
        self.catch_up: Callable[[str], bool | None] | None = None  # see `revisit`
        self._masthead, self.message = text(), text(classes="message")
        self.body = column(classes="body")
        self.widget = column(
            self._masthead,
            self.message,
            self.body,
            classes="page",
        )
        self.caption("")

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

    def watch(self, widget: ValueWidget, action: Callable[[], object]) -> None:
        """Act whenever the widget's value changes."""
        widget.observe(self.guarded(action), "value")

    def _repr_mimebundle_(self, **options: object) -> object:
        return Window(self).widget._repr_mimebundle_(**options)
