"""What the campaign knows, against which the inbox is read."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from italianwars.campaign.config import Config
from italianwars.campaign.stamp import Frozen
from italianwars.core.game import Game
from italianwars.core.orders import Order
from italianwars.core.returns import Reading
from italianwars.core.state import State
from italianwars.notation.lexicon import lexicon
from italianwars.notation.line import Context, Exhausted
from italianwars.notation.words import uncommented
from italianwars.reading.orders import order_grammar, read_line
from italianwars.reading.returns import read_return
from italianwars.rules.armies.sieges import form_orders
from italianwars.rules.movement.orders import UnitOrder
from italianwars.rules.rulebook import order_syntax


class Background(Struct, frozen=True, kw_only=True):
    """`powers` are those that may send a Return, and `earlier` gives one's last few Returns.

    `rulings` has what gm.txt says of each file.
    """

    game: Game
    state: State
    powers: tuple[str, ...]
    config: Config
    rulings: Mapping[str, str] = {}
    frozen: Frozen | None = None
    earlier: Callable[[str], Sequence[str]] | None = None

    @property
    def every_power(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.powers, *lexicon(self.game.tables).powers)))

    def read(self, text: str, power: str) -> tuple[Reading, ...]:
        return read_return(text, self.game, self.state, power)

    def orders_on(self, line: str, power: str) -> list[Order]:
        """What one line would order, if every word of it is read."""
        grammar = order_grammar(tuple(order_syntax(self.game)))
        try:
            parts = read_line(uncommented(line), grammar, Context.of(self.game, self.state, power))
        except Exhausted:
            return []
        whole = all(verdict.entries for _, verdict in parts)
        return [order for _, verdict in parts for order in verdict.entries] if whole else []

    def blank_form(self, power: str) -> list[UnitOrder]:
        return form_orders(self.game, self.state, power)
