"""Carrying out a card's effects."""

from collections.abc import Iterable

from italianwars.core.calendar import Turn
from italianwars.core.card_phrases import THIS_TURN, THIS_YEAR, WHILE_IN_PLAY
from italianwars.core.cards import Act, Effect
from italianwars.core.state import Modifier
from italianwars.core.turn import TurnContext
from italianwars.rules import disasters


def take_effect(play: TurnContext, act: Act, effects: Iterable[Effect]) -> None:
    """Carry out effects in the order written, passing over any that has lost its point."""
    for effect in effects:
        power = act.subject(effect)
        if power in play.state.powers and not effect.check(play.game, play.state, act):
            amount = effect.sure_sum(play.game, play.state, power)
            play.credit(power, amount, effect.ACCOUNT, str(act.named), effect.slots.currency)
            set_modifier(play, act, effect)
            effect.apply(play, act)


def set_modifier(play: TurnContext, act: Act, effect: Effect) -> None:
    """Put in force the standing effect that this is, or that the rules attach to it, if any."""
    if effect.modifier:
        (on, amount), power = effect.modifier, act.subject(effect)
        until = _last_turn(play.turn, effect.slots.span or WHILE_IN_PLAY, play.settings.seasons)
        play.state.modifiers.append(
            Modifier(power, on, amount, act.card.title, act.question, until)
        )
        for area in play.state.provinces(power) if on == "famine-proof" else ():
            disasters.end_famine(play, area)


def _last_turn(now: Turn, span: str, seasons: int) -> Turn | None:
    """So many years run from this turn, and take in just so many Springs and year's ends."""
    if span == WHILE_IN_PLAY:
        return None
    if span == THIS_TURN:
        return now
    if span == THIS_YEAR:
        return Turn(now.year, seasons - 1)
    year, season = divmod(now.season + int(span.split()[1]) * seasons - 1, seasons)
    return Turn(now.year + year, season)


class StaysInPlay(Effect, frozen=True):
    PHRASE, TEXT = "stays in play", "the card stays in play"
    LASTS = IDLE = True
