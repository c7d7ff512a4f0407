"""Rewrite the manual's reference tables from the declarations: ``python docs/generate.py``."""

import re
from collections.abc import Callable, Iterable, Iterator
from inspect import signature
from pathlib import Path
from types import ModuleType

from italianwars import plugin
from italianwars.core.orders import Order, Phase
from italianwars.core.written import Written
from italianwars.rules import rulebook

DOCS = Path(__file__).parent
_TABLE = re.compile(r"(<!-- generated: (.+?) -->\n).*?(?=\n\n(?!\|)|\n?\Z)", re.DOTALL)


def _meaning(kind: type) -> str:
    return (kind.__doc__ or "").partition("\n")[0].replace('"', "`")


def _example(kind: type[Written]) -> str:
    """That of its plainest syntax: others may make several lines at once."""
    return next((x for x in kind.syntax() if x.likely), kind.syntax()[0]).example


def _orders(kinds: Iterable[type[Order]]) -> Iterator[str]:
    yield from ("| Order | Means | Rule |", "|---|---|---|")
    for kind in kinds:
        early = " †" * (kind.PHASE is Phase.FUNDING)
        yield f"| `{_example(kind)}` | {_meaning(kind)}{early} | {kind.RULE} |"


def _lines(kinds: Iterable[type[Written]]) -> Iterator[str]:
    yield from ("| Line | Means |", "|---|---|")
    yield from (f"| `{_example(kind)}` | {_meaning(kind)} |" for kind in kinds)


def _names(module: ModuleType) -> Iterator[str]:
    yield ", ".join(f"`{name}`" for name in sorted(vars(module)) if not name.startswith("_"))


def _hooks() -> Iterator[str]:
    yield from ("| Hook | Gives |", "|---|---|")
    for name, hooked in sorted(vars(plugin.hooks).items()):
        if not name.startswith("_"):
            arguments = ", ".join(signature(hooked).parameters)
            yield f"| `{name}({arguments})` | {_meaning(hooked)} |"


TABLES: dict[str, Callable[[], Iterable[str]]] = {
    "orders": lambda: _orders(rulebook.order_kinds()),
    "answers": lambda: _lines(kind for rule in rulebook.BUILT_IN for kind in rule.answers),
    "rulings": lambda: _lines(rulebook.ruling_kinds()),
    "plugin": lambda: _names(plugin),
    "steps": lambda: _names(plugin.steps),
    "hooks": _hooks,
}


def regenerated(page: str) -> str:
    return _TABLE.sub(lambda found: found[1] + "\n".join(TABLES[found[2]]()), page)


if __name__ == "__main__":
    for path in DOCS.rglob("*.md"):
        path.write_text(regenerated(path.read_text(encoding="utf-8")), encoding="utf-8")
