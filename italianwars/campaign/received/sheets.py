"""A Return in a spreadsheet, turned into lines of the notation: one for each row."""

import re
from typing import get_args

from italianwars.campaign.received.texts import hidden, struck
from italianwars.errors import InputError, Problem
from italianwars.game_data.sheets import MarkKind, Row, Sheet, rows_of
from italianwars.game_data.text import bare_name
from italianwars.notation.tags import Tag, Tagged, read_tag
from italianwars.notation.words import uncommented

LISTS_SHEET = "Choices"  # the form's hidden sheet, which feeds its drop-down lists

_PARTS = ("unit", "order", "target", "to")
_HEADINGS = {
    **dict.fromkeys(("unit", "units", "piece"), "unit"),
    **dict.fromkeys(("order", "orders", "action"), "order"),
    "target": "target",
    **dict.fromkeys(("to", "into", "destination"), "to"),
    **dict.fromkeys(("notes", "note", "comments", "comment", "remarks"), "notes"),
    **dict.fromkeys(("no", "line", "#"), "number"),
}
_VERBS = {
    **dict.fromkeys(("advance", "attack", "move", "moveto", "to", "-"), "-"),
    **dict.fromkeys(("support", "supports", "s"), "S"),
    **dict.fromkeys(("convoy", "convoys", "c"), "C"),
    **dict.fromkeys(("hold", "holds", "h"), "H"),
    **dict.fromkeys(("strategic", "strategicmove"), "strategic"),
    "retreat": "retreat",
}
_UNIT = re.compile(r"(?:[afg]|army|fleet|garrison) [^\W\d]+(?: [^\W\d]{2,}){0,2}", re.IGNORECASE)
_AN_EXAMPLE = re.compile(r"(such as|example|e\.g\.)\W*$", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(?<![^ ])(\d+), (?=\d)")


def sheet_text(sheets: list[Sheet], file: str) -> str:
    """The text of the one sheet that is the Return. The rows of any other are in doubt."""
    filled = [sheet for sheet in sheets if sheet.rows]
    forms = [sheet for sheet in filled if is_form_sheet(sheet)] or filled
    if len(forms) > 1:
        what = f"The Return could be on any of the sheets {', '.join(s.name for s in forms)}."
        raise InputError(Problem(file, what, "Delete or hide all but one."))
    others = (
        _in_doubt(line, f'This is on the sheet "{sheet.name}".')
        for sheet in filled
        if sheet not in forms and sheet.name != LISTS_SHEET
        for line in _text(sheet).split("\n")
        if line
    )
    return "".join((*map(_text, forms), *(f"{line}\n" for line in others)))


def is_form_sheet(sheet: Sheet) -> bool:
    return any(map(_roles, sheet.rows))


def _in_doubt(line: str, why: str) -> str:
    return line if read_tag(line) else str(Tagged(Tag.DOUBT, why, line))


def with_form_read(text: str, file: str) -> str:
    """Text into which the form was pasted, or saved, with tabs between its cells."""
    if "\t" not in text:
        return text
    lines = text.split("\n")
    pasted = (line if "\t" in line and line[0] != ">" else "" for line in lines)
    rows = rows_of((map(_unquoted, line.split("\t")) for line in pasted), file)
    if not any(map(_roles, rows)):
        return text
    read = _text(Sheet(file, rows)).split("\n")
    for row in rows:
        lines[row.number - 1] = read[row.number - 1]
    return "\n".join(lines)


def _text(sheet: Sheet) -> str:
    lines = [""] * sheet.rows[-1].number
    # A spreadsheet saves every row at one width. Other rows were typed, commas and all.
    ragged = len({len(row.cells) for row in sheet.rows}) > 1
    roles: dict[int, str] = {}
    aside: list[str] = []
    for row in sheet.rows:
        if found := _roles(row):
            roles = found
        else:
            typed = sheet.separator if ragged or not roles else ""
            lines[row.number - 1], *more = _row_lines(row, roles, typed) or [""]
            aside += more
    return "\n".join((*lines, *aside)) + "\n"


def _row_lines(row: Row, roles: dict[int, str], separator: str) -> list[str]:
    """The row's own line, and then one for anything in it that is not plainly meant."""
    marks = {kind: [x for x in row.marks if x.kind == kind] for kind in get_args(MarkKind)}
    cells, read = list(row.cells), _order_of(roles, len(row.cells))
    for mark in marks["struck"]:
        cells[mark.column] = " ".join(cells[mark.column].split()).replace(mark.text, "", 1).strip()
    for mark in marks["merged"]:
        cells[mark.column] = mark.text
    first = next(filter(None, cells), "")
    if first.startswith("#"):
        if separator or _AN_EXAMPLE.search(first):
            return []
        line = _line(list(filter(None, cells))[1:], {}, "")
        return [_in_doubt(line, "This is beside a comment.")] * bool(line)
    line = _line(cells, roles, separator)
    if formulas := " ".join(x.text for x in marks["unsaved"] if x.column in read):
        why = f"Row {row.number} has a formula that was saved with no value. What does it order?"
        line = str(Tagged(Tag.ASK, why, f"{line} {formulas}".strip()))
    elif line and any(mark.column in read for mark in marks["hidden"]):
        line = hidden(line)
    notes = [x for at, x in enumerate(cells) if x and at not in read and not _is_ours(x)]
    if notes and not line:
        line = _in_doubt(_one_line(" ".join(notes)), "This is in no column for orders.")
    gone = " ".join(mark.text for mark in marks["struck"])
    return [line] * bool(line) + [struck(gone)] * bool(gone)


def _is_ours(note: str) -> bool:
    return note.startswith("such as: ") or note.isdigit()


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell


def _roles(row: Row) -> dict[int, str]:
    """What each column holds, if this is the row of headings."""
    words = (
        _HEADINGS.get(bare_name(cell[:40].partition("(")[0]) or cell, "") for cell in row.cells
    )
    roles = {index: role for index, role in enumerate(words) if role}
    return roles if "order" in roles.values() and len(set(roles.values())) > 1 else {}


def _line(typed: list[str], roles: dict[int, str], separator: str) -> str:
    cells = [_one_line(cell) for cell in typed]
    if separator and _is_one_sentence(cells):
        joint = " " if separator == "\t" else f"{separator} "
        return _DECIMAL_COMMA.sub(r"\1,", joint.join(filter(None, cells)))
    parts = [cell for index in _order_of(roles, len(cells)) if (cell := cells[index])]
    if len(parts) > 1 and (order := _unit_order(parts)):
        return order
    listed = next((at for at, part in enumerate(parts) if ":" in part), len(parts))
    head, items = " ".join(parts[: listed + 1]), parts[listed + 1 :]
    joint = " " if head.endswith(":") else ", "
    return head + joint + ", ".join(items) if items else head


def _is_one_sentence(cells: list[str]) -> bool:
    first = cells[0]
    return " " in first and all(cells[:-1]) and first[-1] != ":" and not _UNIT.fullmatch(first)


def _order_of(roles: dict[int, str], width: int) -> list[int]:
    """The columns to read: the form's own, then any others. Notes, and what follows them, never."""
    own = [index for part in _PARTS for index, role in roles.items() if role == part]
    last = max(own, default=-1)
    end = min((at for at, role in roles.items() if role == "notes" and at > last), default=width)
    others = [index for index in range(last + 1, end) if index not in roles]
    return [index for index in (*own, *others) if index < width]


def _one_line(cell: str) -> str:
    """Orders on separate lines of one cell keep the row's number."""
    return "; ".join(filter(None, map(uncommented, cell.split("\n"))))


def _unit_order(parts: list[str]) -> str:
    unit, verb, *places = parts
    sign = _VERBS.get(bare_name(verb) or verb)
    if not sign or not (_UNIT.fullmatch(unit) or " " not in unit):
        return ""
    if sign == "retreat":
        return f"retreat {unit}: {', '.join(places)}"
    if sign == "strategic":
        return f"strategic {' - '.join((unit, *places))}"
    if sign == "-" and places[1:] and "convoy" in places[-1].casefold():
        return f"{unit} - {' - '.join(places[:-1])} via convoy"
    return f"{unit} {sign} {' - '.join(places)}".rstrip()
