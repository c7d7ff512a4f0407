"""What the pages need a script in the browser for."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from anywidget import AnyWidget
from markupsafe import Markup
from traitlets import Unicode

from italianwars.widgets.common import Page
from italianwars.widgets.common.markup import macros

MOST_BYTES = 8_000_000  # of one file: the server takes no message over 10 MB


class SingleClicks(AnyWidget):
    """A double click's second half could land on whatever the first has put in its place."""

    _esm = """
    const deaf = (event) => {
      if (event.detail > 1 && event.target.closest(".iw-page button")) event.stopPropagation();
    };
    export default { render() {
      document.addEventListener("click", deaf, true);
      return () => document.removeEventListener("click", deaf, true);
    } };
    """


class Redirect(AnyWidget):
    _esm = """
    export default { render({ model }) {
      if (document.body.hasAttribute("data-voila")) location.replace(model.get("to"));
    } };
    """
    to = Unicode().tag(sync=True)


class DropZone(AnyWidget):
    """Hands `receive` the files dropped or chosen together, and a refusal of each too large."""

    _esm = """
    export default { render({ model, el }) {
      el.innerHTML = `<label class="iw-drop"><b></b>, or click to choose
        <input type="file" multiple></label>`;
      el.querySelector("b").textContent = model.get("words");
      const zone = el.firstChild, input = el.querySelector("input");
      const send = async (files) => {
        for (const file of files) {
          const bytes = file.size > MOST_BYTES ? null : await file.arrayBuffer().catch(() => null);
          model.send({ name: file.name }, undefined, bytes ? [bytes] : []);
        }
        if (files.length) model.send({ name: "" });
        input.value = "";
      };
      input.onchange = () => send([...input.files]);
      zone.ondragover = (event) => { event.preventDefault(); zone.classList.add("iw-over"); };
      zone.ondragleave = () => zone.classList.remove("iw-over");
      zone.ondrop = (event) => {
        event.preventDefault();
        zone.classList.remove("iw-over");
        send([...event.dataTransfer.files]);
      };
    } };
    """.replace("MOST_BYTES", str(MOST_BYTES))

    words = Unicode().tag(sync=True)

    def __init__(
        self, words: str, receive: Callable[[list[tuple[str, bytes]], list[str]], None]
    ) -> None:
        super().__init__(words=words)
        self._receive = receive
        self._files: list[tuple[str, bytes]] = []
        self._unread: list[str] = []
        self.on_msg(self._arrived)

    def _arrived(self, _: object, message: dict[str, str], buffers: list[memoryview]) -> None:
        if not message["name"]:
            files, unread, self._files, self._unread = self._files, self._unread, [], []
            self._receive(files, unread)
        elif buffers:
            self._files.append((message["name"], bytes(buffers[0])))
        else:
            self._unread.append(
                f"{message['name']}: it is a folder, or is over {MOST_BYTES // 10**6} MB."
            )


class BackupChooser(AnyWidget):
    """A button that hands `receive` a zip file of any size, which travels in pieces."""

    _esm = """
    export default { render({ model, el }) {
      const button = Object.assign(document.createElement("button"), {
        className: "jupyter-button", textContent: "Restore a backup…",
      });
      const input = Object.assign(document.createElement("input"), {
        type: "file", accept: ".zip",
      });
      button.onclick = () => input.click();
      input.onchange = async () => {
        const file = input.files[0];
        for (let at = 0; at <= file.size; at += MOST_BYTES) {
          const piece = await file.slice(at, at + MOST_BYTES).arrayBuffer();
          const last = at + MOST_BYTES > file.size;
          model.send({ name: file.name, at, last }, undefined, [piece]);
        }
        input.value = "";
      };
      el.append(button);
    } };
    """.replace("MOST_BYTES", str(MOST_BYTES))

    def __init__(self, receive: Callable[[Path], None]) -> None:
        super().__init__()
        self._receive, self._pieces = receive, list[bytes]()
        self.on_msg(self._arrived)

    def _arrived(self, _: object, message: dict[str, str], buffers: list[memoryview]) -> None:
        self._pieces = [*(self._pieces if message["at"] else ()), *map(bytes, buffers)]
        if message["last"]:
            pieces, self._pieces = self._pieces, []
            with TemporaryDirectory() as scratch:
                path = Path(scratch, Path(message["name"]).name)
                with path.open("wb") as file:
                    file.writelines(pieces)
                self._receive(path)


class ButtonPanel(AnyWidget):
    """HTML with buttons in it: one message redraws a whole list, where a widget a line is slow.

    A button of an earlier drawing does nothing, so a double click cannot remove two lines.
    """

    _esm = """
    function render({ model, el }) {
      const draw = () => {
        const focused = el.contains(document.activeElement) && document.activeElement.textContent;
        el.innerHTML = model.get("value");
        const same = [...el.querySelectorAll("button")].filter((x) => x.textContent === focused);
        if (same.length === 1) same[0].focus();
      };
      el.onclick = (event) => {
        const button = event.target.closest("[data-act]");
        if (button && (event.detail < 2 || button.matches(".iw-again")))
          model.send({ act: Number(button.dataset.act) });
      };
      model.on("change:value", draw);
      draw();
    }
    export default { render };
    """

    value = Unicode().tag(sync=True)

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._numbers = page, count()
        self._drawn: dict[int, Callable[[], None]] = {}
        self.on_msg(lambda _, click, __: self._drawn.get(click["act"], lambda: None)())

    def draw(self, macro: Callable[..., Markup], *values: object) -> None:
        """Show a macro, whose first argument is a function that makes its buttons."""
        self._drawn = {}
        self.value = str(macro(self._button, *values))

    def _button(
        self, words: str, action: Callable[[], object] | None, classes: str = "", hint: str = ""
    ) -> Markup:
        """With no action it is greyed."""
        number = next(self._numbers)
        if action:
            self._drawn[number] = self._page.guarded(action)
        return Markup(macros("common").button(words, classes, hint, number if action else None))
