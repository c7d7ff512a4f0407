"""Assassination (§11.1, §11.2). Its effects on the realm follow in the next step."""

from italianwars.model.events.court import AssassinSent, Attempt, RulerAttacked
from italianwars.model.orders.court import Assassinate
from italianwars.model.scenario import PAPACY
from italianwars.rules.court.causes import record_cause
from italianwars.rules.court.plots import PLAIN_FAILURE, fund_plots, roll_plot
from italianwars.rules.court.succession import ruler_dies, ruler_name
from italianwars.rules.play import TurnContext


def send_assassins(play: TurnContext) -> None:
    """All plots strike at once, so a ruler dies only once and a dead ruler's own plot goes on."""
    by_victim: dict[str, list[Attempt]] = {}
    for plot in fund_plots(play, Assassinate):
        attempts = roll_plot(play, plot, "assassinate", AssassinSent)
        for attempt in attempts:
            play.tell_privately(attempt, plot.sponsor)
        if plot.order.power == PAPACY:
            hidden = attempts[-1].band.agent != "captured"
            record_cause(play.state, plot.sponsor, "assassination", hidden=hidden)
        by_victim.setdefault(plot.order.power, []).extend(attempts)
    for victim, attempts in sorted(by_victim.items()):
        _break_the_news(play, victim, attempts)


def _break_the_news(play: TurnContext, victim: str, attempts: list[Attempt]) -> None:
    """Tell it in an order made of public facts alone, for the sponsors' order would betray them."""
    ruler = ruler_name(play.game, play.state, victim)
    news = [
        RulerAttacked(victim, ruler, each.band, _named(each))
        for each in attempts
        if each.band != PLAIN_FAILURE
    ]
    deaths = [each for each in news if each.band.success == "full"]
    for each in sorted((x for x in news if x not in deaths), key=lambda x: x.sponsor or ""):
        play.announce(each)
    if deaths:
        play.announce(max(deaths, key=lambda each: each.band.agent == "killed"))
        ruler_dies(play, victim, "assassinated")
        play.turmoil.add(victim)


def _named(attempt: Attempt) -> str | None:
    return attempt.sponsor if attempt.band.agent == "captured" else None
