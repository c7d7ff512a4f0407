"""Loans and default (§16)."""

from operator import attrgetter
from typing import Self

from msgspec.structs import replace

from italianwars.core.calendar import Turn
from italianwars.core.english import counted, yes_or_no
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling, RulingForm
from italianwars.core.money import DUCAT, Posting, money
from italianwars.core.orders import Order, Phase, Refusal, Situation
from italianwars.core.questions import Question
from italianwars.core.rule import Rule
from italianwars.core.scenario import BANKER
from italianwars.core.state import Loan, State
from italianwars.core.turn import TurnContext, written_once
from italianwars.core.written import Syntax
from italianwars.notation.phrases import SUM
from italianwars.rules.gifts import in_hand, make_gifts
from italianwars.rules.rulings import must_be_playing

PERCENT_FOR_YEARS = {1: 20, 2: 50}
YEARS = "[for | over] (<years:number> [-] (year | years | y | yr | yrs) | a year)"


class Repay(Order, frozen=True):
    """Pay the bank, before the loan is due."""

    RULE, PHASE, MENU, TITLE = "§16.3", Phase.FUNDING, "Loans and gifts", "Repay"
    SYNTAX = Syntax(
        f"(repay~ | pay back | pay off) [loan | debt | bank] [of] {SUM}"
        " [to bank | (of | on) (loan | debt)]",
        f"pay (bank {SUM} | {SUM} [back] to bank)",
        example="repay 6d",
    )

    florins: int

    def __str__(self) -> str:
        return f"repay {money(self.florins)}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        return None if self.price(game, state, power) else "there is nothing to repay"

    def price(self, game: Game, state: State, power: str) -> int:
        return min(self.florins, debt(state, power))

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        return [cls(min(debt(state, power), state.balance(power)))]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        owed = debt(at.known, at.power) - sum(x.florins for x in at.written(cls))
        form.say(*(f"{money(x.owed)} is due in {x.due}." for x in loans_of(at.known, at.power)))
        return cls(form.amount("Sum", 1, min(owed, in_hand(at))))


class Borrow(Order, frozen=True):
    """A loan from the bank; with no term, for one year."""

    RULE, PHASE, MENU, TITLE = "§16.2", Phase.FUNDING, "Loans and gifts", "Borrow"
    SYNTAX = Syntax(
        "(borrow~ | (take [out] | request | need) [a] loan [of])"
        f" ({SUM} & [{YEARS}] & [from (bank | banker | bankers)])",
        f"(take [out] | request) [a] {YEARS} loan [of] {SUM}",
        f"((take [out] | request) [a] {SUM} loan | loan [of] {SUM}) [{YEARS}]",
        example="borrow 10d for 2 years",
    )

    florins: int
    years: int = 1

    def __str__(self) -> str:
        return f"borrow {money(self.florins)} for {counted(self.years, 'year')}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        if power in state.defaulters:
            return Refusal("the bank never lends again to a power that has defaulted", "§16.4")
        if self.years not in PERCENT_FOR_YEARS:
            return Refusal("the bank lends for one year or for two", "§16.3")
        if not self.florins:
            return "a loan must be of at least a florin"
        left = credit_left(game, state, power)
        return f"the bank will lend only {money(left)} more" if self.florins > left else None

    def proceeds(self, game: Game, state: State, power: str) -> int:
        return self.florins

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        sums = range(DUCAT, min(credit_left(game, state, power), 50 * DUCAT) + 1, DUCAT)
        return [cls(florins, years) for years in PERCENT_FOR_YEARS for florins in sums]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        credit = credit_left(*at.at_ready)
        if falling_due(at.known, at.power):  # it is collected after new loans, so frees no credit
            credit = credit_left(*at.at_start) - sum(x.florins for x in at.written(cls))
        terms = {f"{counted(n, 'year')}, at {rate}%": n for n, rate in PERCENT_FOR_YEARS.items()}
        order = cls(form.amount("Sum", 1, credit), form.among("For", terms))
        loan = new_loan(at.power, order, at.known.turn)
        form.say(f"{money(loan.owed)} falls due in {loan.due.year}.")
        return order


class LoanQuestion(Question, frozen=True, kw_only=True):
    WORD = "loan"


class LoanTaken(Event, frozen=True):
    TOPIC, RULE = Topic.BANK, "§16.2"
    NO_SECRET = True
    power: str
    principal: int
    owed: int
    due: Turn

    def sentence(self) -> str:
        return (
            f"{self.power} borrowed {money(self.principal)} from the bank, "
            f"and must pay {money(self.owed)} in {self.due}."
        )


class LoanPaid(Event, frozen=True):
    TOPIC, RULE = Topic.BANK, "§16.3"
    NO_SECRET = True
    power: str
    florins: int
    debt_left: int
    early: bool

    def sentence(self) -> str:
        left = f"still owes {money(self.debt_left)}" if self.debt_left else "owes nothing more"
        how = "repaid the bank" if self.early else "met a loan that fell due, paying"
        return f"{self.power} {how} {money(self.florins)}, and {left}."


class Defaulted(Event, frozen=True):
    TOPIC, RULE = Topic.BANK, "§16.4"
    power: str

    def sentence(self) -> str:
        return (
            f"{self.power} could not pay the bank, which seized its treasury and will lend no more."
        )


def do_banking(play: TurnContext) -> None:
    for power, repay in written_once(play, Repay):
        florins = repay.price(play.game, play.state, power)
        if play.accepts(power, repay) and play.affords(power, repay, florins):
            _pay_off(play, power, florins, early=True)
    make_gifts(play)
    wanted: dict[str, list[Borrow]] = {}
    for power, borrow in written_once(play, Borrow):
        if play.accepts(power, borrow) and _banker_agrees(play, power, borrow, wanted):
            _lend(play, new_loan(power, borrow, play.turn))
    for power in play.state.powers:
        if owed := falling_due(play.state, power):
            _collect(play, power, owed)


def _banker_agrees(
    play: TurnContext, power: str, borrow: Borrow, wanted: dict[str, list[Borrow]]
) -> bool:
    """One who is absent, or out of the game, lends. `wanted` has the turn's earlier requests."""
    at_his_desk = BANKER in play.state.powers and BANKER not in play.absent
    if not (play.settings.banker_may_refuse and at_his_desk) or power == BANKER:
        return True
    asked = wanted.setdefault(power, [])
    asked.append(borrow)
    question = LoanQuestion(
        name=f"loan {power}" + f" {len(asked)}" * (len(asked) > 1),
        prompt=f"{power} asks to {borrow}, and owes {money(debt(play.before, power))} already.",
        rule="§16.1",
        choices=("grant", "refuse"),
        asked_of=BANKER,
        about=str(borrow),
    )
    answer = play.choice(question)
    if answer == "refuse":
        play.refuse(power, borrow, f"{BANKER}, the banker, would not lend", "§16.1")
    return answer != "refuse"


def loans_of(state: State, power: str) -> list[Loan]:
    """The earliest due first."""
    own = [loan for loan in state.loans if loan.power == power]
    return sorted(own, key=attrgetter("due")) if own[1:] else own


def debt(state: State, power: str) -> int:
    return sum(loan.owed for loan in loans_of(state, power))


def falling_due(state: State, power: str) -> int:
    """What the bank collects this turn."""
    return sum(loan.owed for loan in loans_of(state, power) if loan.due <= state.turn)


def credit_left(game: Game, state: State, power: str) -> int:
    """What the bank would still lend. Payments go to the interest first."""
    if power in state.defaulters:
        return 0
    lent = sum(min(loan.principal, loan.owed) for loan in loans_of(state, power))
    return max(game.tables.prices.loan_limit - lent, 0)


def interest_on(florins: int, years: int) -> int:
    """Rounded up to the ducat."""
    return -(-florins * PERCENT_FOR_YEARS[years] // (100 * DUCAT)) * DUCAT


def new_loan(power: str, order: Borrow, turn: Turn) -> Loan:
    interest = interest_on(order.florins, order.years)
    due = Turn(turn.year + order.years, turn.season)
    return Loan(power, order.florins, interest, order.florins + interest, due)


def _collect(play: TurnContext, power: str, owed: int) -> None:
    state, held = play.state, play.state.balance(power)
    if owed <= held:
        _pay_off(play, power, owed, early=False)
        return
    play.post(Posting(power, "Bank", held, "florins", "Loans", "seized in default"))
    state.loans = [loan for loan in state.loans if loan.power != power or loan.due > play.turn]
    state.defaulters.add(power)
    play.defaulted.add(power)
    play.turmoil.add(power)
    play.announce(Defaulted(power))


def _pay_off(play: TurnContext, power: str, florins: int, *, early: bool) -> None:
    play.post(Posting(power, "Bank", florins, "florins", "Loans", "repayment"))
    left = florins
    for loan in loans_of(play.state, power):
        paid = min(left, loan.owed)
        left -= paid
        play.state.loans.remove(loan)
        if paid < loan.owed:
            play.state.loans.append(replace(loan, owed=loan.owed - paid))
        if play.settings.banker_keeps_interest and power != BANKER and BANKER in play.state.powers:
            interest = min(paid, max(loan.owed - loan.principal, 0))
            play.post(Posting("Bank", BANKER, interest, "florins", "Interest", f"paid by {power}"))
    play.tell_privately(LoanPaid(power, florins, debt(play.state, power), early), power, BANKER)


def _lend(play: TurnContext, loan: Loan) -> None:
    power, reason = loan.power, f"loan due in {loan.due}"
    play.state.loans.append(loan)
    play.post(Posting("Bank", power, loan.principal, "florins", "Loans", reason))
    play.tell_privately(LoanTaken(power, loan.principal, loan.owed, loan.due), power, BANKER)


def _coming_turns(form: RulingForm) -> list[Turn]:
    now, seasons = form.state.turn, range(form.game.settings.seasons)
    turns = (Turn(year, season) for year in range(now.year, now.year + 4) for season in seasons)
    return [turn for turn in turns if turn >= now]


class SetDebt(Ruling, frozen=True):
    """Replace what a power owes at that turn; with no turn, all that it owes."""

    FORM = (
        DeskForm(
            "Money: set a debt",
            lambda form: SetDebt(form.power(), form.sum(), form.among("Due", _coming_turns(form))),
        ),
        DeskForm("Money: clear all debts", lambda form: SetDebt(form.power(), 0)),
    )
    SYNTAX = Syntax(
        "debt <power> <florins:money> [[,] due [in] <due:turn>]",
        example="debt France: 12d due Spring 1496",
    )

    power: str
    florins: int
    due: Turn | None = None

    def body(self) -> str:
        return f"debt {self.power}: {money(self.florins)}" + (f" due {self.due}" * bool(self.due))

    def apply(self, play: TurnContext) -> None:
        must_be_playing(play, self.power)
        if self.florins and not self.due:
            raise InvalidRuling("a debt needs a date.", f"Add one, such as 'due {play.turn}'.")
        play.state.loans = [
            loan
            for loan in play.state.loans
            if loan.power != self.power or self.due not in (None, loan.due)
        ]
        if self.florins and self.due:
            play.state.loans.append(Loan(self.power, self.florins, 0, self.florins, self.due))


class SetDefault(Ruling, frozen=True):
    """Bar a power from the bank, or let it back."""

    FORM = DeskForm(
        "Money: bar from the bank", lambda form: SetDefault(form.power(), form.flag("Barred"))
    )
    SYNTAX = Syntax("default <power> <barred:flag>", example="default France: no")

    power: str
    barred: bool

    def body(self) -> str:
        return f"default {self.power}: {yes_or_no(self.barred)}"

    def apply(self, play: TurnContext) -> None:
        must_be_playing(play, self.power)
        (play.state.defaulters.add if self.barred else play.state.defaulters.discard)(self.power)


RULE = Rule(orders=[Repay, Borrow], rulings=[SetDebt, SetDefault], questions=[LoanQuestion])
