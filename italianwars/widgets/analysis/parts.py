"""What the analyst's pages share."""

import asyncio
from collections.abc import Callable
from threading import Event
from typing import Generic, TypeVar

from ipywidgets import IntProgress
from markupsafe import Markup

from italianwars.analysis.runs import Progress
from italianwars.campaign.folder import Folder
from italianwars.plots.map import map_png
from italianwars.views.scene import Scene
from italianwars.widgets.common import Page, column, row, styled, text
from italianwars.widgets.common.markup import picture

Made = TypeVar("Made")


def map_picture(folder: Folder, scene: Scene) -> Markup:
    return picture(map_png(scene, folder.map, width=1400), scene.title)


class _StoppedError(Exception):
    pass


class SlowButton(Generic[Made]):
    """Work in a thread, so that the page can still be used: one run at a time, with a Stop.

    `prepare` reads the page and gives the work, which counts each `unit` done. `show` gets
    what it made.
    """

    def __init__(
        self,
        page: Page,
        words: str,
        unit: str,
        prepare: Callable[[], Callable[[Progress], Made]],
        show: Callable[[Made], None],
    ) -> None:
        self._page, self._unit, self._prepare, self._show = page, unit, prepare, show
        self._stopping = Event()
        self._task: asyncio.Task[None] | None = None  # the event loop would not keep it alive
        self._bar, self._count = styled(IntProgress(), "wide"), text(classes="small grow")
        self._start = page.button(words, self._begin, "primary")
        self._stop, self._meter = page.button("Stop", self._stopping.set), column()
        self.widget = column(self._start, self._meter)

    def _begin(self) -> None:
        if self._start.disabled:  # a double-click's second half is sent before the button dies
            return
        work = self._prepare()
        self._stopping.clear()
        self._start.disabled, self._bar.value, self._count.value = True, 0, ""
        self._meter.children = [self._bar, row(self._count, self._stop)]
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            loop = None
        if loop:
            self._task = loop.create_task(self._run(work))
        else:  # outside a notebook
            asyncio.run(self._run(work))

    async def _run(self, work: Callable[[Progress], Made]) -> None:
        with self._page.guard():
            try:
                self._show(await asyncio.to_thread(work, self._advance))
            except _StoppedError:
                self._page.say("Stopped. Nothing has changed.", "warn")
            finally:
                self._start.disabled, self._meter.children = False, ()

    def _advance(self, done: int, total: int) -> None:
        if self._stopping.is_set():
            raise _StoppedError
        self._bar.max, self._bar.value = total, done
        self._count.value = f"{done} of {total} {self._unit}"
