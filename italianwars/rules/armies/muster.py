"""The Spring muster: each unit's troops for the year (§7.2)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from italianwars.core.english import listed, tallied
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form, Limit, Option
from italianwars.core.game import Game
from italianwars.core.manifests import TroopType
from italianwars.core.orders import Situation
from italianwars.core.rule import Rule
from italianwars.core.sheets import General
from italianwars.core.state import State
from italianwars.core.turn import TurnContext, refuse_parts, standing_orders
from italianwars.core.units import AUTONOMOUS, Piece, Troop, Unit
from italianwars.core.written import Syntax
from italianwars.notation import slots
from italianwars.notation.line import Line
from italianwars.notation.names import Hit
from italianwars.rules.armies.generals import Generals, ListOrder, post_generals
from italianwars.rules.armies.leaders import generals_of, led_by, staff
from italianwars.rules.armies.rosters import (
    Billet,
    as_troop_type,
    billet_for,
    draw_up_roster,
    enrol_all,
    free_troops,
    list_limits,
    points_of,
    room_taken,
    roster_words,
)
from italianwars.rules.battles.sheet import vet_support_lists
from italianwars.rules.hiring import described

SECTION = "§7.2"
Lists = dict[Piece, tuple[TroopType, ...]]


class Pick(Struct, frozen=True):
    """So many of a troop: a lot's ID, or a troop type's name or ID as the tables spell it."""

    troop: str
    count: int = 1

    def __str__(self) -> str:
        return self.troop if self.count == 1 else f"{self.count} {self.troop}"


@slots.slot("pick", "a troop's name or ID")
def pick(line: Line, at: int) -> list[Hit]:
    """``Elmeti``, ``3 Elmeti``, ``3 x Elmeti``, ``3 units of Elmeti`` or ``Elmeti x3``."""
    hits = []
    for count in line.hits(slots.number, at):
        start = count.end + (line.word(count.end) in ("x", "unit", "units"))
        for hit in line.hits(slots.troop, start + (line.word(start) == "of")):
            hits.append(hit._replace(value=Pick(str(hit.value), int(str(count.value)))))
    for hit in line.hits(slots.troop, at):
        hits.append(hit._replace(value=Pick(str(hit.value))))
        for count in line.hits(slots.number, hit.end + (line.word(hit.end) == "x")):
            picked = Pick(str(hit.value), int(str(count.value)))
            hits.append(hit._replace(end=count.end, value=picked))
    return hits


@slots.slot("counted", "a number of troops")
def counted_picks(line: Line, at: int) -> list[Hit]:
    """A list that begins with a figure, and so is no area."""
    return line.hits(slots.list_of(pick), at) if line.words[at].isdigit() else []


class Muster(ListOrder, frozen=True):
    """A unit's army list for the year. Give each troop's name or ID."""

    TITLE = "Army list"
    SYNTAX = Syntax(
        "(muster~ | [army] list | roster) [for] <unit:own> [- | with] <picks:pick+>",
        "<unit:own> (muster~ | list | roster) [-] <picks:pick+>",
        "<unit:mine> <picks:counted>",
        example="muster A Milan: 3 Elmeti, 2 Crossbowmen, M14",
    )

    picks: tuple[Pick, ...]

    def __str__(self) -> str:
        return f"muster {self.unit}: {', '.join(map(str, self.picks))}"

    @classmethod
    def examples(cls, game: Game, state: State, power: str) -> list[str]:
        troops = ", ".join(each.name for each in muster_choices(game, state, power)[:2])
        return [f"muster {unit}: 2 {troops}" for unit in cls.listable(game, state, power)[:1]]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        unit, lots, rows = cls.ask_unit(form, at), at.game.tables.lots, muster_choices(*at.at_ready)
        billet = billet_for(at.game.tables, at.ready, at.power, unit.kind)
        lists = {order.unit: order.rows(rows) for order in at.written(cls)}
        start = lists.pop(unit, [])
        elsewhere = [row for each in lists.values() for row in each if row.id in lots]

        def option(row: TroopType) -> Option[TroopType]:
            kind = ", hired" if row.id in lots else "" if row.core else ", not core"
            label, uses = f"{row.name} · {row.points}{kind}", room_taken(billet, row)
            return Option(row, label, described(row), uses=uses, written=_written(row))

        options = [option(row) for row in rows if row not in elsewhere]
        limits = [*list_limits(billet), *(Limit(x.id, x.most, shared=x.id in lots) for x in rows)]
        chosen = form.several("Troops", lambda _: options, start, limits=limits)
        troops = tuple(Counter(chosen).elements())  # like with like
        form.say(*_totals(billet, troops))
        return cls(unit, _picks(map(_written, troops)))

    def rows(self, choices: list[TroopType]) -> list[TroopType]:
        named = {key.casefold(): row for row in choices for key in (row.name, row.id)}
        found = ((named.get(pick.troop.casefold()), pick.count) for pick in self.picks)
        return [row for row, count in found if row for _ in range(min(count, row.most))]


class Mustered(Event, frozen=True):
    """A unit's list for the year. `filled` and `posted` name what the program chose for it."""

    TOPIC, RULE = Topic.SPRING, "§7.2"
    power: str
    unit: Piece
    id: str
    troops: tuple[Troop, ...]
    generals: tuple[General, ...]
    filled: tuple[str, ...] = ()
    posted: tuple[str, ...] = ()

    def sentence(self) -> str:
        words = (
            f"{self.unit} ({self.id}) mustered {roster_words(self.troops)} {staff(self.generals)}."
        )
        if len(self.filled) == len(self.troops):
            words += " With no list to follow, the program chose the troops."
        elif self.filled:
            words += f" The program filled the list with {tallied(self.filled)}."
        return words + f" The program posted {listed(self.posted)}." * bool(self.posted)


class LeftIdle(Event, frozen=True):
    """Hired troops or leaders for whom no list had room."""

    TOPIC, RULE = Topic.SPRING, "§7.2"
    power: str
    names: tuple[str, ...]

    def sentence(self) -> str:
        return f"No list of {self.power} had room for {listed(self.names)}, paid for but left idle."


def muster_choices(game: Game, state: State, power: str) -> list[TroopType]:
    """The troops that a power may list: its free ones, then the lots that it has hired."""
    tables = game.tables
    lots = state.forces.hired_by(power)
    hired = (as_troop_type(tables, lot) for lot in lots if lot in tables.lots)
    return [*free_troops(tables, power, state.innovations.get(power, ())), *filter(None, hired)]


def muster_forces(play: TurnContext) -> None:
    """In Spring, bring all armies and garrisons to full strength; always, vet `send` lists."""
    musters = standing_orders(play, Muster)
    staffs = standing_orders(play, Generals)
    if play.turn.is_spring:
        on_land = [unit for unit in play.state.units() if unit.kind != "F"]
        for power in (*play.state.powers, AUTONOMOUS):
            units = [unit for unit in on_land if unit.power == power]
            lists = _list_troops(play, power, units, [each for by, each in musters if by == power])
            orders = [each for by, each in staffs if by == power]
            posts = post_generals(play, power, units, orders)
            named = {leader for order in orders for leader in order.leaders}
            for unit in units:
                _muster(play, unit, lists[unit.piece], [x.id for x in posts[unit.piece]], named)
            _report_the_idle(play, power)
    vet_support_lists(play)


def _list_troops(play: TurnContext, power: str, units: list[Unit], orders: list[Muster]) -> Lists:
    """The Return's lists; then hired lots that are in none; then last year's lists."""
    choices = muster_choices(play.game, play.state, power)
    billets = {u.piece: billet_for(play.tables, play.state, power, u.kind) for u in units}
    lots = [row for row in choices if row.id in play.tables.lots]
    lists: Lists = dict.fromkeys(billets, ())
    for order in orders:
        lists[order.unit] = _follow(play, order, billets[order.unit], choices, lots)
        lots = [lot for lot in lots if lot not in lists[order.unit]]
    ordered = {order.unit for order in orders}
    former = {source: unit.piece for unit in units for source in unit.listed}
    for lot in sorted(lots, key=lambda lot: -lot.points):
        home = former.get(lot.id)
        for place in sorted(lists, key=lambda u: (u in ordered, u != home, u.kind, len(lists[u]))):
            if not draw_up_roster(billets[place], (*lists[place], lot)).left_out:  # displaces none
                lists[place] += (lot,)
                break
    free = {row.id: row for row in choices if row.id not in play.tables.lots}
    for unit in units:
        if unit.piece not in ordered:
            lists[unit.piece] += tuple(free[each] for each in unit.listed if each in free)
    return lists


def _follow(
    play: TurnContext,
    order: Muster,
    billet: Billet,
    choices: list[TroopType],
    lots: list[TroopType],
) -> tuple[TroopType, ...]:
    """The legal part of a list. The rest is refused."""
    wanted: list[TroopType] = []
    refused: list[tuple[object, str]] = []
    for pick in order.picks:
        key = pick.troop.casefold()
        row = next((r for r in choices if key in (r.id.casefold(), r.name.casefold())), None)
        if row is None:
            if reason := _not_a_choice(play, billet.power, pick.troop):
                refused.append((pick, reason))
        elif row.id in play.tables.lots and row not in lots:
            refused.append((pick, f"{row.name} is already with another unit"))
        else:
            wanted += [row] * min(pick.count, billet.points)
    roster = draw_up_roster(billet, tuple(wanted))
    for (row, reason), count in Counter(roster.left_out).items():
        refused.append((row.id if row.id in play.tables.lots else f"{count} {row.name}", reason))
    refuse_parts(play, billet.power, order, refused)
    return roster.chosen


def _not_a_choice(play: TurnContext, power: str, troop: str) -> str | None:
    """Why a troop cannot be listed; None for a hired engineer or train, which need no place."""
    tables = play.tables
    if lot := tables.lots.get(troop):
        hired = play.state.forces.hired.get(troop) == power
        return None if hired else f"{power} has not hired {lot.name}"
    for row in tables.troop_types.values():
        if row.power == power and troop in (row.id, row.name):
            needed = tables.innovations.get(row.innovation)
            return f"{row.name} needs the innovation {needed.name if needed else row.innovation}"
    for innovation in tables.innovations.values():
        if troop in (innovation.id, innovation.troop) and innovation.arm:
            return f"{innovation.troop or troop} needs the innovation {innovation.name}"
    return f"{troop} is not among the troops of {power}"


def _muster(
    play: TurnContext, unit: Unit, wanted: tuple[TroopType, ...], staff: list[str], named: set[str]
) -> None:
    roster = draw_up_roster(billet_for(play.tables, play.state, unit.power, unit.kind), wanted)
    troops = enrol_all(unit.id, (*roster.chosen, *roster.filled))
    listed = tuple(row.id for row in roster.chosen)
    fresh = led_by(play.tables, replace(unit, troops=troops, listed=listed), staff)
    play.state.put(fresh)
    if unit.power != AUTONOMOUS:
        generals = generals_of(play.tables, fresh)
        filled = tuple(row.name for row in roster.filled)
        posted = tuple(g.name for g in generals if g.id not in named and g.id not in unit.generals)
        event = Mustered(unit.power, unit.piece, unit.id, troops, generals, filled, posted)
        play.tell_privately(event, unit.power)


def _report_the_idle(play: TurnContext, power: str) -> None:
    hired = play.state.forces.hired_by(power)
    if not hired:
        return
    placed = {each for unit in play.state.units(power) for each in (*unit.listed, *unit.generals)}
    idle = (
        play.tables.leaders.get(each) or as_troop_type(play.tables, each)
        for each in hired
        if each not in placed
    )
    if names := tuple(each.name for each in idle if each):
        play.tell_privately(LeftIdle(power, names), power)


def _picks(names: Iterable[str]) -> tuple[Pick, ...]:
    return tuple(Pick(*each) for each in Counter(names).items())


def _written(row: TroopType) -> str:
    """A power's own troops go by name; hired lots and innovations' troops by ID."""
    return row.name if row.power else row.id


def _totals(billet: Billet, troops: tuple[TroopType, ...]) -> Iterator[str]:
    others = points_of(row for row in troops if not row.core)
    hired = points_of(row for row in troops if row.id in billet.tables.lots)
    yield f"{points_of(troops)} of {billet.points} points."
    yield f"Not core: {others} of {billet.points // 2}. Hired: {hired} of {billet.allowance}."
    roster = draw_up_roster(billet, troops)
    yield from (f"{row.name} would be left out: {why}." for row, why in roster.left_out)
    if filled := _picks(row.name for row in roster.filled):
        yield f"The program would add {', '.join(map(str, filled))}."


RULE = Rule(orders=[Muster])
