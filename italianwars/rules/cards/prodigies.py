"""Patronage: the yearly cost of prodigies, and what cards in play yield each year (§18.1)."""

from italianwars.model.card_clauses import Verb
from italianwars.model.events.cards import ProdigyPaid
from italianwars.rules.cards import effects, lasting
from italianwars.rules.play import TurnContext


def pay_prodigies(play: TurnContext) -> None:
    """Each is paid for the coming year, longest in service first. One not paid leaves."""
    for each in list(play.state.cards.in_play):
        card = play.tables.cards.get(each.card)
        if not card or not (talent := card.effect(Verb.PRODIGY)):
            continue
        cost, name = talent.slots.amount, lasting.named(play, card.id)
        if cost > play.state.balance(each.power):
            lasting.end(play, card.id, "unpaid")
        else:
            play.credit(each.power, -cost, effects.PATRONAGE, str(name))
            play.tell_privately(ProdigyPaid(each.power, name, cost), each.power)
    _yield(play)


def _yield(play: TurnContext) -> None:
    for each in play.state.cards.in_play:
        card = play.tables.cards.get(each.card)
        for effect in card.effects if card and not each.waiting else ():
            if effect.verb is Verb.YEARLY:
                name, slots = lasting.named(play, each.card), effect.slots
                play.credit(each.power, slots.amount, effects.KIND, str(name), slots.currency)
