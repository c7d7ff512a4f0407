"""Armies kept without pay, and what they lose by living off the land."""

from collections.abc import Iterator
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from italianwars.house_rules.pillage.cities import level_of, set_level
from italianwars.house_rules.pillage.state import FIGURES, NAME, PART, RUINED, PillageEvent
from italianwars.plugin import (
    DeskForm,
    Disband,
    Game,
    GarrisonFormed,
    InvalidRuling,
    Option,
    Order,
    Phase,
    Piece,
    Roll,
    Ruling,
    Situation,
    State,
    Syntax,
    Terms,
    Topic,
    Troop,
    TurnContext,
    Unit,
    Usual,
    counted,
    destroy,
    is_besieged,
    money,
    no_such_unit,
    owned,
    pays_upkeep,
    standing_orders,
    total,
    unit_price,
    whose,
)


class Unpaid(Order, frozen=True):
    """Keep an army for the year without paying it."""

    RULE, PHASE, MENU, TITLE, LABEL = NAME, Phase.FUNDING, "Keep unpaid", "Keep unpaid", "Army"
    NOTE = "Each turn this year its troops may desert, and it ruins the city where it stands."
    SYNTAX = Syntax(
        "(unpaid | no pay [for] | withhold pay [from | of]) <unit:own*>",
        "[keep | leave] <unit:own> [- | is | goes] unpaid",
        example="unpaid A Turin",
    )

    unit: Piece

    def __str__(self) -> str:
        return f"unpaid {self.unit}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        """Why the army cannot be kept unpaid, as the turn begins."""
        army = state.unit(self.unit)
        if not pays_upkeep(state):
            return "pay is withheld only in Spring, from 1495"
        if army is None or army.power != power:
            return no_such_unit(power, self.unit)
        if army.kind != "A":
            return "only an army can live off the land"
        if army.id in PART.of(state).unpaid and not FIGURES.of(game).unpaid_again:
            return f"{army} went unpaid last year, and will not serve so again"
        return None

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        return [cls(unit.piece) for unit in state.units(power)]

    @classmethod
    def options(cls, at: Situation) -> Iterator[Option[Order]]:
        saved = money(unit_price(*at.at_start))
        for order in cls.legal(*at.at_start):
            if Disband(order.unit) not in at.orders and order not in at.orders:
                yield Option(order, f"{order.unit}, saving {saved}", area=order.unit.area)


class KeptUnpaid(PillageEvent, frozen=True):
    TOPIC = Topic.SPRING
    power: str
    unit: Piece

    def sentence(self) -> str:
        return f"{self.power} kept {self.unit} without pay: it must live off the land this year."


class Looted(PillageEvent, frozen=True):
    """`ruined` says that a city there has just gone to the highest level."""

    power: str
    unit: Piece
    ruined: bool

    def sentence(self) -> str:
        city = f", and left the city at pillage {RUINED}" if self.ruined else ""
        return f"{whose(self.power)} unpaid {self.unit} looted the country round it{city}."


class Straggling(Struct, frozen=True):
    """What one troop unit lost. `score` is its die with all its modifiers."""

    id: str
    name: str
    score: int
    lost: int
    left: int


class Deserted(PillageEvent, frozen=True):
    """`terms` are the modifiers that all its troop units shared."""

    power: str
    unit: Piece
    roll: Roll
    terms: Terms
    loses_on: int
    losses: tuple[Straggling, ...]
    points: int

    def sentence(self) -> str:
        faces = ", ".join(map(str, self.roll.faces)) + " (the GM's dice)" * self.roll.entered
        terms = "".join(f"; {amount:+} {label}" for label, amount in self.terms)
        rolled = f"{self.unit} rolled for looting ({faces}{terms}; {self.loses_on} or more loses)"
        if not self.losses:
            return f"{rolled} and kept its ranks."
        losses = "; ".join(
            f"{x.id} {x.name} scored {x.score} and "
            + (f"lost {x.lost} of {x.lost + x.left}" if x.left else "melted away")
            for x in self.losses
        )
        return f"{rolled}. {losses}. It has {counted(self.points, 'point')} left."


class MeltedAway(PillageEvent, frozen=True):
    power: str
    unit: Piece

    def sentence(self) -> str:
        return f"The last men of {whose(self.power)} unpaid {self.unit} went home."


def unpaid_units(state: State) -> list[Unit]:
    unpaid = PART.of(state).unpaid
    return [unit for unit in state.units() if unit.id in unpaid] if unpaid else []


def withhold_pay(play: TurnContext) -> None:
    unpaid = set()
    for power, order in standing_orders(play, Unpaid):
        if Disband(order.unit) in play.orders_of[power]:
            play.refuse(power, order, f"{order.unit} is being disbanded")
        else:
            unpaid.add(play.state.field_units[order.unit.area].id)
            play.announce(KeptUnpaid(power, order.unit))
    if pays_upkeep(play.state):
        with PART.changing(play.state) as held:
            held.unpaid = unpaid


def keep_price(usual: Usual[int], game: Game, state: State, unit: Unit) -> int:
    return 0 if unit.id in PART.of(state).unpaid else usual(game, state, unit)


def share_arrears(play: TurnContext) -> None:
    """A garrison detached from an unpaid army has had no pay either."""
    for formed in play.happened(GarrisonFormed):
        with PART.changing(play.state) as held:
            if play.state.field_units[formed.area].id in held.unpaid:
                held.unpaid.add(formed.id)


def loot(play: TurnContext) -> None:
    """All roll before any city suffers, so two units in one province roll alike."""
    state = play.state
    looters = [(unit, shared_terms(play.game, state, unit)) for unit in unpaid_units(state)]
    for unit, terms in looters:
        ruined = bool(play.board.areas[unit.area].city) and level_of(state, unit.area) < RUINED
        if ruined:
            set_level(state, unit.area, RUINED)
        play.announce(Looted(unit.power, unit.piece, ruined))
        _desert(play, state.place_of(unit.kind)[unit.area], terms)
    with PART.changing(state) as held:
        held.unpaid &= {unit.id for unit in state.units()}


def shared_terms(game: Game, state: State, unit: Unit) -> Terms:
    """The modifiers to the roll of every troop unit in an army or garrison."""
    table, level = FIGURES.of(game), level_of(state, unit.area)
    looting = sum(len(x.troops) for x in unpaid_units(state) if x.area == unit.area)
    leader = game.tables.leaders.get(unit.commander)
    outstanding = leader and leader.capability == "outstanding"
    terms = (
        (level == 1, "at pillage 1", table.first_level),
        (level == RUINED, "at pillage 2", table.second_level),
        (is_besieged(state, unit.area), "for the siege", table.siege),
        (looting >= table.crowd_of, f"with {table.crowd_of} or more looting", table.crowd),
        (outstanding, "under an outstanding leader", table.outstanding_leader),
    )
    return tuple((label, amount) for applies, label, amount in terms if applies)


def own_modifier(game: Game, troop: Troop) -> int:
    table = FIGURES.of(game)
    veteran = any(skill in table.veteran_skills for skill in troop.skills)
    return table.mercenary * (troop.source in game.tables.lots) + table.veteran * veteran


def _desert(play: TurnContext, unit: Unit, terms: Terms) -> None:
    table = FIGURES.of(play.game)
    roll = play.roll(f"looting {unit}", *[table.looting_die] * len(unit.troops))
    troops, losses = [], []
    for troop, face in zip(unit.troops, roll.faces, strict=True):
        score, left = face + total(terms) + own_modifier(play.game, troop), troop.men
        if score >= table.loses_on:
            left = max(left - (troop.full_men * table.percent_lost + 50) // 100, 0)
            losses.append(Straggling(troop.id, troop.name, score, troop.men - left, left))
        if left:
            troops.append(replace(troop, men=left))
    after = replace(unit, troops=tuple(troops))
    play.state.put(after)
    told = Deserted(unit.power, unit.piece, roll, terms, table.loses_on, (*losses,), after.points)
    play.tell_privately(told, unit.power)
    if not troops:
        destroy(play.state, after)
        play.announce(MeltedAway(unit.power, unit.piece))


class SetUnpaid(Ruling, frozen=True):
    """Say whether an army or a garrison goes unpaid this year."""

    FORM = DeskForm(
        "Pillage: unpaid troops",
        lambda form: SetUnpaid(x := form.power(), form.unit(x), form.flag("Unpaid")),
    )
    SYNTAX = Syntax(
        "unpaid <power> <unit:piece> <unpaid:flag>",
        example="unpaid Savoy: A Turin yes",
    )

    power: str
    unit: Piece
    unpaid: bool

    def body(self) -> str:
        return f"unpaid {self.power}: {self.unit} {'yes' if self.unpaid else 'no'}"

    def apply(self, play: TurnContext) -> None:
        unit = owned(play, self.power, self.unit)
        if unit.kind == "F":
            raise InvalidRuling("a fleet cannot live off the land.", "Name an army or a garrison.")
        with PART.changing(play.state) as held:
            held.unpaid = held.unpaid | {unit.id} if self.unpaid else held.unpaid - {unit.id}
