"""A battle's scenario in the turn: what the GM has set, and the field of one that was put off."""

from collections.abc import Callable, Mapping
from copy import copy

from msgspec.structs import astuple

from italianwars.core.answers import Answers
from italianwars.core.battlefield import BattleScenario, FieldChoices, ReadyBattle
from italianwars.core.battles import Verdict
from italianwars.core.gm import Reply
from italianwars.core.questions import Question
from italianwars.core.rule import Rule
from italianwars.core.sheets import BattleSheet
from italianwars.core.turn import TurnContext, reject
from italianwars.core.written import Syntax
from italianwars.errors import InputError
from italianwars.rules.battles.sheet import draw_sheet
from italianwars.rules.battles.tabletop.choices import BadPart, choose
from italianwars.rules.battles.tabletop.drawing import draw_scenario
from italianwars.rules.battles.tabletop.foresight import Foresight
from italianwars.rules.movement.engine import Movement
from italianwars.rules.movement.waves import Referee


class FieldQuestion(Question, frozen=True, kw_only=True):
    """It is never put. It lets a line such as ``field Turin: redraw`` be written."""

    WORD = "field"
    NAMING = Syntax(
        "field [of | at] <battle>",
        example="field Turin: weather rain, wood B2",
        make=lambda battle: field_name(battle),
    )


def field_name(battle: str) -> str:
    return f"field {battle}"


def field_choices(play: TurnContext, sheet: BattleSheet) -> FieldChoices:
    """From the GM's lines, in order. One that cannot stand refuses the run."""
    choices, name = FieldChoices(), field_name(sheet.name)
    for line in play.answers.lines if play.answers.named(name) else ():
        if isinstance(line.entry, Reply) and line.entry.name == name:
            try:
                choose(choices, line.entry.text, sheet, play.tables.tabletop)
            except BadPart as fault:
                reject(line, *fault.args)
    return choices


def scenario_of(play: TurnContext, sheet: BattleSheet) -> BattleScenario:
    choices, put_off = field_choices(play, sheet), play.state.aftermath.postponed.get(sheet.name)
    at = play.tables.tabletop, play.board, sheet, play.dice, play.turn
    scenario = draw_scenario(*at, choices, put_off.field if put_off else None)
    off = [str(square) for square in choices.squares if square not in scenario.field.squares]
    if off and (line := play.answers.named(field_name(sheet.name))):
        remedy = f"Name a square from A1 to {max(scenario.field.squares)}."
        reject(line, f"{off[0]} is off the table.", remedy)
    return scenario


def ready_battles(
    play: TurnContext, move: Callable[[Referee], Movement], given: Mapping[str, Verdict]
) -> list[ReadyBattle]:
    """Those that wait for a result, and then those that may follow from them."""
    called = {x.about.name: x.about for x in play.questions if isinstance(x.about, BattleSheet)}
    ready = []
    for battle, stakes, only_if in map(astuple, Foresight(play.state, move, given).battles()):
        sheet = called.get(battle.name) if not only_if else None
        sheet = sheet or draw_sheet(_aside(play), battle)
        try:
            scenario = scenario_of(play, sheet)
        except InputError:
            if not only_if:
                raise
            scenario = scenario_of(_aside(play, with_lines=False), sheet)  # meant for other sides
        ready.append(ReadyBattle(sheet, scenario, stakes, only_if))
    return ready


def _aside(play: TurnContext, *, with_lines: bool = True) -> TurnContext:
    """A copy in which a battle that may never come leaves no trace."""
    aside = copy(play)
    aside.answers = Answers(play.answers.lines if with_lines else ())
    aside.events = list(play.events)
    aside.orders_of = {power: list(orders) for power, orders in play.orders_of.items()}
    return aside


RULE = Rule(questions=[FieldQuestion])
