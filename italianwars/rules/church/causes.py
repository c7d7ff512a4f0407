"""The record of causes for excommunication (§12.1)."""

from typing import get_args

from msgspec.structs import replace

from italianwars.core.court import Cause, Charge
from italianwars.core.english import listed, yes_or_no
from italianwars.core.events import Event, Topic
from italianwars.core.gm import DeskForm, Ruling
from italianwars.core.rule import Rule
from italianwars.core.scenario import PAPACY
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.rules.armies.sieges import Besiege
from italianwars.rules.church.bans import must_answer_to_the_pope
from italianwars.rules.movement.events import OrderResult, Reason
from italianwars.rules.movement.orders import Advance

CHARGE_WORDS: dict[Charge, str] = {
    "attack": "attacking the lands of the Church",
    "assassination": "plotting against the Pope's life",
    "refusal": "refusing to return Church property",
}


def cause_wording(field: str) -> str:
    """The wording of the three causes of §12.1, read into that field."""
    return (
        f"[for] [an] (attack~ [me | us] <{field}=attack> | (refusal | refusing) <{field}=refusal>"
        f" | (assassination | plot | plotting) <{field}=assassination>)"
    )


class CauseGiven(Event, frozen=True):
    """A power openly gave the Pope a cause; an attack names its `areas`."""

    TOPIC, RULE = Topic.COURT, "§12.1"
    power: str
    charge: Charge
    areas: tuple[str, ...] = ()

    def sentence(self) -> str:
        where = f" at {listed(self.areas)}" if self.areas else ""
        return f"{self.power} gave the Pope cause for a ban by {CHARGE_WORDS[self.charge]}{where}."


def record_cause(state: State, power: str, charge: Charge, *, hidden: bool = False) -> None:
    """Enter a cause under this year, and forget those that have lapsed."""
    if power != PAPACY:
        fresh = {cause for cause in state.court.causes if _in_date(state, cause)}
        state.court.causes = sorted({*fresh, Cause(power, charge, state.turn.year, hidden)})


def note_attacks(play: TurnContext) -> None:
    """Enter this turn's attacks on the Pope, before a siege can change who controls what."""
    attacked: dict[str, set[str]] = {}
    for result in play.happened(OrderResult):
        if area := _papal_target(play.state, result):
            attacked.setdefault(result.power, set()).add(area)
    for power, areas in sorted(attacked.items()):
        record_cause(play.state, power, "attack")
        play.announce(CauseGiven(power, "attack", tuple(sorted(areas))))


def expose(state: State, power: str) -> None:
    """A ban for plotting has shown everyone that the plot was this power's."""
    causes = state.court.causes
    state.court.causes = sorted({replace(x, hidden=x.hidden and x.power != power) for x in causes})


def has_cause(state: State, power: str, charge: Charge) -> bool:
    """Whether the charge is true, be it known or not."""
    return any(
        (cause.power, cause.charge) == (power, charge) and _in_date(state, cause)
        for cause in state.court.causes
    )


def open_causes(state: State) -> list[Cause]:
    """The causes that everyone knows of, and that the Pope may still use."""
    return [cause for cause in state.court.causes if not cause.hidden and _in_date(state, cause)]


def _in_date(state: State, cause: Cause) -> bool:
    return cause.year >= state.turn.year - 1


def _papal_target(state: State, result: OrderResult) -> str | None:
    """The Pope's province or town that an order attacked, with success or not."""
    order = result.order
    if result.power == PAPACY or result.reason in (Reason.IMPOSSIBLE, Reason.HALTED):
        return None
    if isinstance(order, Advance):
        return order.to if state.control.get(order.to) == PAPACY else None
    if isinstance(order, Besiege):
        area = order.unit.area
        garrison = state.garrisons.get(area)
        return area if PAPACY in (state.control.get(area), garrison and garrison.power) else None
    return None


class SetCause(Ruling, frozen=True):
    """Enter a cause for excommunication, or strike it out."""

    FORM = DeskForm(
        "Court: a cause for excommunication",
        lambda form: SetCause(
            form.power(), form.among("Cause", get_args(Charge)), form.flag("Given")
        ),
    )
    SYNTAX = Syntax(
        f"cause <power> {cause_wording('charge')} [,] <given:flag>",
        example="cause France: attack yes",
    )

    power: str
    charge: Charge
    given: bool

    def body(self) -> str:
        return f"cause {self.power}: {self.charge} {yes_or_no(self.given)}"

    def apply(self, play: TurnContext) -> None:
        if self.given:
            must_answer_to_the_pope(play, self.power)
            # Only a plot can be hidden: a refused charge would give any other cause away.
            hidden = self.secret and self.charge == "assassination"
            record_cause(play.state, self.power, self.charge, hidden=hidden)
        else:
            court, struck = play.state.court, (self.power, self.charge)
            court.causes = [each for each in court.causes if (each.power, each.charge) != struck]


RULE = Rule(rulings=[SetCause])
