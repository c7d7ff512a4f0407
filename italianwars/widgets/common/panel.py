"""HTML with buttons in it: one message redraws a whole list, where a widget a line is slow."""

from collections.abc import Callable
from itertools import count

from anywidget import AnyWidget
from markupsafe import Markup
from traitlets import Unicode

from italianwars.widgets.common import Page
from italianwars.widgets.common.markup import macros


class Panel(AnyWidget):
    """A button of an earlier drawing does nothing, so a double click cannot remove two lines."""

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
