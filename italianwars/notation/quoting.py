"""Which lines of a letter are not the writer's own orders: quoted mail, and mail headers."""

import re
from collections.abc import Sequence

from italianwars.notation.words import MOST_LINES, numbered_lines

STOP_READING = "stop reading"

_RULE = r"[-_=* ]{0,40}"
_HEADER = re.compile(
    r"\*?(from|to|cc|bcc|sent|date|subject|reply-to|da|a(?=:.*@)|inviato|oggetto|data)\*?:\*?\s",
    re.I,
)
_SENDER = re.compile(r"\*?(from|da)\*?:", re.I)
_WROTE = re.compile(
    rf".{{0,300}}\b(wrote|writes|ha scritto|a écrit|schrieb\b.{{0,100}})(\s?:| -+){_RULE}$", re.I
)
_DATED = re.compile(r"(on|il|le|am) .{0,200}\d[:.]\d\d", re.I)
_FORWARDED = re.compile(rf"{_RULE}(begin )?(forwarded message|messaggio inoltrato)\b", re.I)
_ORIGINAL = re.compile(
    rf"{_RULE}(original message|messaggio originale|reply message|{STOP_READING}){_RULE}$", re.I
)
_LAST_TURN = re.compile(
    rf"{_RULE}((for reference|here are|these were)[,:]? )?(my |your |the )?"
    r"((last|previous) (turn|season|time)(['’]?s)?( (orders|return|moves))?"
    r"|(previous|old|earlier) (orders|return|moves)"
    r"|(orders|moves) (from|of|for) (last|the last|the previous) (turn|season))"
    rf"( were)?([, (]+for reference\)?)?[:.]?{_RULE}$",
    re.I,
)
_THIS_TURN = re.compile(
    r"\W*(and |now )*(my )?((orders )?(for )?this (turn|season)(['’]?s)?( orders)?"
    r"|(new|current) orders)\W*$",
    re.I,
)
# Spares the other patterns nearly every line: a unit, or a small word and then a name or a number.
_PLAINLY_AN_ORDER = re.compile(r"(?:[AFG] [A-Z]|(?!on |il |le |am )[a-z]+ [A-Z\d]).*[^:-]")
_QUOTED = "This is quoted from an earlier message."
_A_HEADER = "This is a mail header."


def quoted_lines(lines: Sequence[str]) -> dict[int, str]:
    """Why each such line is not read, by its index. None of the lines is blank."""
    why: dict[int, str] = {}
    written = False  # whether the writer's own text has begun
    old = ""  # why, under a label such as "Last turn:"
    for index, line in enumerate(lines):
        after = lines[index + 1] if index + 1 < len(lines) else ""
        if not old and _PLAINLY_AN_ORDER.fullmatch(line):
            written = True
        elif line[0] == ">" or _introduces_marked_quote(line, after):
            why[index] = _QUOTED
        elif _FORWARDED.match(line):
            why[index], written = _A_HEADER, False
        elif _begins_old_mail(line, after, written):
            why |= dict.fromkeys(range(index + 1, len(lines)), _following(line))
            why[index] = "An earlier message begins here."
            break
        elif _HEADER.match(line) and ("@" in line or _HEADER.match(after) or index - 1 in why):
            why[index] = _A_HEADER
        elif old and _THIS_TURN.match(line):
            old = ""
        elif old or _LAST_TURN.match(line):
            why[index] = old or "Earlier orders begin here."
            old = old or _following(line)
        else:
            written = True
    return why


def own_lines(text: str) -> list[tuple[int, str]]:
    """The lines that are neither blank nor quoted, each with its number."""
    lines = numbered_lines(text, MOST_LINES)
    quoted = quoted_lines([typed for _, typed in lines])
    return [line for index, line in enumerate(lines) if index not in quoted]


def _following(line: str) -> str:
    return f"This follows “{line[:40]}”, and so is taken to be old."


def _wrote(line: str) -> bool:
    return line.endswith((":", "-")) and bool(_WROTE.match(line))


def _introduces_marked_quote(line: str, after: str) -> bool:
    """Where the quoted lines are marked, the writer may go on below them."""
    return (after.startswith(">") and _wrote(line)) or bool(_DATED.match(line) and _wrote(after))


def _begins_old_mail(line: str, after: str, written: bool) -> bool:
    if _wrote(line) or _ORIGINAL.match(line):
        return True
    return written and bool(_SENDER.match(line) and _HEADER.match(after))
