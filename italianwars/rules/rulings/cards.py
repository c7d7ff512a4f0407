"""Rulings on where a card is, and on military innovations."""

from italianwars.model.card_clauses import Verb
from italianwars.model.cards import Card
from italianwars.model.gm.cards import Deal, SetInnovation
from italianwars.rules.cards import effects, hands, lasting, playing
from italianwars.rules.play import TurnContext
from italianwars.rules.rulings.carry_out import InvalidRuling, carry_out, must_be_playing


@carry_out.register
def _deal(ruling: Deal, play: TurnContext) -> None:
    card = play.tables.cards.get(ruling.card)
    if card is None:
        raise InvalidRuling("the manifest has no such card.", "Give a number from cards.csv.")
    if not play.settings.cards:
        raise InvalidRuling("this campaign is played without cards.", "Set cards = true first.")
    if ruling.power:
        must_be_playing(play, ruling.power)
    for power in play.state.powers:
        if card.id in play.state.cards.hand(power):
            hands.put_back(play, power, [card.id], "ruling")
    lasting.end(play, card.id, "ruling")
    if ruling.power and ruling.in_play:
        _lay_down(play, card, ruling.power)
    elif ruling.power:
        hands.give(play, ruling.power, card.id)


def _lay_down(play: TurnContext, card: Card, power: str) -> None:
    """In force at once, with its lasting effects only: nothing is paid or gained."""
    standing = [effect for effect in card.effects if effect.lasts]
    if not standing or any(effect.slots.who == "target" for effect in standing):
        what = "that card has no lasting effect, or has one on another power."
        raise InvalidRuling(what, "Deal it to the hand, to be played from there.")
    devised = card.effect(Verb.INNOVATION)
    if devised and not lasting.prodigies_of(play.game, play.state, power, devised.slots.word):
        what = f"{power} has no prodigy of {devised.slots.word}."
        raise InvalidRuling(what, "Deal one into play first.")
    act = effects.Act(card, power)
    playing.put_in_play(play, act, waiting=False)
    for effect in standing:
        effects.set_modifier(play, act, effect)


@carry_out.register
def _innovation(ruling: SetInnovation, play: TurnContext) -> None:
    power, state = ruling.power, play.state
    must_be_playing(play, power)
    ids = [each.id for each in play.tables.innovations.values() if each.name == ruling.innovation]
    for held, wanted in ((state.innovations, "yes"), (state.cards.coming, "next Spring")):
        others = [each for each in held.get(power, ()) if each not in ids]
        held[power] = (*others, *(ids if ruling.state == wanted else ()))
