"""The lines that a mail program puts above a mail that it quotes, known by their shape."""

import re
from collections.abc import Sequence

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
