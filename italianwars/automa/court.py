"""The automa's cards, honours and dealings with the Church."""

from itertools import islice

from italianwars.automa.plan import Plan
from italianwars.automa.treasury import commitments
from italianwars.automa.worth import worth
from italianwars.core.card_clauses import Target
from italianwars.core.cards import Card
from italianwars.core.scenario import PAPACY
from italianwars.rules import chivalry
from italianwars.rules.cards import requirements
from italianwars.rules.cards.legality import card_hindrance, card_targets
from italianwars.rules.chivalry import Award, Degrade
from italianwars.rules.church import causes
from italianwars.rules.church.excommunication import Excommunicate
from italianwars.rules.loans import debt
from italianwars.rules.plots.assassination import Assassinate
from italianwars.rules.plots.attempts import attempt_price

WEIGHED = {Target.POWER: 3, Target.FREE_CARDINAL: 1}  # of the legal targets; of other kinds, all
MOST_PLEDGED = 3  # influence
RICH = 3  # times the price of an assassination


def play_cards(plan: Plan) -> None:
    """Play every card that does it good and that it can afford; a marriage last.

    Money comes only once a year, so a card still held after Summer is kept, unless for a ban.
    """
    keeps = plan.state.turn.season > 1 and plan.power not in plan.state.court.bans
    if keeps or not plan.game.settings.cards:
        return
    hand = [plan.game.tables.cards.get(number) for number in plan.state.cards.hand(plan.power)]
    cards = [card for card in hand if card and not card.for_plots and not card.needs_ruling]
    for card in sorted(cards, key=lambda card: card.is_marriage):
        price = card.price()
        if price and price > plan.florins - commitments(plan):
            continue
        if _play(plan, card) and card.is_marriage:
            return


def _play(plan: Plan, card: Card) -> bool:
    """Where it is worth most. It harms the rivals with most prestige, and weds those with least."""
    at = plan.game, plan.state, plan.power
    if requirements.bars_player(*at, card):
        return False
    prestige = plan.state.balances["prestige"]
    targets = card_targets(*at, card)
    if card.target in (Target.PROVINCE, Target.RIVAL_PROVINCE):
        near = _borders(plan)
        targets = [x for x in targets if x in near]
    sign = -1 if card.is_marriage else 1
    targets.sort(key=lambda target: -sign * prestige.get(target or "", 0))
    legal = (x for x in targets if not card_hindrance(*at, card, x))
    merits = {x: worth(*at, card, x) for x in islice(legal, WEIGHED.get(card.target))}
    target = max(merits, key=merits.__getitem__, default=None)
    if good := merits.get(target, 0) > 0:
        plan.play_card(card, target)
    return good


def _borders(plan: Plan) -> set[str]:
    """The areas next to its provinces."""
    return {x for own in plan.state.provinces(plan.power) for x in plan.board.neighbours[own]}


def hold_court(plan: Plan) -> None:
    _honour_itself(plan)
    if plan.power == PAPACY:
        _excommunicate(plan)


def plot(plan: Plan) -> None:
    """With money to spare, it sends an assassin to the largest power on its borders."""
    game, state, power = plan.game, plan.state, plan.power
    price = attempt_price(game, "assassination")
    if plan.florins - debt(state, power) < RICH * price:
        return
    if any(unit.siege for unit in state.units(power)):  # the town might give in unasked
        return
    near = set(map(state.control.get, _borders(plan)))
    attempts = [x for x in Assassinate.legal(game, state, power) if x.power in near]
    if attempts:
        plan.add(max(attempts, key=lambda each: len(state.provinces(each.power))), price)


def _honour_itself(plan: Plan) -> None:
    """It takes the orders in its own gift, and strips them from a rival that is not behind it."""
    game, state, power = plan.game, plan.state, plan.power
    left, prestige = chivalry.awards_left(state, power), state.balances["prestige"]
    for honour in game.tables.chivalry.values():
        if honour.power != power:
            continue
        members, award = state.court.knights.get(honour.id, ()), Award(honour.name, power)
        if left > 0 and power not in members and not award.check(game, state, power):
            plan.add(award)
            left -= 1
        for member in members:
            if member != power and prestige[member] >= prestige[power]:
                plan.add(Degrade(member, honour.name))


def _excommunicate(plan: Plan) -> None:
    """The Pope brings one proven charge a turn, against whoever has most prestige to lose."""
    game, state = plan.game, plan.state
    pledge = min(state.balance(PAPACY, "influence"), MOST_PLEDGED)
    charges = (Excommunicate(x.power, x.charge, pledge) for x in causes.open_causes(state))
    legal = [x for x in charges if not x.check(game, state, PAPACY)]
    if legal:
        plan.add(max(legal, key=lambda charge: state.balance(charge.power, "prestige")))
