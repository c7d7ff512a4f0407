"""The map that can be clicked, dragged and zoomed."""

from collections.abc import Callable, Iterable
from pathlib import Path

from anywidget import AnyWidget
from traitlets import List, Unicode

from italianwars.bundled import web_file, web_script
from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.svg import SvgMap
from italianwars.views.scene import Scene


class BoardMap(AnyWidget):
    """`clicked` gets the area, and "field" or "garrison" if a counter was hit."""

    _esm = web_script("board.js") + Path(__file__).with_name("board_widget.js").read_text("utf-8")
    _css = web_file("board.css")

    ground = Unicode().tag(sync=True)
    areas = Unicode().tag(sync=True)
    arrows = Unicode().tag(sync=True)
    signs = Unicode().tag(sync=True)
    lit: List[str] = List().tag(sync=True)
    held: List[str] = List().tag(sync=True)  # the area and slot of the unit in hand
    home: List[float] = List().tag(sync=True)

    def __init__(self, atlas: Atlas, clicked: Callable[[str, str], None]) -> None:
        self._drawing = SvgMap(atlas)
        super().__init__(areas=self._drawing.areas())
        self.on_msg(lambda _, click, __: clicked(click["area"], click["slot"]))

    def draw(self, scene: Scene) -> None:
        for layer, drawn in self._drawing.layers(scene).items():
            setattr(self, layer, drawn)

    def centre(self, areas: Iterable[str]) -> None:
        self.home = self._drawing.view(areas)
