"""Giving a unit its order: click the unit, then its order, then its target."""

from collections.abc import Callable
from functools import partial

from italianwars.core.english import capital, unit_in
from italianwars.core.orders import Order, Situation
from italianwars.core.units import Piece, Unit
from italianwars.rules.movement.orders import UnitOrder
from italianwars.views.forms.clicks import PROMPTS, Clicks, click_choices, next_clicks
from italianwars.widgets.common import Page
from italianwars.widgets.common.markup import macros
from italianwars.widgets.common.panel import Panel


class Ordering:
    """The unit in hand, and the clicks made so far. Every click on the map has a button too."""

    def __init__(
        self, page: Page, add: Callable[[Order], None], redraw: Callable[[], None]
    ) -> None:
        self.widget = Panel(page)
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
