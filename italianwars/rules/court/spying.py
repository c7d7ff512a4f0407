"""Spying (§11.4)."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from italianwars.model.court import Secret
from italianwars.model.events.court import Attempt, SpyCaught, SpyReported, SpySent
from italianwars.model.money import DUCAT
from italianwars.model.orders.court import Spy
from italianwars.rules.court.plots import fund_plots, roll_plot
from italianwars.rules.play import TurnContext

Item = TypeVar("Item")

ROUGHLY = 5 * DUCAT  # a treasury partly learnt is known to the nearest such sum


def send_spies(play: TurnContext) -> None:
    caught = []
    for plot in fund_plots(play, Spy):
        for attempt in roll_plot(play, plot, "spy", SpySent):
            play.tell_privately(attempt, plot.sponsor)
            if attempt.band.success != "none":
                play.tell_privately(_report(play, attempt, plot.order.seeking), plot.sponsor)
            if attempt.band.agent != "escaped":
                named = plot.sponsor if attempt.band.agent == "captured" else None
                caught.append(SpyCaught(attempt.victim, named))
    # The sponsors' order would hint at whose the dead spies were.
    for news in sorted(caught, key=lambda each: (each.victim, each.sponsor or "")):
        play.announce(news)


def _report(play: TurnContext, attempt: Attempt, seeking: Secret) -> SpyReported:
    state, victim, whole = play.state, attempt.victim, attempt.band.success == "full"
    report = SpyReported(attempt.sponsor, victim, seeking, whole)
    if seeking == "treasury":
        held = state.balance(victim)
        rounded = (held + ROUGHLY // 2) // ROUGHLY * ROUGHLY
        return replace(report, florins=held if whole else rounded)
    if seeking == "cards":
        hand = sorted(state.cards.hands.get(victim, ()))
        seen = _learnt(play, attempt, hand)
        return replace(report, cards=tuple((card, play.tables.cards[card].title) for card in seen))
    unknown = [
        pact
        for pact in state.court.pacts
        if pact.secret and victim in pact.parties and attempt.sponsor not in pact.parties
    ]
    return replace(report, pacts=_learnt(play, attempt, unknown))


def _learnt(play: TurnContext, attempt: Attempt, items: Sequence[Item]) -> tuple[Item, ...]:
    """All the items; or for a partial success half, rounded up, with a die to pick each."""
    if attempt.band.success == "full" or len(items) < 2:
        return tuple(items)
    left = list(range(len(items)))
    roll = play.roll(f"{attempt.roll.name} picks", *range(len(items), len(items) // 2, -1))
    return tuple(items[index] for index in sorted(left.pop(face - 1) for face in roll.faces))
