"""Reading gm.txt. Nothing here is guessed: the GM gets no receipt, so any doubt is an error."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain

from msgspec.structs import replace
from rapidfuzz import process

from italianwars.core.english import either
from italianwars.core.game import Game
from italianwars.core.gm import AFTER, BEFORE, Answer, GmLine, RealDice, Reply, Ruling
from italianwars.core.state import State
from italianwars.core.written import Syntax
from italianwars.errors import InputError, Problem
from italianwars.notation import question_names, slots
from italianwars.notation.faults import stumble, too_long
from italianwars.notation.file_lines import read_file_line, ruled_owner
from italianwars.notation.grammar import Entry, Grammar, Meaning
from italianwars.notation.line import Context, Exhausted, Line
from italianwars.notation.notices import UnreadNotice, read_notice
from italianwars.notation.words import MOST_LINES, QUOTE, numbered_lines, shortened, uncommented
from italianwars.rules.rulebook import answer_syntax, question_syntax, question_words, ruling_syntax

Entries = tuple[Answer | Ruling, ...]

_MOST_PROBLEMS = 100
_FACES = re.compile(r"[0-9]{1,4}(?:(?:[\s,+&]|and)+[0-9]{1,4})*\.?")
_SECRET = ("secret", "secretly")


def _syntax(context: Context) -> tuple[tuple[Syntax, ...], ...]:
    game = context.game
    assert game  # the sandbox reads no line of the GM's
    return answer_syntax(game), tuple(ruling_syntax(game)), question_syntax(game)


class _Unread(Exception):
    """What is wrong with a line, and the remedy."""


Grammars = tuple[Grammar[Answer], Grammar[Ruling], Grammar[str]]


@cache
def _compiled(*each: tuple[Syntax, ...]) -> Grammars:
    answers, rulings, names = each
    return Grammar(answers), Grammar(rulings), Grammar(names)


def _grammars(context: Context) -> Grammars:
    return _compiled(*_syntax(context))


def _asking(context: Context) -> Sequence[str]:
    return question_words(context.game) if context.game else ()


def read_gm(text: str, game: Game, state: State) -> tuple[GmLine, ...]:
    """The answers and rulings of gm.txt. Raises InputError with every line that is neither."""
    context = Context.of(game, state)
    typed_lines = numbered_lines(text, MOST_LINES + 1)
    if len(typed_lines) > MOST_LINES:
        what = f"It has more than {MOST_LINES:,} lines."
        raise InputError(Problem("gm.txt", what, "Keep only this turn's answers and rulings."))
    lines: list[GmLine] = []
    problems: list[Problem] = []
    for number, typed in typed_lines:
        try:
            bare = uncommented(typed)
            if bare and not (read_notice(bare) or _is_about_a_file(bare, context)):
                lines += [GmLine(number, typed, entry) for entry in _entries(bare, context)]
        except Exhausted:
            what = "Reading stopped here, for the lines are too many or too hard to make out."
            problems.append(Problem(f"gm.txt, line {number}", what, "Write names in full."))
            break
        except (_Unread, UnreadNotice) as fault:
            problems.append(Problem(f"gm.txt, line {number}", *fault.args))
            if len(problems) == _MOST_PROBLEMS:
                problems.append(Problem("gm.txt", "The rest was not read.", "Mend these first."))
                break
    if problems:
        raise InputError(*problems)
    return tuple(lines)


def _is_about_a_file(text: str, context: Context) -> bool:
    """Such a line is read with the inbox."""
    found = read_file_line(text)
    if found and not ruled_owner(found[1], context.powers):
        raise _Unread(f"“{shortened(found[1])}” is no power.", "Name a power, or write ignore.")
    return bool(found)


def is_gm_line(line: Line) -> bool:
    first = line.word(0)
    known = first in (AFTER, "roll", *_asking(line.context))
    if not (known or any(grammar.opens(first) for grammar in _grammars(line.context))):
        return False
    try:
        return bool(_entries(line.text, replace(line.context, power="")))
    except _Unread:
        return False


def _entries(text: str, context: Context) -> Entries:
    answers, _, names = _grammars(context)
    line = answers.line(text, context)
    if why := too_long(line):
        raise _Unread(why, "Shorten it.")
    first = line.word(0)
    timed = first in (AFTER, BEFORE)
    if found := _ruling(text, context, first if timed else BEFORE, skip=timed):
        return found
    if verdict := answers.whole(line):
        return _sure(verdict)
    head, colon, answer = text.partition("=" if first == "roll" and ":" not in text else ":")
    name, answer = answers.line(head, context), answer.strip()
    if first == "roll" and len(name.words) > 1 and _FACES.fullmatch(answer):
        faces = tuple(map(int, re.findall("[0-9]+", answer)))
        return (RealDice(question_names.canonical_name(name), faces),)
    if colon and answer and (verdict_on_name := names.whole(name)):
        return _answer(_sure(verdict_on_name)[0], answer, line)
    if colon and answer and first in _asking(line.context):
        return _answer(question_names.canonical_name(name), answer, line)
    raise _unread(line, timed)


def _answer(name: str, answer: str, line: Line) -> Entries:
    """A ruling made in answer to the question, or a reply for the question to read."""
    first = name.partition(" ")[0]
    if first == "line":
        return (Reply(name, "ignore" if answer.lower().rstrip(".") == "ignore" else answer),)
    if found := _ruling(answer, line.context, name):
        return found
    inner = _grammars(line.context)[1].line(answer, line.context)
    if ":" in answer and _grammars(line.context)[1].opens(inner.word(0)):
        raise _unread(inner, timed=False)
    if first not in _asking(line.context):
        raise _unread(line, timed=False)
    return (Reply(name, answer),)


def _ruling_line(text: str, context: Context) -> tuple[Line, str, bool]:
    """The line without the reason and the word secret that may end it."""
    line = _grammars(context)[1].line(text, context)
    words, reason, secret = line.words, None, False
    while len(words) > 1:
        if words[-1] in _SECRET and not secret:
            secret = True
        elif words[-1][0] == QUOTE and reason is None and slots.quote.read(line, len(words) - 1):
            reason = words[-1][1:]
        elif words[-1] != ",":
            break
        words.pop()
    return line, reason or "", secret


def _ruling(text: str, context: Context, when: str, skip: bool = False) -> Entries:
    line, reason, secret = _ruling_line(text, context)
    verdict = _grammars(line.context)[1].whole(line, skip)
    if verdict and verdict.choices:
        ending = f' "{reason}"' * bool(reason) + " secret" * secret
        lead = "" if when == BEFORE else "after " if when == AFTER else f"{when}: "
        verdict = verdict._replace(choices=tuple(lead + c + ending for c in verdict.choices))
    rulings = _sure(verdict) if verdict else ()
    return tuple(replace(each, when=when, reason=reason, secret=secret) for each in rulings)


def _sure(verdict: Meaning[Entry]) -> tuple[Entry, ...]:
    if verdict.status == "read":
        return verdict.entries
    note = verdict.note.replace("was read as", "may be a slip for").partition(" Is it ")[0]
    choices = verdict.choices or tuple(map(str, verdict.entries))
    raise _Unread(note, f"Write {either(choices)}." if choices else "Write another sum.")


def _unread(line: Line, timed: bool) -> _Unread:
    answers, rulings, names = _grammars(line.context)
    first = line.word(timed)
    what = f"“{shortened(line.text)}” could not be read."
    if example := rulings.example(first):
        line = _ruling_line(line.text, line.context)[0]
        rulings.whole(line, timed)
    elif timed:
        return _Unread(what, f"Only a ruling may follow “{line.word(0)}”: after adjust France: +2d")
    elif first == "roll":
        return _Unread(
            what, "Write the roll's name and its faces, such as: roll income Venice: 3 5"
        )
    elif first in _asking(line.context):
        return _Unread(what, "Write the question's name, a colon and the answer.")
    elif not (example := answers.example(first)):
        example = names.example(first)
        names.whole(line)
    if example:
        return _Unread(f"{what} {stumble(line)}".strip(), f"Write it like: {example}")
    known = [form.example for form in chain(*_syntax(line.context))]
    openings = [*(example.split()[0] for example in known), *_asking(line.context)]
    openings += ["roll", "deadline", "announce", "file"]
    near = process.extractOne(first, openings, score_cutoff=75) if len(first) > 2 else None
    remedy = f"Did you mean “{near[0]}”?" if near else "Put # in front of a note to yourself."
    return _Unread(f"{what} It begins no ruling, and no question's name.", remedy)
