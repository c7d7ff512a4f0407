"""The controls for a form's fields, on the Orders page and on the Desk alike."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

from ipywidgets import HTML, DOMWidget, Dropdown
from markupsafe import escape

from italianwars.core.forms import Field
from italianwars.widgets.common.application import Page
from italianwars.widgets.common.browser import ButtonPanel
from italianwars.widgets.common.markup import macros
from italianwars.widgets.common.parts import box, column, styled, text


class FieldControls:
    """The controls last as long as the page, so typing in one is never disturbed."""

    def __init__(self, page: Page, changed: Callable[[], None]) -> None:
        self._page, self._changed = page, changed
        self.given: dict[str, object] = {}
        self.controls: dict[str, DOMWidget] = {}
        self._hints: dict[str, HTML] = {}
        self._fields: dict[str, Field] = {}
        self.widget = column()

    @property
    def lit(self) -> list[str]:
        """The areas of the last field that can be filled from the map."""
        placed = (
            [x.area for x in field.options if x.area] for field in reversed(self._fields.values())
        )
        return next(filter(None, placed), [])

    def click(self, area: str, slot: str) -> None:
        for field in reversed(self._fields.values()):
            if here := [each for each in field.options if each.area == area]:
                self._take(field, here[-1 if slot == "garrison" else 0].value)
                return

    def show(self, fields: Iterable[Field]) -> None:
        self._fields = {field.label: field for field in fields}
        with self._page.showing():
            for field in self._fields.values():
                self._show(field)
        pairs = ((self.controls[label], self._hints[label]) for label in self._fields)
        self.widget.children = tuple(chain(*pairs))

    def _show(self, field: Field) -> None:
        if field.label not in self.controls:
            self.controls[field.label] = self._control(field)
            self._hints[field.label] = text(classes="small hint")
        control = self.controls[field.label]
        self._hints[field.label].value = str(escape(field.hint))
        if field.kind == "several":
            take, drop = partial(self._take, field), partial(self._drop, field)
            control.draw(macros("common").several, field, Counter(field.chosen), take, drop)
        elif field.kind == "choice":
            options = tuple((each.label, index) for index, each in enumerate(field.options))
            if control.options != options:
                control.options = options
            control.value = field.options.index(field.chosen[0])
        else:
            control.value = field.typed

    def _control(self, field: Field) -> DOMWidget:
        if field.kind == "several":
            return ButtonPanel(self._page)
        control = Dropdown() if field.kind == "choice" else box()
        control.description = field.label
        self._page.watch(control, partial(self._entered, field.label))
        return styled(control, "wide")

    def _entered(self, label: str) -> None:
        field, value = self._fields[label], self.controls[label].value
        self._take(field, field.options[value].value if field.kind == "choice" else value)

    def _take(self, field: Field, value: object) -> None:
        listed = field.kind == "several"
        self._give(field, (*(x.value for x in field.chosen), value) if listed else value)

    def _drop(self, field: Field, value: object) -> None:
        kept = [each.value for each in reversed(field.chosen)]
        kept.remove(value)
        self._give(field, kept[::-1])

    def _give(self, field: Field, value: object) -> None:
        self.given[field.label] = value
        first, *later = self._fields.values()
        for each in later if field.label == first.label else ():
            if each.kind == "several":  # another unit has lists of its own
                self.given.pop(each.label, None)
        self._changed()
