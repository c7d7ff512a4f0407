"""The GM's lines for one turn, and which of them still fit their questions."""

from collections import Counter
from collections.abc import Iterable

from italianwars.core.gm import AFTER, BEFORE, Answer, GmLine, Ruling
from italianwars.core.questions import NOTHING_ASKED, Asked, Question


class Answers:
    """Hands out the lines that answer a question, and remembers which were used or stale."""

    def __init__(self, lines: Iterable[GmLine] = (), asked: Asked = NOTHING_ASKED) -> None:
        self.lines = tuple(lines)
        self._earlier = asked.questions
        self._put: dict[str, Question] = {}
        self._given_to: dict[str, str] = {}
        self._by_question: dict[str, list[tuple[str, GmLine]]] = {}
        self._used: set[GmLine] = set()
        self._stale: set[GmLine] = set()
        self.ruled: set[GmLine] = set()  # rulings that have been carried out
        seen: Counter[str] = Counter()
        for line in self.lines:
            name = line.entry.question if isinstance(line.entry, Answer) else line.entry.when
            if name in (BEFORE, AFTER):
                continue
            # A line is known by its words and repeat count, so editing other lines leaves it be.
            words = str(line.entry)
            seen[words] += 1
            key = f"{words} #{seen[words]}"
            self._by_question.setdefault(name, []).append((key, line))
            if fingerprint := asked.answers.get(key) or asked.questions.get(name):
                self._given_to[key] = fingerprint

    def to(self, question: Question) -> list[GmLine]:
        """The lines that answer the question as it now stands, in the order written."""
        self._put[question.name] = question
        if question.name not in self._by_question:
            return []
        fingerprint, fitting = question.fingerprint, []
        for key, line in self._by_question[question.name]:
            if self._given_to.setdefault(key, fingerprint) == fingerprint:
                fitting.append(line)
            else:
                self._stale.add(line)
        self._used.update(fitting)
        return fitting

    def named(self, name: str) -> GmLine | None:
        """The last line of that name, where no question is put and so none can change."""
        if name not in self._by_question:
            return None
        lines = [line for _, line in self._by_question[name]]
        self._used.update(lines)
        return next((line for line in reversed(lines) if isinstance(line.entry, Answer)), None)

    def rulings_due(self) -> list[GmLine]:
        """Rulings given in answer to a question that has been put, and not yet carried out."""
        due = (line for line in self._used - self.ruled if isinstance(line.entry, Ruling))
        return sorted(due, key=lambda line: line.number)

    def unused(self) -> list[tuple[GmLine, bool]]:
        """Each answer that nothing has read, and whether that is because it is stale."""
        lines = (line for group in self._by_question.values() for _, line in group)
        left = sorted((line for line in lines if line not in self._used), key=lambda x: x.number)
        return [(line, line in self._stale) for line in left]

    def memory(self) -> Asked:
        put = {name: question.fingerprint for name, question in self._put.items()}
        return Asked(self._earlier | put, self._given_to)
