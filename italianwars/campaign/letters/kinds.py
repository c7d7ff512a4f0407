"""The kinds of file that a Return comes in, and the text of each but mail."""

from pathlib import PurePosixPath

from italianwars.campaign.letters.forms import sheet_text, with_form_read
from italianwars.campaign.letters.markup import html_text
from italianwars.errors import InputError, Problem
from italianwars.game_data.folder import OTHER_SPREADSHEETS, SEPARATED, WORKBOOKS
from italianwars.game_data.sheets import csv_sheet
from italianwars.game_data.text import decode, tidy
from italianwars.game_data.workbooks import read_workbook

MAIL = ".eml"
PAGES = (".html", ".htm")
READABLE = ("", ".txt", ".text", ".md", *PAGES, *SEPARATED, *WORKBOOKS)
DOCUMENTS = (".docx", ".doc", ".odt", ".rtf", ".pages", ".pdf", ".msg", *OTHER_SPREADSHEETS)


def suffix_of(name: str) -> str:
    """``.txt``; nothing for a name such as ``France v1.2``."""
    suffix = PurePosixPath(name.strip()).suffix.lower()
    return suffix if suffix[1:].isalnum() and not suffix[1:].isdigit() else ""


def stem_of(name: str) -> str:
    return name[: len(name) - len(suffix_of(name))]


def text_of(data: bytes, name: str, place: str) -> str:
    """The lines of a file whose name has a readable suffix."""
    suffix = suffix_of(name)
    if suffix in WORKBOOKS:
        return sheet_text(read_workbook(data, place), place)
    text = decode(data, place)
    if suffix in PAGES:
        text = tidy(html_text(text), place)
    if suffix in SEPARATED:
        if not text:
            what = "This file is empty, as when saving has failed."
            raise InputError(
                Problem(place, what, "Ask for it again. To have all hold, use a .txt.")
            )
        return sheet_text([csv_sheet(text, place)], place)
    return with_form_read(text, place)


def unreadable(name: str, place: str) -> Problem:
    """What to do with a kind of document that is not read."""
    suffix = suffix_of(name)
    instead = ".xlsx" if suffix in OTHER_SPREADSHEETS else MAIL if suffix == ".msg" else ".txt"
    remedy = f"Save it as {instead}, or paste its orders into a .txt file named for the power."
    return Problem(place, f"A {suffix} file cannot be read.", remedy)
