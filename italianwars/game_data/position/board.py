"""A position's provinces, units and rosters."""

import re
from itertools import count

from msgspec.structs import replace

from italianwars.core.board import Board
from italianwars.core.english import capital
from italianwars.core.forces import Works
from italianwars.core.game import Game
from italianwars.core.scenario import power_code
from italianwars.core.state import Rebellion, State
from italianwars.core.tables import Tables
from italianwars.core.units import AUTONOMOUS, KIND_NAMES, Piece, Troop, Unit
from italianwars.game_data.cells import quoted
from italianwars.game_data.layout import Entry
from italianwars.game_data.position import rows as the
from italianwars.game_data.position.book import PositionBook
from italianwars.game_data.position.rows import NOBODY, NONE
from italianwars.game_data.text import fold, nearest
from italianwars.rules.armies.leaders import cannot_serve, led_by
from italianwars.rules.armies.new_units import new_id
from italianwars.rules.armies.rosters import (
    MILITIA,
    as_troop_type,
    billet_for,
    draw_up_roster,
    enrol,
    enrol_all,
)


def read_control(book: PositionBook, board: Board, state: State, usual: State) -> None:
    state.control = {area: power for area, power in usual.control.items() if power in state.powers}
    state.walls = {name: 1 for name, area in board.areas.items() if area.fortified}
    for entry, row in book.read(the.CONTROL).rows.items():
        area = row.area
        if row.power:
            state.control[area] = row.power
        for field in ("walls", "works_by", "rebels_hold_city"):
            if getattr(row, field) and area not in state.walls:
                book.fault(entry, field, f"{area} has no fortified city.", "Leave this empty.")
        state.walls |= {area: row.walls} if row.walls and area in state.walls else {}
        state.famine.update([area] * row.famine)
        if row.rebels_against:
            state.rebellions[area] = Rebellion(row.rebels_against, row.rebels_hold_city)
            if row.rebels_against != state.control.get(area):
                book.fault(
                    entry,
                    "rebels_against",
                    "Rebels rise against the controller.",
                    "Name that power.",
                )
        if row.works_by:
            state.forces.works[area] = Works(
                row.works_by,
                row.works_spent or 0,
                row.works_engineer,
                row.works_prodigy,
                row.works_quiet_turns or 0,
            )
    state.control = {area: power for area, power in state.control.items() if power != NOBODY}


def read_units(book: PositionBook, game: Game, board: Board, state: State, usual: State) -> None:
    units = book.read(the.UNITS)
    for entry, row in units.rows.items():
        _note_id(book, state, entry, row, [each.id for each in units])
    for entry, row in units.rows.items():
        _place(book, game, board, state, entry, row)
    if units.whole and not units.rows:
        for unit in usual.units():
            if unit.power in (*state.powers, AUTONOMOUS):
                state.put(Unit(unit.power, unit.kind, unit.area, new_id(state, unit.power)))
    rosters: dict[Piece, list[tuple[Entry, the.TroopRow]]] = {}
    for entry, troop in book.read(the.TROOPS).rows.items():
        rosters.setdefault(troop.unit, []).append((entry, troop))
        if troop.unit.kind == "F" or (units.whole and not state.unit(troop.unit)):
            book.fault(
                entry,
                "unit",
                f"There is no army or garrison {troop.unit}.",
                "Name one of the sheet Units.",
            )
    for unit in (each for each in state.units() if each.kind != "F"):
        if unit.piece in rosters:
            troops = _roster(book, game.tables, unit, rosters[unit.piece])
        else:
            billet = billet_for(game.tables, state, unit.power, unit.kind)
            troops = (
                enrol_all(unit.id, draw_up_roster(billet).filled) if game.tables.troop_types else ()
            )
        state.put(replace(unit, troops=troops))


def _note_id(
    book: PositionBook, state: State, entry: Entry, row: the.UnitRow, ids: list[str]
) -> None:
    """No later unit may be given an ID that is in use."""
    code = power_code(row.power)
    if row.id and (ids.count(row.id) > 1 or not re.fullmatch(rf"{code}-\d{{1,6}}", row.id)):
        book.fault(
            entry,
            "id",
            f"{row.id} is used twice, or is not such as {code}-1.",
            "Leave it empty for a new one.",
        )
    elif row.id:
        raised = state.forces.raised
        raised[row.power] = max(raised.get(row.power, 0), int(row.id.partition("-")[2]))


def _place(
    book: PositionBook, game: Game, board: Board, state: State, entry: Entry, row: the.UnitRow
) -> None:
    kind, area = row.unit.kind, row.unit.area
    if not board.can_hold(kind, area) or (row.power == AUTONOMOUS and kind != "G"):
        book.fault(
            entry,
            "unit",
            f"No {KIND_NAMES[kind]} of {row.power} can stand in {area}.",
            "Put it elsewhere.",
        )
    elif there := state.place_of(kind).get(area):
        book.fault(
            entry, "unit", f"{there} of {there.power} is there already.", "Move one of the two."
        )
    posted = [general for unit in state.units() for general in unit.generals]
    for general in row.generals:
        twice = general in posted or row.generals.count(general) > 1
        reason = (
            cannot_serve(game, state, row.power, general) or twice * f"{general} is posted twice"
        )
        if reason or kind == "F":
            book.fault(
                entry,
                "generals",
                f"{capital(reason or 'a fleet has no generals')}.",
                "Take him out, or see to the sheets Hired and Leaders now.",
            )
    if row.commander not in ("", NONE, *row.generals):
        book.fault(entry, "commander", "He is not among the generals.", "Add him there.")
    unit = Unit(
        row.power,
        kind,
        area,
        row.id or new_id(state, row.power),
        siege=row.turns_besieging,
        listed=row.spring_list,
    )
    unnamed = replace(unit, generals=row.generals)
    state.put(
        unnamed if row.commander == NONE else led_by(game.tables, unit, row.generals, row.commander)
    )


def _roster(
    book: PositionBook, tables: Tables, unit: Unit, rows: list[tuple[Entry, the.TroopRow]]
) -> tuple[Troop, ...]:
    ids = [row.id for _, row in rows if row.id]
    spare = (x for n in count(1) if (x := f"{unit.id}.{n}") not in ids)
    troops = []
    for entry, row in rows:
        if row.id and (ids.count(row.id) > 1 or not re.fullmatch(rf"{unit.id}\.\d{{1,6}}", row.id)):
            book.fault(
                entry,
                "id",
                f"{row.id} is used twice, or is not such as {unit.id}.1.",
                "Leave it empty for a new one.",
            )
        if row.name != NONE and (full := _at_full_strength(book, tables, unit, entry, row)):
            if (row.men or 0) > full.men:
                book.fault(
                    entry,
                    "men",
                    f"The full strength of {full.name} is {full.men}.",
                    "Write that or less.",
                )
            troops.append(
                replace(
                    full, id=row.id or next(spare), men=full.men if row.men is None else row.men
                )
            )
    return tuple(troop for troop in troops if troop.men)


def _at_full_strength(
    book: PositionBook, tables: Tables, unit: Unit, entry: Entry, row: the.TroopRow
) -> Troop | None:
    if row.table_id and row.name and row.arm and row.stands and row.full_men and row.full_points:
        skills = tuple(each for each in row.skills if each != NONE)
        return Troop(
            "",
            row.table_id,
            row.name,
            row.arm,
            row.stands,
            row.full_men,
            row.full_men,
            row.full_points,
            skills,
        )
    every = (
        as_troop_type(tables, x) for x in (*tables.troop_types, *tables.lots, *tables.innovations)
    )
    kinds = [MILITIA, *filter(None, every)]
    by_id = [x for x in kinds if fold(x.id) == fold(row.table_id or row.name)]
    by_name = [x for x in kinds if fold(x.name) == fold(row.name) and x.power in (unit.power, "")]
    agrees = not (row.table_id and row.name) or any(fold(x.name) == fold(row.name) for x in by_id)
    if agrees and (found := by_id or by_name):
        given = {
            key: getattr(row, key) for key in ("full_men", "full_points", "arm", "stands", "skills")
        }
        troop = replace(enrol("", found[0]), **{key: x for key, x in given.items() if x})
        return replace(troop, men=troop.full_men)
    if by_id or by_name:
        book.fault(
            entry,
            "table_id",
            f"{row.table_id} is not the ID of {row.name}.",
            "Leave one of the two empty.",
        )
    else:
        near = nearest(row.name, [x.name for x in kinds if x.power in (unit.power, "")])
        book.fault(
            entry,
            "name",
            f"{unit.power} has no troops {quoted(row.name or row.table_id)}.",
            f"Is it {near}?" if near else "Give a name or an ID from the tables.",
        )
    return None
