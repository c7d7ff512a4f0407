"""A position's powers, with their money, cards and courts."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from italianwars.core.calendar import Turn
from italianwars.core.card_phrases import MODIFIERS
from italianwars.core.cards import InPlay, card_label
from italianwars.core.court import Ban, Cause, Pact
from italianwars.core.game import Game
from italianwars.core.money import CURRENCIES
from italianwars.core.scenario import PAPACY
from italianwars.core.state import Loan, Modifier, State
from italianwars.game_data.position import rows as the
from italianwars.game_data.position.book import PositionBook
from italianwars.game_data.position.rows import NONE, REGENT
from italianwars.game_data.records import Fault, Records
from italianwars.game_data.text import nearest
from italianwars.rules.cards.legality import act_of
from italianwars.rules.cards.prodigies import Devises, TakesProdigy
from italianwars.rules.succession import enthrone, heir


def read_court(book: PositionBook, state: State, usual: State) -> None:
    court, playing = state.court, state.powers
    named = {row.cardinal: row.power for row in book.read(the.CARDINALS) if row.power}
    owners = usual.court.cardinals | named
    court.cardinals = {key: power for key, power in owners.items() if power in playing}
    members = {
        key: tuple(x for x in held if x in playing) for key, held in usual.court.knights.items()
    }
    members |= {x.order: x.members for x in book.read(the.KNIGHTS) if x.members}
    court.knights = {key: held for key, held in members.items() if held and NONE not in held}
    court.causes = [Cause(*structs.astuple(row)) for row in book.read(the.CAUSES)]
    for entry, row in book.read(the.TREATIES).rows.items():
        if row.power == row.other:
            book.fault(entry, "other", "A treaty is between two powers.", "Name another.")
        first, second = sorted((row.power, row.other))
        since = Turn.from_slug(row.since) if row.since else state.turn
        court.pacts.append(Pact(row.kind, (first, second), row.terms, row.secret, since))
    for leader in book.read(the.LEADERS):
        state.forces.dead.update([leader.leader] * leader.dead)
        state.forces.activated.update([leader.leader] * leader.made_active)
        state.forces.retired.update([leader.leader] * leader.made_inactive)
    state.forces.hired = {row.lot: row.power for row in book.read(the.HIRED)}


def read_powers(
    book: PositionBook, game: Game, state: State, usual: State, powers: Records[the.PowerRow]
) -> None:
    """After the court, from which a blank prestige and a blank ruler follow."""
    court = state.court
    honours = [*court.cardinals.values(), *(x for held in court.knights.values() for x in held)]
    rows = {row.power: row for row in powers}
    state.balances = {currency: {} for currency in CURRENCIES}
    for power in (*state.powers, *state.eliminated):
        row = rows.get(power, the.PowerRow(power))
        florins = usual.balance(power) * (not row.eliminated)
        state.balances["florins"][power] = florins if row.treasury is None else row.treasury
        prestige = honours.count(power) if row.prestige is None else row.prestige
        state.balances["prestige"][power] = prestige
        state.balances["influence"][power] = row.influence
        known = row.innovations or usual.innovations.get(power, ())
        state.innovations |= {power: known} if known and NONE not in known else {}
        if row.ruler != REGENT and (row.ruler or not row.eliminated):
            enthrone(state, power, game.tables.leaders.get(row.ruler) or heir(game, state, power))
    book.problems += powers.check(partial(_read_power, game, state))


def _read_power(game: Game, state: State, row: the.PowerRow) -> Iterator[Fault]:
    power, ruler = row.power, game.tables.leaders.get(row.ruler)
    if ruler and (ruler.power != power or (ruler.id in state.forces.dead and not row.eliminated)):
        yield "ruler", f"{ruler.name} is dead, or no leader of {power}.", "Name another."
    hand = [int(card) for card in row.hand if card != NONE]
    for card in dict.fromkeys(hand):
        if card in state.cards.out_of_deck() or hand.count(card) > 1:
            what = f"Card {card} is there twice, or in another hand."
            yield "hand", what, "Keep it in one place."
    state.cards.hands |= {power: tuple(hand)} if row.hand else {}
    state.cards.coming |= {power: row.innovations_coming} if row.innovations_coming else {}
    state.defaulters.update([power] * row.barred_from_bank)
    if row.conquered_by and (row.conquered_by == power or row.conquered_by not in state.powers):
        yield "conquered_by", "A conqueror is another power in the game.", "Name one."
    state.conquests |= {power: row.conquered_by} if row.conquered_by else {}
    if row.excommunicated_since or row.excommunicated_for:
        since = Turn.from_slug(row.excommunicated_since or state.turn.slug)
        state.court.bans[power] = Ban(since, row.excommunicated_for)
        if power == PAPACY:
            yield "excommunicated_since", "The Pope cannot be excommunicated.", "Leave this empty."
    if row.last_award_year:
        state.court.awards[power] = row.last_award_year, row.awards_that_year or 1
    state.forces.raised |= {power: row.units_ever_raised} if row.units_ever_raised else {}


def read_loans(book: PositionBook, state: State) -> None:
    for row in book.read(the.LOANS):
        principal = row.owed if row.principal is None else row.principal
        interest = max(row.owed - principal, 0) if row.interest is None else row.interest
        state.loans.append(Loan(row.power, principal, interest, row.owed, Turn.from_slug(row.due)))


def read_cards_in_play(book: PositionBook, game: Game, state: State) -> None:
    cards, effects = book.read(the.CARDS), book.read(the.EFFECTS)
    for effect in effects:
        until = Turn.from_slug(effect.until) if effect.until else None
        state.modifiers.append(
            Modifier(effect.power, effect.on, effect.amount, effect.label, effect.source, until)
        )
    book.problems += cards.check(partial(_lay_down, game, state, cards))
    sources = {card_label(each.card) for each in state.cards.in_play}

    def faults(effect: the.EffectRow) -> Iterator[Fault]:
        if effect.source.startswith("card ") and not effect.until and effect.source not in sources:
            remedy = "Delete the row, or say until when it lasts."
            yield "source", f"{effect.source} is not in play.", remedy
        if effect.on not in MODIFIERS and (near := nearest(effect.on, list(MODIFIERS), 0.7)):
            yield "on", f"No rule looks for {effect.on}.", f"Is it {near}?"

    book.problems += effects.check(faults) if cards.whole else ()


def _lay_down(
    game: Game, state: State, rows: Records[the.CardRow], row: the.CardRow
) -> Iterator[Fault]:
    card, prodigy = game.tables.cards[int(row.card)], int(row.prodigy or 0)
    if card.id in state.cards.out_of_deck():
        yield "card", f"Card {card.id} is also in a hand.", "Keep it in one place."
    if devised := card.effect(Devises):
        field = devised.slots.word
        own = (game.tables.cards[int(x.card)] for x in rows if x.power == row.power)
        fit = [x.id for x in own if (its := x.effect(TakesProdigy)) and its.slots.word == field]
        if not fit or prodigy not in (0, *fit):
            yield "prodigy", f"{row.power} has no such prodigy of {field} in play.", "Add its row."
        prodigy = prodigy or next(iter(fit), 0)
    target = row.target or None
    in_play = InPlay(card.id, row.power, target, prodigy or None, row.waits_for_spring)
    state.cards.in_play.append(in_play)
    act = act_of(state, card, row.power, target)
    if row.lapsed or row.waits_for_spring or any(x.source == act.question for x in state.modifiers):
        return
    for effect in card.effects:
        if effect.modifier and effect.lasts and act.subject(effect) in state.powers:
            modifier = Modifier(act.subject(effect), *effect.modifier, card.title, act.question)
            state.modifiers.append(modifier)
        elif effect.modifier and effect.lasts:
            yield "target", f"Card {card.id} is played on {card.target.text}.", "Name it in full."
