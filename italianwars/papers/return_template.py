"""The next Player Move Return (§2.0 IX): its units' standing orders, and what else is legal."""

from typing import Literal

from msgspec import Struct

from italianwars.core.calendar import Turn
from italianwars.core.game import Game
from italianwars.core.orders import Order, Phase
from italianwars.core.state import State
from italianwars.game_data.text import one_line
from italianwars.papers.document import slug
from italianwars.rules.armies.sieges import form_orders
from italianwars.rules.movement.orders import UnitOrder
from italianwars.rules.rulebook import offered_orders
from italianwars.views import house
from italianwars.views.house import OrderChoices

WhichReturn = Literal["whole", "first", "second"]  # the last two with `spring_returns = 2`


class ReturnTemplate(Struct, frozen=True):
    """A Return to fill in. `state` is what its power knows."""

    game: Game
    state: State
    power: str
    part: WhichReturn
    orders: tuple[UnitOrder, ...]
    offers: tuple[OrderChoices, ...]

    @property
    def is_second(self) -> bool:
        return self.part == "second"

    @property
    def title(self) -> str:
        return return_title(self.state.turn, self.is_second)

    @property
    def heading(self) -> tuple[str, str]:
        second = ", second Return" * self.is_second
        return f"Power: {self.power}", f"Turn: {self.state.turn}{second}"

    @property
    def stem(self) -> str:
        return f"{slug(self.power)}-{self.state.turn.slug}-{'second-' * self.is_second}return"

    @property
    def hand(self) -> list[str]:
        cards = self.game.tables.cards
        return [f"{x} {cards[x].title}" for x in self.state.cards.hand(self.power) if x in cards]


def return_title(turn: Turn, second: bool) -> str:
    return f"{'second ' * second}Return for {turn}"


def return_template_for(
    game: Game, known: State, power: str, *, second: bool = False
) -> ReturnTemplate:
    halved = game.settings.has_two_returns(known.turn)
    part: WhichReturn = "second" if second else "first" if halved else "whole"
    orders = form_orders(game, known, power) if part != "first" else ()
    offers = _offers(game, known, power, list(Phase) if part == "whole" else [Phase(part)])
    return ReturnTemplate(game, known, power, part, tuple(orders), offers)


def return_text(template: ReturnTemplate) -> bytes:
    lines = [*template.heading, ""]
    lines += ["# One order a line. A line that begins with # is not read."]
    if template.orders:
        unit = template.orders[0].unit
        more = ["#   F SEA C UNIT - AREA", f"#   {unit} besiege"]
        lines += [
            "# Change the orders below as you wish. H is hold; the other forms are:",
            f"#   {unit} - AREA",
            f"#   {unit} S UNIT",
            f"#   {unit} S UNIT - AREA",
            *([] if house.is_plain(template.game) else more),
            f"#   retreat {unit}: AREA, AREA",
            "",
            *map(str, template.orders),
        ]
    if template.hand:
        lines += ["", f"# Cards in hand: {'; '.join(template.hand)}"]
    lines += ["", "# To use an example, take away its # and change it to suit."]
    for offer in template.offers:
        lines += ["", f"# {offer.title}", *(f"#   {line}" for line in offer.examples)]
    indented = ("#   " + one_line(x[4:]) if x.startswith("#   ") else one_line(x) for x in lines)
    return "".join(f"{line}\r\n" for line in indented).encode()


def _offers(game: Game, known: State, power: str, phases: list[Phase]) -> tuple[OrderChoices, ...]:
    lists: dict[str, list[Order | str]] = {}
    for kind in offered_orders(game):
        if kind.PHASE in phases:
            lists.setdefault(kind.MENU, []).extend(kind.examples(game, known, power))
    for menu in house.menus(game, known, power):
        lists[menu.title] = [x for x in menu.entries if isinstance(x, str) or x.PHASE in phases]
    return tuple(OrderChoices(title, entries) for title, entries in lists.items() if entries)
