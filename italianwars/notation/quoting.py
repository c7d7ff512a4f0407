"""Which lines of a text are not the writer's own orders: quoted mail, and mail headers."""

import re
from collections.abc import Sequence

from italianwars.notation.tags import LATER_TEXTS, Tag, read_tag
from italianwars.notation.words import MOST_LINES, numbered_lines

_LABELLED = re.compile(r"\*?([^\W\d_]+(?:[ -][^\W\d_]+){0,2})\*? ?[:：]\*?(?:\s|$|(?<=：))")
_KNOWN = re.compile(
    r"\*?(from|to|cc|bcc|sent|date|subject|reply-to|da|a(?=:.*@)|inviato|oggetto|data)\*?:\*?\s",
    re.I,
)
_SENDER = re.compile(r"\*?(from|da|von|de|van|från|fra|od|от|lähettäjä|feladó)\*? ?:", re.I)
_OF_A_RETURN = re.compile(r"power|country|nation|faction|turn|season|player|name|e-?mail", re.I)
_ADDRESS = re.compile(r"\w@\w")
_MOMENT = re.compile(r"\d[:h]\d\d\b|\b20\d\d\b|\b\d\d?[./]\d\d?[./]\d\d\b")
_WROTE = re.compile(
    r".{0,300}\b(wrote|writes|ha scritto|a écrit|escribió|escreveu|napisał\S*"
    r"|(schrieb|schreef|skrev)\b.{0,100})(\s?:| -+)[-_=* ]{0,40}$",
    re.I,
)
_DATED = re.compile(r"(on|il|le|am|el|op|em|den) .{0,200}\d[:.]\d\d", re.I)
_MOST_HEADERS = 12


def headers_at(lines: Sequence[str], at: int) -> int:
    """How many lines from `at` are a block such as From, Sent, To and Subject, in any language."""
    block = []
    for line in lines[at : at + _MOST_HEADERS]:
        label = _LABELLED.match(line)
        if not label or _OF_A_RETURN.fullmatch(label[1]) or label[1][:2] in ("A ", "F ", "G "):
            break
        block.append(line)
        if len(block) > 2 and _ends_headers(line):
            break
    if len(block) < 2:
        return 0
    if _SENDER.match(block[0]) and _KNOWN.match(block[1]):
        return len(block)
    signs = (
        _SENDER.match(block[0]),
        _ADDRESS.search(" ".join(block)),
        _MOMENT.search(" ".join(block)),
        len(block) > 2,
    )
    return len(block) if sum(map(bool, signs)) >= 2 else 0


def _ends_headers(line: str) -> bool:
    """A label such as "Moves:" may come straight after them."""
    return line.endswith(":") and not _KNOWN.match(f"{line} ")


def is_header(line: str) -> bool:
    return bool(_KNOWN.match(line))


def is_attribution(line: str) -> bool:
    """``On 3 March, Ann wrote:``; in another language, a date and an address or a time."""
    if not line.endswith((":", "：", "-")):
        return False
    signs = len(_MOMENT.findall(line[:400])) + len(_ADDRESS.findall(line[:400]))
    return bool(_WROTE.match(line)) or (signs > 1 and line[-1] != "-")


def begins_attribution(line: str, after: str) -> bool:
    """Whether it is the first half of one that was wrapped."""
    return bool(_DATED.match(line)) and is_attribution(after)


STOP_READING = "stop reading"
QUOTED = "This is quoted from an earlier message."
IN_A_FORWARD = "This is in a forwarded letter."
A_HEADER = "This is a mail header."

_RULE = r"[-_=* ]{0,40}"
FORWARDED = re.compile(
    rf"{_RULE}(begin |anfang der |début du |inizio |inicio del )?(forwarded message"
    r"|messaggio inoltrato|weitergeleitete\w? nachricht|message (transféré|réexpédié)"
    r"|mensaje reenviado|doorgestuurd bericht|mensagem encaminhada)\b",
    re.I,
)
_ORIGINAL = re.compile(
    rf"{_RULE}(original ?(message|nachricht)|messaggio originale|reply message|mensaje original"
    rf"|ursprüngliche nachricht|message d['’]origine|oorspronkelijk bericht|{STOP_READING})"
    rf"{_RULE}$",
    re.I,
)
_LAST_TURN = re.compile(
    rf"{_RULE}((for reference|here are|these were)[,:]? )?(my |your |the )?"
    r"((last|previous) (turn|season|time)(['’]?s)?( (orders|return|moves))?"
    r"|(previous|old|earlier) (orders|return|moves)"
    r"|(orders|moves) (from|of|for) (last|the last|the previous) (turn|season))"
    rf"( were| I (ordered|sent|wrote))?([, (]+for reference\)?)?[:.]?{_RULE}$",
    re.I,
)
THIS_TURN = re.compile(
    r"\W*(and |but |now )*(my )?((orders )?(for )?this (turn|season)(['’]?s)?( orders| I order)?"
    r"|(new|current) orders)\W*$",
    re.I,
)
# How a receipt and a packet's mail begin, and a receipt's lines.
_OUR_WORDS = re.compile(
    r"(Receipt for y|Y)our (second )?Return for \w+ \d{4}($| has (not )?come)"
    r"|(How it was read|What you must do):?$|(\* )?Line \d+, “"
)
_COVER = re.compile(r"(see|orders) below\W*|fyi\W*|for the (file|record)\W*", re.I)
_OPENS = re.compile(r"\[quote\b[^\]]{0,200}\]", re.I)
_CLOSES = re.compile(r"\[/quote\]", re.I)
# Spares the other patterns nearly every line: a unit, or a small word and then a name or a number.
_PLAINLY_AN_ORDER = re.compile(r"(?:[AFG] [A-Z]|(?!on |il |le |am )[a-z]+ [A-Z\d])[^\[]*[^:\[-]")


def quoted_lines(lines: Sequence[str]) -> dict[int, str]:
    """Why each such line is not read, by its index. None of the lines is blank."""
    why: dict[int, str] = {}
    written = False  # whether the writer's own text has begun
    old = ""  # why, under a label such as "Last turn:"
    below = ""  # why, for all the rest of this text
    depth = 0  # of a forum's [quote]
    for index, line in enumerate(lines):
        if index in why:
            continue
        after = lines[index + 1] if index + 1 < len(lines) else ""
        if tagged := read_tag(line):
            if tagged.tag in LATER_TEXTS:
                written, old, below, depth = False, "", "", 0
            elif tagged.tag is Tag.SKIP:
                why[index] = tagged.note
        elif below:
            why[index] = QUOTED if below == IN_A_FORWARD and line[0] == ">" else below
        elif not (old or depth) and _PLAINLY_AN_ORDER.fullmatch(line):
            written = True
        elif (opened := len(_OPENS.findall(line))) or depth:
            why[index], depth = QUOTED, max(depth + opened - len(_CLOSES.findall(line)), 0)
        elif line[0] == ">" or _introduces_marked_quote(line, after):
            why[index] = QUOTED
        elif FORWARDED.match(line):
            why[index], below = A_HEADER, IN_A_FORWARD * written
        elif _begins_old_mail(lines, index, written=written):
            why[index], below = "An earlier message begins here.", _following(line)
        elif count := headers_at(lines, index):
            why |= dict.fromkeys(range(index, index + count), A_HEADER)
        elif is_header(line) and ("@" in line or is_header(after) or index - 1 in why):
            why[index] = A_HEADER
        elif old and THIS_TURN.match(line):
            old = ""
        elif old or _LAST_TURN.match(line):
            why[index] = old or "Earlier orders begin here."
            old = old or _following(line)
        elif not (_COVER.fullmatch(line) and FORWARDED.match(after)):
            written = True
    return why


def sorted_lines(text: str) -> list[tuple[int, str, str]]:
    """Each line that is not blank, with its number, and why it is not the writer's own."""
    lines = numbered_lines(text, MOST_LINES)
    quoted = quoted_lines([typed for _, typed in lines])
    return [(number, typed, quoted.get(index, "")) for index, (number, typed) in enumerate(lines)]


def own_lines(text: str) -> list[tuple[int, str]]:
    """The lines that are neither blank nor quoted, each with its number."""
    return [(number, typed) for number, typed, why in sorted_lines(text) if not why]


def _following(line: str) -> str:
    return f"This follows “{line[:40]}”, and so is taken to be old."


def _introduces_marked_quote(line: str, after: str) -> bool:
    """Where the quoted lines are marked, the writer may go on below them."""
    marked = after.startswith(">") or _OPENS.match(after)
    return bool(marked and is_attribution(line)) or begins_attribution(line, after)


def _begins_old_mail(lines: Sequence[str], at: int, *, written: bool) -> bool:
    line = lines[at]
    if is_attribution(line) or _ORIGINAL.match(line):
        return True
    return bool(_OUR_WORDS.match(line) and (written or " has " in line or "“" in line)) or (
        written and bool(headers_at(lines, at))
    )
