"""A position's provinces, units and rosters."""

import re
from collections.abc import Iterator
from functools import partial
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
from italianwars.game_data.position import rows as the
from italianwars.game_data.position.book import PositionBook
from italianwars.game_data.position.rows import NOBODY, NONE
from italianwars.game_data.records import Entry, Fault
from italianwars.game_data.text import bare_name, nearest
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
    book.problems += book.read(the.CONTROL).check(partial(_read_province, state))
    state.control = {area: power for area, power in state.control.items() if power != NOBODY}


def _read_province(state: State, row: the.ControlRow) -> Iterator[Fault]:
    area = row.area
    if row.power:
        state.control[area] = row.power
    for field in ("walls", "works_by", "rebels_hold_city"):
        if getattr(row, field) and area not in state.walls:
            yield field, f"{area} has no fortified city.", "Leave this empty."
    state.walls |= {area: row.walls} if row.walls and area in state.walls else {}
    state.famine.update([area] * row.famine)
    if row.rebels_against:
        state.rebellions[area] = Rebellion(row.rebels_against, row.rebels_hold_city)
        if row.rebels_against != state.control.get(area):
            yield "rebels_against", "Rebels rise against the controller.", "Name that power."
    if row.works_by:
        spent, quiet = row.works_spent or 0, row.works_quiet_turns or 0
        works = Works(row.works_by, spent, row.works_engineer, row.works_prodigy, quiet)
        state.forces.works[area] = works


def read_units(book: PositionBook, game: Game, board: Board, state: State, usual: State) -> None:
    tables, units = game.tables, book.read(the.UNITS)
    book.problems += units.check(partial(_note_id, state, [each.id for each in units]))
    book.problems += units.check(partial(_place, game, board, state))
    if units.whole and not units.rows:
        _place_as_usual(tables, state, usual)
    rosters: dict[Piece, dict[Entry, the.TroopRow]] = {}
    for entry, troop in book.read(the.TROOPS).rows.items():
        rosters.setdefault(troop.unit, {})[entry] = troop
        if troop.unit.kind == "F" or (units.whole and not state.unit(troop.unit)):
            what = f"There is no army or garrison {troop.unit}."
            book.fault(entry, "unit", what, "Name one of the sheet Units.")
    for unit in (each for each in state.units() if each.kind != "F"):
        if unit.piece in rosters:
            troops = _roster(book, tables, unit, rosters[unit.piece])
        else:
            billet = billet_for(tables, state, unit.power, unit.kind)
            troops = enrol_all(unit.id, draw_up_roster(billet).filled) if tables.troop_types else ()
        state.put(replace(unit, troops=troops))


def _place_as_usual(tables: Tables, state: State, usual: State) -> None:
    """As in 1494, a power that takes no part leaves autonomous garrisons in its cities."""
    absent = set(usual.powers) - {*state.powers, *state.eliminated}
    for area in (x for power in sorted(absent) for x in tables.start[power].home):
        if area in usual.walls and area not in state.control:
            usual.put(Unit(AUTONOMOUS, "G", area))
    for unit in usual.units():
        if unit.power in (*state.powers, AUTONOMOUS):
            state.put(Unit(unit.power, unit.kind, unit.area, new_id(state, unit.power)))


def _id_fault(typed: str, ids: list[str], stem: str) -> Fault | None:
    """An ID is its stem and a number."""
    if typed and (ids.count(typed) > 1 or not re.fullmatch(rf"{re.escape(stem)}\d{{1,6}}", typed)):
        what = f"{typed} is used twice, or is not such as {stem}1."
        return "id", what, "Leave it empty for a new one."
    return None


def _note_id(state: State, ids: list[str], row: the.UnitRow) -> Iterator[Fault]:
    """No later unit may be given an ID that is in use."""
    if fault := _id_fault(row.id, ids, f"{power_code(row.power)}-"):
        yield fault
    elif row.id:
        raised = state.forces.raised
        raised[row.power] = max(raised.get(row.power, 0), int(row.id.partition("-")[2]))


def _place(game: Game, board: Board, state: State, row: the.UnitRow) -> Iterator[Fault]:
    power, kind, area = row.power, row.unit.kind, row.unit.area
    if not board.can_hold(kind, area) or (power == AUTONOMOUS and kind != "G"):
        yield "unit", f"No {KIND_NAMES[kind]} of {power} can stand in {area}.", "Put it elsewhere."
    elif there := state.place_of(kind).get(area):
        yield "unit", f"{there} of {there.power} is there already.", "Move one of the two."
    posted = [general for unit in state.units() for general in unit.generals]
    for general in row.generals:
        twice = general in posted or row.generals.count(general) > 1
        reason = cannot_serve(game, state, power, general) or twice * f"{general} is posted twice"
        if reason or kind == "F":
            remedy = "Take him out, or see to the sheets Hired and Leaders now."
            yield "generals", f"{capital(reason or 'a fleet has no generals')}.", remedy
    if row.commander not in ("", NONE, *row.generals):
        yield "commander", "He is not among the generals.", "Add him there."
    unit_id = row.id or new_id(state, power)
    unit = Unit(power, kind, area, unit_id, siege=row.turns_besieging, listed=row.spring_list)
    if row.commander == NONE or kind == "F":
        state.put(replace(unit, generals=row.generals))
    else:
        state.put(led_by(game.tables, unit, row.generals, row.commander))


def _roster(
    book: PositionBook, tables: Tables, unit: Unit, rows: dict[Entry, the.TroopRow]
) -> tuple[Troop, ...]:
    ids = [row.id for row in rows.values() if row.id]
    spare = (x for n in count(1) if (x := f"{unit.id}.{n}") not in ids)
    troops = []
    for entry, row in rows.items():
        if fault := _id_fault(row.id, ids, f"{unit.id}."):
            book.fault(entry, *fault)
        if row.name != NONE and (full := _at_full_strength(book, tables, unit, entry, row)):
            men = full.men if row.men is None else row.men
            if men > full.men:
                what = f"The full strength of {full.name} is {full.men}."
                book.fault(entry, "men", what, "Write that or less.")
            troops.append(replace(full, id=row.id or next(spare), men=men))
    return tuple(troop for troop in troops if troop.men)


def _at_full_strength(
    book: PositionBook, tables: Tables, unit: Unit, entry: Entry, row: the.TroopRow
) -> Troop | None:
    given = {key: getattr(row, key) for key in the.FIGURES if getattr(row, key)}
    if row.skills:
        given["skills"] = tuple(each for each in row.skills if each != NONE)
    if row.table_id and row.name and row.arm and row.stands and row.full_men and row.full_points:
        return Troop("", row.table_id, row.name, men=row.full_men, **given)
    ids = (*tables.troop_types, *tables.lots, *tables.innovations)
    kinds = [MILITIA, *filter(None, (as_troop_type(tables, x) for x in ids))]
    own = [x for x in kinds if x.power in (unit.power, "")]
    by_id = [x for x in kinds if bare_name(x.id) == bare_name(row.table_id or row.name)]
    found = by_id or [x for x in own if bare_name(x.name) == bare_name(row.name)]
    agrees = not (row.table_id and row.name) or any(
        bare_name(x.name) == bare_name(row.name) for x in by_id
    )
    if found and agrees:
        troop = replace(enrol("", found[0]), **given)
        return replace(troop, men=troop.full_men)
    if found:
        what = f"{row.table_id} is not the ID of {row.name}."
        book.fault(entry, "table_id", what, "Leave one of the two empty.")
    else:
        near = nearest(row.name, [x.name for x in own])
        what = f"{unit.power} has no troops {quoted(row.name or row.table_id)}."
        remedy = f"Is it {near}?" if near else "Give a name or an ID from the tables."
        book.fault(entry, "name", what, remedy)
    return None
