"""Drawing a battle's scenario from the campaign and from named dice."""

from collections.abc import Mapping

from msgspec.structs import replace

from italianwars.core.battlefield import Battlefield, BattleScenario, FieldChoices
from italianwars.core.board import Board
from italianwars.core.calendar import SEASONS, Turn
from italianwars.core.dice import Dice
from italianwars.core.sheets import BattleSheet
from italianwars.core.tabletop import TableSize, TabletopTables
from italianwars.rules.battles.tabletop.deployment import choose_edges, entries, lay_zones, turned
from italianwars.rules.battles.tabletop.field_dice import FieldDice
from italianwars.rules.battles.tabletop.scenery import edited, landscape


def draw_scenario(
    tables: TabletopTables,
    board: Board,
    sheet: BattleSheet,
    dice: Dice,
    turn: Turn,
    choices: FieldChoices | None = None,
    kept: Battlefield | None = None,
) -> BattleScenario:
    """`kept` is a postponed battle's field. Redrawing changes the ground, and nothing else."""
    choices = choices or FieldChoices()
    kept = None if choices.reshapes else kept
    drawn = FieldDice(dice, turn, f"field {sheet.name}")
    size = _size(tables, sheet)
    edges = choose_edges(tables, sheet, drawn, choices, kept)
    width, depth = choices.size or (size.width, size.depth)
    field = kept or Battlefield(width, depth, _top(edges))
    zones = lay_zones(field, size, edges)
    if kept is None:
        ground = FieldDice(dice, turn, f"field {sheet.name} {choices.redraws}")
        field = landscape(tables, board, sheet, field, zones, ground, choices)
    field = edited(field, sheet, choices)
    if field.coast in edges.values():
        field = replace(field, coast="")
    weather = choices.weather or _weather(tables, turn, drawn)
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
