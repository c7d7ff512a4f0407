"""Forms, and the choice among all the ways in which they fit a line."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from italianwars.core.english import listed
from italianwars.core.written import Status, Syntax
from italianwars.notation import patterns
from italianwars.notation.line import Context, Line, Slot
from italianwars.notation.names import SLIP, UNLIKELY, slips_of
from italianwars.notation.patterns import Fields, Found, Group, Step
from italianwars.notation.slots import Each

Entry = TypeVar("Entry")

MOST_CHOICES = 8
_GRAVITY: dict[Status, int] = {"read": 0, "warning": 1, "question": 2, "refused": 3}


class Parse(NamedTuple, Generic[Entry]):
    """What a form made of the words before `end`."""

    end: int
    entries: tuple[Entry, ...]
    cost: int
    status: Status
    note: str

    @property
    def printed(self) -> str:
        return "; ".join(map(str, self.entries))


class Meaning(NamedTuple, Generic[Entry]):
    """How some words read: as `entries`, or not, with the `choices` that would settle them."""

    status: Status
    entries: tuple[Entry, ...] = ()
    note: str = ""
    choices: tuple[str, ...] = ()

    def warning(self, note: str) -> "Meaning[Entry]":
        """The same as a warning, with this note before its own."""
        return self._replace(status="warning", note=f"{note} {self.note}".strip())


class Grammar(Generic[Entry]):
    """Forms, indexed by how they begin. A wording is compiled when it is first tried."""

    def __init__(self, every: Iterable[Syntax]) -> None:
        self._by_word: dict[str, list[_Wording[Entry]]] = {}
        self._by_slot: dict[Slot, list[_Wording[Entry]]] = {}
        words: set[str] = set()
        self.verbs: set[str] = set()  # the first words of the printed forms
        for syntax in every:
            self.verbs.add(syntax.example.split()[0])
            for text in syntax.wordings:
                wording = _Wording[Entry](syntax, patterns.parse(f"({text})", syntax.slots))
                words |= patterns.vocabulary(wording.tree)
                for first in sorted(patterns.openings(wording.tree)[0], key=_label):
                    if isinstance(first, str):
                        self._by_word.setdefault(first, []).append(wording)
                    else:
                        self._by_slot.setdefault(first, []).append(wording)
        self.words = frozenset(words)
        self._long_words = sorted(word for word in words if len(word) > 3)

    def line(self, text: str, context: Context) -> Line:
        return Line(text, context, self.words)

    def opens(self, word: str) -> bool:
        return word in self._by_word

    def example(self, word: str) -> str:
        """The printed form of an entry whose form begins with the word; or nothing."""
        every = (wording.syntax.example for wording in self._by_word.get(word, ()))
        return next((example for example in every if example[:4] == word[:4]), "")

    def parses(self, line: Line, at: int) -> list[Parse[Entry]]:
        """Every way to read words from `at`, wherever it ends."""
        led = self._by_word.get(line.word(at), [])
        found = [parse for wording in led for parse in wording.parses(line, at)]
        if any(parse.end == len(line.words) and not parse.cost for parse in found):
            return found
        others = (w for slot, ws in self._by_slot.items() if line.hits(slot, at) for w in ws)
        for wording in dict.fromkeys(others):
            if wording not in led:
                found += wording.parses(line, at)
        return found

    def whole(self, line: Line, at: int = 0) -> Meaning[Entry] | None:
        """How the words from `at` to the end read, if any form fits them."""
        found = [parse for parse in self.parses(line, at) if parse.end == len(line.words)]
        return judge(found) if found else None

    def spelt(self, word: str) -> str | None:
        """The one word of the forms for which this is a slip."""
        near = [] if word in self.words else slips_of(word, self._long_words)
        shortest = min(near, key=len, default="")
        return shortest if near and all(each.startswith(shortest[:-1]) for each in near) else None


def _label(first: str | Slot) -> str:
    return first if isinstance(first, str) else first.what


class _Wording(Generic[Entry]):
    def __init__(self, syntax: Syntax, tree: Group) -> None:
        self.syntax, self.tree = syntax, tree

    @cached_property
    def _step(self) -> Step:
        return patterns.compiled(self.tree)

    def parses(self, line: Line, at: int) -> Iterator[Parse[Entry]]:
        found: Found = []
        self._step(line, at, (), found)
        for end, fields in found:
            line.reached(end)
            if parse := self._made(line.context, end, fields):
                yield parse

    def _made(self, context: Context, end: int, fields: Fields) -> Parse[Entry] | None:
        values: dict[str, object] = {}
        status, note = self.syntax.doubt
        cost, several = self.syntax.cost, ""
        for name, hit in fields:
            values[name] = hit.value
            cost += hit.cost
            if hit.note and hit.note not in note:
                status = max(status, hit.status, key=_GRAVITY.__getitem__)
                note = f"{note} {hit.note}".strip()
            if isinstance(hit.value, tuple):
                context.effort.spend(len(hit.value))
                several = name if isinstance(hit.value, Each) else several
        each = values.get(several)
        every = [values | {several: one} for one in each] if isinstance(each, Each) else [values]
        entries: list[Entry] = []
        make = self.syntax.make
        assert make  # its class, unless it has one of its own
        for one in every:
            if (made := make(**one)) is None:
                return None
            entries += made if isinstance(made, list) else [made]
        likely = self.syntax.likely
        if cost and likely and not all(likely(entry, context) for entry in entries):
            if status == "warning" and cost % UNLIKELY >= SLIP:
                status, note = "question", note.replace("was read as", "may be a slip for")
            cost += UNLIKELY
        return Parse(end, tuple(dict.fromkeys(entries) if several else entries), cost, status, note)


def judge(parses: list[Parse[Entry]]) -> Meaning[Entry]:
    """The cheapest reading of the same words; several that cost the same are a question."""
    if len(parses) == 1 and parses[0].status == "read":
        return Meaning("read", parses[0].entries)
    least = min(parse.cost for parse in parses)
    best = list({parse.entries: parse for parse in parses if parse.cost == least}.values())
    first = best[0]
    if len(best) == 1 and first.status != "question":
        entries = () if first.status == "refused" else first.entries
        return Meaning(first.status, entries, first.note)
    choices = tuple(parse.printed for parse in best if parse.status != "refused")[:MOST_CHOICES]
    if not choices:
        return Meaning("refused", (), first.note)
    why = first.note if first.status == "question" else "This can be read in more than one way."
    return Meaning("question", (), f"{why} Is it {listed(choices, 'or')}?", choices)
