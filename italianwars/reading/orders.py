"""Reading the orders on one line of a Return."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, product

from italianwars.core.board import Board
from italianwars.core.orders import Order
from italianwars.core.written import Syntax
from italianwars.errors import InputError, Problem
from italianwars.notation.grammar import MOST_CHOICES, Grammar, Meaning, Parse, judge
from italianwars.notation.lexicon import pieces
from italianwars.notation.line import Context, Exhausted, Line
from italianwars.notation.words import shortened, uncommented, without_invisibles, word_set
from italianwars.reading import prose
from italianwars.reading.printed import printed_order
from italianwars.rules.battles.sheet import Send
from italianwars.rules.rulebook import order_kinds, syntax_of

Clause = tuple[str, Meaning[Order]]  # some of a line as typed, and how it reads

_BULLET = re.compile(
    r"(?:[-*+•·◦▪■●‣–—\uf0b7]+(?![\d>])|\(?\d{1,3}(?:[.):]|\s+-\s)\)?(?!\d)|#\d+[.):]?"
    r"|[a-zA-Z]\)|\(?[ivx]{1,4}[.)]\s|\d{1,2}\s+(?=[AFG] )"
    r"|(?i:e(?:xpense)?) ?\d ?:|\d(?:st|nd|rd|th)\s+(?=(?i:army|fleet)))\s*"
)
_REMARK = re.compile(r"\(([^()]{1,80})\)\W{0,3}$")
_JOINTS = word_set(", ; and / then while +")
_LEAD_IN = word_set(
    """i we id wed ill im will shall would like want wish to also and then next finally first
    firstly lastly now so ok order orders have let lets am are going decided intend correction
    moves movement money expenditure expenditures spending cards ps oh right"""
)
_SIGN_OFF = word_set(", thanks thank you thx cheers ta grazie again this turn season as before")
_TO_UNITS = tuple(kind for kind in order_kinds() if kind.MENU == "Units" and kind is not Send)


@lru_cache(maxsize=8)
def order_grammar(every: tuple[Syntax, ...]) -> Grammar[Order]:
    return Grammar(every)


def unbulleted(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def read_line(text: str, grammar: Grammar[Order], context: Context) -> list[Clause]:
    """The line's orders; or one part that says why it is none, or what must be asked."""
    line = grammar.line(unbulleted(text), context)
    if why := line.too_long():
        return [(shortened(text), Meaning("question", note=f"{why} Write one order a line."))]
    parts = _orders(line, grammar) or _respelt(line, grammar) or _without_remark(line, grammar)
    if not parts and ";" in line.words and not prose.hedged(line):
        parts = [part for piece in _pieces(line) for part in read_line(piece, grammar, context)]
    parts = parts or [(text, prose.unread(line, grammar))]
    return [(text, parts[0][1])] if len(parts) == 1 else _with_whole_choices(parts)


def _pieces(line: Line) -> list[str]:
    cuts = [line.spans[at] for at, word in enumerate(line.words) if word == ";"]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(line.text)]
    texts = (line.text[start:end].strip() for start, end in zip(starts, ends, strict=True))
    return [text for text in texts if text]


def _orders(line: Line, grammar: Grammar[Order]) -> list[Clause] | None:
    """The line as one order or several, with no word left over. Longer orders are tried first."""
    last = len(line.words)
    while last > 1 and line.words[last - 1] in _SIGN_OFF:
        last -= 1
    dead_ends: set[int] = set()

    def rest(start: int) -> list[Clause] | None:
        by_end: dict[int, list[Parse[Order]]] = {}
        for parse in _parses(line, grammar, start):
            by_end.setdefault(parse.end, []).append(parse)
        for end in sorted(by_end, reverse=True):
            after = end
            while line.word(after) in _JOINTS:
                after += 1
            if after >= last:
                return [(line.typed(start, end), judge(by_end[end]))]
            parted = after > end or end in line.stops or line.typed(end, end + 1) in ("A", "F", "G")
            if parted and after not in dead_ends:
                if others := rest(after):
                    return [(line.typed(start, end), judge(by_end[end])), *others]
                dead_ends.add(after)
        return None

    return rest(0)


def _parses(line: Line, grammar: Grammar[Order], start: int) -> list[Parse[Order]]:
    """What can be read at `start`, or after words such as "I would like to" or "France:"."""
    found = grammar.parses(line, start)
    if found and found[-1].end == len(line.words):
        return found
    at = prose.after_own_name(line, start)
    if at > start:
        found += grammar.parses(line, at)
    while line.word(at) in _LEAD_IN and at < start + 8:
        at += 1 + (line.word(at + 1) == ",")
        found += grammar.parses(line, at)
    return found


def _respelt(line: Line, grammar: Grammar[Order]) -> list[Clause] | None:
    """The line's orders once slips in the forms' own words are mended."""
    mended = grammar.line(line.text, line.context)
    notes = []
    for at, word in enumerate(line.words):
        if word.isalpha() and (meant := grammar.spelt(word)) and prose.is_unknown(line, at):
            mended.words[at] = meant
            notes.append((line.typed(at, at + 1), meant))
    parts = _orders(mended, grammar) if notes else None
    return parts and [(typed, _warned(verdict, typed, notes)) for typed, verdict in parts]


def _without_remark(line: Line, grammar: Grammar[Order]) -> list[Clause] | None:
    """The orders before a closing remark in brackets that cannot bear on them."""
    remark = _REMARK.search(line.text)
    if not remark or not prose.is_banter(grammar.line(remark[1], line.context)):
        return None
    parts = _orders(grammar.line(line.text[: remark.start()], line.context), grammar)
    if parts and (last := parts[-1][1]).entries:
        note = f"{last.note} “{remark[1]}” was taken for a remark.".strip()
        parts[-1] = parts[-1][0], last._replace(status="warning", note=note)
    return parts


def _warned(verdict: Meaning[Order], typed: str, slips: list[tuple[str, str]]) -> Meaning[Order]:
    notes = [f"“{word}” was read as “{meant}”." for word, meant in slips if word in typed]
    if not notes or not verdict.entries:
        return verdict
    return verdict.warning(" ".join(notes))


def _with_whole_choices(parts: list[Clause]) -> list[Clause]:
    """A choice replaces the whole line, so it must carry the line's other orders too."""
    if all(verdict.status != "question" for _, verdict in parts):
        return parts
    options = [v.choices or ("; ".join(map(str, v.entries)),) for _, v in parts]
    lines = ("; ".join(filter(None, each)) for each in islice(product(*options), MOST_CHOICES))
    choices = tuple(filter(None, lines))
    return [(t, v._replace(choices=choices) if v.status == "question" else v) for t, v in parts]


def read_unit_order(text: str, board: Board, powers: Iterable[str]) -> Order:
    """One order to a unit, on any board and with no state. Raises InputError if it is not one."""
    if order := printed_order(text, board, pieces(board)):
        return order
    typed = uncommented(without_invisibles(text))
    try:
        parts = read_line(typed, order_grammar(syntax_of(_TO_UNITS)), Context(board, tuple(powers)))
    except Exhausted:
        parts = []
    parts = parts or [(typed, Meaning("question", note="This cannot be made out."))]
    verdict = next((v for _, v in parts if not v.entries), parts[0][1])
    if len(parts) == 1 and len(verdict.entries) == 1:
        return verdict.entries[0]
    what = "This is more than one order." if verdict.entries else verdict.note
    remedy = "Write one order, with its unit's kind, such as A Avignon - Turin."
    raise InputError(Problem(f"“{shortened(typed)}”", what, remedy))
