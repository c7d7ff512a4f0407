"""A power's private packet, made from its own sight of the turn and nothing else."""

from collections.abc import Callable, Iterator, Sequence

from italianwars.campaign.notices import Notices
from italianwars.core.english import capital, counted, listed
from italianwars.core.events import Topic
from italianwars.core.money import Currency, money
from italianwars.core.returns import Reading
from italianwars.papers import forces
from italianwars.papers.affairs import house_listings
from italianwars.papers.carried import Past, PastEntry
from italianwars.papers.document import (
    Aside,
    Block,
    Cell,
    Document,
    Face,
    Faces,
    Heading,
    KeyFigures,
    Panel,
    Row,
    paragraphs,
    section,
    table,
)
from italianwars.papers.duties import Duty
from italianwars.papers.results import is_opening, orders_table, told
from italianwars.papers.return_template import ReturnTemplate
from italianwars.rules.cards.hands import CardsDealt, CardTransferred
from italianwars.rules.income import fixed_income
from italianwars.rules.loans import credit_left, debt
from italianwars.rules.plots.spying import SpyReported
from italianwars.rules.succession import diplomacy, ruler_name
from italianwars.rules.treaties import pact_words
from italianwars.rules.victory import victory_points
from italianwars.views.house import is_plain
from italianwars.views.player_view import PlayerView

NEWS_HEADINGS = (
    "The game master announces",
    "Your orders",
    "Lines not read as written",
    "Private notices",
)

_PRIVATE = [Topic.REFUSED, *(topic for topic in Topic if topic != Topic.REFUSED)]


def packet(
    campaign: str,
    view: PlayerView,
    past: Past,
    duties: Sequence[Duty],
    template: ReturnTemplate | None,
    notices: Notices,
) -> Document:
    """`template` is the Return that goes with it, if one is wanted."""
    power = view.reader or ""
    private = [x for x in view.events if not x.public and not isinstance(x, SpyReported)]
    musters = template and template.part != "first" and template.state.turn.is_spring
    reports = (f"{report.when}: {report.text}" for _, report in sorted(past.reports.items()))
    signed = (pact for pact in view.state.court.pacts if power in pact.parties)
    pacts = (f"{capital(pact_words(pact, '“”'))}." for pact in signed)
    deadline: list[Duty] = [(f"The deadline is {notices.when}.", ())] if notices.deadline else []
    blocks = [
        key_figures(view, power),
        Panel("What you must do" if template or view.waiting else "The end", [*deadline, *duties]),
        *section(Heading("The game master announces"), paragraphs(notices.announcements)),
        *section(Heading("Your orders", str(view.turn)), orders_table(view.events, power)),
        *section(Heading("Lines not read as written"), _doubts(view.readings)),
        *section(Heading("Private notices"), told(private, _PRIVATE)),
        *section(Heading("What your spies learnt", "§11.4"), paragraphs(reports)),
        *section(Heading("Treaties and marriages"), paragraphs(pacts)),
        *_cards(view, power),
        *house_listings(view),
    ]
    if not is_plain(view.game):
        blocks += [
            *_statement(view, power),
            *_prestige_record(view, power, past),
            *forces.order_of_battle(view, power),
            *forces.honours(past),
            *(forces.muster_roll(view, power) if musters else ()),
        ]
    when = "before" if is_opening(view) else "during" if view.waiting else "after"
    return Document(
        campaign=campaign,
        title=power,
        subtitle=f"Private packet, {when} {view.turn}",
        readers=f"Secret: for {power} and the game master",
        blocks=blocks,
        power=power,
    )


def key_figures(view: PlayerView, power: str) -> KeyFigures:
    game, state = view.game, view.state
    points = "Victory points", str(victory_points(game, state).get(power, 0))
    if is_plain(game):
        return KeyFigures([("Units", str(len(state.units(power)))), points])
    return KeyFigures(
        [
            ("Ruler", capital(ruler_name(game, state, power))),
            ("Treasury", money(state.balance(power))),
            ("Debt", money(owed) if (owed := debt(state, power)) else "none"),
            ("Prestige", str(state.balance(power, "prestige"))),
            ("Influence", str(state.balance(power, "influence"))),
            ("Diplomacy", str(diplomacy(game, state, power))),
            points,
        ]
    )


def _doubts(readings: Sequence[Reading]) -> list[Block]:
    rows: list[Row] = [
        [
            str(each.line),
            Cell(each.typed, "typed"),
            f"Read as “{each.order}”. {each.note}" if each.status == "warning" else each.note,
        ]
        for each in readings
        if each.status in ("warning", "replaced")
    ]
    return table("Line 6, You wrote 40, What was made of it 54", rows)


def _cards(view: PlayerView, power: str) -> list[Block]:
    limit = counted(diplomacy(view.game, view.state, power), "card")
    faces = list(_faces(view, power))
    heading = Heading("Your cards", f"you may keep {limit} in hand at a turn's end")
    return section(heading, [Faces(faces)] * bool(faces))


def _faces(view: PlayerView, power: str) -> Iterator[Face]:
    new = {card.id for event in view.happened(CardsDealt) for card in event.cards}
    new |= {event.card.id for event in view.happened(CardTransferred)}
    held = {x: "new" if x in new else "held" for x in view.state.cards.hand(power)}
    for each in view.state.cards.played_by(power):
        held[each.card] = "from Spring" if each.waiting else "in play"
    for number, status in held.items():
        if card := view.game.tables.cards.get(number):
            yield Face(number, card.title, card.text, card.rules, status, card.lasting)


def _statement(view: PlayerView, power: str) -> Iterator[Block]:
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


def _prestige_record(view: PlayerView, power: str, past: Past) -> Iterator[Block]:
    """§2.0 VIII."""
    rows: list[Row] = []
    total = 0
    older = [PastEntry("Earlier", k, "brought forward", x) for k, x in sorted(past.forward.items())]
    for each in (*older, *past.entries):
        total += each.points
        gain = Cell(f"{each.points:+}", "bad" if each.points < 0 else "good")
        rows.append([each.when, each.kind, capital(each.reason), gain, str(total)])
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
