"""The lines on which a result is recorded: the same on the sheet, the Desk and a player's page."""

from msgspec import Struct

from italianwars.core.sheets import BattleSheet, Force
from italianwars.rules.battles.losses import LEADER_FATES

TROOP_FATES = ("shaken twice", "fled", "destroyed")


class ResultLine(Struct, frozen=True):
    """A leader, or a troop unit, which may take as many hits as it has `stands`."""

    id: str
    name: str
    stands: int
    fates: tuple[str, ...]


class ForceLines(Struct, frozen=True):
    """`side` is the power that it fights for."""

    side: str
    power: str
    unit: str
    lines: tuple[ResultLine, ...]


class ResultForm(Struct, frozen=True):
    """`results` and `concessions` are as they follow ``battle Turin:``."""

    battle: str
    results: tuple[str, ...]
    concessions: tuple[str, ...]
    forces: tuple[ForceLines, ...]


def result_form(sheet: BattleSheet) -> ResultForm:
    wins = (f"{side.power} wins" for side in sheet.sides if side.army.troops)
    forces = (
        ForceLines(side.power, force.power, str(force), _lines(force))
        for side in sheet.sides
        for force in side.forces
        if force.troops or force.generals
    )
    concessions = tuple(f"{side.power} concedes" for side in sheet.sides)
    return ResultForm(sheet.name, (*wins, "draw"), concessions, tuple(forces))


def _lines(force: Force) -> tuple[ResultLine, ...]:
    return (
        *(ResultLine(each.id, each.name, 0, LEADER_FATES) for each in force.generals),
        *(ResultLine(each.id, each.name, each.stands, TROOP_FATES) for each in force.troops),
    )
