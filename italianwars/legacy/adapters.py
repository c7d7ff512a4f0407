"""The first release's ways of declaring a rule, in terms of today's.

Its forms were lists of fields, where today's are functions.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, get_type_hints

from italianwars.core.english import yes_or_no
from italianwars.core.forms import Form, NoChoice, Option
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, RulingForm
from italianwars.core.hooks import Adjustment, Usual, around, hook
from italianwars.core.money import MOST_FLORINS
from italianwars.core.odds import percentage
from italianwars.core.orders import MENUS, Order, Phase, Refusal, Situation
from italianwars.core.rule import HouseRule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Syntax
from italianwars.plugin import hooks
from italianwars.rules.rulebook import order_kinds
from italianwars.views.house import OrderChoices

Values = dict[str, Any]


class OldField(NamedTuple):
    """`ask` takes today's form, the situation, and the values of the fields above."""

    name: str
    label: str
    ask: Callable[[Form, str, Situation, Values], object]


class OldForm(NamedTuple):
    title: str
    make: Callable[..., Order]
    fields: tuple[OldField, ...]
    remarks: Callable[[Situation, Values], Iterable[str]] = lambda *_: ()


class _Shown(NamedTuple):
    title: str
    kind: type[Order]


@hook
def house_forms(game: Game) -> Sequence[OldForm]:
    return ()


@hook
def groups(game: Game) -> dict[str, tuple[OldForm | _Shown, ...]]:
    tabs: dict[str, tuple[OldForm | _Shown, ...]] = {}
    for kind in order_kinds(game.rules):
        tab = MENUS.get(kind.MENU, "House")
        tabs[tab] = (*tabs.get(tab, ()), _Shown(kind.TITLE, kind))
    return tabs | {"House": (*tabs.get("House", ()), *house_forms(game))}


def with_old_forms(_: Usual[Sequence[type[Order]]], /, game: Game) -> Sequence[type[Order]]:
    shown = (form for tab in groups(game).values() for form in tab)
    return [form.kind if isinstance(form, _Shown) else _kind(form) for form in shown]


@cache
def _kind(old: OldForm) -> type[Order]:
    class Asking(Order, frozen=True):
        TITLE = old.title

        @classmethod
        def candidates(cls, game: Game, state: State, power: str) -> tuple[()]:
            return ()

        @classmethod
        def ask(cls, form: Form, at: Situation) -> Order:
            values: Values = {}
            for field in old.fields:
                values[field.name] = field.ask(form, field.label, at, values)
            order = old.make(**values)
            if at.second and order.PHASE is Phase.FUNDING:
                raise NoChoice
            form.say(*old.remarks(at, values))
            return order

    return Asking


def _choice(name: str, label: str, options: Any) -> OldField:
    return OldField(name, label, lambda form, said, at, v: form.choice(said, options(at, v)))


def _several(
    name: str, label: str, options: Any, start: Any = lambda *_: (), may_be_empty: bool = False
) -> OldField:
    def ask(form: Form, said: str, at: Situation, v: Values) -> object:
        def further(taken: tuple[object, ...]) -> Any:
            return options(at, v | {name: taken})

        return form.several(said, further, start(at, v), may_be_empty=may_be_empty)

    return OldField(name, label, ask)


def _amount(name: str, label: str, bounds: Any) -> OldField:
    return OldField(name, label, lambda form, said, at, v: form.amount(said, *bounds(at, v)))


def _one_of(title: str, label: str, options: Any, remark: str = "") -> OldForm:
    fresh = _choice("order", label, lambda at, _: [x for x in options(at) if x[0] not in at.orders])
    return OldForm(title, lambda order: order, (fresh,), lambda *_: [remark])


def _plain(values: Iterable[object]) -> list[Option[object]]:
    return [Option(value, str(value)) for value in values]


ORDER_FIELDS = {
    "Form": OldForm,
    "Values": Values,
    "Choice": _choice,
    "Several": _several,
    "Amount": _amount,
    "Words": lambda name, label: OldField(name, label, lambda form, said, *_: form.words(said)),
    "RIVAL": _choice("power", "Power", lambda at, _: _plain(at.rivals)),
    "one_of": _one_of,
    "plain": _plain,
    "yes_or_no": lambda possible: [Option(False, "No"), *[Option(True, "Yes")] * possible],
    "chance": percentage,
}


class RulingField(NamedTuple):
    label: str
    options: Callable[[Game, State, list[object]], dict[str, object]] | None = None
    kind: str = "one"
    default: Any = None

    def ask(self, form: RulingForm, chosen: list[object]) -> object:
        options = self.options(form.game, form.state, chosen) if self.options else {}
        match self.kind:
            case "money":
                return form.amount(self.label, 0, MOST_FLORINS, self.default)
            case "number" | "words":
                return getattr(form, self.kind)(self.label, self.default)
            case "several":
                every = [Option(value, name) for name, value in options.items()]
                return form.several(
                    self.label,
                    lambda had: [x for x in every if x.value not in had],
                    may_be_empty=True,
                )
        return form.among(self.label, options)


def _ruling_form(make: Any, *fields: RulingField, moves_units: bool = False) -> DeskForm:
    def ask(form: RulingForm) -> Any:
        chosen: list[object] = []
        for field in fields:
            chosen.append(field.ask(form, chosen))
        return make(*chosen)

    return DeskForm("", ask, moves_units)


def on_the_desk(forms: dict[str, DeskForm]) -> Adjustment:
    titled = {title: form._replace(title=title) for title, form in forms.items()}
    return around(hooks.desk_forms, lambda usual, game: usual(game) | titled)


def _named(values: Iterable[object]) -> dict[str, object]:
    return values if isinstance(values, dict) else {str(value): value for value in values}


def _among(label: str, values: Iterable[object]) -> RulingField:
    options = _named(values)
    return RulingField(label, lambda *_: options)


def _powers(label: str = "Power", **more: object) -> RulingField:
    return RulingField(label, lambda _, state, __: _named(state.powers) | more)


RULING_FIELDS = {
    "Field": RulingField,
    "RulingForm": DeskForm,
    "Options": dict[str, object],
    "Chosen": Sequence[object],
    "form": _ruling_form,
    "named": _named,
    "among": _among,
    "powers": _powers,
    "flag": lambda label, first=True: _among(label, {yes_or_no(x): x for x in (first, not first)}),
    "POWER": _powers(),
    "AREA": RulingField("Area", lambda game, *_: _named(list(game.tables.board.areas))),
    "UNIT": RulingField(
        "Unit", lambda _, state, c: _named(x.piece for x in state.units(str(c[0])))
    ),
}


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
    showing = around(hooks.offered_orders, with_old_forms)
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
    "views.forms": {"house_forms": house_forms, "groups": groups},
    "views.forms.fields": ORDER_FIELDS,
    "views.house": {"Menu": _menu},
    "views.rulings": {"on_the_desk": on_the_desk},
    "views.rulings.fields": RULING_FIELDS,
    "views.words": _SENTENCE,
    "views.words.sentence": _SENTENCE,
}
