"""A Return's text, judged as its receipt would judge it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from msgspec import structs

from italianwars.core.answers import Answers
from italianwars.core.game import Game
from italianwars.core.orders import Order, Phase
from italianwars.core.questions import NOTHING_ASKED, Asked
from italianwars.core.returns import Reading, Return
from italianwars.core.state import State
from italianwars.rules import upkeep
from italianwars.rules.movement.orders import UnitOrder
from italianwars.season.reading import obeyed, read_settled
from italianwars.season.rehearsal import after_rulings
from italianwars.views.forms import editing
from italianwars.views.forms.situation import RehearsedSituation
from italianwars.views.knowledge import known_state
from italianwars.views.receipts import Review, review
from italianwars.views.scene import Arrow, Counter, Scene
from italianwars.views.scenes import plan_arrow, position_scene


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
            self.earlier = [x for x in self.earlier if x.PHASE is Phase.ACTION]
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
    """A text in its context. Each change gives a new draft."""

    context: DraftContext
    text: str = ""

    @property
    def readings(self) -> tuple[Reading, ...]:
        """How each line was read, with the rules' verdict."""
        return self._review.readings

    @cached_property
    def situation(self) -> RehearsedSituation:
        context, left = self.context, self._review.florins_left
        # A unit's refused order still gives it its place when units are paid for.
        judged = zip(self._read, self.readings, strict=True)
        kept = (x for x, y in judged if y.status != "refused" or isinstance(x.order, UnitOrder))
        orders = (*context.earlier, *obeyed(kept))
        return RehearsedSituation(
            context.game, context.known, context.power, orders, left, context.second
        )

    def with_order(self, order: Order) -> "Draft":
        return replace(self, text=editing.with_order(self.text, order, self.context.read))

    def without(self, index: int) -> "Draft":
        """Take out the order of one of the readings; a line that was none becomes a comment."""
        gone = self._read[index]
        text = editing.without(self.text, gone, self.context.read, keep=gone.order is None)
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
        power = self.context.power
        standing = [
            (x.order, x.status != "refused") for x in self.readings if x.status != "replaced"
        ]
        for order, legal in (*((order, True) for order in self.context.earlier), *standing):
            yield from filter(None, [order and plan_arrow(power, order, legal=legal)])

    @cached_property
    def _read(self) -> tuple[Reading, ...]:
        return self.context.read(self.text)

    @cached_property
    def _review(self) -> Review:
        context = self.context
        return review(context.game, context.known, context.power, self._read, context.earlier)
