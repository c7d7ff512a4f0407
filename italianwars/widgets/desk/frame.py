"""The Desk's frame: one reading of the folder, drawn afresh after every change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from ipywidgets import HTML, Button, DOMWidget

from italianwars.campaign.folder import Folder
from italianwars.errors import InputError
from italianwars.widgets.common import Page, column, macros, row, styled, text
from italianwars.widgets.common.browser import SingleClicks
from italianwars.widgets.common.parts import style_sheet
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.state import DeskState

Kept = TypeVar("Kept")


def fittings() -> DOMWidget:
    """The Desk's own style sheet, and its deafness to the second click of a double click."""
    return column(style_sheet(__package__, "desk.css"), SingleClicks(), classes="hidden")


def heading(words: str, aside: str = "") -> HTML:
    return text(macros("desk").heading(words, aside))


class Desk:
    """`chosen` has, by tab, the power, battle or card that the GM has chosen to look at."""

    def __init__(
        self,
        page: Page,
        folder: Folder,
        lay_out: Callable[["Desk"], list[DOMWidget]],
        damaged: Callable[["Desk"], DOMWidget],
    ) -> None:
        self.page, self.folder, self._lay_out, self._damaged = page, folder, lay_out, damaged
        self.tab = ""
        self.chosen: dict[str, Any] = {}
        self._fittings, self._drawing = fittings(), 0
        self._kept: dict[object, object] = {}
        self._asking: DOMWidget | None = None
        self.seen: DeskState

    def draw(self, tab: str | None = None) -> None:
        """Read the folder again. An empty `tab` is the one with the next thing to do."""
        self._drawing += 1
        try:
            self.seen = DeskState(self.folder)
        except (InputError, OSError):
            self.tab = self.tab if tab is None else tab
            self.page.show(self._fittings, self._damaged(self))
            raise
        self.page.caption(f"{self.seen.config.name} · {self.seen.turn}")
        self.show((self.tab if tab is None else tab) or self.seen.advice()[2])

    def catch_up(self) -> None:
        """Stay on the same tab, unless the campaign has moved on."""
        self.draw(None if hasattr(self, "seen") and self.seen.is_current else "")

    def show(self, tab: str) -> None:
        self.tab = tab
        self.page.show(self._fittings, *self._lay_out(self))

    def look_at(self, tab: str, chosen: object) -> None:
        self.chosen[tab] = chosen
        self.show(tab)

    def enter(self, line: str) -> None:
        clerk.add_lines(self.seen, [line])
        self.done(f"Entered: {line}")

    def done(self, words: str, tab: str | None = None) -> None:
        self.draw(tab)
        self.page.say(words)

    def confirm(self, warning: str, consent: str, action: Callable[[], object]) -> None:
        """Act once the GM has read the `warning` and agreed; with none, at once."""
        if not warning:
            action()
            return
        buttons = self.button(consent, action, "primary"), self.button("No, leave it", self.draw)
        rest = (x for x in self.page.body.children if x is not self._asking)
        self._asking = row(text(warning, "grow"), *buttons, classes="note warn asking")
        self.page.show(self._asking, *rest)

    def button(self, words: str, action: Callable[[], object], classes: str = "") -> Button:
        """It goes dead once the page is redrawn, so a click that was queued does nothing."""
        made, drawing = styled(Button(description=words), classes), self._drawing

        def clicked(_: Button) -> None:
            if drawing == self._drawing:
                with self.acting():
                    action()

        made.on_click(clicked)
        return made

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Show what goes wrong; and if another tab has moved the campaign on, catch up."""
        with self.page.busy(), self.page.guard():
            try:
                yield
            except InputError:
                if hasattr(self, "seen") and not self.seen.is_current:
                    self.draw("")
                raise

    def kept(self, key: object, make: Callable[[], Kept]) -> Kept:
        """A form that outlives a redrawing of this turn, so that nothing is typed twice."""
        key = (self.seen.seal, key)
        if key not in self._kept:
            self._kept[key] = make()
        return cast(Kept, self._kept[key])

    def forget(self, key: object) -> None:
        self._kept.pop((self.seen.seal, key), None)
