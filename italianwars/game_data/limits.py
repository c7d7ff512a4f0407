"""How much a file may hold. Each limit is far above real use, and bounds time and memory."""

from italianwars.errors import InputError, Problem

MEGABYTE = 1024 * 1024

TEXT_BYTES = 2 * MEGABYTE  # a .txt, .csv or .toml file
PACKED_BYTES = 10 * MEGABYTE  # a workbook, a document, or a mail with its attachments
UNPACKED_BYTES = 8 * MEGABYTE  # a workbook's or a document's parts, unzipped
WORKBOOK_PARTS = 500
SHEETS = 40
WORKBOOK_SPAN = 2_000_000  # rows, cells and characters in its sheets, blank ones too
LINES = 10_000  # of a text, or rows of a sheet
COLUMNS = 200
CELLS = 200_000  # of one sheet
CELL_CHARACTERS = 5_000
MAIL_PARTS = 100
MAIL_NESTING = 20  # multipart groups
MAIL_LINES = 200_000  # encoded attachments included
MAIL_HEADER = 2_000  # characters that describe one part
PACKED_RICH_TEXT = MEGABYTE  # the body of an Outlook mail, which may unpack to eight times this
INBOX_FILES = 500
PROBLEMS = 200  # listed in one message


def too_much(place: str, limit: str, remedy: str) -> InputError:
    """The refusal of a file that is past a limit."""
    return InputError(Problem(place, f"This is over the limit of {limit}.", remedy))


def megabytes(size: int) -> str:
    return f"{size // MEGABYTE} MB"


def refusal(problems: list[Problem]) -> InputError:
    """All the problems at once, or as many as anyone would read."""
    shown = list(dict.fromkeys(problems))
    if len(shown) > PROBLEMS:
        more = f"There are {len(shown) - PROBLEMS} more problems."
        shown[PROBLEMS:] = [Problem("Further on", more, "Mend those above, and try again.")]
    return InputError(*shown)
