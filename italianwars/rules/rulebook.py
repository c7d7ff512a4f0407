"""All that the rules declare, gathered for the parser and the forms."""

import pkgutil
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any

from italianwars import rules
from italianwars.core.game import Game
from italianwars.core.gm import Ruling
from italianwars.core.hooks import hook
from italianwars.core.orders import MENUS, Order
from italianwars.core.rule import HouseRule, Rule
from italianwars.core.written import Syntax, Written

Kinds = Sequence[type[Written]]


def _built_in() -> Iterator[Rule]:
    """Any module of this package may offer a `RULE`."""
    for found in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."):
        if found.name != __name__ and (rule := vars(import_module(found.name)).get("RULE")):
            yield rule


BUILT_IN = tuple(_built_in())


@lru_cache(maxsize=32)
def _declared(house_rules: tuple[HouseRule, ...], what: str) -> tuple[Any, ...]:
    return tuple(kind for rule in (*BUILT_IN, *house_rules) for kind in getattr(rule, what))


@lru_cache(maxsize=32)
def syntax_of(kinds: tuple[type[Written], ...]) -> tuple[Syntax, ...]:
    return tuple(each for kind in kinds for each in kind.syntax())


@hook
def offered_orders(game: Game) -> Sequence[type[Order]]:
    """The kinds of order that forms offer."""
    return order_kinds(game.rules)


@lru_cache(maxsize=32)
def order_kinds(house_rules: tuple[HouseRule, ...] = ()) -> tuple[type[Order], ...]:
    """In the order of the Return form's headings."""
    places = {menu: place for place, menu in enumerate(MENUS)}
    kinds = _declared(house_rules, "orders")
    return tuple(sorted(kinds, key=lambda kind: places.get(kind.MENU, len(places))))


def ruling_kinds(house_rules: tuple[HouseRule, ...] = ()) -> tuple[type[Ruling], ...]:
    return _declared(house_rules, "rulings")


@hook
def order_syntax(game: Game) -> Sequence[Syntax]:
    """Every way to write an order."""
    return syntax_of(order_kinds(game.rules))


@hook
def ruling_syntax(game: Game) -> Sequence[Syntax]:
    """Every way to write a ruling."""
    return syntax_of(ruling_kinds(game.rules))


def answer_syntax(game: Game) -> tuple[Syntax, ...]:
    return syntax_of(_declared(game.rules, "answers"))


def question_syntax(game: Game) -> tuple[Syntax, ...]:
    return tuple(kind.NAMING for kind in _declared(game.rules, "questions") if kind.NAMING)


@hook
def question_words(game: Game) -> Sequence[str]:
    """The first words of the questions whose answers are free text."""
    return [kind.WORD for kind in _declared(game.rules, "questions") if kind.WORD]
