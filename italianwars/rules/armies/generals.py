"""Posting leaders to units at the Spring muster (§4.5.2.1, §7.2)."""

from typing import Literal, Self

from italianwars.core.forms import Form, Limit, Option
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling, RulingForm, row_name
from italianwars.core.manifests import Leader
from italianwars.core.orders import Order, Situation
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.turn import TurnContext, refuse_parts
from italianwars.core.units import Piece, Unit
from italianwars.core.written import Syntax
from italianwars.notation.phrases import NO_ONE
from italianwars.rules.armies import leaders
from italianwars.rules.armies.leaders import (
    MAY_COMMAND,
    MOST_GENERALS,
    cannot_serve,
    general_choices,
    seniority_key,
)
from italianwars.rules.bribes import Bribe
from italianwars.rules.hiring import dismiss
from italianwars.rules.holdings import not_own
from italianwars.rules.rulings import on_land, owned
from italianwars.rules.succession import kill_leader

Staffs = dict[Piece, list[Leader]]


class ListOrder(Order, frozen=True):
    """A unit's list for the year."""

    RULE, MENU = "§7.2", "Army lists"

    unit: Piece

    @property
    def prepares(self) -> bool:
        return True

    def check(self, game: Game, state: State, power: str) -> str | None:
        if not state.turn.is_spring:
            return "army lists are drawn up only in Spring"
        if self.unit.kind == "F":
            return "a fleet has no troops or generals"
        return not_own(state, power, self.unit)

    @staticmethod
    def listable(game: Game, state: State, power: str) -> list[Unit]:
        return [x for x in state.units(power) if not ListOrder(x.piece).check(game, state, power)]

    @classmethod
    def ask_unit(cls, form: Form, at: Situation) -> Piece:
        bought = {bribe.target for bribe in at.written(Bribe)}  # after the muster
        able = cls.listable(*at.at_ready)
        return at.ask_unit(form, lambda unit: unit in able and unit.piece not in bought).piece


class Generals(ListOrder, frozen=True):
    """A unit's generals for the year, the commander first."""

    TITLE, NOTE = "Generals", "Rank A may command an army, and A or C a garrison."
    SYNTAX = Syntax(
        "(general~ | leader~ | commander~) [for | of] <unit:own> [-] <leaders:leader+>",
        "<unit:own> (general~ | [is] (led | commanded) by) <leaders:leader+>",
        "<leaders:leader+> (leads | commands | to lead | to command) <unit:own>",
        "put <leaders:leader+> in (charge | command) of <unit:own>",
        example="generals A Milan: L31, L32",
    )

    leaders: tuple[str, ...]

    def __str__(self) -> str:
        return f"generals {self.unit}: {', '.join(self.leaders)}"

    @classmethod
    def examples(cls, game: Game, state: State, power: str) -> list[str]:
        best = ", ".join(each.id for each in general_choices(game, state, power)[:2])
        return [f"generals {x}: {best}" for x in cls.listable(game, state, power)[:1] if best]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        unit, free = cls.ask_unit(form, at), general_choices(*at.at_ready)
        posts = {each: order.unit for order in at.written(cls) for each in order.leaders}

        options = [
            Option(x.id, f"{x.name} · {x.command}, {x.capability}", x.id, uses={"all": 1, x.id: 1})
            for x in free
            if posts.get(x.id, unit) == unit
        ]
        limits = [Limit("all", MOST_GENERALS), *(Limit(x.id, 1, shared=True) for x in free)]
        start = (each for each, post in posts.items() if post == unit)
        label = "Generals, the commander first"
        return cls(unit, form.several(label, lambda _: options, start, limits=limits))


def post_generals(
    play: TurnContext, power: str, units: list[Unit], orders: list[Generals]
) -> Staffs:
    """The Return's lists; then last year's; then hired leaders; then commanders where none is."""
    free = {each.id: each for each in general_choices(play.game, play.state, power)}
    staffs: Staffs = {unit.piece: [] for unit in units}
    for order in orders:
        _follow(play, power, order, staffs[order.unit], free)
    ordered = {order.unit for order in orders}
    unordered = [unit for unit in units if unit.piece not in ordered]
    for unit in unordered:
        kept = [each for each in unit.generals if each in free][:MOST_GENERALS]
        staffs[unit.piece] += [free.pop(each) for each in kept]
    for leader in [each for each in free.values() if each.id in play.state.forces.hired]:
        _find_a_post(free.pop(leader.id), staffs, ordered)
    for unit in unordered:
        staff = staffs[unit.piece]
        if len(staff) < MOST_GENERALS and not _chief(unit.piece, staff):
            # No ruler or heir is put in harm's way unasked.
            commoners = [each for each in free.values() if not each.seniority]
            if chief := _chief(unit.piece, commoners):
                staff.insert(0, free.pop(chief.id))
    return staffs


def _follow(
    play: TurnContext, power: str, order: Generals, staff: list[Leader], free: dict[str, Leader]
) -> None:
    refused = []
    for leader_id in dict.fromkeys(order.leaders):
        reason = cannot_serve(play.game, play.state, power, leader_id)
        if not reason and leader_id not in free:
            reason = f"{play.tables.leaders[leader_id].name} is already with another unit"
        if not reason and len(staff) == MOST_GENERALS:
            reason = f"a unit has at most {MOST_GENERALS} generals"
        if reason:
            refused.append((leader_id, reason))
        else:
            staff.append(free.pop(leader_id))
    refuse_parts(play, power, order, refused, "§4.5.2.1")


def _chief(unit: Piece, staff: list[Leader]) -> Leader | None:
    return next((each for each in staff if each.command in MAY_COMMAND[unit.kind]), None)


def _find_a_post(leader: Leader, staffs: Staffs, ordered: set[Piece]) -> None:
    """Put a hired leader where he is most needed; he never displaces the Return's commander."""
    with_room = [unit for unit, staff in staffs.items() if len(staff) < MOST_GENERALS]
    if not with_room:
        return
    unit = min(with_room, key=lambda each: (each in ordered, each.kind, len(staffs[each])))
    chief = _chief(unit, staffs[unit])
    leads = (
        unit not in ordered and chief is not None and seniority_key(leader) < seniority_key(chief)
    )
    staffs[unit].insert(0 if leads else MOST_GENERALS, leader)


def _ask_generals(form: RulingForm) -> "SetGenerals":
    power, forces = form.power(), form.state.forces
    unit = form.unit(power)
    living = [x for x in form.tables.leaders.values() if x.id not in forces.dead]
    own = [Option(x.id, row_name(x)) for x in living if power in (x.power, forces.hired.get(x.id))]
    chief = form.choice("Commander", [*own, Option("", "nobody")])
    others = form.several(
        "With him",
        lambda taken: [x for x in own if x.value not in (chief, *taken)],
        may_be_empty=True,
    )
    return SetGenerals(power, unit, tuple(filter(None, (chief, *others))))


class SetGenerals(Ruling, frozen=True):
    """Replace a unit's generals, or write "nobody". The first commands, whatever his rank."""

    FORM = DeskForm("Armies: generals", _ask_generals)
    SYNTAX = Syntax(
        f"generals <power> <unit:piece> ({NO_ONE} | <leaders:leader+>)",
        example="generals France A Swiss: L07, L11",
    )

    power: str
    unit: Piece
    leaders: tuple[str, ...] = ()

    def body(self) -> str:
        return f"generals {self.power} {self.unit}: {', '.join(self.leaders) or 'nobody'}"

    def apply(self, play: TurnContext) -> None:
        on_land(play, self.power, self.unit)
        for leader in (_leader(play, each) for each in self.leaders):
            if leader.id in play.state.forces.dead:
                remedy = f"Write 'leader {leader.id}: alive' above it."
                raise InvalidRuling(f"{leader.name} is dead.", remedy)
            leaders.recall(play, leader.id)
        unit, chief = owned(play, self.power, self.unit), next(iter(self.leaders), "")
        play.state.put(leaders.led_by(play.tables, unit, dict.fromkeys(self.leaders), chief))


class SetLeader(Ruling, frozen=True):
    """Make a leader active, inactive, dead or alive."""

    FORM = DeskForm(
        "Armies: a leader's status",
        lambda form: SetLeader(
            form.row("Leader", form.tables.leaders.values()),
            form.among("He is", ("active", "inactive", "dead", "alive")),
        ),
    )
    SYNTAX = Syntax(
        "leader <leader> (dead <status=dead> | alive <status=alive> | active <status=active>"
        " | inactive <status=inactive>)",
        example="leader L16: active",
    )

    leader: str
    status: Literal["dead", "alive", "active", "inactive"]

    def body(self) -> str:
        return f"leader {self.leader}: {self.status}"

    def apply(self, play: TurnContext) -> None:
        leader, forces = _leader(play, self.leader), play.state.forces
        match self.status:
            case "dead":
                kill_leader(play, leader.id, "dead by the GM's ruling")
            case "alive":
                forces.dead.discard(leader.id)
            case "active":
                forces.retired.discard(leader.id)
                forces.activated.add(leader.id)
            case "inactive":
                forces.retired.add(leader.id)
                dismiss(play, leader.id)


def _leader(play: TurnContext, leader_id: str) -> Leader:
    if leader_id not in play.tables.leaders:
        raise InvalidRuling(f"the Leaders Directory has no {leader_id}.", "Use an ID from it.")
    return play.tables.leaders[leader_id]


RULE = Rule(orders=[Generals], rulings=[SetGenerals, SetLeader])
