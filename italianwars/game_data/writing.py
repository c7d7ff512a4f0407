"""Tables written as a workbook that a person can edit, and that reads back the same."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import starmap, zip_longest

from msgspec import Struct, structs

from italianwars.core.manifests import Allowance
from italianwars.core.tables import Tables
from italianwars.game_data import catalogue as the
from italianwars.game_data.catalogue import TableKind
from italianwars.game_data.cells import cell_text

Cells = list[list[str]]  # the headings, then the rows


def cells_of(
    kind: type[Struct], rows: Iterable[Struct], own: Sequence[Mapping[str, str]] = ()
) -> Cells:
    """`own` has, for each row, the GM's own columns. "No" is left blank where it is the default."""
    fields = the.fields_of(kind)
    more = list(dict.fromkeys(heading for each in own for heading in each))
    cells = [[*(field.encode_name for field in fields), *more]]
    for row, extra in zip_longest(rows, own, fillvalue=None):
        values = ((field, getattr(row, field.name)) for field in fields)
        texts = [
            cell_text(x.type, v) * (v is not False or x.default is not False) for x, v in values
        ]
        cells.append([*texts, *((extra or {}).get(heading, "") for heading in more)])
    return cells


def table_sheets(tables: Tables) -> dict[str, Cells]:
    """The tables that are in use, in our own layout."""
    income = (the.IncomeRow(row, *faces) for row, faces in tables.variable_income.items())
    prices = structs.asdict(tables.prices) if tables.troop_types else {}
    rows: dict[TableKind[Struct], Iterable[Struct]] = {
        the.ARMIES: tables.troop_types.values(),
        the.ALLOWANCES: starmap(Allowance, tables.allowances.items()),
        the.MERCENARIES: tables.lots.values(),
        the.LEADERS: tables.leaders.values(),
        the.INNOVATIONS: tables.innovations.values(),
        the.CARDS: tables.cards.values(),
        the.CARDINALS: tables.cardinals.values(),
        the.CHIVALRY: tables.chivalry.values(),
        the.PROVINCES: tables.provinces.values(),
        the.PRICES: starmap(the.Price, prices.items()),
        the.START: tables.start.values(),
        the.INCOME: income,
        the.DISASTERS: tables.disasters,
        the.AREAS: tables.board.areas.values(),
        the.BORDERS: tables.board.borders,
    }
    sheets = {}
    for table, found in rows.items():
        if listed := list(found):
            ids = [getattr(x, table.key[0]) for x in listed if table in the.LISTED]
            own = [tables.own_columns.get(each, {}) for each in ids]
            sheets[table.name] = cells_of(table.row, listed, own)
    return sheets
