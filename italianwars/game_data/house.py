"""The house rules' own tables, in the data folder's ``house-rules``."""

from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import Struct

from italianwars.core.rule import Figures, HouseRule, Rows
from italianwars.core.tables import Tables
from italianwars.errors import InputError, Problem
from italianwars.game_data.catalogue import R, TableKind, fields_of
from italianwars.game_data.cells import BadCell, reader_for
from italianwars.game_data.folder import Source, find_sources
from italianwars.game_data.names import Spelling
from italianwars.game_data.records import Speller

FOLDER = "house-rules"


class Figure(Struct, frozen=True):
    figure: str
    value: str


def house_sources(folder: Path, rules: Iterable[HouseRule]) -> dict[str, Source]:
    wanted = [_table(each) for rule in rules for each in rule.tables]
    if wanted and not (folder / FOLDER).is_dir():
        remedy = "Copy it from the data folder of a new campaign."
        raise InputError(Problem(str(folder / FOLDER), "This folder is missing.", remedy))
    return find_sources(folder / FOLDER, wanted) if wanted else {}


def own_tables(rules: Iterable[HouseRule]) -> Iterator[Path]:
    """The tables that an installed rule keeps beside its module, for a new campaign to copy."""
    for rule in rules:
        module = Path(import_module(rule.source.partition(":")[0]).__file__ or "")
        beside = (module.with_name(f"{table.name}.csv") for table in rule.tables)
        yield from filter(Path.is_file, beside)


def read_house_tables(
    folder: Path, rules: Iterable[HouseRule], tables: Tables, spellers: Mapping[str, Speller]
) -> Iterator[Problem]:
    """Fill in `tables.house`, and give all that is wrong."""
    sources = house_sources(folder, rules)
    for declared in (each for rule in rules for each in rule.tables):
        source, problems = sources[declared.name], list[Problem]()
        if isinstance(declared, Figures):
            tables.house[declared.name] = read_figures(source, declared.kind, "this rule", problems)
        else:
            columns = {column: spellers[kind] for column, kind in declared.refers.items()}
            records = source.records(_table(declared), columns, problems)
            tables.house[declared.name] = tuple(records)
            problems += records.check(lambda x: x.check(tables) if hasattr(x, "check") else ())
        yield from problems


def _table(declared: Figures[Any] | Rows[Any]) -> TableKind[Any]:
    if isinstance(declared, Figures):
        return figures_table(declared.name)
    return TableKind(declared.kind, (declared.name,), declared.key)


def figures_table(name: str) -> TableKind[Figure]:
    return TableKind(Figure, (name,), ("figure",))


def read_figures(source: Source, kind: type[R], of: str, problems: list[Problem]) -> R | None:
    """A table that has a row for each of the fields."""
    names = Spelling(kind.__struct_fields__, f"a figure of {of}")
    records = source.records(figures_table(of), {"figure": names}, problems)
    entries = {row.figure: entry for entry, row in records.rows.items()}
    values = {}
    for field in fields_of(kind):
        if entry := entries.get(field.name):
            try:
                values[field.name] = reader_for(field.type)(records.rows[entry].value)
            except BadCell as bad:
                problems.append(entry.problem("value", bad.what, bad.remedy))
        elif records.whole:
            what = f"There is no figure {field.name.replace('_', ' ')}."
            problems.append(Problem(records.sheet.place(), what, "Put its row back."))
    return None if problems else kind(**values)
