"""A power's statement of account, and its Prestige Record Sheet (§2.0 VIII)."""

from collections.abc import Callable, Iterator

from italianwars.core.english import capital, listed
from italianwars.core.money import Currency, money
from italianwars.papers.carried import Past
from italianwars.papers.document import (
    Aside,
    Block,
    Cell,
    Heading,
    Row,
    paragraphs,
    section,
    table,
)
from italianwars.rules.income import fixed_income
from italianwars.rules.loans import credit_left
from italianwars.views.player_view import PlayerView


def statement(view: PlayerView, power: str) -> Iterator[Block]:
    yield Heading("Statement of account", "1 ducat (d) is 100 florins (f)")
    yield from _account(view, power, "florins", money)
    if not view.state.over and power in view.state.powers:
        income = sum(item.florins for item in fixed_income(view.game, view.state, power))
        credit = credit_left(view.game, view.state, power)
        yield Aside(
            f"As the board stands, your fixed income is {money(income)} a year. "
            + (f"The bank would lend you {money(credit)}." if credit else "The bank will not lend.")
        )
    yield from section(Heading("Loans", "§16"), _loans(view))
    if any(each.currency == "influence" for each in view.postings):
        yield Heading("Influence", "§12.2")
        yield from _account(view, power, "influence", str)


def prestige_record(view: PlayerView, power: str, past: Past) -> Iterator[Block]:
    rows: list[Row] = []
    total = 0
    older = [("Earlier", kind, "brought forward", x) for kind, x in sorted(past.forward.items())]
    for when, kind, reason, points in (
        *older,
        *((x.when, x.kind, x.reason, x.points) for x in past.entries),
    ):
        total += points
        gain = Cell(f"{points:+}", "bad" if points < 0 else "good")
        rows.append([when, kind, capital(reason), gain, str(total)])
    held = Cell(str(view.state.balance(power, "prestige")), "strong")
    rows.append(["", "", Cell("Prestige now", "strong"), "", held])
    yield Heading("Prestige Record Sheet", "VIII")
    yield from table("Turn 13, Kind 17, Reason 56, Points 7>, Total 7>", rows)
    if past.forward:
        yield from paragraphs(_honours(view, power))


def _honours(view: PlayerView, power: str) -> Iterator[str]:
    """What the points brought forward stand for."""
    court, tables = view.state.court, view.game.tables
    cardinals = [x.name for x in tables.cardinals.values() if court.cardinals.get(x.id) == power]
    orders = [x.full_name for x in tables.chivalry.values() if power in court.knights.get(x.id, ())]
    yield f"Cardinals now owned, a point each: {listed(cardinals or ['none'])}."
    yield f"Orders now held, a point each: {listed(orders or ['none'])}."


def _account(
    view: PlayerView, power: str, currency: Currency, show: Callable[[int], str]
) -> list[Block]:
    moves = [each for each in view.postings if each.currency == currency]
    closing = view.state.balance(power, currency)
    balance = closing - sum(each.change_for(power) for each in moves)
    rows: list[Row] = [["", "Brought forward", "", "", show(balance)]]
    for each in moves:
        balance += (amount := each.change_for(power))
        sums = [show(amount), ""] if amount > 0 else ["", show(-amount)]
        rows.append([each.kind, capital(each.reason), *sums, show(balance)])
    rows.append(["", Cell("In hand", "strong"), "", "", Cell(show(closing), "strong")])
    return table("Kind 17, Item 50, In 11>, Out 11>, Balance 11>", rows)


def _loans(view: PlayerView) -> list[Block]:
    """The power's own; the banker knows of all (§16.1)."""
    rows: list[Row] = [
        [
            Cell(loan.power, "power"),
            str(loan.due),
            money(loan.principal),
            money(loan.interest),
            Cell(money(loan.owed), "strong"),
        ]
        for loan in sorted(view.state.loans, key=lambda x: (x.power != view.reader, x.due))
    ]
    return table("Borrower 30, Falls due 25, Borrowed 15>, Interest 15>, Still owed 15>", rows)
