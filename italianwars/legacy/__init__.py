"""The import paths of the first release, for the house rules that were written against it.

Nothing is loaded until such a rule is. `paths.toml` is the table, and `adapters` has
whatever has changed its shape as well as its place.
"""

import sys
from functools import cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_PACKAGE = "italianwars."


class OldPaths:
    """A finder and loader of modules. It is asked last, and so only for those that are gone."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.startswith(_PACKAGE) and name.removeprefix(_PACKAGE) in _table()["modules"]:
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_find, module.__name__.removeprefix(_PACKAGE))
        restore_old_names()


@cache
def restore_old_names() -> None:
    """Give the modules that have kept their paths the names that they have lost."""
    import_module(f"{__name__}.adapters")
    for old in _table()["modules"]:
        if module := sys.modules.get(_PACKAGE + old):
            vars(module).setdefault("__getattr__", partial(_find, old))
        if parent := sys.modules.get((_PACKAGE + old).rpartition(".")[0]):
            vars(parent).setdefault("__path__", [])  # it may no longer be a package


@cache
def _table() -> dict[str, Any]:
    import tomllib
    from importlib.resources import files

    return tomllib.loads(files(__name__).joinpath("paths.toml").read_text(encoding="utf-8"))


def _find(old: str, name: str) -> object:
    adapted = import_module(f"{__name__}.adapters").ADAPTED.get(old, {})
    if name in adapted:
        return adapted[name]
    present = _table()["names"].get(name, name)
    for home in (*_table()["modules"][old], old) if not name.startswith("_") else ():
        names = vars(import_module(_PACKAGE + home))
        if found := [names[each] for each in (present, name) if each in names]:
            return found[0]
    raise AttributeError(f"{_PACKAGE}{old} has no {name}: see italianwars.plugin")
