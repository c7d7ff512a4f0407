"""Leaders who are wounded or taken in battle, and their ransom (ruling)."""

from msgspec.structs import replace

from italianwars.core.battlefield import Captive
from italianwars.core.events import Event, Topic
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling, RulingForm
from italianwars.core.manifests import Leader
from italianwars.core.money import MOST_FLORINS, Posting, money
from italianwars.core.rule import Rule
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax


class LeaderLost(Event, frozen=True):
    """What befell a leader at a battle. `leader` is his ID."""

    TOPIC, RULE = Topic.BATTLES, "ruling"

    battle: str
    power: str
    leader: str
    name: str


class LeaderWounded(LeaderLost, frozen=True):
    def sentence(self) -> str:
        return (
            f"{self.name}, of {self.power}, was wounded at {self.battle}, and leaves the field "
            "until the next muster."
        )


class LeaderCaptured(LeaderLost, frozen=True):
    captor: str

    def sentence(self) -> str:
        return (
            f"{self.name}, of {self.power}, was taken prisoner by {self.captor} at {self.battle}."
        )


def capture(play: TurnContext, battle: str, power: str, leader: Leader, captor: str) -> None:
    _keep(play, play.state.aftermath.captives | {leader.id: Captive(power, captor)})
    play.announce(LeaderCaptured(battle, power, leader.id, leader.name, captor))


def _keep(play: TurnContext, captives: dict[str, Captive]) -> None:
    play.state.left_by_battles = replace(play.state.aftermath, captives=captives)


def _ask_freedom(form: RulingForm) -> "Free":
    held = (form.tables.leaders[each] for each in sorted(form.state.aftermath.captives))
    return Free(form.row("Prisoner", held), form.amount("Ransom", 0, MOST_FLORINS))


class Free(Ruling, frozen=True):
    """Free a captured leader. The power that he served pays any ransom to his captor."""

    FORM = DeskForm("Armies: free a prisoner", _ask_freedom)
    SYNTAX = Syntax(
        "(free | release | ransom) <leader> [[for | ransom | for [a] ransom [of]] <florins:money>]",
        example="free L07 for 3d",
    )

    leader: str
    florins: int = 0

    def body(self) -> str:
        return f"free {self.leader}" + f" for {money(self.florins)}" * bool(self.florins)

    def apply(self, play: TurnContext) -> None:
        captives = dict(play.state.aftermath.captives)
        if (held := captives.pop(self.leader, None)) is None:
            remedy = f"Name one of {', '.join(captives)}." if captives else "Delete the line."
            raise InvalidRuling(f"{self.leader} is nobody's prisoner.", remedy)
        if self.florins > (has := play.state.balance(held.power)):
            raise InvalidRuling(f"{held.power} has only {money(has)}.", "Name a smaller ransom.")
        reason = f"the ransom of {play.tables.leaders[self.leader].name}"
        play.post(Posting(held.power, held.captor, self.florins, "florins", "Ransom", reason))
        _keep(play, captives)


RULE = Rule(rulings=[Free])
