"""What the GM has said that a heading, a sub-heading, a sheet or a file means."""

from pathlib import Path

from msgspec import Struct

from italianwars.errors import Problem
from italianwars.game_data import limits
from italianwars.game_data.catalogue import TableKind
from italianwars.game_data.records import read_optional
from italianwars.game_data.text import bare_name

MEANINGS_FILE = "headings.csv"
SHEETS = "sheets and files"  # in place of a table's name
OWN = "my own"


class GivenMeaning(Struct, frozen=True):
    """`means` is a column's usual name or "my own"; a sub-heading's usual words; or a table."""

    table: str
    heading: str
    means: str


MEANINGS = TableKind(GivenMeaning, ("headings",), ("table", "heading"))


class Meanings:
    def __init__(self, folder: Path) -> None:
        problems: list[Problem] = []
        self.rows = list(read_optional(folder / MEANINGS_FILE, MEANINGS, problems))
        if problems:
            raise limits.refusal(problems)

    def of(self, table: str) -> dict[str, str]:
        own = (row for row in self.rows if bare_name(row.table) == bare_name(table))
        said = ((row.heading.removeprefix("'"), row.means) for row in own)  # see `csv_text`
        return {bare_name(heading) or heading: means for heading, means in said}
