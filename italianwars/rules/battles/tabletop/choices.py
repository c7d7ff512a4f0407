"""Reading the parts of a line such as ``field Turin: weather rain, wood B2``."""

import re
from collections.abc import Iterable

from italianwars.core.battlefield import EDGES, RIVER, TOWN, FieldChoices, GridSquare
from italianwars.core.sheets import BattleSheet, Force
from italianwars.core.tabletop import SHORTEST, TabletopTables
from italianwars.rules.press import LONGEST

PARTS = (
    "redraw; weather rain; terrain hills; table 72x48; France west; A Swiss north; "
    "A Swiss arrives 3; wood B2; clear B2; river; no river; coast south; no coast; no town"
)
_EDGE = "|".join(EDGES)
_FEET = 20  # a table's side shorter than this is meant in feet


class BadPart(ValueError):
    """Its arguments are what is wrong, and the remedy."""


def choose(choices: FieldChoices, text: str, sheet: BattleSheet, tables: TabletopTables) -> None:
    """Add what one line sets to the choices so far."""
    for part in filter(None, (" ".join(x.split()).rstrip(".") for x in re.split("[,;]", text))):
        if not (_ground(choices, part.casefold(), tables) or _piece(choices, part, sheet)):
            raise BadPart(f"'{part}' is no part of a field.", f"Write such as: {PARTS}.")


def _ground(choices: FieldChoices, part: str, tables: TabletopTables) -> bool:
    if part == "redraw":
        choices.redraws += 1
    elif part in (RIVER, "no river"):
        choices.river = part == RIVER
    elif part == "no town":
        choices.town = False
    elif found := re.fullmatch(rf"no (?:coast|sea)|(?:coast|sea) ({_EDGE})", part):
        choices.coast = found[1] or ""
    elif found := re.fullmatch(r"weather (.+)", part):
        choices.weather = _one_of(found[1], (row.weather for row in tables.weather), "weather")
    elif found := re.fullmatch(r"terrain (.+)", part):
        choices.terrain = _one_of(found[1], tables.terrains, "terrain")
    elif found := re.fullmatch(
        r"(?:table|size) (\d{1,4}) ?(?:x|×|by) ?(\d{1,4})(?: ?f[e]*t)?", part
    ):
        choices.size = _size(int(found[1]), int(found[2]))
    else:
        return False
    return True


def _piece(choices: FieldChoices, part: str, sheet: BattleSheet) -> bool:
    if found := re.fullmatch(rf"(.+?)(?: edge)? ({_EDGE})(?: edge)?", part, re.IGNORECASE):
        choices.edges[str(_force(found[1], sheet))] = found[2].casefold()
    elif found := re.fullmatch(r"(.+) arrives (?:(?:on |in )?turn )?(\d\d?)", part, re.IGNORECASE):
        force = _force(found[1], sheet)
        if any(force == side.army for side in sheet.sides):
            raise BadPart(f"{force} is a side's own army, there from the start.", "Name a support.")
        choices.arrivals[str(force)] = int(found[2])
    elif found := re.fullmatch(r"(.{1,24}?)(?: in| at)? ([a-z])([1-9]\d?)", part.casefold()):
        feature, square = found[1], GridSquare(ord(found[2]) - ord("a"), int(found[3]) - 1)
        if feature in (RIVER, "bridge", "ford"):
            raise BadPart("a river's course is drawn whole.", "Write 'redraw', or 'no river'.")
        if feature == TOWN:
            choices.squares = {k: x for k, x in choices.squares.items() if x != TOWN}
        choices.squares[square] = "" if feature == "clear" else feature
    else:
        return False
    return True


def _one_of(typed: str, names: Iterable[str], what: str) -> str:
    known = {name.casefold(): name for name in names}
    if typed not in known:
        remedy = f"Write one of {', '.join(known.values())}, or add it to data/tabletop/{what}.csv."
        raise BadPart(f"there is no {what} '{typed}'.", remedy)
    return known[typed]


def _size(*sides: int) -> tuple[int, int]:
    depth, width = sorted(x * 12 if max(sides) <= _FEET else x for x in sides)
    if depth < SHORTEST or width > LONGEST:
        what = f"a table's sides are from {SHORTEST} to {LONGEST} inches."
        raise BadPart(what, "Write such as 'table 72x48', or 'table 6x4' in feet.")
    return width, depth


def _force(typed: str, sheet: BattleSheet) -> Force:
    """By its name, or a side's own army by its power."""
    forces = {str(force): force for side in sheet.sides for force in side.forces}
    named = forces | {side.power: side.army for side in sheet.sides}
    for name, force in named.items():
        if name.casefold() == typed.casefold():
            return force
    raise BadPart(f"{typed} is not at this battle.", f"Name one of {', '.join(named)}.")
