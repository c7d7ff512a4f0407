"""Armies kept without pay, and what they lose by living off the land."""

from operator import attrgetter

from msgspec.structs import replace

from italianwars.house_rules.pillage.cities import level_of, set_level
from italianwars.house_rules.pillage.events import (
    Deserted,
    KeptUnpaid,
    Looted,
    MeltedAway,
    Straggling,
)
from italianwars.house_rules.pillage.figures import FIGURES
from italianwars.house_rules.pillage.model import NAME, PART, RUINED, Unpaid
from italianwars.model.events.armies import GarrisonFormed
from italianwars.model.forces import Terms, total
from italianwars.model.game import Game
from italianwars.model.house import Usual
from italianwars.model.orders.armies import Disband
from italianwars.model.state import State
from italianwars.model.units import Troop, Unit
from italianwars.rules.movement.legality import no_such_unit
from italianwars.rules.play import TurnContext
from italianwars.rules.realm.holdings import destroy, is_besieged
from italianwars.rules.realm.upkeep import pays_upkeep
from italianwars.rules.standing_orders import standing_orders


def unpaid_units(state: State) -> list[Unit]:
    unpaid = PART.of(state).unpaid
    return [unit for unit in state.units() if unit.id in unpaid] if unpaid else []


def must_be_paid(game: Game, state: State, power: str, order: Unpaid) -> str | None:
    """Why the army cannot be kept unpaid, as the turn begins."""
    army = state.unit(order.unit)
    if not pays_upkeep(state):
        return "pay is withheld only in Spring, from 1495"
    if army is None or army.power != power:
        return no_such_unit(power, order.unit)
    if army.kind != "A":
        return "only an army can live off the land"
    if army.id in PART.of(state).unpaid and not FIGURES.of(game).unpaid_again:
        return f"{army} went unpaid last year, and will not serve so again"
    return None


def withhold_pay(play: TurnContext) -> None:
    orders = standing_orders(play, Unpaid, attrgetter("unit"), must_be_paid, NAME)
    unpaid = set()
    for power, order in orders:
        if Disband(order.unit) in play.orders_of[power]:
            play.refuse(power, order, f"{order.unit} is being disbanded", NAME)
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
    terms = (
        (level == 1, "at pillage 1", table.first_level),
        (level == RUINED, "at pillage 2", table.second_level),
        (is_besieged(state, unit.area), "for the siege", table.siege),
        (looting >= table.crowd_of, f"with {table.crowd_of} or more looting", table.crowd),
        (
            leader and leader.capability == "outstanding",
            "under an outstanding leader",
            table.outstanding_leader,
        ),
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
