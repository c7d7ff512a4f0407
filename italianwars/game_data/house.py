"""The house rules' own tables, in the data folder's ``house-rules``."""

from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from italianwars.core.rule import Figures, HouseRule, Rows
from italianwars.core.tables import Tables
from italianwars.errors import InputError, Problem
from italianwars.game_data.catalogue import R, Table
from italianwars.game_data.cells import BadCell, Habits, reader_for
from italianwars.game_data.folder import Source, find_sources
from italianwars.game_data.manifest_checks import own_checks
from italianwars.game_data.names import Spelling
from italianwars.game_data.records import Records, Speller, read_records

FOLDER = "house-rules"

Declared = Figures[Any] | Rows[Any]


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
        table, problems = _table(declared), list[Problem]()
        if isinstance(declared, Figures):
            names = Spelling(declared.kind.__struct_fields__, "a figure of this rule")
            columns: Mapping[str, Speller] = {"figure": names}
        else:
            columns = {column: spellers[kind] for column, kind in table.refers.items()}
        records = read_records(sources[table.name].read()[0], table, columns, problems)
        if isinstance(declared, Figures):
            tables.house[table.name] = read_figures(records, declared.kind, problems)
        else:
            tables.house[table.name] = tuple(records)
            problems += own_checks(records, tables)
        yield from problems


def _table(declared: Declared) -> Table[Any]:
    if isinstance(declared, Figures):
        return Table(Figure, (declared.name,), ("figure",))
    return Table(declared.kind, (declared.name,), declared.key, dict(declared.refers))


def read_figures(records: Records[Figure], kind: type[R], problems: list[Problem]) -> R | None:
    entries = {row.figure: entry for entry, row in records.rows.items()}
    values = {}
    for field in structs.fields(kind):
        if entry := entries.get(field.name):
            try:
                values[field.name] = reader_for(field.type, Habits())(records.rows[entry].value)
            except BadCell as bad:
                problems.append(Problem(entry.place("value"), bad.what, bad.remedy))
        elif records.whole:
            what = f"There is no figure {field.name.replace('_', ' ')}."
            problems.append(Problem(records.sheet.place(), what, "Put its row back."))
    return None if problems else kind(**values)
