"""The ban in force: its effects, and its end (§12.3, §12.4)."""

from italianwars.model.events.court import BanEndured, BanLifted
from italianwars.rules.play import TurnContext

KIND = "Excommunication"
PRESTIGE_AT_ONCE = 5
INFLUENCE_AT_ONCE = 5
PRESTIGE_EACH_TURN = 1


def lift_ban(play: TurnContext, power: str, way: str) -> None:
    """End the power's ban, if it has one. `way` is a clause: ``the Pope died``."""
    if play.state.court.bans.pop(power, None):
        play.announce(BanLifted(power, way))


def lift_all_bans(play: TurnContext, way: str) -> None:
    for power in sorted(play.state.court.bans):
        lift_ban(play, power, way)


def endure_bans(play: TurnContext) -> None:
    """Take the turn's prestige from each power banned in an earlier turn."""
    for power, ban in sorted(play.state.court.bans.items()):
        if ban.since < play.turn:
            play.credit(power, -PRESTIGE_EACH_TURN, KIND, "another turn under the ban", "prestige")
            play.announce(BanEndured(power, PRESTIGE_EACH_TURN))
