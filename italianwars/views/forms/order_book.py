"""All that a power may order this turn, as plain data for its page.

An order that `needs` another, such as a new army's move, is offered once that other is written.
"""

import dataclasses
from collections.abc import Collection, Iterable

from msgspec.structs import asdict, astuple

from italianwars.core.game import Game, board_of
from italianwars.core.money import MOST_FLORINS
from italianwars.core.orders import Order, Phase, Situation
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.core.units import Piece, Unit
from italianwars.reading.returns import gained_by
from italianwars.rules.armies.garrisons import Detach
from italianwars.rules.armies.generals import ListOrder
from italianwars.rules.armies.muster import Muster
from italianwars.rules.armies.sieges import form_orders
from italianwars.rules.battles.sheet import Send
from italianwars.rules.bribes import Bribe
from italianwars.rules.cards.playing import PlayCard
from italianwars.rules.chivalry import Award
from italianwars.rules.church.absolution import CallCouncil
from italianwars.rules.church.influence import Staked
from italianwars.rules.hiring import Bid
from italianwars.rules.loans import credit_left, falling_due
from italianwars.rules.movement.orders import Advance, Hold, UnitOrder, advance_choices
from italianwars.rules.movement.retreats import Retreat
from italianwars.rules.movement.strategic import MOVES_A_TURN, MarchPath, Strategic, offered_marches
from italianwars.rules.upkeep import Build, Disband, pays_upkeep, unit_price
from italianwars.season.rehearsal import rehearse
from italianwars.views.forms.clicks import PROMPTS, click_choices
from italianwars.views.forms.filling import order_tabs
from italianwars.views.forms.situation import RehearsedSituation
from italianwars.views.forms.unfolding import Node, Typed, Unfolding
from italianwars.views.house import is_plain
from italianwars.views.scenes import plan_arrow

_BEFORE_LOANS = "florins for cards, which are played before any loan comes"


class _Hopeful(RehearsedSituation):
    """The page keeps the balance, so what follows from an order is found as if it were paid."""

    def _rehearsed(self, orders: Iterable[Order | None]) -> TurnContext:
        rich = self.known.draft()
        rich.balances["florins"][self.power] = MOST_FLORINS
        bribed = {order.target for order in self.written(Bribe)}
        others = [x for x in rich.units() if x.power != self.power and x.piece not in bribed]
        for unit in others:  # to muster them would take most of the time
            del rich.place_of(unit.kind)[unit.area]
        play = rehearse(self.game, rich, self.power, list(filter(None, orders)))
        for unit in others:
            play.state.put(unit)
        return play


def order_book(game: Game, known: State, power: str, phases: Collection[Phase]) -> Node:
    """`known` is the state as the power knows it."""
    return _OrderBook(game, known, power, phases).whole()


class _OrderBook:
    def __init__(self, game: Game, known: State, power: str, phases: Collection[Phase]) -> None:
        self._phases, self._left = phases, known.balance(power)
        spare = 0
        if Phase.FUNDING in phases and not is_plain(game):
            upkeep = unit_price(game, known, power) * len(known.units(power)) * pays_upkeep(known)
            self._left -= falling_due(known, power) + upkeep
            spare = credit_left(game, known, power) + upkeep
        self._at = _Hopeful(game, known, power, (), self._left + spare, Phase.FUNDING not in phases)
        self._start = self._at.at_start
        self._old = {unit.piece for unit in known.units(power)}
        self._seen: list[Order] = []
        self._unit_orders: dict[UnitOrder, Node] = {}

    def whole(self) -> Node:
        at, kinds = self._at, order_tabs(self._at.game)
        every = [kind for each in kinds.values() for kind in each if kind.PHASE in self._phases]
        forms = {x: self._form(x, at) for x in every if not issubclass(x, ListOrder)}
        gains = [x for x in self._seen if gained_by([x], at.game.tables)]
        hired = self._with(*(x for x in self._seen if isinstance(x, Bid)))
        forms |= {x: self._form(x, hired) for x in every if issubclass(x, ListOrder)}
        if forms.get(Muster):  # troops have no IDs to name until they are mustered
            forms = {kind: form for kind, form in forms.items() if kind not in (Send, Detach)}
        units = self._units(at, at.units) if Phase.ACTION in self._phases else {}
        for order in gains if Phase.ACTION in self._phases else ():
            self._add_what_follows(order, hired, units, forms)
        tabs = {
            title: [
                {"title": x.TITLE, "note": x.NOTE, "form": forms[x]} for x in each if forms.get(x)
            ]
            for title, each in kinds.items()
        }
        return {
            "left": self._left,
            "most": at.purse,
            "limits": {
                "strategic moves": MOVES_A_TURN,
                "influence": at.known.balance(at.power, "influence"),
                _BEFORE_LOANS: at.known.balance(at.power),
            },
            "hired": {x.lot: _claim(x) for x in hired.orders if isinstance(x, Bid)},
            "prompts": PROMPTS,
            "units": list(units.values()),
            "tabs": [{"title": title, "forms": each} for title, each in tabs.items() if each],
        }

    def _with(self, *orders: Order) -> _Hopeful:
        return dataclasses.replace(self._at, orders=orders) if orders else self._at

    def _form(self, kind: type[Order], at: Situation, only: Collection[str] = ()) -> Node | None:
        return Unfolding(kind, at, self._described, only).node()

    def _units(self, at: Situation, which: Iterable[Unit]) -> dict[Piece, Node]:
        standing = {x.unit: str(x) for x in form_orders(at.game, at.ready, at.power)}
        leaders = at.game.tables.leaders
        return {
            unit.piece: {
                "name": str(unit.piece),
                "kind": unit.kind,
                "area": unit.area,
                "standing": standing[unit.piece],
                "note": ", ".join(leaders[x].name for x in unit.generals)
                if unit.piece in self._old
                else "",
                "orders": [
                    {"verb": verb, "clicks": clicks, **self._unit_order(order)}
                    for verb, orders in click_choices(at, unit.piece).items()
                    for clicks, order in orders.items()
                ],
            }
            for unit in which
        }

    def _unit_order(self, order: UnitOrder) -> Node:
        """Most come up again with each unit that could be built."""
        if order not in self._unit_orders:
            self._unit_orders[order] = {"parts": [str(order)], **self._described(order)}
        return self._unit_orders[order]

    def _concerned(self, at: Situation) -> list[Unit]:
        """The new units, and the old ones that are near enough to have new orders by them."""
        board = board_of(at.game, at.ready)
        new = [unit for unit in at.units if unit.piece not in self._old]
        if at.game.rules or any(board.areas[unit.area].is_sea for unit in new):
            return at.units  # a house rule or a convoy may reach anywhere
        ends = {x for unit in new for x in (unit.area, *advance_choices(at.game, at.ready, unit))}
        near = ends.union(*(board.neighbours[area] for area in ends))
        return [x for x in at.units if x.area in near or board.areas[x.area].is_sea]

    def _add_what_follows(
        self,
        order: Order,
        hired: Situation,
        units: dict[Piece, Node],
        forms: dict[type[Order], Node | None],
    ) -> None:
        """The orders of a unit that is built, bought or raised, and those that help it."""
        at = self._with(*hired.orders, order)
        needs = {"needs": _claim(order) if isinstance(order, Bribe) else str(order)}
        for piece, unit in self._units(at, self._concerned(at)).items():
            if piece not in self._old:
                units.setdefault(piece, unit | needs)
            elif piece in units:
                had = {each["parts"][0] for each in units[piece]["orders"]}
                units[piece]["orders"] += (
                    x | needs for x in unit["orders"] if x["parts"][0] not in had
                )
        new = {str(piece) for piece in gained_by([order], at.game.tables)}
        for kind in (x for x in forms if issubclass(x, ListOrder | Retreat)):
            if form := self._form(kind, at, only=new):
                known = forms[kind] = forms[kind] or form | {"options": []}
                known["options"] += (option | needs for option in form["options"])

    def _described(self, order: Order) -> Node:
        """Of two orders with a `claim` in common, the page keeps the later."""
        self._seen.append(order)
        start, power = self._start, self._at.power
        price, proceeds = order.price(*start), order.proceeds(*start)
        arrow = plan_arrow(power, order)
        claims = [_claim(order), *(f"card {x}" for x in order.cards_named), *_place(order)]
        facts = {
            "price": {"field": price.field} if isinstance(price, Typed) else price,
            "proceeds": {"field": proceeds.field} if isinstance(proceeds, Typed) else proceeds,
            "units": [str(x) for x in astuple(order) if isinstance(x, Piece)],
            "ends": str(order.unit) if isinstance(order, Disband) else "",
            "moves": isinstance(order, (UnitOrder, Strategic)) and not isinstance(order, Hold),
            "halts": isinstance(order, CallCouncil),
            "arrow": arrow and [arrow.kind, *arrow.path],
            "uses": _uses(self._at.game, order),
            "way": self._way(order) if isinstance(order, Strategic) else (),
            "alters": _altered(self._at.game, order),
        }
        return {"claims": list(filter(None, claims))} | {k: v for k, v in facts.items() if v}

    def _way(self, order: Strategic) -> MarchPath:
        """The areas that must stay as they are: empty, or with the fleet that carries it."""
        return offered_marches(self._at, order.unit.area)[order.to][1:]


def _claim(order: Order) -> str:
    """Besides its own line, which every order claims."""
    if isinstance(order, UnitOrder | Strategic) or order.HOLDS:
        return str(asdict(order)["unit"])
    if isinstance(order, Bribe):
        return f"Bribe {order.target} {order.aim}"
    return f"{type(order).__name__} {order.subject}" if order.subject is not order else ""


def _place(order: Order) -> list[str]:
    if isinstance(order, Build | Disband):
        return [f"Spring in {order.unit.area}"]
    if isinstance(order, Bribe):
        return [f"Bribe {order.target}"]
    if isinstance(order, CallCouncil | Award):
        return [type(order).__name__]
    return [f"March into {order.to}"] if isinstance(order, Strategic) else []


def _altered(game: Game, order: Order) -> list[str]:
    """The areas that it may fill with an army or fleet, or empty of one."""
    if isinstance(order, Advance | Strategic):
        return [order.unit.area, order.to]
    pieces = [order.unit] if isinstance(order, Disband) else gained_by([order], game.tables)
    return [piece.area for piece in pieces if piece.kind != "G"]


def _uses(game: Game, order: Order) -> dict[str, int]:
    if isinstance(order, PlayCard):
        card = game.tables.cards[order.card]
        return {_BEFORE_LOANS: card.price(), "influence": card.price("influence")}
    if isinstance(order, Strategic):
        return {"strategic moves": 1}
    return {"influence": getattr(order, "influence", 0)} if isinstance(order, Staked) else {}
