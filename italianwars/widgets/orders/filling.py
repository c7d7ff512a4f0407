"""An order's form on the page, with the line that it comes to."""

from collections.abc import Callable
from functools import partial

from italianwars.core.orders import Order
from italianwars.errors import InputError
from italianwars.views.forms.draft import Draft
from italianwars.views.forms.filling import fill
from italianwars.widgets.common.fields import FieldControls
from italianwars.widgets.common.markup import macros
from italianwars.widgets.common.page import Page
from italianwars.widgets.common.panel import Panel
from italianwars.widgets.common.parts import column


class Filling:
    def __init__(
        self,
        page: Page,
        kind: type[Order],
        add: Callable[[Order], None],
        redraw: Callable[[], None],
    ) -> None:
        self._kind, self._add = kind, add
        self.fields, self.result = FieldControls(page, redraw), Panel(page)
        self.widget = column(self.fields.widget, self.result, classes="form")

    def show(self, draft: Draft) -> None:
        filled = fill(self._kind, draft.situation, self.fields.given)
        if filled is None:  # what was chosen has left a later field with nothing
            self.fields.given = {}
            filled = fill(self._kind, draft.situation, {})
        if filled:
            self.fields.show(filled.fields)
            verdict = (
                self._tried(draft, filled.line) if filled.line else (None, filled.wanting, None)
            )
            self.result.draw(macros("orders").verdict, filled, *verdict)

    def _tried(self, draft: Draft, order: Order) -> tuple[int | None, str, object]:
        """The money left if that changes, what the rules would say, and the way to add it."""
        try:
            tried = draft.with_order(order)
        except InputError:
            why = "It would not be read as written: settle the Return's unclear lines first."
            return None, why, None
        read, left = [x for x in tried.readings if x.order == order][-1], tried.situation.purse
        add = None if read.status == "refused" else partial(self._finish, order)
        return None if left == draft.situation.purse else left, read.note, add

    def _finish(self, order: Order) -> None:
        self.fields.given = {}
        self._add(order)
