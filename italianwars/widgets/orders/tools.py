"""The middle of the page: the tabs, and whichever way of entering orders is in use."""

from collections.abc import Callable
from functools import partial

from ipywidgets import DOMWidget

from italianwars.core.cards import Card
from italianwars.core.orders import Order, Situation
from italianwars.rules.cards.hands import cards_of
from italianwars.views.forms.draft import Draft
from italianwars.views.forms.filling import fill, order_tabs
from italianwars.widgets.common import Page, column
from italianwars.widgets.common.markup import macros
from italianwars.widgets.common.panel import Panel
from italianwars.widgets.orders.filling import Filling
from italianwars.widgets.orders.ordering import Ordering

UNITS, CARDS, TEXT = "Units", "Cards", "Text"


class Tools:
    """`redraw` is called whenever what it shows, or lights on the map, may have changed."""

    def __init__(
        self,
        page: Page,
        typing: DOMWidget,
        add: Callable[[Order], None],
        redraw: Callable[[], None],
    ) -> None:
        self._page, self._typing, self._add, self._redraw = page, typing, add, redraw
        self.tab = UNITS
        self.form: type[Order] | None = None
        self.ordering = Ordering(page, add, redraw)
        self.fillings: dict[str, Filling] = {}
        self._tabs, self._menu, self._foot = Panel(page), Panel(page), Panel(page)
        self._work = column()
        body = column(self._menu, self._work, self._foot, classes="scroll")
        self.widget = column(self._tabs, body, classes="card tools")

    @property
    def lit(self) -> list[str]:
        return self.fillings[self.form.TITLE].fields.lit if self.form else self.ordering.lit

    def clear(self) -> None:
        """Forget what was half entered."""
        self.ordering.unit = None
        for filling in self.fillings.values():
            filling.fields.given = {}

    def turn_to(self, tab: str, form: type[Order] | None = None) -> None:
        self.tab, self.form, self.ordering.unit = tab, form, None
        self._redraw()

    def click(self, area: str, slot: str) -> None:
        if self.form and area in self.lit:
            self.fillings[self.form.TITLE].fields.click(area, slot)
        else:
            if self.form or self.tab != UNITS:
                self.turn_to(UNITS)
            self.ordering.click(area, slot)

    def show(self, draft: Draft) -> None:
        at, tabs = draft.situation, order_tabs(draft.context.game)
        forms = tabs.get(self.tab, [])
        offered = [form for form in forms if fill(form, at, {})]
        if self.form not in offered:
            self.form = offered[0] if offered and self.tab != UNITS else None
        self.ordering.show(at)
        shown = [self._typing] if self.tab == TEXT else [self.ordering.widget] * (self.tab == UNITS)
        if self.form:
            shown = [self._filled(self.form, draft)]
        self._work.children = shown
        drawn, kinds = macros("orders"), [None] * (self.tab == UNITS) + [*offered]
        self._tabs.draw(drawn.tabs, [*tabs, TEXT], self.tab, self.turn_to)
        self._menu.draw(drawn.menu, kinds, self.form, partial(self.turn_to, self.tab))
        shut = [form.TITLE for form in forms if form not in offered]
        self._foot.draw(drawn.foot, _cards(at) if self.tab == CARDS else {}, at.power, shut)

    def _filled(self, form: type[Order], draft: Draft) -> DOMWidget:
        if form.TITLE not in self.fillings:
            self.fillings[form.TITLE] = Filling(self._page, form, self._add, self._redraw)
        self.fillings[form.TITLE].show(draft)
        return self.fillings[form.TITLE].widget


def _cards(at: Situation) -> dict[str, list[Card]]:
    hand, played = at.known.cards.hand(at.power), at.known.cards.played_by(at.power)
    return {
        "In hand": list(cards_of(at.game, hand)),
        "In play": list(cards_of(at.game, (x.card for x in played))),
    }
