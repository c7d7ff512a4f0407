"""The tables from which a battle's scenario is drawn, in the data folder's ``tabletop``."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from italianwars.bundled import bundled
from italianwars.core.calendar import SEASONS
from italianwars.core.tabletop import (
    ArrivalTurns,
    AutoFigures,
    Going,
    ProvinceSite,
    Scatter,
    TableSize,
    TabletopTables,
    WeatherChance,
)
from italianwars.errors import Problem
from italianwars.game_data import limits
from italianwars.game_data.catalogue import R, TableKind
from italianwars.game_data.folder import Source, find_sources
from italianwars.game_data.house import figures_table, read_figures
from italianwars.game_data.records import Fault, Records

FOLDER = "tabletop"

_SITES = TableKind(ProvinceSite, ("sites",), ("area",))
_SIZES = TableKind(TableSize, ("sizes",), ("sides", "points"))
_TERRAIN = TableKind(Scatter, ("terrain",), ("terrain", "feature"))
_WEATHER = TableKind(WeatherChance, ("weather",), ("season", "weather"))
_GOING = TableKind(Going, ("going",), ("condition",))
_ARRIVALS = TableKind(ArrivalTurns, ("arrivals",), ("support",))
_AUTO = figures_table("auto-battle")
_EVERY: tuple[TableKind[Struct], ...] = (
    _SITES,
    _SIZES,
    _TERRAIN,
    _WEATHER,
    _GOING,
    _ARRIVALS,
    _AUTO,
)


def tabletop_sources(data: Path) -> dict[str, Source]:
    """None, in a campaign that has no such folder, and so plays by the program's own tables."""
    return find_sources(data / FOLDER, _EVERY) if (data / FOLDER).is_dir() else {}


def read_tabletop(data: Path) -> TabletopTables:
    """Raises InputError with all that is wrong."""
    sources = tabletop_sources(data) or tabletop_sources(bundled("data"))
    problems: list[Problem] = []

    def read(table: TableKind[R]) -> Records[R]:
        records = sources[table.name].records(table, {}, problems)
        problems.extend(records.expect_rows() if table in (_SIZES, _TERRAIN) else ())
        return records

    sites, sizes, going = read(_SITES), read(_SIZES), read(_GOING)
    terrain, weather, arrivals = read(_TERRAIN), read(_WEATHER), read(_ARRIVALS)
    auto = read_figures(sources[_AUTO.name], AutoFigures, "the auto battle", problems)
    problems += terrain.check(lambda row: _backwards(row, "least", "most"))
    problems += arrivals.check(lambda row: _backwards(row, "earliest", "latest"))
    problems += _lacking(weather, "season", SEASONS)
    problems += _lacking(arrivals, "support", ("army", "garrison", "fleet", "rebels"))
    if problems or auto is None:
        raise limits.refusal(problems)
    return TabletopTables(
        sites={row.area: row for row in sites},
        sizes=tuple(sizes),
        terrain=tuple(terrain),
        weather=tuple(weather),
        going={row.condition.casefold(): row for row in going},
        arrivals={row.support: row for row in arrivals},
        auto=auto,
    )


def _backwards(row: Struct, least: str, most: str) -> Iterator[Fault]:
    if getattr(row, least) > getattr(row, most):
        yield most, f"This is less than {least}.", "Put the smaller number first."


def _lacking(records: Records[R], column: str, needed: Iterable[str]) -> Iterator[Problem]:
    for name in needed if records.whole else ():
        if all(getattr(row, column) != name for row in records):
            yield Problem(records.sheet.place(), f"There is no row for {name}.", "Add one.")
