"""What the club's military tables say by colour or leave unsaid: §4.5.2.1, §7.2."""

import re
from collections import Counter
from itertools import compress

from italianwars.core.board import Board
from italianwars.core.manifests import Province
from italianwars.core.units import AUTONOMOUS
from italianwars.errors import Problem
from italianwars.game_data.cells import quoted
from italianwars.game_data.club.bands import Title
from italianwars.game_data.records import Entry, Layout, Records
from italianwars.game_data.sheets import Row, Shade, column_letter
from italianwars.game_data.text import bare_name, some

_ARMS = {
    "heavy siege train": "heavy siege",
    "siege train": "(?<!heavy )siege train",
    "engineer": "engineers?",
    "artillery": "artillery|guns?|cannons?",
    "cavalry": "cavalry|horse|mounted|cav",
    "infantry": "infantry|foot|inf",
}
_ALLOWANCE = re.compile(r"(?i)merc|allowance")
_POINTS = re.compile(r"(?i)(\d{1,3}) ?(?:points?|pts?\.?)?")


def coloured(layout: Layout, colour: Shade, *fields: str) -> list[Entry]:
    """The entries with that colour behind one of the fields, unless it is only the sheet's look."""

    def has_it(entry: Entry) -> bool:
        columns = [x.index for field in fields if (x := entry.headings.columns.get(field))]
        return any(index in columns for index in entry.row.shaded(colour))

    marks = [has_it(entry) for entry in layout.entries]
    stripes = {(x.row.number + marked) % 2 for x, marked in zip(layout.entries, marks, strict=True)}
    if len(marks) > 7 and any(marks) and (all(marks) or len(stripes) == 1):
        layout.notes.append(f"The {colour} of every row, or every other, was taken for ornament.")
        return []
    return list(compress(layout.entries, marks))


def mark_leaders(layout: Layout) -> None:
    """Yellow is inactive. A mercenary under no power's name is nobody's."""
    yellow = coloured(layout, "yellow", "id", "name")
    for entry in layout.entries:
        if entry in yellow and "inactive" not in entry.headings.columns:
            entry.cells["inactive"] = "yes"
        if bare_name(entry.cells.get("power", "")) in (
            "mercenary",
            "mercenaries",
            "mercenaryleaders",
        ):
            entry.cells |= {"power": AUTONOMOUS, "mercenary": "yes"}
        elif entry.cells.get("mercenary") == "yes":
            entry.cells.setdefault("power", AUTONOMOUS)
    if yellow and all("inactive" in entry.headings.columns for entry in yellow):
        layout.notes.append("Yellow cells were passed over, since the column inactive decides.")
    elif yellow:
        names = (entry.cells.get("name", "") for entry in yellow)
        layout.notes.append(f"Inactive, being yellow: {some(names)}.")


def name_arms(layout: Layout) -> None:
    """Heavy Cavalry is cavalry, and the club's own words go on to the battle sheet."""
    for entry in layout.entries:
        typed = entry.cells.get("arm", "")
        known = _ARMS.items() if " " in typed else ()
        arms = [arm for arm, words in known if re.search(rf"(?i)\b(?:{words})\b", typed)]
        if len(arms) == 1 and typed.casefold() != arms[0]:
            entry.cells["arm"] = arms[0]
            entry.own = {entry.headings.columns["arm"].heading: typed} | entry.own


def waive_least_prices(layout: Layout, *, wanted: bool) -> None:
    """§4.5.2 names none, so the column may be lacking; but a gap in one that is used is a slip."""
    if not wanted or all("least_price" not in entry.cells for entry in layout.entries):
        for entry in layout.entries:
            entry.cells.setdefault("least_price", "0")
        layout.notes += ["No lot has a least price, so any bid stands."] * wanted


def give_ids(layout: Layout, letter: str, taken: set[str]) -> None:
    """Orders name a row by its ID alone, so bare numbers that clash get a letter, or a power's."""

    def prefix(entry: Entry) -> str:
        return letter or bare_name(entry.cells.get("power", ""))[:3].upper()

    numbered = [x for x in layout.entries if x.cells.get("id", "").lstrip("#").isdigit()]
    numbers = [entry.cells["id"].lstrip("#") for entry in numbered]
    clash = not taken.isdisjoint(numbers) or (not letter and len(set(numbers)) < len(numbers))
    for entry, number in zip(numbered, numbers, strict=True):
        entry.cells["id"] = prefix(entry) * clash + number
    if clash:
        layout.notes.append(
            f"Its numbers are also other rows' IDs, so {numbers[0]} is "
            f"{numbered[0].cells['id']}, and so on."
        )
    counts = Counter[str]()
    for entry in (x for x in layout.entries if "id" not in x.headings.columns):
        counts[prefix(entry)] += 1
        entry.cells["id"] = f"{prefix(entry)}{counts[prefix(entry)]}"
    if counts:
        layout.notes.append(
            "The rows were given IDs in their order, so add new ones only at the end of a list."
        )
    taken.update(entry.cells.get("id", "") for entry in layout.entries)


def allowances_in(layout: Layout, titles: list[Title], problems: list[Problem]) -> dict[str, int]:
    """By power as typed: from a column, or else a black cell, or else a row that says so."""
    rows = [*titles, *((x.sheet, x.row, x.cells.get("power", "")) for x in layout.entries)]
    troops = {id(entry.row) for entry in layout.entries}
    found: dict[str, int] = {}
    heads_its_list = False  # as the first does that stands above all troops; or else it ends it
    for sheet, row, power in rows:
        for index, points in _figures(row, labelled=id(row) not in troops):
            listed = [x for x in layout.entries if x.sheet is sheet]
            above = [x for x in reversed(listed) if x.row.number < row.number]
            below = [x for x in listed if x.row.number > row.number]
            heads_its_list = heads_its_list or not above
            beside = below if heads_its_list else above
            owner = power or next((x.cells.get("power", "") for x in beside), "")
            if owner and found.setdefault(owner, points) != points:
                place, first = sheet.place(row.number, column_letter(index)), found[owner]
                what = f"This would be a second mercenary allowance for {owner}, after {first}."
                problems.append(Problem(place, what, "Keep one."))
    for entry in layout.entries:
        typed = entry.take_own("allowance", "mercenaryallowance", "mercenarypoints")
        if points_typed := _POINTS.fullmatch(typed):
            found[entry.cells.get("power", "")] = int(points_typed[1])
        elif typed:
            what = f"The allowance {quoted(typed)} is not a number."
            problems.append(entry.problem("", what, "Write points."))
    return found


def _figures(row: Row, *, labelled: bool) -> list[tuple[int, int]]:
    if figures := [(n, x) for n in row.shaded("black") if (x := _figure(row.cell(n))) is not None]:
        return figures
    label = next((n for n, x in enumerate(row.cells) if labelled and _ALLOWANCE.search(x)), None)
    after = range(len(row.cells) if label is None else label, len(row.cells))
    return [(n, x) for n in after if (x := _figure(row.cell(n))) is not None][:1]


def _figure(text: str) -> int | None:
    label = _ALLOWANCE.search(text)
    found = _POINTS.fullmatch(text) or (
        label and (_POINTS.search(text, label.end()) or _POINTS.match(text))
    )
    return int(found[1]) if found else None


def compare_values(layout: Layout, provinces: Records[Province], board: Board) -> None:
    """A value may be meant as the town's worth, or as the victory points. The board's counts."""
    typed = {
        board.areas[row.area]: entry.take_own("value", "townvalue", "vp", "victorypoints")
        for entry, row in provinces.rows.items()
        if row.area in board.areas
    }
    given = {area: text for area, text in typed.items() if text}
    as_worth = {x: x.city for x in given if given[x] not in (str(x.city), str(x.city or 1))}
    as_points = {x: x.victory_points for x in given if given[x] != str(x.victory_points)}
    fewer = min(as_worth, as_points, key=len)
    differing = [f"{x.name} {given[x]} (the board has {value})" for x, value in fewer.items()]
    if differing:
        layout.notes.append(
            f"Values that differ from the board, which is what counts: {some(differing, 80)}. "
            "To change the board, edit the column city of areas."
        )
    elif given:
        layout.notes.append("Its values agree with the board.")
