"""The kinds of file that a Return comes in, and the text of each but mail."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from italianwars.campaign.received.sheets import (
    LISTS_SHEET,
    is_form_sheet,
    sheet_text,
    with_form_read,
)
from italianwars.campaign.received.texts import NoReturnError, Received, text_of_paragraphs
from italianwars.errors import InputError, Problem
from italianwars.game_data.folder import SEPARATED, WORKBOOKS
from italianwars.game_data.office.documents import read_document
from italianwars.game_data.sheets import Sheet, csv_sheet
from italianwars.game_data.text import decode, tidy
from italianwars.game_data.workbooks import read_workbook

MAILS = (".eml", ".msg")
WINMAIL = "winmail.dat"
PAGES = (".html", ".htm")
DOCUMENTS = (".docx", ".odt", ".rtf")
OTHER_WORKBOOKS = (".xls", ".ods")
MAYBE_RETURNS = (*DOCUMENTS, *OTHER_WORKBOOKS)  # the inbox may hold these for other reasons
PLAIN = ("", ".txt", ".text", ".md")
READABLE = (*PLAIN, *PAGES, *SEPARATED, *WORKBOOKS, *MAYBE_RETURNS)
UNREADABLE = (".doc", ".pages", ".pdf", ".numbers", ".xlsb")

_OUR_PAGE = b"""content="default-src 'none'; img-src data:"""
_OF_A_FORM = re.compile(r"(?m)^\W*# One order a line\.|^.*\bUnit\W+Order\W+Target\b")


def suffix_of(name: str) -> str:
    """``.txt``; nothing for a name such as ``France v1.2``."""
    suffix = PurePosixPath(name.strip()).suffix.lower()
    return suffix if suffix[1:].isalnum() and not suffix[1:].isdigit() else ""


def stem_of(name: str) -> str:
    return name[: len(name) - len(suffix_of(name))]


def is_mail(name: str) -> bool:
    return suffix_of(name) in MAILS or name.lower().endswith(WINMAIL)


def is_form(text: str) -> bool:
    """Whether it has the words of the blank form that we send."""
    return bool(_OF_A_FORM.search(text))


def read_file(data: bytes, name: str, place: str) -> Received:
    """The lines of a file whose name has a readable suffix."""
    suffix = suffix_of(name)
    if suffix in (*WORKBOOKS, *OTHER_WORKBOOKS):
        return _from_sheets(read_workbook(data, place, hidden=True), name, place)
    if suffix in PAGES and _OUR_PAGE in data[:4000]:
        raise NoReturnError("this is one of the campaign's own pages.")
    text = document_text(data, place) if suffix in DOCUMENTS else decode(data, place)
    if suffix in PAGES:
        from italianwars.campaign.received.markup import html_text  # slow to load

        text = tidy(html_text(text), place)
    if suffix in SEPARATED:
        if not text:
            what = "This file is empty, as when saving has failed."
            remedy = "Ask for it again. To have all hold, use a .txt."
            raise InputError(Problem(place, what, remedy))
        return _from_sheets([csv_sheet(text, place)], name, place)
    return Received(file=name, text=with_form_read(text, place), is_form=is_form(text))


def document_text(data: bytes, place: str) -> str:
    return text_of_paragraphs(read_document(data, place))


def _from_sheets(sheets: Sequence[Sheet], name: str, place: str) -> Received:
    hidden = (x.name for x in sheets if x.hidden and x.rows and x.name != LISTS_SHEET)
    shown = [sheet for sheet in sheets if not sheet.hidden]
    return Received(
        file=name,
        text=sheet_text(shown, place),
        is_form=any(map(is_form_sheet, shown)),
        remarks=tuple(f'its hidden sheet "{sheet}" was not read.' for sheet in hidden),
    )


def unreadable(name: str, place: str) -> Problem:
    """What to do with a kind of document that is not read."""
    suffix = suffix_of(name)
    instead = ".xlsx" if suffix in (".numbers", ".xlsb") else ".docx"
    remedy = f"Save it as {instead}, or paste its orders into a .txt file named for the power."
    return Problem(place, f"A {suffix} file cannot be read.", remedy)
