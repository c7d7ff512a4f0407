"""An index of names that finds them whole, cut short or slightly misspelt."""

from collections.abc import Container, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from italianwars.core.written import Status
from italianwars.notation.words import word_set, words_of

Value = TypeVar("Value")

# What a reading costs. Of several readings of one line the cheapest stands; a tie is a question.
EXACT, ALIAS, CODE, SHORT, SLIP, UNLIKELY = 0, 1, 2, 3, 10, 100

# Words that take an order back or qualify it. None is ever a slip for a name.
CONDITIONS = word_set(
    """if unless otherwise else provided providing depending assuming whether when whenever until
    once except case"""
)
DOUBTS = word_set("either or maybe perhaps only but ?")
NEGATIONS = word_set(
    """not no never dont doesnt wont cant cannot shouldnt mustnt neither nor stop instead rather
    cancel cancels cancelled canceled scratch ignore disregard forget retract revoke non"""
)
HEDGES = CONDITIONS | DOUBTS | NEGATIONS
# Ordinary words that are a letter or two from a name or an order's word, and are never slips.
EVERYDAY = word_set(
    """also and back best bill bold born both bride bring built call came card care come comes cone
    convey coma core dear defeat demand east fell file fine fire five flee form fort from gave good
    have held help here hole holy home hope into just last left lend less like line live look lost
    love luck made main many mile miles milk mill mind mine more moved much nice none note only over
    paid pair park part past pay pizza plan plans pray price prove provide ready real rebuild repel
    replay reply rest road rode role room rope rose said same save saved sell sent ship shop side
    some soon sorry span spot stay such suppose sure take tell than thanks that them then there they
    this time told took treat trend true tune tunes turn turns unit very want well went were west
    what when will wish with work your palma savona lucera"""
)


class Hit(NamedTuple):
    """A value read from the words before `end`. A `status` other than read has its `note`."""

    end: int
    value: object
    cost: int = EXACT
    status: Status = "read"
    note: str = ""


def slips_of(typed: str, spellings: Sequence[str]) -> list[str]:
    """The nearest spellings with the same first letter: one slip away, or two in a long name."""
    if len(typed) < 4 or typed in EVERYDAY or typed in HEDGES:
        return []
    most = 1 if len(typed) < 8 else 2
    near = process.extract(typed, spellings, scorer=OSA.distance, score_cutoff=most, limit=None)
    near = [each for each in near if each[0][0] == typed[0]]
    return [spelling for spelling, slips, _ in near if slips == near[0][1]]


class Names(Generic[Value]):
    """Spellings, each with the value it stands for and its cost."""

    def __init__(self, entries: Iterable[tuple[str, Value, int]]) -> None:
        self._values: dict[tuple[str, ...], dict[Value, int]] = {}
        for spelling, value, cost in entries:
            if words := words_of(spelling):
                known = self._values.setdefault(words, {})
                known[value] = min(cost, known.get(value, cost))
        self._lengths: dict[str, list[int]] = {}
        self._by_start: dict[str, list[tuple[str, ...]]] = {}  # by each start of the first word
        self._by_initial: dict[str, dict[int, list[str]]] = {}  # and then by the number of words
        for words in sorted(self._values, key=len, reverse=True):
            first = words[0]
            if len(words) not in self._lengths.setdefault(first, []):
                self._lengths[first].append(len(words))
            if all(word.isalpha() or word == "-" for word in words) and len("".join(words)) > 3:
                for end in range(len(first)):
                    self._by_start.setdefault(first[: end + 1], []).append(words)
                alike = self._by_initial.setdefault(first[0], {})
                alike.setdefault(len(words), []).append(" ".join(words))

    def whole(self, words: Sequence[str], at: int) -> list[Hit]:
        """The names spelt out at `at`, the longest first."""
        hits = []
        for length in self._lengths.get(words[at], ()) if at < len(words) else ():
            if at + length <= len(words):
                for value, cost in self._values.get(tuple(words[at : at + length]), {}).items():
                    hits.append(Hit(at + length, value, cost))
        return hits

    def find(self, words: Sequence[str], at: int, reserved: Container[str] = ()) -> list[Hit]:
        """All that the words at `at` may name. A `reserved` word is never a slip or cut short."""
        hits = self.whole(words, at)
        if at >= len(words) or not words[at].isalpha() or (hits and hits[0].cost < CODE):
            return hits
        plain = words[at] in reserved or words[at] in EVERYDAY
        hits += [hit for hit in self._cut_short(words, at) if not plain or hit.end > at + 1]
        return hits if hits or plain else self._misspelt(words, at)

    def _cut_short(self, words: Sequence[str], at: int) -> list[Hit]:
        found: dict[tuple[int, Value], None] = {}
        for name in self._by_start.get(words[at], ()):
            letters = 0
            for end, (typed, word) in enumerate(zip(words[at : at + 8], name, strict=False), at):
                if not word.startswith(typed):
                    break
                letters += len(typed)
                if letters >= 3:
                    found.update(dict.fromkeys((end + 1, value) for value in self._values[name]))
        return [Hit(end, value, SHORT) for end, value in found]

    def _misspelt(self, words: Sequence[str], at: int) -> list[Hit]:
        return [
            Hit(
                at + length,
                value,
                SLIP + cost,
                "warning",
                f"“{typed.title()}” was read as {value}.",
            )
            for length, spellings in self._by_initial.get(words[at][0], {}).items()
            if at + length <= len(words)
            for typed in [" ".join(words[at : at + length])]
            for spelling in slips_of(typed, spellings)
            for value, cost in self._values[tuple(spelling.split())].items()
        ]

    def named(self, text: str) -> str | None:
        """The one value that the whole text names, with no slip."""
        words = words_of(text[:200])
        hits = [hit for hit in self.find(words, 0) if hit.end == len(words) and not hit.note]
        values = {hit.value for hit in hits if hit.cost == min(hit.cost for hit in hits)}
        return str(values.pop()) if len(values) == 1 else None
