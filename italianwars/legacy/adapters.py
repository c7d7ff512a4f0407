"""The first release's ways of declaring a rule, in terms of today's."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, get_type_hints

from italianwars.core.game import Game
from italianwars.core.hooks import Adjustment, around
from italianwars.core.orders import Order, Phase, Refusal
from italianwars.core.rule import HouseRule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.legacy import forms
from italianwars.plugin import hooks
from italianwars.views.house import OrderChoices


class FundingOrder(Order, frozen=True):
    PHASE = Phase.FUNDING


class Registry:
    """What was a `singledispatch` function, and is now a method of its first argument."""

    def __init__(self, method: str) -> None:
        self._method = method

    def __call__(self, subject: object, *rest: object) -> object:
        return getattr(subject, self._method)(*rest)

    def register(self, given: Any, function: Any = None) -> Any:
        if not isinstance(given, type):
            return self.register(next(iter(get_type_hints(given).values())), given)
        if function is None:
            return partial(self.register, given)
        setattr(given, self._method, function)
        return function


def _syntax(make: Callable[..., object], *wordings: str, **rest: Any) -> Syntax:
    return Syntax(*wordings, make=make, **rest)


def _menu(title: str, orders: Sequence[Order]) -> OrderChoices:
    return OrderChoices(title, orders)


def _house_rule(*, adjustments: Iterable[Adjustment] = (), **rest: Any) -> HouseRule:
    showing = around(hooks.offered_orders, forms.with_old_forms)
    return HouseRule(adjustments=(*adjustments, showing), **rest)


def _around(hooked: Any, wrapper: Any) -> Adjustment:
    """The fault in a unit's order was a pair: a clause and its rule."""

    def judged(usual: Any, game: Game, state: State, power: str, order: Order) -> str | None:
        def paired(*at: Any) -> tuple[str, str] | None:
            reason = usual(*at)
            return (str(reason), at[-1].rule_for(reason)) if reason else None

        fault = wrapper(paired, game, state, power, order)
        return Refusal(*fault) if fault else None

    return around(hooked, judged if hooked is hooks.impossible else wrapper)


TurnContext.confide = TurnContext.tell_privately  # type: ignore[attr-defined]
_SENTENCE = {"sentence": Registry("sentence")}

# By old module, and then by name.
ADAPTED: dict[str, Mapping[str, object]] = {
    "model.house": {"HouseRule": _house_rule, "around": _around},
    "notation": {"Form": _syntax},
    "rules.realm.upkeep": {"FundingOrder": FundingOrder},
    "rules.rulings.carry_out": {"carry_out": Registry("apply")},
    "views.forms": {"house_forms": forms.house_forms, "groups": forms.groups},
    "views.forms.fields": forms.ORDER_FIELDS,
    "views.house": {"Menu": _menu},
    "views.rulings": {"on_the_desk": forms.on_the_desk},
    "views.rulings.fields": forms.RULING_FIELDS,
    "views.words": _SENTENCE,
    "views.words.sentence": _SENTENCE,
}
