"""When the GM's rulings are made. Each rule declares those for its own part of the state."""

from collections.abc import Iterable

from italianwars.core.events import Event, Topic
from italianwars.core.gm import AFTER, BEFORE, DeskForm, GmLine, InvalidRuling, Ruling
from italianwars.core.rule import Rule
from italianwars.core.turn import TurnContext, reject
from italianwars.core.units import Piece, Unit
from italianwars.core.written import Syntax

BY_RULING = "the GM's ruling"

BY_THE_GM = "the game master's ruling"


class Reopen(Ruling, frozen=True):
    """Let frozen Returns or tables be changed, once. It is always published."""

    FORM = DeskForm("Game: reopen frozen Returns", lambda form: Reopen())
    SYNTAX = Syntax("reopen | re - open", example="reopen")

    def body(self) -> str:
        return "reopen"

    def apply(self, play: TurnContext) -> None:
        """It changes no state: the campaign counts these lines, and the turn publishes them."""


class Ruled(Event, frozen=True):
    TOPIC, RULE = Topic.RULINGS, "ruling"
    ruling: Ruling

    def sentence(self) -> str:
        if isinstance(self.ruling, Reopen):
            why = f" ({self.ruling.reason})" if self.ruling.reason else ""
            return f"The GM reopened the turn after some of it had been shown{why}."
        return f"The GM ruled: {self.ruling}."


class LineNotUsed(Event, frozen=True):
    """A line of gm.txt whose question has changed since (`stale`), or was never asked."""

    TOPIC, RULE = Topic.RULINGS, "ruling"
    place: str
    typed: str
    stale: bool

    def sentence(self) -> str:
        if self.stale:
            return (
                f"{self.place}: “{self.typed}” was not used, because its question has changed "
                "since it was answered. If it still holds, write it again at the end of the file."
            )
        return f"{self.place}: “{self.typed}” was not used: nothing of that name arose this turn."


def make_rulings(play: TurnContext, lines: Iterable[GmLine], when: str) -> None:
    """Carry out, in the order written, the rulings for a moment or in answer to a question."""
    for line in lines:
        ruling = line.entry
        if not isinstance(ruling, Ruling) or ruling.when != when:
            continue
        play.answers.ruled.add(line)
        if ruling.secret and not isinstance(ruling, Reopen):
            concerned = (getattr(ruling, party, None) for party in ("power", "other"))
            play.tell_privately(Ruled(ruling), *filter(None, concerned))
        elif not ruling.IS_A_PLAY:
            play.announce(Ruled(ruling))
        try:
            ruling.apply(play)
        except InvalidRuling as fault:
            reject(line, fault.what, fault.remedy)


def must_be_playing(play: TurnContext, power: str | None) -> None:
    """None, for nobody, passes."""
    if power is not None and power not in play.state.powers:
        powers = ", ".join(play.state.powers)
        raise InvalidRuling(f"{power} is not in the game.", f"Name one of: {powers}.")


def owned(play: TurnContext, power: str, piece: Piece) -> Unit:
    unit = play.state.unit(piece)
    if unit is None or unit.power != power:
        units = ", ".join(map(str, play.state.units(power))) or "none"
        raise InvalidRuling(f"{power} has no {piece}.", f"Name one of its units: {units}.")
    return unit


def rule_before(play: TurnContext) -> None:
    make_rulings(play, play.answers.lines, BEFORE)


def rule_after(play: TurnContext) -> None:
    make_rulings(play, play.answers.lines, AFTER)


def rule_on_answers(play: TurnContext) -> None:
    """At a step's end, make the rulings in answer to its questions that it has not made itself."""
    for line in play.answers.rulings_due():
        if isinstance(line.entry, Ruling):
            make_rulings(play, [line], line.entry.when)


def must_be_a_province(play: TurnContext, area: str) -> None:
    if not play.board.areas[area].is_province:
        raise InvalidRuling(f"{area} is a sea.", "Name a province.")


def on_land(play: TurnContext, power: str, piece: Piece) -> Unit:
    if piece.kind == "F":
        raise InvalidRuling("a fleet has no troops or generals.", "Name an army or a garrison.")
    return owned(play, power, piece)


RULE = Rule(rulings=[Reopen])
