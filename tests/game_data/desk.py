"""A copy of the starter tables, to edit as a GM would."""

import csv
import io
import shutil

import openpyxl
import pytest

from italianwars.bundled import bundled
from italianwars.errors import InputError
from italianwars.game_data import load_tables


class Desk:
    def __init__(self, folder):
        self.folder = folder
        for path in bundled("data").glob("*.csv"):
            shutil.copyfile(path, folder / path.name)

    def rows(self, table):
        text = (self.folder / f"{table}.csv").read_text(encoding="utf-8")
        return list(csv.reader(io.StringIO(text)))

    def save(self, table, rows, encoding="utf-8", before="", **dialect):
        text = io.StringIO()
        csv.writer(text, **dialect).writerows(rows)
        (self.folder / f"{table}.csv").write_bytes((before + text.getvalue()).encode(encoding))
        return self

    def put(self, table, row, **cells):
        """`row` is numbered as a spreadsheet shows it."""
        rows = self.rows(table)
        for column, text in cells.items():
            rows[row - 1][rows[0].index(column)] = text
        return self.save(table, rows)

    def without(self, table, word):
        return self.save(table, [row for row in self.rows(table) if word not in row])

    def load(self):
        return load_tables(self.folder)

    def problems(self):
        with pytest.raises(InputError) as refused:
            self.load()
        return [str(problem) for problem in refused.value.problems]


def workbook(sheets, hidden=()):
    """A workbook's bytes, with digits as numbers."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        page.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            page.append([int(x) if str(x).isdigit() else x or None for x in row])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def contents(tables):
    """Tables compare by identity; this compares by value."""
    parts = {name: getattr(tables, name) for name in tables.__struct_fields__}
    return parts | {"board": (tables.board.areas, tables.board.borders)}
