"""A Return in a spreadsheet, turned into lines of the notation: one for each row."""

import re

from italianwars.errors import InputError, Problem
from italianwars.game_data.sheets import Row, Sheet, rows_of
from italianwars.game_data.text import fold
from italianwars.notation.words import uncommented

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
_DECIMAL_COMMA = re.compile(r"(?<![^ ])(\d+), (?=\d)")


def sheet_text(sheets: list[Sheet], file: str) -> str:
    """The text of the one sheet that is the Return."""
    filled = [sheet for sheet in sheets if sheet.rows]
    forms = [sheet for sheet in filled if any(map(_roles, sheet.rows))] or filled
    if len(forms) > 1:
        what = f"The Return could be on any of the sheets {', '.join(s.name for s in forms)}."
        raise InputError(Problem(file, what, "Delete or hide all but one."))
    return _text(forms[0]) if forms else ""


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
    for row in sheet.rows:
        if found := _roles(row):
            roles = found
        elif not next(filter(None, row.cells)).startswith("#"):
            typed = sheet.separator if ragged or not roles else ""
            lines[row.number - 1] = _line(row, roles, typed)
    return "\n".join(lines) + "\n"


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', cell) else cell


def _roles(row: Row) -> dict[int, str]:
    """What each column holds, if this is the row of headings."""
    words = (_HEADINGS.get(fold(cell[:40].partition("(")[0]) or cell, "") for cell in row.cells)
    roles = {index: role for index, role in enumerate(words) if role}
    return roles if "order" in roles.values() and len(set(roles.values())) > 1 else {}


def _line(row: Row, roles: dict[int, str], separator: str) -> str:
    cells = [_one_line(cell) for cell in row.cells]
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
    sign = _VERBS.get(fold(verb) or verb)
    if not sign or not (_UNIT.fullmatch(unit) or " " not in unit):
        return ""
    if sign == "retreat":
        return f"retreat {unit}: {', '.join(places)}"
    if sign == "strategic":
        return f"strategic {' - '.join((unit, *places))}"
    if sign == "-" and places[1:] and "convoy" in places[-1].casefold():
        return f"{unit} - {' - '.join(places[:-1])} via convoy"
    return f"{unit} {sign} {' - '.join(places)}".rstrip()
