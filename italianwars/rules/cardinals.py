"""Cardinals, each worth a point of prestige to the power that owns him."""

from italianwars.core.card_clauses import CARDINALS, Target
from italianwars.core.cards import Act, Effect
from italianwars.core.events import Event, Topic
from italianwars.core.gm import DeskForm, Ruling
from italianwars.core.rule import Rule
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.rulings import BY_THE_GM, must_be_playing

KIND = "Cardinals"


class CardinalMoved(Event, frozen=True):
    TOPIC, RULE = Topic.COURT, "§2.0 V"
    cardinal: str
    lost_by: str | None
    won_by: str | None
    reason: str

    def sentence(self) -> str:
        if self.lost_by and self.won_by:
            move = f"left {self.lost_by} for {self.won_by}, and took a point of prestige with him"
        elif self.won_by:
            move = f"went over to {self.won_by}, for a point of prestige"
        else:
            move = f"was lost to {self.lost_by}, and a point of prestige with him"
        return f"Cardinal {self.cardinal} {move} ({self.reason})."


def move_cardinal(play: TurnContext, cardinal_id: str, power: str | None, reason: str) -> None:
    """Give a cardinal to a power, or to nobody, and say so."""
    before = play.state.court.cardinals.get(cardinal_id)
    if before != power:
        set_owner(play, cardinal_id, power, reason)
        play.announce(CardinalMoved(_name(play, cardinal_id), before, power, reason))


def set_owner(play: TurnContext, cardinal_id: str, power: str | None, reason: str) -> None:
    """Change a cardinal's owner, and move his point of prestige with him."""
    owners = play.state.court.cardinals
    before = owners.get(cardinal_id)
    if before == power:
        return
    why = f"Cardinal {_name(play, cardinal_id)}: {reason}"
    if before:
        del owners[cardinal_id]
        play.credit(before, -1, KIND, why, "prestige")
    if power:
        owners[cardinal_id] = power
        play.credit(power, 1, KIND, why, "prestige")


def _name(play: TurnContext, cardinal_id: str) -> str:
    """His ID stands in for a cardinal whom the GM has since struck from the Directory."""
    cardinal = play.tables.cardinals.get(cardinal_id)
    return cardinal.name if cardinal else cardinal_id


class CardinalJoins(Effect, frozen=True):
    PHRASE, TEXT, TARGETS = "cardinal joins player", "the cardinal joins {who}", CARDINALS

    def apply(self, play: TurnContext, act: Act) -> None:
        move_cardinal(play, act.target or "", act.power, act.card.title)


class CardinalLeaves(Effect, frozen=True):
    PHRASE, TEXT = "cardinal leaves", "the cardinal leaves his patron"
    TARGETS = (Target.RIVAL_CARDINAL,)

    def apply(self, play: TurnContext, act: Act) -> None:
        move_cardinal(play, act.target or "", None, act.card.title)


class SetCardinal(Ruling, frozen=True):
    """Give a cardinal to a power, or to nobody."""

    FORM = DeskForm(
        "Court: a cardinal",
        lambda form: SetCardinal(
            form.row("Cardinal", form.tables.cardinals.values()), form.power(nobody=None)
        ),
    )
    SYNTAX = Syntax(
        "cardinal <cardinal> (nobody | none | [to] <power>)",
        example="cardinal C30: France",
    )

    cardinal: str
    power: str | None = None

    def body(self) -> str:
        return f"cardinal {self.cardinal}: {self.power or 'nobody'}"

    def apply(self, play: TurnContext) -> None:
        must_be_playing(play, self.power)
        set_owner(play, self.cardinal, self.power, BY_THE_GM)


RULE = Rule(rulings=[SetCardinal])
