"""The sealed turns as the Charts page holds them, kept up with the folder."""

from collections.abc import Callable

from ipywidgets import DOMWidget, Dropdown, ValueWidget

from italianwars.campaign.folder import Folder
from italianwars.campaign.frames import Frames
from italianwars.plots.accessor import CampaignPlots
from italianwars.plots.canvas import turn_title
from italianwars.widgets.common import Page, styled, text

ALL = "all"


class Past:
    """When a turn has been sealed or undone since it was read, any control calls `redraw`."""

    def __init__(self, page: Page, folder: Folder, redraw: Callable[[], None]) -> None:
        self.page, self.folder, self._redraw = page, folder, redraw
        self._chosen: dict[str, object] = {}
        self._read(self._stamp())

    def catch_up(self) -> bool:
        """Read the folder again if it has changed, and say whether it had."""
        stamp = self._stamp()
        if changed := stamp != self._read_at:
            self._read(stamp)
            self.page.say(f"The campaign has changed. These charts now run to {self.titles[-1]}.")
        return changed

    def watch(self, control: ValueWidget, action: Callable[[], object]) -> None:
        self.page.watch(control, lambda: self.act(action))

    def act(self, action: Callable[[], object]) -> None:
        (self._redraw if self.catch_up() else action)()

    def live(self, draw: Callable[[], str], classes: str, *controls: ValueWidget) -> DOMWidget:
        """What `draw` makes, made again whenever a control changes."""
        shown = text(draw(), classes)
        for control in controls:
            self.watch(control, lambda: setattr(shown, "value", str(draw())))
        return shown

    def kept(self, name: str, control: DOMWidget) -> DOMWidget:
        """A control with options, set as the last of its name was, if it still has that option."""
        options = (each[1] if isinstance(each, tuple) else each for each in control.options)
        if name in self._chosen and self._chosen[name] in options:
            control.value = self._chosen[name]
        control.observe(lambda change: self._chosen.update({name: change.new}), "value")
        return control

    def filter(self, label: str, values: list[str]) -> Dropdown:
        choice = Dropdown(options=[ALL, *values], description=label)
        return self.kept(label, styled(choice, "filter"))

    def _stamp(self) -> tuple[int, str]:
        return len(self.folder.sealed()), self.folder.last_seal()

    def _read(self, stamp: tuple[int, str]) -> None:
        self.frames, self._read_at = Frames.of(self.folder), stamp
        self.plots = CampaignPlots(self.frames)
        self.turns = [each.name for each in self.frames.past]
        self.titles = [turn_title(turn) for turn in self.turns]
        self.powers = [score.power for score in self.frames.past[0].scores()]
        self.page.caption(f"{self.folder.config().name} · to {self.titles[-1]}")
