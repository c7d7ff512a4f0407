"""The sheet Other: the parts of the state that house rules and battles keep for themselves."""

from collections.abc import Iterator
from typing import Any

from msgspec import DecodeError, Struct, ValidationError, convert, json

from italianwars.core.battlefield import Aftermath
from italianwars.core.game import Game
from italianwars.core.state import State
from italianwars.errors import Problem
from italianwars.game_data.position.rows import OtherRow
from italianwars.game_data.records import Fault, Records

BATTLES = "battles"


def other_rows(game: Game, state: State) -> Iterator[OtherRow]:
    kept = {rule.part.name: rule.part.of(state) for rule in game.rules if rule.part}
    for rule, whole in (kept | {BATTLES: state.aftermath}).items():
        for part, value in json.decode(json.encode(whole, order="sorted")).items():
            if isinstance(getattr(whole, part, None), dict):
                yield from (OtherRow(rule, part, key, _text(x)) for key, x in value.items())
            elif isinstance(getattr(whole, part, None), set):
                yield from (OtherRow(rule, part, str(member)) for member in value)
            elif value is not None:
                yield OtherRow(rule, part, value=_text(value))


def _text(value: object) -> str:
    return json.format(json.encode(value).decode(), indent=0)


def read_other(game: Game, state: State, rows: Records[OtherRow]) -> Iterator[Problem]:
    """Put the rows into the state, and give all that is wrong with them."""
    parts = {rule.part.name: rule.part for rule in game.rules if rule.part}
    kinds = {name: part.kind for name, part in parts.items()} | {BATTLES: Aftermath}
    found: dict[str, dict[str, Any]] = {name: {} for name in kinds}

    def take(row: OtherRow) -> Iterator[Fault]:
        if row.rule not in kinds:
            yield "rule", f"No rule {row.rule} is in play.", f"Write one of: {', '.join(kinds)}."
        elif row.part not in (names := kinds[row.rule].__struct_fields__):
            yield "part", f"{row.rule} keeps no {row.part}.", f"Write one of: {', '.join(names)}."
        else:
            try:
                _add(found[row.rule], kinds[row.rule], row)
            except (DecodeError, ValidationError) as fault:
                remedy = "Write it as export writes such a row."
                yield "value", f"This will not do: {fault}.", remedy

    yield from rows.check(take)
    for name, part in parts.items():
        if found[name] or name in (state.house or {}):
            part.put(state, convert(found[name], part.kind, strict=False))
    if found[BATTLES]:
        state.left_by_battles = convert(found[BATTLES], Aftermath, strict=False)


def _add(found: dict[str, Any], kind: type[Struct], row: OtherRow) -> None:
    empty = getattr(kind(), row.part)
    one: Any = [row.key] if isinstance(empty, set) else json.decode(row.value)
    if isinstance(empty, dict):
        one = {row.key: one}
    convert({row.part: one}, kind, strict=False)
    if isinstance(empty, set):
        one += found.get(row.part, [])
    found[row.part] = found.get(row.part, {}) | one if isinstance(empty, dict) else one
