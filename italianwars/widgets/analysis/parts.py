"""What the analyst's pages share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from ipywidgets import Button, DOMWidget, IntProgress
from markupsafe import Markup

from italianwars.analysis.runs import Progress
from italianwars.campaign.folder import Folder
from italianwars.plots.map import map_png
from italianwars.views.scene import Scene
from italianwars.widgets.common import Page, column, html, styled, text
from italianwars.widgets.pictures import picture


def map_picture(folder: Folder, scene: Scene) -> Markup:
    return picture(map_png(scene, folder.map, width=1400), scene.title)


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    """Its last column is of figures."""

    def line(tag: str, cells: Sequence[object]) -> Markup:
        plain = (html("<{0}>{1}</{0}>", tag, cell) for cell in cells[:-1])
        last = html('<{0} class="iw-figure">{1}</{0}>', tag, cells[-1])
        return html("<tr>{}{}</tr>", Markup().join(plain), last)

    lines = [line("th", heads) if heads else "", *(line("td", cells) for cells in rows)]
    return html('<table class="iw-table">{}</table>', Markup().join(lines))


def slow_button(page: Page, words: str, unit: str, work: Callable[[Progress], None]) -> DOMWidget:
    """A button that is dead while it works, over a bar that counts each `unit` done."""
    bar, count, meter = styled(IntProgress(), "wide"), text(classes="small"), column()

    def advance(done: int, total: int) -> None:
        bar.max, bar.value, count.value = total, done, f"{done} of {total} {unit}"

    def act() -> None:
        with _busy(button, meter, bar, count):
            work(advance)

    button = page.button(words, act, "primary")
    return column(button, meter)


@contextmanager
def _busy(button: Button, meter: DOMWidget, *shown: DOMWidget) -> Iterator[None]:
    button.disabled, meter.children = True, shown
    try:
        yield
    finally:
        button.disabled, meter.children = False, ()
