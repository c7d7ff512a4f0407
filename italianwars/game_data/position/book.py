"""A position's workbook being read, with the problems met so far."""

from collections.abc import Mapping

from msgspec import Struct

from italianwars.errors import InputError, Problem
from italianwars.game_data import catalogue
from italianwars.game_data.catalogue import R, TableKind
from italianwars.game_data.records import Entry, Records, Speller, lay_out, records_of
from italianwars.game_data.sheets import Sheet
from italianwars.game_data.text import bare_name, nearest
from italianwars.game_data.workbooks import read_workbook


class PositionBook:
    def __init__(self, data: bytes, file: str) -> None:
        self.file = file
        self.sheets = {bare_name(sheet.name): sheet for sheet in read_workbook(data, file)}
        self.problems: list[Problem] = []
        self.spellers: Mapping[str, Speller] = {}

    def has(self, table: TableKind[Struct]) -> bool:
        return bare_name(table.name) in self.sheets

    def read(self, table: TableKind[R]) -> Records[R]:
        """A column that is not known would be a part of the position lost, so it is a mistake."""
        sheet = self.sheets.get(bare_name(table.name), Sheet(self.file, (), table.name))
        if not sheet.rows:
            return Records(sheet, whole=True)
        try:
            layout = lay_out([sheet], table)
        except InputError as error:
            self.problems += error.problems
            return Records(sheet)
        headings = layout.sheets[0][1]
        remedy = f"Call it note, or one of: {', '.join(table.row.__struct_fields__)}."
        for column in (x for x in headings.own if bare_name(x.heading) not in ("note", "notes")):
            place = sheet.place(headings.rows[-1].number, str(column))
            self.problems.append(Problem(place, "This column is not known.", remedy))
        spellers = {column: self.spellers[kind] for column, kind in table.refers.items()}
        return records_of(layout, table, spellers, self.problems)

    def fault(self, entry: Entry, field: str, what: str, remedy: str) -> None:
        self.problems.append(entry.problem(field, what, remedy))

    def check_names(self) -> None:
        """A sheet whose name is one slip from a position's would be passed over."""
        for sheet in self.sheets.values():
            near = nearest(sheet.name, catalogue.POSITION_SHEETS, 0.75)
            if near and bare_name(near) not in self.sheets:
                what = f"Its name is nearly {near}."
                self.problems.append(Problem(sheet.place(), what, "Rename it."))
