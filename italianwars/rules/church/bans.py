"""The ban in force: its effects, and its end (§12.3, §12.4)."""

from italianwars.core.calendar import Turn
from italianwars.core.cards import Act, Effect
from italianwars.core.court import Ban
from italianwars.core.english import counted, yes_or_no
from italianwars.core.events import Event, Topic
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling
from italianwars.core.rule import Rule
from italianwars.core.scenario import PAPACY
from italianwars.core.state import Modifier
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.rulings import must_be_playing

KIND = "Excommunication"
PRESTIGE_AT_ONCE = 5
INFLUENCE_AT_ONCE = 5
PRESTIGE_EACH_TURN = 1
GOTT_HILF_MIR = "gott hilf mir"


class BanEndured(Event, frozen=True):
    TOPIC, RULE = Topic.COURT, "§12.3"
    power: str
    prestige: int

    def sentence(self) -> str:
        points = counted(self.prestige, "point")
        return f"{self.power} lay another season under the ban, and lost {points} of prestige."


class BanLifted(Event, frozen=True):
    TOPIC, RULE = Topic.COURT, "§12.4"
    power: str
    way: str

    def sentence(self) -> str:
        return f"The ban on {self.power} was lifted: {self.way}."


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


def must_answer_to_the_pope(play: TurnContext, power: str) -> None:
    must_be_playing(play, power)
    if power == PAPACY:
        raise InvalidRuling("the Pope cannot be excommunicated.", "Name another power.")


class LiftsBan(Effect, frozen=True):
    PHRASE, TEXT = "ban is lifted", "any excommunication of {who} is lifted"

    def apply(self, play: TurnContext, act: Act) -> None:
        lift_ban(play, act.power, f"it played {act.card.title}")
        if play.settings.gott_hilf_mir == "everyone" and GOTT_HILF_MIR in act.card.title.casefold():
            _negate_the_year(play, act)


def _negate_the_year(play: TurnContext, act: Act) -> None:
    """§12.4 as written: the year's bans fall, and no other can follow in it."""
    state, year_end = play.state, Turn(play.turn.year, play.settings.seasons - 1)
    for power in state.powers:
        ban = state.court.bans.get(power)
        if ban and ban.since.year == play.turn.year:
            lift_ban(play, power, f"{act.power} played {act.card.title}")
        if power not in (act.power, PAPACY):
            proof = Modifier(power, "ban-proof", 1, act.card.title, act.question, year_end)
            state.modifiers.append(proof)


class SetBan(Ruling, frozen=True):
    """Excommunicate a power, or lift its ban."""

    FORM = DeskForm(
        "Court: excommunication", lambda form: SetBan(form.power(), form.flag("Under the ban"))
    )
    SYNTAX = Syntax("(ban | excommunicated) <power> <banned:flag>", example="ban France: yes")

    power: str
    banned: bool

    def body(self) -> str:
        return f"ban {self.power}: {yes_or_no(self.banned)}"

    def apply(self, play: TurnContext) -> None:
        if self.banned:
            must_answer_to_the_pope(play, self.power)
            play.state.court.bans.setdefault(self.power, Ban(play.turn))
        else:
            play.state.court.bans.pop(self.power, None)


RULE = Rule(rulings=[SetBan])
