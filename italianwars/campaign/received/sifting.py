"""Telling a text that gives orders from one that only talks, before it is known whose it is."""

import re

from italianwars.notation.quoting import own_lines
from italianwars.notation.tags import untagged
from italianwars.notation.words import uncommented

_COMMANDS = """build disband bid muster generals fortify borrow repay relieve pacify rebel bribe
    counterbribe assassinate spy discard award degrade excommunicate treaty retreat strategic allow
    renounce"""
_DEEDS = """holds? supports? convoys? attacks? advances? besieges? siege seige detach(?:es)?
    retreats? invades? marches sails stands stays"""
_ORDER = re.compile(
    rf"""^[\W\d]*(?:{"|".join(_COMMANDS.split())})\s+\S
    | ^[\W\d]*(?:play|transfer|accept)\s+(?:card\s+)?\#?\d
    | ^[\W\d]*(?:call\s+(?:a\s+)?council|no\s+(?:orders|moves)\W*$|send\s+[afg]\s)
    | ^[\W\d]*(?:[afg]|army|fleet)[\s(.]+\w{{3,}}(?:\s\w+){{0,2}}\)?\s*(?:[-–—=>→]|\s[hsc]\b)
    | ^[\W\d]*(?:[afg]|army|fleet)\s+\w{{3,}}(?:\s\w+)?\s+to\s+\w+(?:\s\w+){{0,2}}\W*$
    | ^[\W\d]*[^\W\d]{{3,}}(?:\s*[-–—=>→]+\s*|\s+to\s+)(?-i:[A-Z])\w{{2,}}\W*(?:$|[;,])
    | ^[\W\d]*[a-z]{{3}}\s*[-–—=>→]+\s*[a-z]{{3}}\W*$
    | ^[\W\d]*\w{{3,}}\s+(?:h\W*$|[sc]\s)
    | \b(?:{"|".join(_DEEDS.split())})\b(?!\s+(?:on\b|off\b|that\b|for\s+now))
    | \b(?:moves?|march|sail|go(?:es)?)\b.{{0,30}}\b(?:to|into)\s+(?-i:[A-Z])
    | \d\s?(?:d|f|fl|ducats?|florins?)\b(?!-)""",
    re.IGNORECASE | re.VERBOSE,
)
_CLAUSES = re.compile(r"(?<=\w{3})[.!:;] ")


def orders_in(text: str) -> list[str]:
    """The writer's own lines that have the look of an order. The notation has the last word."""
    own = (uncommented(untagged(line)) for _, line in own_lines(text))
    return [line for line in own if any(map(_ORDER.search, _clauses(line[:200])))]


def _clauses(line: str) -> list[str]:
    return [line, *_CLAUSES.split(line)]
