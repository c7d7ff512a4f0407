"""One turn in play: what every step reads, and the only ways in which it acts."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from typing import Any, NoReturn, TypeVar

from msgspec.structs import replace

from italianwars.core.answers import Answers
from italianwars.core.battlefield import ReadyBattle
from italianwars.core.dice import Dice, Roll
from italianwars.core.events import AnyEvent, Event, Refused, Trimmed
from italianwars.core.game import Game, board_of
from italianwars.core.gm import Answer, GmLine, RealDice, Reply
from italianwars.core.money import Currency, Posting, money
from italianwars.core.orders import AnyOrder, Order
from italianwars.core.questions import Question
from italianwars.core.returns import HeldFile, Reading, Return
from italianwars.core.state import State
from italianwars.core.units import Unit
from italianwars.errors import InputError, Problem

Item = TypeVar("Item")


class AnswersNeeded(Exception):
    """Stops the season where it is, to be run again from its start."""


class TurnContext:
    """The working copy of a turn. It lives for one call of `resolve`."""

    def __init__(
        self,
        game: Game,
        state: State,
        dice: Dice,
        answers: Answers | None = None,
        returns: tuple[Return, ...] = (),
    ) -> None:
        self.game = game
        self.tables, self.settings, self.board = game.tables, game.settings, board_of(game, state)
        self.turn = state.turn
        self.before = state
        self.state = state.draft()
        self.dice = dice
        self.answers = answers or Answers()
        self.returns = returns
        self.held: Sequence[HeldFile] = ()

        self.readings: dict[str, tuple[Reading, ...]] = {}
        self.orders_of: dict[str, list[Order]] = {power: [] for power in state.powers}
        self._indexed: dict[str, list[Order]] = {}
        self._kinds: set[type] = set()
        self.absent: set[str] = set()  # §7.8: asked nothing, they take the plainest choice
        self.prompter: Callable[[Question], GmLine | None] | None = None  # see `resolve`
        self.halted: dict[str, tuple[str, str]] = {}  # all units hold: why, and by what rule
        self.turmoil: set[str] = set()  # to suffer the effects of an assassination, §11.3
        self.defaulted: set[str] = set()  # no expenditures this turn, §16.4
        self.dislodged: list[Unit] = []  # off the board between movement and retreats

        self.ready_battles: list[ReadyBattle] = []
        self.events: list[Event] = []
        self.postings: list[Posting] = []
        self.rolls: list[Roll] = []
        self.questions: list[Question] = []

    # Reading

    def orders(self, kind: type[AnyOrder]) -> list[tuple[str, AnyOrder]]:
        """Every order of a kind with its power: by the START table's order, then as written."""
        if not self._any_written(kind):
            return []
        return [(power, x) for power in self.state.powers for x in self.orders_by(power, kind)]

    def _any_written(self, kind: type[Order]) -> bool:
        """Most kinds of order are in nobody's Return, which saves most steps a search."""
        if self._indexed != self.orders_of:
            self._indexed = {power: list(orders) for power, orders in self.orders_of.items()}
            kinds = set(map(type, chain(*self._indexed.values())))
            self._kinds = set(chain(*(each.__mro__ for each in kinds)))
        return kind in self._kinds or not isinstance(kind, type)

    def orders_by(self, power: str, kind: type[AnyOrder]) -> list[AnyOrder]:
        return _only(kind, self.orders_of.get(power, ()))

    def happened(self, kind: type[AnyEvent]) -> list[AnyEvent]:
        """This turn's events of a kind so far: how one rule learns what another did."""
        return _only(kind, self.events)

    # Telling

    def announce(self, event: Event) -> None:
        """Record an event that everyone sees."""
        self.events.append(replace(event, public=True))

    def tell_privately(self, event: Event, *powers: str) -> None:
        """Record an event that only the GM and these powers see."""
        if event.NO_SECRET and self.settings.publish_all:
            self.announce(event)
        else:
            self.events.append(replace(event, seen_by=powers))

    def refuse(self, power: str, order: Order, reason: str, rule: str = "") -> None:
        """Tell a power, alone, why one of its orders is not carried out."""
        refused = Refused(power, order, str(reason), rule or order.rule_for(reason))
        self.tell_privately(refused, power)

    def accepts(self, power: str, order: Order, state: State | None = None) -> bool:
        """Whether the order passes its check now, or on that state; if not, it is refused."""
        if reason := order.check(self.game, state or self.state, power):
            self.refuse(power, order, reason)
        return not reason

    # Money, prestige and influence

    def post(self, posting: Posting) -> None:
        """Move an amount between accounts. The state keeps the powers' balances."""
        if posting.amount:
            held = self.state.balances[posting.currency]
            if posting.source in held:
                held[posting.source] -= posting.amount
            if posting.sink in held:
                held[posting.sink] += posting.amount
            self.postings.append(posting)

    def credit(
        self, power: str, amount: int, kind: str, reason: str, currency: Currency = "florins"
    ) -> int:
        """Give a power an amount from the account `kind`, or take a negative one.

        Only prestige can fall below nothing, so the change made is returned.
        """
        if currency != "prestige":
            amount = max(amount, -self.state.balance(power, currency))
        source, sink = (kind, power) if amount > 0 else (power, kind)
        self.post(Posting(source, sink, abs(amount), currency, kind, reason))
        return amount

    def affords(self, power: str, order: Order, florins: int, rule: str = "") -> bool:
        """Whether the power has the sum; if not, the order is refused."""
        held = self.state.balance(power)
        if florins > held:
            reason = f"it needs {money(florins)} and the treasury holds {money(held)}"
            self.refuse(power, order, reason, rule)
        return florins <= held

    def pay(self, power: str, order: Order, florins: int, kind: str, rule: str = "") -> bool:
        """Pay for an order in full, or refuse it and take nothing."""
        if paid := self.affords(power, order, florins, rule):
            self.credit(power, -florins, kind, str(order))
        return paid

    # Dice

    def roll(self, name: str, *sides: int) -> Roll:
        """Roll dice under a name that no other roll of the turn has, or take the GM's real ones."""
        line = self.answers.named(f"roll {name}")
        if line and isinstance(line.entry, RealDice):
            faces = line.entry.faces
            if len(faces) != len(sides) or not all(
                1 <= face <= die for face, die in zip(faces, sides, strict=True)
            ):
                dice = ", ".join(f"D{die}" for die in sides)
                reject(line, f"this roll is of {dice}.", "Give one face for each die, in order.")
            roll = Roll(name, sides, faces, entered=True)
        else:
            roll = Roll(name, sides, self.dice.faces(self.turn, name, sides))
        self.rolls.append(roll)
        return roll

    def break_tie(self, name: str, tied: Sequence[str]) -> str:
        """One of those tied, by a die with a face for each in alphabetical order."""
        return tied[0] if len(tied) == 1 else sorted(tied)[self.roll(name, len(tied)).total - 1]

    # Questions

    def answer(self, question: Question, standing: str | None = None) -> GmLine | None:
        """The last answer that fits, or else the `standing` one that a Return gave beforehand.

        With neither, the question is put and the step must skip on.
        """
        for line in reversed(self.answers.to(question)):
            if isinstance(line.entry, Answer) and line.entry.name == question.name:
                return line
        if standing is not None:
            return GmLine(0, standing, Reply(question.name, standing))
        if self.prompter and (prompted := self.prompter(question)):
            return prompted
        self.questions.append(question)
        return None

    def choice(self, question: Question, standing: str | None = None) -> str | None:
        """Which of the question's choices was given; None as for `answer`."""
        line = self.answer(question, standing)
        if line is None:
            return None
        typed = line.entry.text.casefold() if isinstance(line.entry, Reply) else None
        chosen = [choice for choice in question.choices if choice.casefold() == typed]
        if not chosen:
            remedy = f"Write one of: {', '.join(question.choices)}."
            reject(line, "that is no answer to it.", remedy)
        return chosen[0]

    def wait(self) -> None:
        """Stop here if any question is open. The season does so after each step."""
        if self.questions:
            raise AnswersNeeded


def _only(kind: type[Item], items: Iterable[Any]) -> list[Item]:
    return list(filter(kind.__instancecheck__, items))  # twice as quick as `isinstance`


Step = Callable[[TurnContext], None]


def reject(line: GmLine, what: str, remedy: str) -> NoReturn:
    """Refuse the run for a line of gm.txt that cannot stand."""
    raise InputError(Problem(line.place, f"'{line.typed}': {what}", remedy))


def last_of(
    play: TurnContext, orders: Iterable[tuple[str, AnyOrder]]
) -> list[tuple[str, AnyOrder]]:
    """Each power's last order on each subject. The earlier ones are refused."""
    standing: dict[tuple[str, Hashable], AnyOrder] = {}
    for power, order in orders:
        if earlier := standing.pop((power, order.subject), None):
            play.refuse(power, earlier, f"the later '{order}' stands in its place")
        standing[power, order.subject] = order
    return [(power, order) for (power, _), order in standing.items()]


def standing_orders(
    play: TurnContext, kind: type[AnyOrder], state: State | None = None
) -> list[tuple[str, AnyOrder]]:
    """Each power's last legal order of a kind on each subject. The others are refused."""
    return last_of(play, (each for each in play.orders(kind) if play.accepts(*each, state)))


def written_once(play: TurnContext, kind: type[AnyOrder]) -> list[tuple[str, AnyOrder]]:
    """For orders whose check hangs on those before them: a line pasted twice counts once."""
    return last_of(play, play.orders(kind))


def refuse_parts(
    play: TurnContext, power: str, order: Order, parts: Sequence[tuple[object, str]], rule: str = ""
) -> None:
    """Tell a power which entries of a list are left out, if any are, and why each is."""
    if parts:
        reasons = "; ".join(f"{part} left out ({why})" for part, why in parts)
        trimmed = Trimmed(power, order, f"{reasons}; the rest stands", rule or order.RULE)
        play.tell_privately(trimmed, power)
