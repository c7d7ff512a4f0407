"""A Return's text, judged as its receipt would judge it, and changed one order at a time.

All else stays as it was typed. A line's meaning can depend on those round it, so each edit is read
back before it is believed.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from msgspec.structs import replace

from italianwars.core.answers import Answers
from italianwars.core.game import Game
from italianwars.core.orders import Order, Phase
from italianwars.core.questions import NOTHING_ASKED, Asked
from italianwars.core.returns import Reading, Return, printed
from italianwars.core.state import State
from italianwars.errors import InputError, Problem
from italianwars.notation.words import lines_of, uncommented, without_invisibles
from italianwars.rules import upkeep
from italianwars.rules.movement.orders import UnitOrder
from italianwars.season.reading import obeyed, read_settled
from italianwars.season.rehearsal import after_rulings
from italianwars.views.forms.situation import RehearsedSituation
from italianwars.views.knowledge import known_state
from italianwars.views.receipts import Review, review
from italianwars.views.scene import Scene
from italianwars.views.scenes import counters_of, plan_arrow, position_scene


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
        """With the order added, in the place of any other on the same subject."""
        before = self._read
        others = [x for x in before if not _same(x, order) or x.order == order == _subject(order)]
        wanted = _gist(others) + Counter([order])
        for attempt in map(self._of, _placings(_lines(self.text), order, before)):
            if _gist(attempt._read) == wanted and order in obeyed(attempt._read):
                return attempt
        raise _cannot(f"“{order}”", "it would not be read as written in this Return.")

    def without(self, index: int) -> "Draft":
        """Take out the order of one of the readings; a line that was none becomes a comment."""
        gone = self._read[index]
        stays, place = _gist(self._read) - _gist([gone]), gone.line - 1
        rest = _cut(_lines(self.text), gone, self._read, [], "" if gone.order else gone.typed)
        # A blank keeps the numbers of the lines below, by which gm.txt may have settled some.
        for attempt in map(self._of, (rest, [*rest[:place], "", *rest[place:]])):
            if _gist(attempt._read) >= stays:
                return attempt
        raise _cannot(f"Line {gone.line}", "taking it out would change other lines.")

    def settled(self, index: int, choice: str) -> "Draft":
        """With an unclear line replaced by a choice. What was typed stays as a comment."""
        lines, place = _lines(self.text), self._read[index].line - 1
        lines[place] = f"{choice}  # was: {lines[place].strip()}"
        return self._of(lines)

    def scene(self) -> Scene:
        """The board as movement begins, with this power's arrows; a refused one is crossed."""
        at = self.situation
        standing = (x for x in self.readings if x.status != "replaced")
        orders = [(order, True) for order in self.context.earlier]
        orders += [(x.order, x.status != "refused") for x in standing if x.order]
        arrows = (plan_arrow(at.power, order, legal=legal) for order, legal in orders)
        return replace(
            position_scene(at.game, at.known, ""),
            counters=counters_of(at.ready.units()),
            arrows=tuple(filter(None, arrows)),
        )

    def _of(self, lines: list[str]) -> "Draft":
        return Draft(self.context, printed(lines))

    @cached_property
    def _read(self) -> tuple[Reading, ...]:
        return self.context.read(self.text)

    @cached_property
    def _review(self) -> Review:
        context = self.context
        return review(context.game, context.known, context.power, self._read, context.earlier)


def _placings(lines: list[str], order: Order, before: Sequence[Reading]) -> Iterator[list[str]]:
    line = str(order)
    said = [x.line for x in before if x.status != "not read"]
    places = (max(said), len(lines), 0) if said else (len(lines), 0)
    old = [x for x in before if _same(x, order)]
    if not old or order == _subject(order) or _beside(old[-1], before):
        for place in places:  # "all hold" makes room by itself
            for new in ([line], ["", line]):  # a blank line ends a label such as "Retreats:"
                yield [*lines[:place], *new, *lines[place:]]
    for new in ([line], ["", line, ""]) if old else ():
        changed, left = lines, list(before)
        for each in reversed(old):
            changed = _cut(changed, each, left, new if each is old[-1] else [])
            left.remove(each)
        yield changed


def _cut(
    lines: list[str], gone: Reading, readings: Sequence[Reading], new: list[str], aside: str = ""
) -> list[str]:
    """The lines with `new` for one reading. The rest of its line, and its comment, are kept."""
    end = gone.line
    whole = without_invisibles(lines[end - 1])
    bare = uncommented(whole)
    wrapped = gone.typed != bare and gone.typed.endswith(bare)
    kept = [str(x.order) if x.order else x.typed for x in _beside(gone, readings)]
    made = [*filter(None, ["; ".join(kept)]), *new, *([f"# {aside}"] if aside else [])]
    if comment := whole[len(bare) :].strip():
        made[-1:] = [f"{''.join(made[-1:])}  {comment}".strip()]
    return [*lines[: end - 1 - wrapped], *made, *lines[end:]]


def _beside(reading: Reading, readings: Sequence[Reading]) -> list[Reading]:
    mates = [x for x in readings if x.line == reading.line]
    mates.remove(reading)
    return mates


def _same(reading: Reading, order: Order) -> bool:
    return reading.order is not None and _subject(reading.order) == _subject(order)


def _subject(order: Order) -> object:
    """A new order takes the place of one with the same subject; a unit has one order."""
    if order.subject is order or isinstance(order, UnitOrder):
        return order.subject
    return type(order), order.subject


def _gist(readings: Sequence[Reading]) -> Counter[object]:
    return Counter(x.order or x.typed for x in readings if x.status != "not read")


def _lines(text: str) -> list[str]:
    return lines_of(text.rstrip()) if text.strip() else []


def _cannot(place: str, what: str) -> InputError:
    return InputError(Problem(place, what, "Settle any unclear lines, or change it under Text."))
