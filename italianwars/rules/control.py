"""Control and conquest, settled once a year (§4.3, §17)."""

from italianwars.core.events import Event, Topic
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.units import AUTONOMOUS
from italianwars.core.written import Syntax
from italianwars.notation.phrases import NOBODY
from italianwars.rules.rebellions import end_rebellion
from italianwars.rules.rulings import must_be_a_province, must_be_playing


class ControlChanged(Event, frozen=True):
    TOPIC, RULE = Topic.YEAR_END, "§4.3"
    area: str
    power: str | None
    before: str | None

    def sentence(self) -> str:
        if self.power is None:
            return f"{self.before} lost control of {self.area}, which nobody now controls."
        whence = f" from {self.before}" if self.before else ""
        return f"{self.power} took control of {self.area}{whence}."


class ConquestChanged(Event, frozen=True):
    TOPIC, RULE = Topic.YEAR_END, "§17"
    country: str
    conqueror: str | None
    before: str | None

    def sentence(self) -> str:
        if self.conqueror is None:
            return f"{self.before} has lost its conquest of {self.country}."
        return f"{self.conqueror} has conquered {self.country}, which now counts as its home."


def due_controller(state: State, area: str) -> str | None:
    """Who would control a province if the year ended now."""
    present = {unit.power for unit in state.units_in(area)}
    if not present:
        return state.control.get(area)
    return present.pop() if len(present) == 1 and AUTONOMOUS not in present else None


def hand_over(play: TurnContext, area: str, power: str | None) -> None:
    """Change a province's controller. A rebellion against the old one has won its cause."""
    before = play.state.control.get(area)
    if power == before:
        return
    if power:
        play.state.control[area] = power
    else:
        del play.state.control[area]
    play.announce(ControlChanged(area, power, before))
    end_rebellion(play, area, f"{before} lost the province")


def settle_control(play: TurnContext) -> None:
    for area in play.board.provinces:
        hand_over(play, area, due_controller(play.state, area))


def settle_conquests(play: TurnContext) -> None:
    state = play.state
    for country in sorted([*state.powers, *state.eliminated]):
        holders = {state.control.get(area) for area in play.tables.start[country].home}
        if len(holders) == 1 and not holders & {None, country}:
            set_conqueror(play, country, holders.pop())
        elif state.conquests.get(country) not in holders:
            set_conqueror(play, country, None)


def set_conqueror(play: TurnContext, country: str, conqueror: str | None) -> None:
    before = play.state.conquests.pop(country, None)
    if conqueror:
        play.state.conquests[country] = conqueror
    if conqueror != before:
        play.announce(ConquestChanged(country, conqueror, before))


class Control(Ruling, frozen=True):
    """Say who controls a province, or nobody."""

    FORM = DeskForm(
        "Board: control of a province", lambda form: Control(form.area(), form.power(nobody=None))
    )
    SYNTAX = Syntax(
        f"control [of] <area*> [- | to] (<power> | {NOBODY})",
        example="control Turin: France",
    )

    area: str
    power: str | None = None

    def body(self) -> str:
        return f"control {self.area}: {self.power or 'nobody'}"

    def apply(self, play: TurnContext) -> None:
        must_be_a_province(play, self.area)
        must_be_playing(play, self.power)
        hand_over(play, self.area, self.power)


class SetConquest(Ruling, frozen=True):
    """Name a country's conqueror, or nobody."""

    FORM = DeskForm(
        "Game: conquest of a country",
        lambda form: SetConquest(form.country(), form.power("Conquered by", nobody=None)),
    )
    SYNTAX = Syntax(
        f"conquest [of] <country:power> ([by] <conqueror:power> | {NOBODY})",
        example="conquest Savoy: France",
    )

    country: str
    conqueror: str | None = None

    def body(self) -> str:
        return f"conquest {self.country}: {self.conqueror or 'nobody'}"

    def apply(self, play: TurnContext) -> None:
        must_be_playing(play, self.conqueror)
        if self.country == self.conqueror:
            raise InvalidRuling("no power conquers itself.", "Write 'nobody' to free a country.")
        set_conqueror(play, self.country, self.conqueror)


RULE = Rule(rulings=[Control, SetConquest])
