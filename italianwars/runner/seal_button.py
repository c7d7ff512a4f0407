"""The button at the foot of a preview, which runs the turn that was previewed and no other."""

from collections.abc import Iterable

from ipywidgets import HTML, Button, Layout, VBox

from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.record import Inputs
from italianwars.core.calendar import Turn
from italianwars.errors import InputError, Problem
from italianwars.runner.messages import explained, of_run
from italianwars.runner.parts import part
from italianwars.runner.run import run_turn


class SealButton:
    """Where no widget can be shown, the `notice` is shown alone."""

    def __init__(
        self, folder: Folder, turn: Turn, previewed: Inputs, label: str, notice: tuple[str, str]
    ) -> None:
        self._folder, self._turn, self._previewed = folder, turn, previewed
        self._text, self._html = notice
        self._said = HTML(self._html)
        self.button = Button(description=label, button_style="danger", layout=Layout(width="22em"))
        self.button.on_click(self._press)
        self._box = VBox([self._said, self.button])

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        live: dict[str, object] = self._box._repr_mimebundle_(**options)
        return live | {"text/plain": self._text, "text/html": self._html}

    def _press(self, _: Button) -> None:
        if self.button.disabled:  # the second half of a double click
            return
        self.button.disabled = True
        self._say([f"Running {self._turn}…"])
        try:
            self._say(self._run())
        except (InputError, OSError) as fault:
            self._say(["This click sealed nothing.", *explained(fault).splitlines()])
            self.button.disabled = False

    def _run(self) -> Iterable[str]:
        self._folder.expect_open(self._turn)
        if OpenTurn(self._folder).inputs != self._previewed:
            what = "the Returns, gm.txt or the settings have changed since this preview."
            raise InputError(Problem(self._turn.slug, what, "Run all the cells again."))
        return list(of_run(run_turn(self._folder, self._turn)))

    def _say(self, lines: Iterable[str]) -> None:
        self._said.value = part("lines", lines)
