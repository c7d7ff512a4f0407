"""Reading gm.txt. Nothing here is guessed: the GM gets no receipt, so any doubt is an error."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any

from msgspec.structs import replace
from rapidfuzz import process

from italianwars.core.english import listed
from italianwars.core.game import Game
from italianwars.core.gm import AFTER, BEFORE, Answer, GmLine, RealDice, Reply, Ruling, ruling_line
from italianwars.core.state import State
from italianwars.core.written import Syntax
from italianwars.errors import InputError, Problem
from italianwars.notation import slots
from italianwars.notation.file_lines import read_file_line, ruled_owner
from italianwars.notation.gazetteer import ALSO_ENGLISH
from italianwars.notation.grammar import Entry, Grammar, Meaning
from italianwars.notation.line import Context, Exhausted, Line
from italianwars.notation.names import SHORT, Hit
from italianwars.notation.notices import Unread, read_notice
from italianwars.notation.words import MOST_LINES, numbered_lines, shortened, uncommented, word_set
from italianwars.rules.rulebook import answer_syntax, question_syntax, question_words, ruling_syntax

Entries = tuple[Answer | Ruling, ...]

_MOST_PROBLEMS = 100
_FACES = re.compile(r"[0-9]{1,4}(?:(?:[\s,+&]|and)+[0-9]{1,4})*\.?")
_SECRET = ("secret", "secretly")
_BEFORE_A_POWER = word_set(
    "income influence intercession by on assassinate spy excommunicate defend council "
    "strategic loan"
)

_grammar: Callable[[tuple[Syntax, ...]], Grammar[Any]] = cache(Grammar)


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
                lines += [GmLine(number, typed, entry) for entry in _Reader(context).entries(bare)]
        except Exhausted:
            what = "Reading stopped here, for the lines are too many or too hard to make out."
            problems.append(Problem(f"gm.txt, line {number}", what, "Write names in full."))
            break
        except Unread as fault:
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
        raise Unread(f"“{shortened(found[1])}” is no power.", "Name a power, or write ignore.")
    return bool(found)


def is_gm_line(line: Line) -> bool:
    reader = _Reader(replace(line.context, power=""))
    with suppress(Unread):
        return reader.opens(line.word(0)) and bool(reader.entries(line.text))
    return False


class _Reader:
    """Reads one line by a game's answers, its rulings and the `names` of its questions."""

    def __init__(self, context: Context) -> None:
        game, self.context = context.game, context
        assert game  # the sandbox reads no line of the GM's
        self.syntax = answer_syntax(game), tuple(ruling_syntax(game)), question_syntax(game)
        self.answers, self.rulings, self.names = map(_grammar, self.syntax)
        self.asking = question_words(game)

    def opens(self, word: str) -> bool:
        grammars = self.answers, self.rulings, self.names
        return word in (AFTER, "roll", *self.asking) or any(x.opens(word) for x in grammars)

    def entries(self, text: str) -> Entries:
        line = self.answers.line(text, self.context)
        if why := line.too_long():
            raise Unread(why, "Shorten it.")
        first = line.word(0)
        timed = first in (AFTER, BEFORE)
        if found := self._ruling(text, first if timed else BEFORE, skip=timed):
            return found
        if verdict := self.answers.whole(line):
            return _sure(verdict)
        head, colon, answer = text.partition("=" if first == "roll" and ":" not in text else ":")
        name, answer = self.answers.line(head, self.context), answer.strip()
        if first == "roll" and len(name.words) > 1 and _FACES.fullmatch(answer):
            faces = tuple(map(int, re.findall("[0-9]+", answer)))
            return (RealDice(_canonical_name(name), faces),)
        if colon and answer and (verdict_on_name := self.names.whole(name)):
            return self._answer(_sure(verdict_on_name)[0], answer, line)
        if colon and answer and first in self.asking:
            return self._answer(_canonical_name(name), answer, line)
        raise self._unread(line, timed)

    def _answer(self, name: str, answer: str, line: Line) -> Entries:
        """A ruling made in answer to the question, or a reply for the question to read."""
        first = name.partition(" ")[0]
        if first == "line":
            return (Reply(name, "ignore" if answer.lower().rstrip(".") == "ignore" else answer),)
        if found := self._ruling(answer, name):
            return found
        inner = self.rulings.line(answer, self.context)
        if ":" in answer and self.rulings.opens(inner.word(0)):
            raise self._unread(inner, timed=False)
        if first not in self.asking:
            raise self._unread(line, timed=False)
        return (Reply(name, answer),)

    def _ruling_line(self, text: str) -> tuple[Line, str, bool]:
        """The line without the reason and the word secret that may end it."""
        line = self.rulings.line(text, self.context)
        words, reason, secret = line.words, None, False
        while len(words) > 1:
            if words[-1] in _SECRET and not secret:
                secret = True
            elif reason is None and slots.quote.read(line, len(words) - 1):
                reason = words[-1][1:]
            elif words[-1] != ",":
                break
            words.pop()
        return line, reason or "", secret

    def _ruling(self, text: str, when: str, skip: bool = False) -> Entries:
        line, reason, secret = self._ruling_line(text)
        if not (verdict := self.rulings.whole(line, skip)):
            return ()
        choices = tuple(ruling_line(choice, when, reason, secret) for choice in verdict.choices)
        rulings = _sure(verdict._replace(choices=choices))
        return tuple(replace(each, when=when, reason=reason, secret=secret) for each in rulings)

    def _unread(self, line: Line, timed: bool) -> Unread:
        first = line.word(timed)
        what = f"“{shortened(line.text)}” could not be read."
        if example := self.rulings.example(first):
            line = self._ruling_line(line.text)[0]
            self.rulings.whole(line, timed)
        elif timed:
            remedy = f"Only a ruling may follow “{line.word(0)}”: after adjust France: +2d"
            return Unread(what, remedy)
        elif first == "roll":
            remedy = "Write the roll's name and its faces, such as: roll income Venice: 3 5"
            return Unread(what, remedy)
        elif first in self.asking:
            return Unread(what, "Write the question's name, a colon and the answer.")
        elif not (example := self.answers.example(first)):
            example = self.names.example(first)
            self.names.whole(line)
        if example:
            return Unread(f"{what} {line.stumble()}".strip(), f"Write it like: {example}")
        openings = [form.example.split()[0] for form in chain(*self.syntax)]
        openings += [*self.asking, "roll", "deadline", "announce", "file"]
        near = process.extractOne(first, openings, score_cutoff=75) if len(first) > 2 else None
        remedy = f"Did you mean “{near[0]}”?" if near else "Put # in front of a note to yourself."
        return Unread(f"{what} It begins no ruling, and no question's name.", remedy)


def _sure(verdict: Meaning[Entry]) -> tuple[Entry, ...]:
    if verdict.status == "read":
        return verdict.entries
    note = verdict.note.replace("was read as", "may be a slip for").partition(" Is it ")[0]
    choices = verdict.choices or tuple(map(str, verdict.entries))
    raise Unread(note, f"Write {listed(choices, 'or')}." if choices else "Write another sum.")


def _canonical_name(line: Line) -> str:
    """The line's words, with every area, power and ID among them spelt as the tables spell it."""
    parts, at = [], 0
    hit = None
    while at < len(line.words):
        a_power = hit is not None or line.words[at - 1] in _BEFORE_A_POWER
        hit = _name_at(line, at, a_power) if at else None
        text = str(hit.value) if hit else _plain(line, at)
        parts.append(text if line.joined(at) or not at else f" {text}")
        at = hit.end if hit else at + 1
    return "".join(parts)


def _name_at(line: Line, at: int, a_power: bool) -> Hit | None:
    """Where `a_power` is expected, Austria is the Imperial power and not the province."""
    if line.words[at] in ALSO_ENGLISH or (line.joined(at) and line.words[at - 1] == "-"):
        return None
    if a_power and (hit := _clear(line.hits(slots.owner, at), SHORT)):
        return hit
    is_id = line.hits(slots.any_id, at)
    kinds = (slots.lot, slots.cardinal) if is_id else (slots.battle, slots.owner)
    return _clear([hit for kind in kinds for hit in line.hits(kind, at)], 2 * SHORT)


def _clear(hits: list[Hit], dearest: int) -> Hit | None:
    """The longest hit, if it is cheap enough and has no rival."""
    ranked = sorted((hit for hit in hits if hit.cost <= dearest), key=_rank)
    best = [hit for hit in ranked if _rank(hit) == _rank(ranked[0])]
    return best[0] if len({hit.value for hit in best}) == 1 else None


def _rank(hit: Hit) -> tuple[int, int]:
    return -hit.end, hit.cost


def _plain(line: Line, at: int) -> str:
    word, typed = line.words[at], line.typed(at, at + 1)
    if word in ("a", "f", "g") and line.hits(slots.area, at + 1):
        return word.upper()
    return typed.lower() if not at or typed.isupper() or word in line.reserved else typed
