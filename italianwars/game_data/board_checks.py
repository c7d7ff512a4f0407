"""Rows of the board's tables that can each be read, but make no sense together."""

from collections.abc import Iterator

from italianwars.core.board import Area, Board, Border
from italianwars.core.scenario import Disaster, Start, power_code
from italianwars.core.units import AUTONOMOUS, KIND_NAMES
from italianwars.errors import Problem
from italianwars.game_data.records import Fault, Records
from italianwars.game_data.text import fold

EITHER = "Change one of the two."


def check_areas(areas: Records[Area]) -> Iterator[Problem]:
    owners = {fold(area.name): area.name for area in areas}

    def faults(area: Area) -> Iterator[Fault]:
        if area.fortified and not area.city:
            yield "city", f"{area.name} is fortified but has no city.", "Give the city a worth."
        if area.port and area.kind == "land":
            yield "port", f"{area.name} is inland but has a port.", "Make it coast, or write no."
        for alias in area.aliases:
            if (other := owners.setdefault(fold(alias), area.name)) != area.name:
                yield "aliases", f'"{alias}" already means {other}.', EITHER

    yield from areas.check(faults)
    yield from areas.expect_rows()


def check_borders(borders: Records[Border], board: Board) -> Iterator[Problem]:
    seen: set[tuple[str, str]] = set()

    def faults(border: Border) -> Iterator[Fault]:
        if border.a == border.b:
            yield "b", f"{border.a} cannot border itself.", "Name its neighbour."
        elif (border.b, border.a) in seen:
            what = f"{border.a} and {border.b} are already listed the other way round."
            yield "b", what, "List each border once."
        seen.add((border.a, border.b))
        if not border.army and not border.fleet:
            yield "army", "Neither armies nor fleets may pass.", "Write yes, or delete the row."
        for kind, column, passes in (("A", "army", border.army), ("F", "fleet", border.fleet)):
            for name in (border.a, border.b):
                if passes and name in board.areas and not board.can_hold(kind, name):
                    remedy = "Write no, or change that area's kind."
                    yield column, f"No {column} can stand in {name}.", remedy
        yield from _at_sea("guard", border.guard, board)

    return borders.check(faults)


def check_start(start: Records[Start], board: Board) -> Iterator[Problem]:
    homes: dict[str, str] = {}
    places: set[tuple[bool, str]] = set()
    codes: dict[str, str] = {}

    def faults(row: Start) -> Iterator[Fault]:
        if (other := codes.setdefault(power_code(row.power), row.power)) != row.power:
            what = f"{row.power} and {other} would share the code {power_code(other)}."
            yield "power", what, "Name one of them with other first letters."
        for area in row.home:
            yield from _at_sea("home", area, board)
            if (other := homes.setdefault(area, row.power)) != row.power:
                yield "home", f"{area} is already a home province of {other}.", EITHER
        for unit in row.units:
            if unit.area in board.areas and not board.can_hold(unit.kind, unit.area):
                yield "units", f"No {KIND_NAMES[unit.kind]} can stand in {unit.area}.", "Move it."
            if row.power == AUTONOMOUS and unit.kind != "G":
                yield "units", f"{unit} is not a garrison.", "Only garrisons can be autonomous."
            if (place := (unit.kind == "G", unit.area)) in places:
                yield "units", f"Another unit stands where {unit} does.", "Move one of the two."
            places.add(place)

    yield from start.check(faults)
    yield from start.expect_cells(("ducats", "home", "units"), lambda row: row.power != AUTONOMOUS)
    yield from start.expect_rows()


def check_disasters(disasters: Records[Disaster], board: Board) -> Iterator[Problem]:
    return disasters.check(lambda row: _at_sea("area", row.area, board))


def _at_sea(column: str, name: str, board: Board) -> Iterator[Fault]:
    if name in board.areas and not board.areas[name].is_province:
        yield column, f"{name} is a sea.", "Name a province."
