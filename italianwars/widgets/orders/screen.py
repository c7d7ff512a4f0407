"""The Orders page: the power, the map, the tools and the Return, kept in step."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from anywidget import AnyWidget
from ipywidgets import Dropdown, Textarea
from traitlets import List, Unicode

from italianwars.bundled import web_file, web_script
from italianwars.campaign.folder import Folder
from italianwars.campaign.received.inbox import Key
from italianwars.core.orders import Order
from italianwars.errors import InputError
from italianwars.plots.map.atlas import Atlas
from italianwars.plots.map.diagram import atlas_for
from italianwars.plots.map.svg import SvgMap
from italianwars.views.forms.draft import Draft
from italianwars.views.house import is_plain
from italianwars.views.scene import Scene
from italianwars.widgets.common import Page, badge, box, column, macros, row, styled, text
from italianwars.widgets.common.application import Tone
from italianwars.widgets.common.browser import ButtonPanel, DropZone
from italianwars.widgets.common.parts import style_sheet
from italianwars.widgets.orders.returns import Returns, name_of, over_the_draft, read_upload
from italianwars.widgets.orders.tools import Tools

_HOW_TO_TYPE = "Type here, or paste a whole e-mail. Greetings and comments are kept."


class BoardMap(AnyWidget):
    """It can be dragged and zoomed. `clicked` gets the area, and the slot of any counter hit."""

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


class Screen:
    """Whatever changes the Return ends in `show`."""

    def __init__(self, page: Page, folder: Folder) -> None:
        self.page, self.returns = page, Returns(folder)
        self._typing = False
        atlas = atlas_for(self.returns.draft.scene(), folder.map)
        self.map = styled(BoardMap(atlas, self._clicked), "board")
        self.power = styled(Dropdown(description="Return of"), "power")
        self._boxes: dict[Key, Textarea] = {}
        self._typed_in = column()
        self.upload = DropZone("Drop a file here", self.receive)
        typing = column(styled(self.upload, "slim"), self._typed_in)
        self.tools = Tools(page, typing, self._add, self._show_tools)
        self.lines, self._bar, self._title = (
            styled(ButtonPanel(page), "scroll"),
            ButtonPanel(page),
            text(),
        )
        page.watch(self.power, lambda: self.open(self.power.value))
        self.open(self.returns.key)
        sheet = column(self._title, self.lines, classes="card sheet")
        page.show(
            style_sheet(__package__, "orders.css"),
            row(self.power, styled(self._bar, "grow")),
            row(self.map, self.tools.widget, sheet, classes="table-top"),
        )

    @property
    def text(self) -> Textarea:
        """A box for each Return, so that keys which arrive late go where they were typed."""
        key = self.returns.key
        if key not in self._boxes:
            self._boxes[key] = styled(box("", _HOW_TO_TYPE, Textarea), "typed wide")
            self.page.watch(self._boxes[key], partial(self._typed, key))
        return self._boxes[key]

    def catch_up(self, power: str) -> None:
        returns = self.returns
        if returns.folder.open_turn() != returns.opened.turn:
            self.reload()
        self.open(returns.due(power) if power else returns.key)

    def open(self, key: Key) -> None:
        try:
            self.returns.open(key)
        finally:
            self.tools.clear()
            at = self.returns.draft.situation
            self.map.centre([*(x.area for x in at.units), *at.known.provinces(at.power)])
            self.show()

    def save(self) -> None:
        written = self.returns.sheet.text.split()
        saved = f"Saved as inbox/{self.returns.save()}"
        self.show()
        if self.returns.sheet.text.split() != written:
            why = "but another file there adds to it or replaces it. This is what will be played."
            self.page.say(f"{saved}, {why}", "warn")
        elif any(each.status == "question" for each in self.returns.draft.readings):
            self.page.say(f"{saved}. The turn will ask about what is unclear.", "warn")
        else:
            self.page.say(f"{saved}.")

    def reload(self) -> None:
        unsaved = self.returns.unsaved()
        self.returns.reload()
        set_by = ", ".join(x for x in unsaved if x not in self.returns.unsaved())
        self.open(self.returns.key)
        undo = f" Undo brings back the unsaved lines of {set_by}." if set_by else ""
        self.page.say(f"Read afresh from the inbox.{undo}", "warn" if undo else "good")

    def undo(self) -> None:
        self.returns.undo()
        self.show()

    def show(self, *, typing: bool = False) -> None:
        returns, draft, self._typing = self.returns, self.returns.draft, typing
        options = tuple((f"{name_of(key)} ({returns.status(key)})", key) for key in returns.keys)
        with self.page.showing():
            if self.power.options != options:
                self.power.options = options
            self.power.value = returns.key
            self.text.value, self._typed_in.children = draft.text, [self.text]
        self.page.caption(f"{returns.opened.config.name}, {returns.opened.turn}")
        self._show_status()
        self.lines.draw(macros("orders").reading, draft, self._remove, self._settle)
        self._show_tools()
        self.map.draw(draft.scene())
        returns.keep_drafts()

    def _show_status(self) -> None:
        returns, draft, (power, second) = self.returns, self.returns.draft, self.returns.key
        has_money = not is_plain(draft.context.game)
        self._bar.draw(
            macros("orders").bar,
            (draft.context.treasury, draft.situation.purse) if has_money else None,
            [name for name in returns.unsaved() if name != name_of(returns.key)],
            self.undo if returns.sheet.history else None,
            self.reload,
            None if returns.closed() else self.save,
        )
        facts = second, returns.sheet.unsaved, returns.sent(returns.key), returns.closed()
        self._title.value = str(macros("orders").title(badge(power), *facts))

    def _show_tools(self) -> None:
        self.tools.show(self.returns.draft)
        unit = self.tools.ordering.unit
        self.map.lit = self.tools.lit
        self.map.held = [unit.area, "garrison" if unit.kind == "G" else "field"] if unit else []

    def _clicked(self, area: str, slot: str) -> None:
        with self.page.guard():
            self.tools.click(area, slot)

    def _add(self, order: Order) -> None:
        self._change(lambda: self.returns.draft.with_order(order))

    def _remove(self, index: int) -> None:
        self._change(lambda: self.returns.draft.without(index))

    def _settle(self, index: int, choice: str) -> None:
        self._change(lambda: self.returns.draft.settled(index, choice))

    def _change(self, edit: Callable[[], Draft]) -> None:
        try:
            self.returns.change(edit())
        finally:
            self.show()

    def _typed(self, key: Key) -> None:
        if key == self.returns.key:
            self.returns.write(self.text.value, undoable=not self._typing)  # a burst undoes as one
        else:
            self.returns.sheets[key].write(self._boxes[key].value)
        self.show(typing=key == self.returns.key)

    def receive(self, files: list[tuple[str, bytes]], refusals: list[str]) -> None:
        with self.page.guard():
            said, notes = list[str](), list[str]()
            for name, content in files:
                try:
                    done, passed_over = self._take(name, content)
                except InputError as error:
                    refusals = [*refusals, str(error)]
                else:
                    said.append(f"{done} Look it over, then save it.")
                    notes += passed_over
            tone: Tone = "bad" if refusals else "warn" if notes else "good"
            self.page.say("\n".join([*said, *notes, *refusals]), tone)

    def _take(self, name: str, content: bytes) -> tuple[str, list[str]]:
        returns = self.returns
        known = returns.opened.background
        sent, notes = read_upload(name, content, returns.key[0], known)
        if sent.power != returns.key[0] or sent.second:
            key = sent.power, sent.second
            self.open(key if key in returns.keys else (sent.power, False))
        lines, done = over_the_draft(self.text.value, sent, known)
        returns.write(lines)
        self.show()
        return done, notes
