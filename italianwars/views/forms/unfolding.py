"""An order's form, unfolded into plain data for a page that has no Python behind it.

The form is run once for each way through its choices. Sums, words and lists become blanks in the
printed order, which the page fills in.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict, replace

from italianwars.core.forms import Chosen, Form, Limit, NoChoice, Option
from italianwars.core.money import money
from italianwars.core.orders import Order, Situation

Node = dict[str, Any]
Way = tuple[int, ...]
Describe = Callable[[Order], Node]

_BLANK = re.compile("\x01(\\d+)\x01")
_STAND_IN = 987_654_301  # a sum that no order holds, to find where one is printed


class Typed(int):
    """A number that the player will type. It remembers its field, wherever the form puts it."""

    field: int


def _blank(field: int) -> str:
    return f"\x01{field}\x01"


class _Run(Form):
    """Takes the choices of a `path`, and the first of any others."""

    def __init__(self, path: Way, known: dict[Way, tuple[Option[Any], ...]], listed: int) -> None:
        super().__init__({}, int)
        self.steps: list[Node] = []
        self.order: Order | None = None
        self._path, self._known, self._listed = path, known, listed
        self._taken: Way = ()

    def choice(self, label: str, options: Iterable[Option[Chosen]]) -> Chosen:
        if self._taken not in self._known:
            self._known[self._taken] = tuple(options)
        if not (offered := self._known[self._taken]):
            raise NoChoice(label)
        self.steps.append({"kind": "choice", "label": label, "options": offered})
        self._taken += (self._path[len(self._taken) :] or (0,))[:1]
        taken: Option[Chosen] = offered[self._taken[-1]]
        return taken.value

    def several(
        self,
        label: str,
        options: Callable[[tuple[Chosen, ...]], Iterable[Option[Chosen]]],
        start: Iterable[Chosen] = (),
        *,
        may_be_empty: bool = False,
        limits: Iterable[Limit] = (),
    ) -> tuple[Chosen, ...]:
        offered = tuple(options(()))
        if not (offered or may_be_empty):
            raise NoChoice(label)
        step = {"kind": "several", "label": label, "optional": may_be_empty}
        self.steps.append(step | {"options": offered, "limits": [x._asdict() for x in limits]})
        return tuple(each.value for each in offered[: self._listed])

    def amount(self, label: str, least: int, most: int, start: int = 0) -> int:
        if least > most:
            raise NoChoice(label)
        bounds = {"least": int(least), "most": int(most), "after": getattr(least, "field", None)}
        return self._typed("amount", label, max(start, least), bounds)

    def number(self, label: str, start: int = 0) -> int:
        return self._typed("number", label, start, {})

    def words(self, label: str, start: str = "") -> str:
        self.steps.append({"kind": "words", "label": label, "start": start})
        return _blank(len(self.steps) - 1)

    def _typed(self, kind: str, label: str, start: int, bounds: Node) -> Typed:
        typed = Typed(start + self._listed)
        typed.field = len(self.steps)
        self.steps.append({"kind": kind, "label": label, "start": int(start), **bounds})
        return typed


class Unfolding:
    """`describe` says what the page must know of a finished order, besides its words.

    With `only`, the first choice is narrowed to the options of those labels.
    """

    def __init__(
        self, kind: type[Order], at: Situation, describe: Describe, only: Collection[str] = ()
    ) -> None:
        self._kind, self._at, self._describe = kind, at, describe
        self._known: dict[Way, tuple[Option[Any], ...]] = {}
        self._runs: dict[tuple[Way, int], _Run] = {}
        self._alike: set[tuple[str, ...]] = set()
        if only and self._run(()).steps:
            self._known = {(): tuple(x for x in self._known[()] if x.label in only)}
            self._runs.clear()

    def node(self, path: Way = (), depth: int = 0) -> Node | None:
        """The field at that depth, with all that follows it; None if no order lies that way."""
        run = self._run(path)
        if depth == len(run.steps):
            return self._line(path) if run.order else None
        step = run.steps[depth]
        if step["kind"] == "choice":
            return self._one_line_for_all(path, depth) or self._branches(path, depth)
        following = self.node(path, depth + 1)
        options = {"options": [shown(x) for x in step["options"]]} if "options" in step else {}
        return step | options | {"next": following} if following else None

    def _run(self, path: Way, listed: int = 0) -> _Run:
        """With `listed`, each list has its first option, and each sum is a florin more."""
        while path[-1:] == (0,):
            path = path[:-1]
        if (path, listed) not in self._runs:
            run = self._runs[path, listed] = _Run(path, self._known, listed)
            with suppress(NoChoice):
                run.order = self._kind.ask(run, self._at)
        return self._runs[path, listed]

    def _branches(self, path: Way, depth: int) -> Node | None:
        step = self._run(path).steps[depth]
        nodes = (self.node((*path, index), depth + 1) for index in range(len(step["options"])))
        options = [
            shown(x) | {"next": node}
            for x, node in zip(step["options"], nodes, strict=True)
            if node
        ]
        return step | {"options": options} if options else None

    def _one_line_for_all(self, path: Way, depth: int) -> Node | None:
        """A last choice of a name that changes nothing but that name needs no branches."""
        run = self._run(path)
        options = run.steps[depth]["options"]
        names = tuple(x.value for x in options if isinstance(x.value, str) and not x.area)
        if not run.order or depth != len(run.steps) - 1 or len(names) < max(len(options), 3):
            return None
        fields = [name for name, value in asdict(run.order).items() if value == names[0]]
        if len(fields) != 1:
            return None

        def line(index: int) -> Node | None:
            order = self._run((*path, index)).order
            is_same = order and getattr(order, fields[0]) == names[index]
            return self._line((*path, index), {fields[0]: _blank(depth)}) if is_same else None

        first = line(0)
        if names not in self._alike and any(line(x) != first for x in range(1, len(names))):
            return None
        self._alike.add(names)
        return run.steps[depth] | {"options": [shown(x) for x in options], "next": first}

    def _line(self, path: Way, blanks: Mapping[str, object] = {}) -> Node:
        run = self._run(path)
        assert run.order
        is_open = any(x["kind"] != "choice" and x.get("options") != () for x in run.steps)
        other = self._run(path, 1) if is_open else run
        line = self._describe(replace(run.order, **blanks))
        # The page cannot work them out again, and where one follows the player's entries all may.
        line["remarks"] = run.remarks if run.remarks == other.remarks else []
        values = asdict(run.order)
        sums = {name: value for name, value in values.items() if isinstance(value, Typed)}
        order = replace(run.order, **blanks, **{k: _STAND_IN + x.field for k, x in sums.items()})
        for field, step in enumerate(run.steps):
            if step["kind"] == "several" and step["options"] and other.order:
                name = next(k for k, x in asdict(other.order).items() if _is_longer(x, values[k]))
                both = str(replace(order, **{name: (*values[name], "\x02", "\x03")}))
                line["joiner"] = both[both.index("\x02") + 1 : both.index("\x03")]
                line["bare"] = _parts(order, sums.values(), run)
                order = replace(order, **{name: (*values[name], _blank(field))})
        return line | {"kind": "line", "parts": _parts(order, sums.values(), run)}


def shown(option: Option[Any]) -> Node:
    text = option.written or (str(option.value) if isinstance(option.value, str | int) else "")
    named = {"text": text * (text != option.label), "note": option.note, "area": option.area}
    return {"label": option.label} | {k: v for k, v in (named | {"uses": option.uses}).items() if v}


def _is_longer(one: object, other: object) -> bool:
    return isinstance(one, tuple) and isinstance(other, tuple) and len(one) > len(other)


def _parts(order: Order, sums: Iterable[Typed], run: _Run) -> list[str | int]:
    """The printed order, with the number of a field in place of each blank."""
    text = str(order)
    for typed in sums:
        printed = money if run.steps[typed.field]["kind"] == "amount" else str
        text = text.replace(printed(_STAND_IN + typed.field), _blank(typed.field))
    pieces = enumerate(_BLANK.split(text))
    return [int(piece) if index % 2 else piece for index, piece in pieces if piece]
