"""A battle's scenario in the turn: drawn from the campaign, named dice and what the GM has set."""

from collections.abc import Callable, Mapping
from copy import copy

from msgspec.structs import replace

from italianwars.core.answers import Answers
from italianwars.core.battlefield import Battlefield, BattleScenario, FieldChoices, ReadyBattle
from italianwars.core.battles import Verdict
from italianwars.core.calendar import SEASONS, Turn
from italianwars.core.gm import Reply
from italianwars.core.questions import Question
from italianwars.core.rule import Rule
from italianwars.core.sheets import BattleSheet
from italianwars.core.tabletop import TableSize, TabletopTables
from italianwars.core.turn import TurnContext, reject
from italianwars.core.written import Syntax
from italianwars.errors import InputError
from italianwars.rules.battles.sheet import draw_sheet
from italianwars.rules.battles.tabletop.choices import BadPart, choose
from italianwars.rules.battles.tabletop.deployment import (
    FieldDice,
    choose_edges,
    entries,
    lay_zones,
    turned,
)
from italianwars.rules.battles.tabletop.foresight import Foresight
from italianwars.rules.battles.tabletop.scenery import edited, landscape
from italianwars.rules.movement.engine import Movement
from italianwars.rules.movement.waves import Referee


def field_name(battle: str) -> str:
    return f"field {battle}"


class FieldQuestion(Question, frozen=True, kw_only=True):
    """It is never put. It lets a line such as ``field Turin: redraw`` be written."""

    WORD = "field"
    NAMING = Syntax(
        "field [of | at] <battle>", example="field Turin: weather rain, wood B2", make=field_name
    )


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
    """A postponed battle keeps its field. Redrawing changes the ground, and nothing else."""
    tables, choices = play.tables.tabletop, field_choices(play, sheet)
    put_off = play.state.aftermath.postponed.get(sheet.name)
    kept = put_off.field if put_off and not choices.reshapes else None
    drawn = FieldDice(play.dice, play.turn, f"field {sheet.name}")
    size = _size(tables, sheet)
    edges = choose_edges(tables, sheet, drawn, choices, kept)
    width, depth = choices.size or (size.width, size.depth)
    field = kept or Battlefield(width, depth, _top(edges))
    zones = lay_zones(field, size, edges)
    if kept is None:
        ground = FieldDice(play.dice, play.turn, f"field {sheet.name} {choices.redraws}")
        field = landscape(tables, play.board, sheet, field, zones, ground, choices)
    field = edited(field, sheet, choices)
    if field.coast in edges.values():
        field = replace(field, coast="")
    off = [str(square) for square in choices.squares if square not in field.squares]
    if off and (line := play.answers.named(field_name(sheet.name))):
        remedy = f"Name a square from A1 to {max(field.squares)}."
        reject(line, f"{off[0]} is off the table.", remedy)
    weather = choices.weather or _weather(tables, play.turn, drawn)
    ways_in = entries(tables, sheet, field, zones, weather, drawn, choices)
    return BattleScenario(field, weather, zones, tuple(ways_in))


def _size(tables: TabletopTables, sheet: BattleSheet) -> TableSize:
    """Supports count by their limits, so that another list for one never changes the table."""
    points = sum(x.army.points + sum(each.limit for each in x.supports) for x in sheet.sides)
    rows = sorted(tables.sizes, key=lambda row: (row.sides, row.points))
    reached = [row for row in rows if row.sides <= len(sheet.sides) and row.points <= points]
    return reached[-1] if reached else rows[0]


def _top(edges: Mapping[str, str]) -> str:
    """Two sides have the long edges, and of three the middle one has."""
    held = list(edges.values())
    middle = [x for x in held if turned(x, 1) in held and turned(x, -1) in held]
    return "north" if len(held) > 3 or (middle or held)[0] in ("north", "south") else "west"


def _weather(tables: TabletopTables, turn: Turn, drawn: FieldDice) -> str:
    rows = (row for row in tables.weather if row.season == SEASONS[turn.season])
    return drawn.pick("weather", [row.weather for row in rows for _ in range(row.weight)])


def ready_battles(
    play: TurnContext, move: Callable[[Referee], Movement], given: Mapping[str, Verdict]
) -> list[ReadyBattle]:
    """Those that wait for a result, and then those that may follow from them."""
    called = {x.about.name: x.about for x in play.questions if isinstance(x.about, BattleSheet)}
    ready = []
    for battle, stakes, only_if in Foresight(play.state, move, given).battles():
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
