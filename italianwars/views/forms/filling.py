"""Filling in the forms that orders and rulings declare."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from italianwars.core.forms import Chosen, Field, Form, Given, NoChoice, Option
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling, RulingForm
from italianwars.core.hooks import hook
from italianwars.core.orders import MENUS, Order, Phase, Situation
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.written import Written
from italianwars.notation.sums import read_money
from italianwars.rules.cards.playing import PlayCard
from italianwars.rules.rulebook import offered_orders, ruling_kinds
from italianwars.season.rehearsal import REHEARSAL_DICE

Line = TypeVar("Line", bound=Written, covariant=True)
_DESK_GROUPS = (
    "Money",
    "Prestige or influence",
    "Board",
    "Cities",
    "Armies",
    "Cards",
    "Court",
    "Game",
)


class Filled(NamedTuple, Generic[Line]):
    """A form as it stands. It has its `line`, or else says what is `wanting`."""

    fields: tuple[Field, ...]
    line: Line | None
    remarks: tuple[str, ...] = ()
    wanting: str = ""


def order_tabs(game: Game) -> dict[str, list[type[Order]]]:
    """The tabs of the Orders page, with the kinds of order that have a form."""
    tabs: dict[str, list[type[Order]]] = {}
    for kind in sorted(offered_orders(game), key=lambda x: x is not PlayCard):  # before Discard
        if kind.TITLE:
            tabs.setdefault(MENUS.get(kind.MENU, "House"), []).append(kind)
    return tabs


def fill(kind: type[Order], at: Situation, given: Given) -> Filled[Order] | None:
    """An order's form with what has been `given`, less what is not legal; None if it is closed."""
    if at.second and kind.PHASE is Phase.FUNDING:
        return None
    form = Form(given, read_money)
    with suppress(NoChoice):
        order = kind.ask(form, at)
        form.say(kind.NOTE)
        return _filled(form, order)
    return None


@hook
def desk_forms(game: Game) -> dict[str, DeskForm]:
    """The forms for rulings, by title."""
    forms = [
        form._replace(moves_units=kind.MOVES_UNITS)
        for kind in ruling_kinds(game.rules)
        for form in ([kind.FORM] if isinstance(kind.FORM, DeskForm) else kind.FORM)
    ]
    places = {group: place for place, group in enumerate(_DESK_GROUPS)}
    forms.sort(key=lambda form: places.get(form.title.partition(":")[0], len(places)))
    return {form.title: form for form in forms}


def fill_ruling(desk_form: DeskForm, game: Game, state: State, given: Given) -> Filled[Ruling]:
    """Each list holds only what the rules would accept, with some choice in the later ones."""

    def can_stand(taken: dict[str, object]) -> bool:
        probe = RulingForm(taken, read_money, game, state)
        with suppress(InvalidRuling, NoChoice):
            desk_form.ask(probe).apply(TurnContext(game, state, REHEARSAL_DICE))
            return True
        later = (x for x in probe.fields if x.kind == "choice" and x.label not in taken)
        return any(
            can_stand(taken | {x.label: y.value}) for x in islice(later, 1) for y in x.options
        )

    class Narrowed(RulingForm):
        def choice(self, label: str, options: Iterable[Option[Chosen]]) -> Chosen:
            taken = {x.label: x.chosen[0].value for x in self.fields if x.kind == "choice"}
            return super().choice(
                label, (x for x in options if can_stand(taken | {label: x.value}))
            )

    form = Narrowed(given, read_money, game, state)
    with suppress(NoChoice):
        return _filled(form, desk_form.ask(form))
    return Filled(tuple(form.fields), None, (), "There is nothing for it to change now.")


def _filled(form: Form, line: Line) -> Filled[Line]:  # type: ignore[misc]
    fields, remarks = tuple(form.fields), tuple(form.remarks)
    return Filled(fields, None if form.wanting else line, remarks, form.wanting)
