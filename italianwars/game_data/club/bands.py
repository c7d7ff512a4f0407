"""Sub-headings, such as a power's name or "Optional units", and what they say of the rows below."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from italianwars.errors import Problem
from italianwars.game_data.catalogue import TableKind
from italianwars.game_data.cells import quoted
from italianwars.game_data.names import Spelling
from italianwars.game_data.records import Entry, Layout
from italianwars.game_data.sheets import Row, Sheet
from italianwars.game_data.text import bare_name, some
from italianwars.notation.words import word_set

IGNORE = "ignore"
_SAID = {
    "optional option options supplementary supplemental additional": ("core", "no"),
    "core generic standard typical required": ("core", "yes"),
    "mercenary mercenaries condottieri": ("mercenary", "yes"),
    "inactive": ("inactive", "yes"),
    "rulers generals commanders": ("mercenary", "no"),
    "infantry foot": ("arm", "infantry"),
    "cavalry horse": ("arm", "cavalry"),
    "artillery": ("arm", "artillery"),
    "engineer engineers": ("arm", "engineer"),
}
_WORDS = {word: meant for words, meant in _SAID.items() for word in words.split()}
_FILLING = word_set(
    "army armies unit units troops forces list composition compositions of the and for hire "
    "leader leaders power cardinals points point pts allowance max up to kingdom duchy republic "
    "independent unowned free other available non not"
)
_YEAR = re.compile(r"1[3-6]\d\d")
MEANT = ("optional", "core", "mercenaries", "inactive", "infantry", "cavalry", "artillery")

Title = tuple[Sheet, Row, str]  # a heading or a sub-heading, with the power then in force


class Bands:
    """Walks down a table's sheets."""

    def __init__(
        self, table: TableKind[Struct], powers: Spelling, meanings: Mapping[str, str]
    ) -> None:
        self._fields, self._needed = set(table.row.__struct_fields__), table.needed
        self._powers, self._meanings = powers, meanings
        self._said: dict[str, str] = {}
        self._met: set[str] = set()
        self._read: list[str] = []
        self._fresh: dict[str, str] = {}  # what has been said since the last row
        self._titles: list[Title] = []

    def apply(self, layout: Layout, problems: list[Problem]) -> list[Title]:
        """Take the sub-headings out of the entries, and fill in what they imply."""
        kept = []
        for sheet, headings in layout.sheets:
            self._begin(sheet, [x for x in sheet.rows if x.number <= headings.rows[-1].number])
            doubt: Entry | None = None
            grouped = "power" in self._fields and not self._named(sheet.name)
            for typed in (each for each in layout.entries if each.sheet is sheet):
                entry = self._less_remark(typed, layout.notes)
                is_band = self._is_band(entry)
                if not is_band and self._is_lone(entry):
                    layout.unknown.append(_text(entry.row))
                    problems.append(_only_one_cell(entry))
                elif not is_band:
                    if doubt and grouped and "power" not in entry.cells and "power" in self._said:
                        problems.append(_not_understood(doubt))
                    kept.append(self._filled(entry))
                    doubt = None
                elif self._take(entry):
                    doubt = doubt if not self._named(_text(entry.row)) else None
                else:
                    doubt, text = entry, _text(entry.row)
                    layout.unknown.append(text)
                    layout.notes.append(f"Passed over: {quoted(text)}, {entry.place()}.")
        layout.entries = kept
        if self._read:
            layout.notes.append(f"Sub-headings: {some(dict.fromkeys(self._read), 16)}.")
        return self._titles

    def _begin(self, sheet: Sheet, above: list[Row]) -> None:
        names = [self._named(text) for text in (sheet.name, *map(_text, above[:-1]))]
        power = next(filter(None, reversed(names)), "")
        self._said = {"power": power} if power else {}
        self._titles += ((sheet, row, power) for row in above)

    def _named(self, text: str) -> str:
        found = self._powers.among(self._meanings.get(bare_name(text), text))[0]
        return found.pop() if len(found) == 1 else ""

    def _less_remark(self, entry: Entry, notes: list[str]) -> Entry:
        """A row that is a sub-heading but for a note, or a cell in a column of the GM's own."""
        columns = entry.headings.columns
        if self._needed | ({"id"} & columns.keys()) <= entry.cells.keys() or self._is_band(entry):
            return entry
        first = min(x.index for x in columns.values())
        aside = {x.index for x in (*entry.headings.own, columns.get("note")) if x}
        cells = entry.row.own_cells()
        remark = {n: x for n, x in cells.items() if n in aside and n > first}
        row = replace(
            entry.row,
            cells=tuple("" if n in remark else x for n, x in enumerate(entry.row.cells)),
            fills=tuple(x for x in entry.row.fills if x[0] not in remark),
        )
        bare = replace(entry, row=row)
        if not remark or not (self._is_band(bare) or self._is_lone(bare)):
            return entry
        notes.append(f"Passed over: {quoted(' '.join(remark.values()))}, {entry.place()}.")
        return bare

    def _is_lone(self, entry: Entry) -> bool:
        return len(entry.row.own_cells()) == 1 and not self._needed <= entry.cells.keys()

    def _is_band(self, entry: Entry) -> bool:
        cells = entry.row.own_cells()
        if len(cells) > 1 and self._needed <= entry.cells.keys():
            return False
        text, row = _text(entry.row), entry.row
        words = self._powers.among(text)[1]
        known = all(x in _WORDS or x in _FILLING or x.isdigit() for x in words)
        if bare_name(text) in self._meanings or (known and len(cells) < 6 and not text.isdigit()):
            return True
        if len(cells) == 1 and _YEAR.fullmatch(text):
            return "date" in self._fields
        is_blacked = len(cells) < 4 and bool(row.shaded("black"))
        is_marked = row.spans or (
            not entry.sheet.separator
            and not self._needed <= entry.cells.keys()
            and (row.fills or len(words) > 4)
        )
        return is_blacked or (len(cells) == 1 and bool(is_marked))

    def _take(self, entry: Entry) -> bool:
        """Whether it was understood."""
        typed = _text(entry.row)
        text = self._meanings.get(bare_name(typed), typed)
        words = self._powers.among(text)[1]
        if len(words) > 8:  # a remark, such as a key to the colours
            return False
        has_figure = any(x.isdigit() for x in words) or "allowance" in words
        if power := self._named(typed):
            self._said, self._fresh = {"power": power}, {}
        elif {"independent", "unowned"} & set(words):
            self._said, self._fresh = {}, {}
        said = dict(reversed([_WORDS[word] for word in words if word in _WORDS]))
        said |= [("date", word) for word in words if _YEAR.fullmatch(word)]
        if {"non", "not"} & set(words):
            said = {key: {"yes": "no", "no": "yes"}.get(x, x) for key, x in said.items()}
        if "mercenary" in said and "core" in self._fields and not has_figure:
            said.setdefault("core", "no")
        self._said |= said
        self._fresh |= said
        owner = entry.cells.get("power") or self._said.get("power", "")
        self._titles.append((entry.sheet, entry.row, owner))
        understood = (
            bool(power or said)
            or text == IGNORE
            or all(x in _FILLING or x.isdigit() for x in words)
        )
        self._read += [quoted(typed)] * bool(understood and typed)
        return understood

    def _filled(self, entry: Entry) -> Entry:
        """A sub-heading holds until the next, or until a power comes that has not been met."""
        power = entry.cells.get("power")
        if power and power not in self._met:
            self._said = self._fresh
        self._met.update([power] if power else ())
        self._fresh = {}
        entry.cells = {key: x for key, x in self._said.items() if key in self._fields} | entry.cells
        return entry


def _text(row: Row) -> str:
    return " ".join(" ".join(row.own_cells().values()).split())


def _not_understood(band: Entry) -> Problem:
    what = (
        f"The sub-heading {quoted(_text(band.row))} is not understood, so it is not known whose "
        "the rows below are."
    )
    remedy = "Name the power there, put # before it, or say what it means under Tables on the Desk."
    return band.problem("", what, remedy)


def _only_one_cell(entry: Entry) -> Problem:
    what = f"This row has only {quoted(_text(entry.row))}."
    remedy = "Fill it in; or if it is a sub-heading, say what it means under Tables on the Desk."
    return entry.problem("", what, remedy)
