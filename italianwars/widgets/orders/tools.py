"""The middle of the page: the tabs, and whichever way of entering orders is in use."""

from collections.abc import Callable
from functools import partial

from ipywidgets import DOMWidget

from italianwars.core.cards import Card
from italianwars.core.english import capital, unit_in
from italianwars.core.orders import Order, Situation
from italianwars.core.units import Piece, Unit
from italianwars.errors import InputError
from italianwars.rules.cards.hands import cards_of
from italianwars.rules.movement.orders import UnitOrder
from italianwars.views.forms.clicks import PROMPTS, Clicks, click_choices, next_clicks
from italianwars.views.forms.draft import Draft
from italianwars.views.forms.filling import fill, order_tabs
from italianwars.widgets.common import Page, column, macros
from italianwars.widgets.common.browser import ButtonPanel
from italianwars.widgets.common.fields import FieldControls

UNITS, CARDS, TEXT = "Units", "Cards", "Text"
Add = Callable[[Order], None]
Redraw = Callable[[], None]  # called whenever what is shown, or lit on the map, may have changed


class Tools:
    def __init__(self, page: Page, typing: DOMWidget, add: Add, redraw: Redraw) -> None:
        self._page, self._typing, self._add, self._redraw = page, typing, add, redraw
        self.tab = UNITS
        self.form: type[Order] | None = None
        self.ordering = Ordering(page, add, redraw)
        self.fillings: dict[str, Filling] = {}
        self._tabs, self._menu, self._foot = ButtonPanel(page), ButtonPanel(page), ButtonPanel(page)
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


class Ordering:
    """Click a unit, then its order, then its target. Every click on the map has a button too."""

    def __init__(self, page: Page, add: Add, redraw: Redraw) -> None:
        self.widget = ButtonPanel(page)
        self._page, self._add, self._redraw = page, add, redraw
        self.unit: Piece | None = None
        self.lit: list[str] = []
        self._verb = ""
        self._made: Clicks = ()
        self._choices: dict[str, dict[Clicks, UnitOrder]] = {}

    def show(self, at: Situation) -> None:
        self._at = at
        if self.unit and self.unit in (unit.piece for unit in at.units):
            self._choices = click_choices(at, self.unit)
            if self._verb not in self._choices:
                self._verb, self._made = "Advance" * ("Advance" in self._choices), ()
            self.lit = next_clicks(self._choices.get(self._verb, {}), self._made)
            self._show_unit(at.unit(self.unit))
        else:
            self.unit, self.lit = None, []
            orders = {order.unit: order for order in at.written(UnitOrder)}
            self.widget.draw(macros("orders").units, at.units, orders, self.take)

    def click(self, area: str, slot: str) -> None:
        own = [unit.piece for unit in self._at.units if unit.area == area]
        hit = [piece for piece in own if (piece.kind == "G") == (slot == "garrison")] or own
        if area in self.lit:
            self._aim(area)
        elif hit:
            self.take(None if hit[0] == self.unit else hit[0])
        elif self.unit:
            self._page.say(f"{area} is not open to {self.unit}: choose a lit area.", "warn")
        else:
            self._page.say(f"{self._at.power} has no unit in {area}.", "warn")

    def take(self, unit: Piece | None) -> None:
        self.unit, self._verb, self._made = unit, "", ()
        self._redraw()

    def _choose(self, verb: str) -> None:
        self._verb, self._made = verb, ()
        self._go_on()

    def _aim(self, area: str) -> None:
        self._made += (area,)
        self._go_on()

    def _go_on(self) -> None:
        if order := self._choices[self._verb].get(self._made):
            self.unit, self._made = None, ()
            self._add(order)
        else:
            self._redraw()

    def _show_unit(self, unit: Unit) -> None:
        generals = [self._at.game.tables.leaders[each].name for each in unit.generals]
        asks = PROMPTS.get(self._verb) or ("Choose its order.",)
        self.widget.draw(
            macros("orders").unit,
            capital(unit_in(unit.piece)),
            [f"{unit.points} points"] * bool(unit.troops) + generals,
            partial(self.take, None),
            *(self._choices, self._verb, self._choose),
            *(asks[len(self._made)].format(*self._made * 2), self.lit, self._aim),
        )


class Filling:
    """An order's form, with the line that it comes to."""

    def __init__(self, page: Page, kind: type[Order], add: Add, redraw: Redraw) -> None:
        self._kind, self._add = kind, add
        self.fields, self.result = FieldControls(page, redraw), ButtonPanel(page)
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
