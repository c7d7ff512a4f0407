"""The Desk in an empty folder: start a campaign there, or restore one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PureWindowsPath

from ipywidgets import Dropdown
from msgspec.structs import replace

from italianwars.bundled import bundled
from italianwars.campaign import files
from italianwars.campaign.backup import restore
from italianwars.campaign.config import Config
from italianwars.campaign.create import create
from italianwars.campaign.launcher import write_launcher
from italianwars.campaign.position import read_start, scenarios, start_in
from italianwars.core.settings import AS_WRITTEN, Settings
from italianwars.core.units import AUTONOMOUS
from italianwars.game_data import load_tables
from italianwars.game_data.folder import OPENING_FILE
from italianwars.game_data.opening import opening_in
from italianwars.widgets import DESK, STARTER
from italianwars.widgets.common import Page, column, macros, row, styled, text
from italianwars.widgets.common.browser import BackupChooser, DropZone, Redirect
from italianwars.widgets.desk.config_form import ConfigForm
from italianwars.widgets.desk.frame import fittings

Start = tuple[Config, dict[str, bytes]]  # with the files for the data folder
_USUAL = "Spring 1494"
_RULES = {"the usual rulings": False, "as the club wrote them": True}


class StartForm:
    """The players and settings, which begin as those of the workbook that is started from."""

    def __init__(self, page: Page, root: Path) -> None:
        self._page, self._root = page, root
        self._data: dict[str, bytes] = {}
        self._named = Config().name
        self._starts: dict[str, Callable[[], Start]] = {_USUAL: lambda: (Config(), {})}
        self._starts |= {name: partial(read_start, path) for name, path in scenarios().items()}
        self.source = Dropdown(options=list(self._starts), description="Start from")
        self.rules = Dropdown(options=_RULES, description="Rules")
        self.form = ConfigForm(Config(), _powers({}), started=False)
        self._button = page.button("Start the campaign", self._start, "primary large")
        self._onward = text(macros("desk").go_to_desk(DESK), "card")
        self._below = column(self.form.widget)
        page.watch(self.source, self._take_source)
        page.watch(self.rules, self._take_rules)
        words = text(macros("desk").starting(root), "grow")
        head = row(words, BackupChooser(self._restore), self._button, classes="card next starting")
        drop = DropZone("Drop a position that was exported and edited", self.receive)
        choices = row(self.source, self.rules, styled(drop, "grow slim"))
        page.caption("The Great Italian Wars")
        page.show(fittings(), head, choices, self._below)

    def receive(self, dropped: list[tuple[str, bytes]], refusals: list[str]) -> None:
        with self._page.guard():
            if refusals or len(dropped) != 1:
                self._page.say("\n".join(refusals) or "Drop one workbook.", "bad")
                return
            name = PureWindowsPath(dropped[0][0]).name
            start = start_in(dropped[0][1], name)
            self._starts[name] = lambda: start
            self.source.options = list(self._starts)
            self.source.value = name
            self._take_source()

    def _take_source(self) -> None:
        typed = self.form.config()
        config, self._data = self._starts[self.source.value]()
        name = config.name if typed.name == self._named else typed.name
        self._named = config.name
        self.form = ConfigForm(
            replace(typed, name=name, settings=config.settings), _powers(self._data), started=False
        )
        self._below.children = [self.form.widget]
        if self.rules.value:
            self._take_rules()

    def _take_rules(self) -> None:
        usual = Settings()
        for key, written in AS_WRITTEN.items():
            self.form.settings[key].value = written if self.rules.value else getattr(usual, key)

    def _start(self) -> None:
        from italianwars.runner.post import write_drafts  # slow to load

        if self._button.disabled:
            return
        config = self.form.config()
        with _vacated(self._root):
            folder = create(self._root, config, data=self._data)
        write_launcher(folder.root)
        self._button.disabled = True
        self._page.show(text("The campaign is made. Writing the opening papers and mails…", "card"))
        try:
            write_drafts(folder)
        finally:
            self._page.show(self._onward)
        self._page.show(self._onward, Redirect(to=DESK))

    def _restore(self, backup: Path) -> None:
        with self._page.guard():
            with _vacated(self._root):
                faults = restore(backup, self._root).faults
            if faults:
                self._page.show(self._onward)
                self._page.say("\n".join(["Restored, but the record has faults:", *faults]), "warn")
            else:
                self._page.show(self._onward, Redirect(to=DESK))


def _powers(data: dict[str, bytes]) -> list[str]:
    if opening := opening_in(data.get(OPENING_FILE)):
        return opening.powers
    return [power for power in load_tables(bundled("data")).start if power != AUTONOMOUS]


@contextmanager
def _vacated(root: Path) -> Iterator[None]:
    """The lent notebook makes way, since a campaign needs an empty folder."""
    lent = (root / STARTER).exists()
    files.discard(root / STARTER)
    try:
        yield
    except BaseException:
        if lent:
            files.copy(bundled(DESK), root / STARTER)
        raise
