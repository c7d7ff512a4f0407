"""The GM's word on a file in the inbox: ``file "plan.eml": Venice``, or ``ignore``."""

import re
from collections.abc import Sequence

from italianwars.core.forms import quotable
from italianwars.notation.headings import power_named
from italianwars.notation.words import lines_of, uncommented, without_invisibles

_FILE_LINE = re.compile(r'file\s+["“]?(.+?)["”]?\s*:\s*([^:]+?)\.?', re.IGNORECASE)


def file_question_name(file: str) -> str:
    return f'file "{quotable(without_invisibles(file))}"'


def read_file_line(line: str) -> tuple[str, str] | None:
    """The question's name, and the answer."""
    found = _FILE_LINE.fullmatch(line)
    return (file_question_name(found[1]), found[2]) if found else None


def file_rulings(gm: str, powers: Sequence[str]) -> dict[str, str]:
    """A power or "ignore", by the question's name. `read_gm` reports the lines that are faulty."""
    found = (read_file_line(uncommented(without_invisibles(line))) for line in lines_of(gm))
    rulings = ((name, ruled_owner(answer, powers)) for name, answer in filter(None, found))
    return {name: owner for name, owner in rulings if owner}


def ruled_owner(answer: str, powers: Sequence[str]) -> str | None:
    return "ignore" if answer.lower() == "ignore" else power_named(answer, powers)
