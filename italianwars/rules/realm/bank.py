"""Gifts, loans and default (§8.4, §16)."""

from msgspec.structs import replace

from italianwars.model.calendar import Turn
from italianwars.model.events.realm import Defaulted, GiftMade, LoanPaid, LoanTaken
from italianwars.model.game import Game
from italianwars.model.money import DUCAT, Posting, money
from italianwars.model.orders.money import Borrow, Give, Repay
from italianwars.model.scenario import BANKER
from italianwars.model.state import Loan, State
from italianwars.rules.play import TurnContext
from italianwars.rules.standing_orders import written_once

PERCENT_FOR_YEARS = {1: 20, 2: 50}


def do_banking(play: TurnContext) -> None:
    for power, repay in written_once(play, Repay, "§16.3"):
        _repay(play, power, repay)
    _make_gifts(play)
    for power, borrow in written_once(play, Borrow, "§16.2"):
        _lend(play, power, borrow)
    for power in play.state.powers:
        _collect(play, power)


def loans_of(state: State, power: str) -> list[Loan]:
    """The earliest due first."""
    return sorted((loan for loan in state.loans if loan.power == power), key=lambda x: x.due)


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


def _cannot_borrow(game: Game, state: State, power: str, order: Borrow) -> tuple[str, str] | None:
    if power in state.defaulters:
        return "the bank never lends again to a power that has defaulted", "§16.4"
    if order.years not in PERCENT_FOR_YEARS:
        return "the bank lends for one year or for two", "§16.3"
    if not order.florins:
        return "a loan must be of at least a florin", "§16.2"
    if order.florins > (left := credit_left(game, state, power)):
        return f"the bank will lend only {money(left)} more", "§16.2"
    return None


def _lend(play: TurnContext, power: str, order: Borrow) -> None:
    if fault := _cannot_borrow(play.game, play.state, power, order):
        play.refuse(power, order, *fault)
        return
    loan = new_loan(power, order, play.turn)
    play.state.loans.append(loan)
    reason = f"loan due in {loan.due}"
    play.post(Posting("Bank", power, order.florins, "florins", "Loans", reason))
    play.tell_privately(LoanTaken(power, loan.principal, loan.owed, loan.due), power, BANKER)


def _repay(play: TurnContext, power: str, order: Repay) -> None:
    florins = min(order.florins, debt(play.state, power))
    if not florins:
        play.refuse(power, order, "there is nothing to repay", "§16.3")
    elif play.affords(power, order, florins, "§16.3"):
        _pay_off(play, power, florins, early=True)


def _collect(play: TurnContext, power: str) -> None:
    due = [loan for loan in loans_of(play.state, power) if loan.due <= play.turn]
    owed = sum(loan.owed for loan in due)
    if owed > play.state.balance(power):
        held = play.state.balance(power)
        play.post(Posting(power, "Bank", held, "florins", "Loans", "seized in default"))
        play.state.loans = [loan for loan in play.state.loans if loan not in due]
        play.state.defaulters.add(power)
        play.defaulted.add(power)
        play.turmoil.add(power)
        play.announce(Defaulted(power))
    elif owed:
        _pay_off(play, power, owed, early=False)


def _pay_off(play: TurnContext, power: str, florins: int, *, early: bool) -> None:
    play.post(Posting(power, "Bank", florins, "florins", "Loans", "repayment"))
    left = florins
    for loan in loans_of(play.state, power):
        paid = min(left, loan.owed)
        left -= paid
        play.state.loans.remove(loan)
        if paid < loan.owed:
            play.state.loans.append(replace(loan, owed=loan.owed - paid))
        _pay_the_banker(play, power, min(paid, max(loan.owed - loan.principal, 0)))
    play.tell_privately(LoanPaid(power, florins, debt(play.state, power), early), power, BANKER)


def _pay_the_banker(play: TurnContext, power: str, interest: int) -> None:
    if play.settings.banker_keeps_interest and power != BANKER and BANKER in play.state.powers:
        play.post(Posting("Bank", BANKER, interest, "florins", "Interest", f"paid by {power}"))


def _make_gifts(play: TurnContext) -> None:
    """Gifts cross on the road: each is paid from what its giver had before any arrived."""
    promised = dict.fromkeys(play.state.powers, 0)
    gifts = []
    for power, gift in written_once(play, Give, "§8.4"):
        if gift.power == power or gift.power not in promised:
            play.refuse(power, gift, "a gift goes to another power in the game", "§8.4")
        elif play.affords(power, gift, promised[power] + gift.florins, "§8.4"):
            promised[power] += gift.florins
            gifts.append(GiftMade(power, gift.power, gift.florins))
    for made in gifts:
        reason = f"gift from {made.power} to {made.to}"
        play.post(Posting(made.power, made.to, made.florins, "florins", "Gifts", reason))
        play.tell_privately(made, made.power, made.to)
