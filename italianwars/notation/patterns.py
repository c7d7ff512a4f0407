"""The little language in which forms are written.

``word`` stands for itself, and ``hold~`` for holds and holding too. ``(a | b c)`` is a choice,
``[a]`` may be left out, and ``(a & b & [c])`` may come in any order. ``<field:slot>`` reads a
value, ``<field:slot+>`` a list of them, and ``<field:slot*>`` a list with one order for each.
``<field=text>`` sets a field without reading anything; ``yes`` and ``no`` are True and False.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from italianwars.notation.line import Line, Slot
from italianwars.notation.names import Hit
from italianwars.notation.slots import SLOTS, each_of, list_of

Fields = tuple[tuple[str, Hit], ...]
Found = list[tuple[int, Fields]]
Step = Callable[[Line, int, Fields, Found], None]

_PIECE = re.compile(r"<[^>]+>|[()\[\]|&]|[^\s()\[\]|&<]+")
_CLOSERS = {"(": ")", "[": "]"}


class Words(NamedTuple):
    spellings: frozenset[str]


class PatternField(NamedTuple):
    name: str
    slot: Slot


class Constant(NamedTuple):
    name: str
    value: str | bool


class Group(NamedTuple):
    """Branches of which one is taken or, with `any_order`, all."""

    branches: tuple[tuple["Node", ...], ...]
    optional: bool = False
    any_order: bool = False


Node = Words | PatternField | Constant | Group


def parse(pattern: str, slots: Mapping[str, Slot]) -> Group:
    """Raises ValueError if the brackets do not pair, and KeyError for an unknown slot."""
    return _group(iter([*_PIECE.findall(pattern), ""]), "", {**SLOTS, **slots})


def _group(pieces: Iterator[str], closer: str, slots: Mapping[str, Slot]) -> Group:
    branches: list[list[Node]] = [[]]
    any_order = False
    for piece in pieces:
        if piece == closer:
            return Group(tuple(map(tuple, branches)), closer == "]", any_order)
        if piece in ("", ")", "]"):
            break
        if piece in ("|", "&"):
            any_order = piece == "&"
            branches.append([])
        elif piece in _CLOSERS:
            branches[-1].append(_group(pieces, _CLOSERS[piece], slots))
        else:
            branches[-1].append(_field(piece[1:-1], slots) if piece[0] == "<" else _words(piece))
    raise ValueError("The brackets of a form's pattern do not pair.")


def _field(text: str, slots: Mapping[str, Slot]) -> PatternField | Constant:
    name, equals, value = text.partition("=")
    if equals:
        return Constant(name, value == "yes" if value in ("yes", "no") else value)
    bare = text.rstrip("+*")
    name, _, kind = bare.partition(":")
    slot = slots[kind or name]
    return PatternField(
        name, slot if bare == text else (list_of if text[-1] == "+" else each_of)(slot)
    )


def _words(piece: str) -> Words:
    word = piece.removesuffix("~")
    if word == piece:
        return Words(frozenset({word}))
    third = word + "es" if word.endswith(("s", "ch", "sh", "o")) else word + "s"
    third = re.sub("(?<=[^aeiou])ys$", "ies", third)
    return Words(frozenset({word, third, word.removesuffix("e") + "ing"}))


def vocabulary(node: Node) -> set[str]:
    if isinstance(node, Group):
        return {word for branch in node.branches for each in branch for word in vocabulary(each)}
    return set(node.spellings) if isinstance(node, Words) else set()


def openings(node: Node) -> tuple[set[str | Slot], bool]:
    """The words and slots that it may begin with, and whether it may be empty."""
    if isinstance(node, Words):
        return set(node.spellings), False
    if not isinstance(node, Group):
        return ({node.slot}, False) if isinstance(node, PatternField) else (set(), True)
    first: set[str | Slot] = set()
    empties = []
    for branch in node.branches:
        empty = True
        for each in branch:
            more, empty = openings(each)
            first |= more
            if not empty:
                break
        empties.append(empty)
    return first, node.optional or (all if node.any_order else any)(empties)


def compiled(node: Node) -> Step:
    """A function that adds to `found` every way in which the words from `at` fit."""
    return _step(node, lambda _, at, fields, found: found.append((at, fields)))


def _step(node: Node, then: Step) -> Step:
    if isinstance(node, Group):
        if node.any_order:
            return _any_order(node, then)
        return _switch([(branch, then) for branch in node.branches] + [((), then)] * node.optional)

    if isinstance(node, Words):

        def step(line: Line, at: int, fields: Fields, found: Found) -> None:
            if at < len(line.words) and line.words[at] in node.spellings:
                then(line, at + 1, fields, found)

    elif isinstance(node, PatternField):

        def step(line: Line, at: int, fields: Fields, found: Found) -> None:
            hits = line.hits(node.slot, at)
            if not hits:
                line.reached(at, node.slot.what)
            elif len(hits) > 2:
                line.context.effort.spend(len(hits))
            for hit in hits:
                line.reached(hit.end)
                then(line, hit.end, (*fields, (node.name, hit)), found)

    else:

        def step(line: Line, at: int, fields: Fields, found: Found) -> None:
            then(line, at, (*fields, (node.name, Hit(at, node.value))), found)

    return step


def _switch(ways: list[tuple[tuple[Node, ...], Step]]) -> Step:
    """Each way is a branch and what follows it. Only those that fit the next word are tried."""
    by_word: dict[str, list[Step]] = {}
    always: list[Step] = []
    for branch, step in ways:
        first, empty = openings(Group((branch,)))
        for node in reversed(branch):
            step = _step(node, step)
        if empty or not all(isinstance(each, str) for each in first):
            always.append(step)
            continue
        for word in first:
            by_word.setdefault(str(word), []).append(step)
    if not by_word and len(always) == 1:
        return always[0]
    table = {word: steps + always for word, steps in by_word.items()}

    def switch(line: Line, at: int, fields: Fields, found: Found) -> None:
        for step in table.get(line.words[at], always) if at < len(line.words) else always:
            step(line, at, fields, found)

    return switch


def _any_order(group: Group, then: Step) -> Step:
    comma = Group(((Words(frozenset({",", "and"})),),), optional=True)
    parts = [_required(branch) for branch in group.branches]

    @cache
    def rest(left: frozenset[int]) -> Step:
        started = len(left) < len(parts)
        lead: tuple[Node, ...] = (comma,) if started else ()
        ways = [((*lead, *parts[i][0]), rest(left - {i})) for i in sorted(left)]
        may_end = not any(parts[i][1] for i in left) or (group.optional and not started)
        return _switch([*ways, ((), then)] if may_end else ways)

    return rest(frozenset(range(len(parts))))


def _required(branch: tuple[Node, ...]) -> tuple[tuple[Node, ...], bool]:
    """The branch without brackets round the whole of it, and whether it must be there."""
    if len(branch) == 1 and isinstance(branch[0], Group) and branch[0].optional:
        return (branch[0]._replace(optional=False),), False
    return branch, True
