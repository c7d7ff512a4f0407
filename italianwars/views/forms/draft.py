"""A Return's text, judged as its receipt would judge it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from msgspec import structs

from italianwars.model.game import Game
from italianwars.model.orders import Order
from italianwars.model.orders.movement import Retreat, Strategic, UnitOrder
from italianwars.model.questions import NOTHING_ASKED, Asked
from italianwars.model.returns import Reading, Return
from italianwars.model.state import State
from italianwars.rules.answers import Answers
from italianwars.rules.realm import upkeep
from italianwars.season.reading import FIRST_RETURN_ONLY, obeyed, read_settled
from italianwars.season.rehearsal import after_rulings
from italianwars.views.forms import editing
from italianwars.views.forms.situation import Situation
from italianwars.views.knowledge import known_state
from italianwars.views.receipts import Review, review
from italianwars.views.scene import Arrow, Counter, Scene
from italianwars.views.scenes import order_arrow, position_scene


class DraftContext:
    """A power's place in the open turn, after the GM's rulings.

    Spring's `second` Return follows the `first`; `published` is the state once that has been run.
    """

    def __init__(
        self,
        game: Game,
        state: State,
        power: str,
        gm: str = "",
        asked: Asked = NOTHING_ASKED,
        *,
        second: bool = False,
        first: str = "",
        published: State | None = None,
    ) -> None:
        self.game, self.power, self.second = game, power, second
        self._play = after_rulings(game, state, gm, asked)
        self._answers = partial(Answers, self._play.answers.lines, asked)
        self.earlier = obeyed(read_settled(self._play, Return(power, first)))
        if published:
            self.earlier = [x for x in self.earlier if not isinstance(x, FIRST_RETURN_ONLY)]
            self._play.state = published
        self.known = known_state(game, self._play.state, power)
        self.treasury = self.known.balance(power)
        if published and upkeep.pays_upkeep(published):  # a rehearsal will charge it again
            paid = upkeep.unit_price(game, published, power) * len(published.units(power))
            self.known.balances["florins"][power] += paid

    def read(self, text: str) -> tuple[Reading, ...]:
        self._play.answers = self._answers()  # they remember which lines they were given to
        self._play.questions.clear()
        return read_settled(self._play, Return(self.power, text, second=self.second))


@dataclass(frozen=True)
class Draft:
    """A text at a seat. Each change gives a new draft."""

    seat: DraftContext
    text: str = ""

    @property
    def readings(self) -> tuple[Reading, ...]:
        """How each line was read, with the rules' verdict."""
        return self._review.readings

    @cached_property
    def situation(self) -> Situation:
        seat, left = self.seat, self._review.florins_left
        # A unit's refused order still gives it its place when units are paid for.
        judged = zip(self._read, self.readings, strict=True)
        kept = (x for x, y in judged if y.status != "refused" or isinstance(x.order, UnitOrder))
        orders = (*seat.earlier, *obeyed(kept))
        return Situation(seat.game, seat.known, seat.power, orders, left, seat.second)

    def with_order(self, order: Order) -> "Draft":
        return replace(self, text=editing.with_order(self.text, order, self.seat.read))

    def without(self, index: int) -> "Draft":
        """Take out the order of one of the readings; a line that was none becomes a comment."""
        gone = self._read[index]
        text = editing.without(self.text, gone, self.seat.read, keep=gone.order is None)
        return replace(self, text=text)

    def settled(self, index: int, choice: str) -> "Draft":
        return replace(self, text=editing.settled(self.text, self._read[index], choice))

    def scene(self) -> Scene:
        """The board as movement begins, with this power's arrows; a refused one is crossed."""
        at = self.situation
        return structs.replace(
            position_scene(at.game, at.known, ""),
            counters=tuple(Counter(unit.power, unit.kind, unit.area) for unit in at.ready.units()),
            arrows=tuple(self._arrows()),
        )

    def _arrows(self) -> Iterator[Arrow]:
        power = self.seat.power
        standing = [
            (x.order, x.status != "refused") for x in self.readings if x.status != "replaced"
        ]
        for order, legal in (*((order, True) for order in self.seat.earlier), *standing):
            if isinstance(order, UnitOrder):
                yield from filter(None, [order_arrow(power, order, succeeded=legal)])
            elif isinstance(order, Strategic):
                yield Arrow(power, "strategic", (order.unit.area, order.to), legal)
            elif isinstance(order, Retreat):
                yield Arrow(power, "retreat", (order.unit.area, *order.choices[:1]), legal)

    @cached_property
    def _read(self) -> tuple[Reading, ...]:
        return self.seat.read(self.text)

    @cached_property
    def _review(self) -> Review:
        seat = self.seat
        return review(seat.game, seat.known, seat.power, self._read, seat.earlier)
