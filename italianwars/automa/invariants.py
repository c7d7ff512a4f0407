"""What must be true after every turn, whatever was ordered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from italianwars.core.game import Game, board_of
from italianwars.core.money import CURRENCIES, net_changes
from italianwars.core.outcome import Sealed
from italianwars.core.state import State
from italianwars.core.tables import Tables
from italianwars.core.units import AUTONOMOUS, Troop, Unit
from italianwars.rules.armies.leaders import MOST_GENERALS, employer
from italianwars.rules.armies.rosters import FULL_POINTS, points_of
from italianwars.rules.succession import diplomacy
from italianwars.rules.walls import HIGHEST_WALLS


def broken(game: Game, before: State | None, sealed: Sealed) -> list[str]:
    """Each invariant that a turn has broken, in words. The start has no `before`."""
    state = sealed.state
    return [
        *_ledger(before, sealed),
        *_honours(before, sealed),
        *_board(game, state),
        *_forces(game, state),
        *_cards(game, before or state, state),
        *_court(game, state),
        *_twice("the roll", [roll.name for roll in sealed.rolls]),
    ]


def _twice(what: str, names: Sequence[object]) -> list[str]:
    counts = Counter(names) if len(set(names)) < len(names) else {}
    return [f"{what} {name} occurs {n} times" for name, n in counts.items() if n > 1]


def _ledger(before: State | None, sealed: Sealed) -> Iterator[str]:
    moved = net_changes(sealed.postings)
    for posting in sealed.postings:
        if type(posting.amount) is not int or posting.amount <= 0:
            yield f"a posting of {posting.amount!r} for {posting.reason}"
    for currency in CURRENCIES:
        for power, held in sealed.state.balances[currency].items():
            due = (before.balance(power, currency) if before else 0) + moved[power, currency]
            if held != due:
                yield f"{power} has {held} {currency}, and the ledger says {due}"
            if held < 0 and currency != "prestige":
                yield f"{power} has {held} {currency}"
    for loan in sealed.state.loans:
        if loan.owed <= 0 or loan.due < sealed.state.turn or loan.power not in sealed.state.powers:
            yield f"a loan to {loan.power} should be off the books"


def _honours(before: State | None, sealed: Sealed) -> Iterator[str]:
    """A point of prestige moves with each cardinal and each order of chivalry."""
    moved = net_changes(x for x in sealed.postings if x.kind in ("Chivalry", "Cardinals", "Start"))
    now, earlier = _honour_counts(sealed.state), _honour_counts(before) if before else Counter()
    for power in sealed.state.powers:
        if now[power] - earlier[power] != moved[power, "prestige"]:
            yield f"the prestige of {power} has not moved with its cardinals and orders"


def _honour_counts(state: State) -> Counter[str]:
    knights = (power for members in state.court.knights.values() for power in members)
    return Counter([*state.court.cardinals.values(), *knights])


def _board(game: Game, state: State) -> Iterator[str]:
    board = board_of(game, state)
    for kinds, place in (("AF", state.field_units), ("G", state.garrisons)):
        for area, unit in place.items():
            if unit.area != area or unit.kind not in kinds or not board.can_hold(unit.kind, area):
                yield f"{unit} stands in a wrong place, {area}"
            if unit.power not in state.powers and (unit.power, unit.kind) != (AUTONOMOUS, "G"):
                yield f"{unit} belongs to {unit.power}, which is not in the game"
    for area, power in state.control.items():
        if power not in state.powers or not board.areas[area].is_province:
            yield f"{power} cannot control {area}"
    for area, rebels in state.rebellions.items():
        if state.control.get(area) != rebels.against:
            yield f"the rebels of {area} are against {rebels.against}, which does not control it"
        if rebels.holds_city and area in state.garrisons:
            yield f"both rebels and a garrison hold {area}"
    for area, level in state.walls.items():
        if not 1 <= level <= HIGHEST_WALLS:
            yield f"the walls of {area} are at level {level}"
    for area, unit in state.field_units.items():
        garrison = state.garrisons.get(area)
        defended = garrison.power != unit.power if garrison else state.rebels_hold_city(area)
        if unit.siege and not defended:
            yield f"{unit} besieges nobody"


def _forces(game: Game, state: State) -> Iterator[str]:
    units = state.units()
    troops: list[str] = []
    lots: list[str] = []
    for unit in units:
        ids, hired, faults = _roster(game.tables, unit.kind, unit.troops)
        troops += ids
        lots += hired
        for fault in faults:
            yield f"{unit} has {fault}"
        if unit.generals or unit.commander:
            yield from _staff(game, state, unit)
    yield from _twice("the unit", [unit.id for unit in units])
    yield from _twice("the troop", troops)
    yield from _twice("the lot", lots)
    yield from _twice("the general", [each for unit in units for each in unit.generals])


@lru_cache(maxsize=1024)  # most rosters stand for a year, and many come again
def _roster(tables: Tables, kind: str, troops: tuple[Troop, ...]) -> tuple[list[str], ...]:
    """Its troops' IDs, the lots among them, and what is wrong with it."""
    points, faults = points_of(troops), []
    if (kind == "F") == bool(troops) or points > FULL_POINTS.get(kind, 0):
        faults.append(f"{len(troops)} troop units of {points} points")
    if any(not 0 < troop.men <= troop.full_men for troop in troops):
        faults.append("a troop unit with no men, or too many")
    return [x.id for x in troops], [x.source for x in troops if x.source in tables.lots], faults


def _staff(game: Game, state: State, unit: Unit) -> Iterator[str]:
    if len(unit.generals) > MOST_GENERALS or unit.commander not in ("", *unit.generals):
        yield f"{unit} has a wrong staff"
    for leader in map(game.tables.leaders.__getitem__, unit.generals):
        if leader.id in state.forces.dead or employer(state, leader) != unit.power:
            yield f"{leader.name} cannot serve with {unit}"


def _cards(game: Game, before: State, state: State) -> Iterator[str]:
    held = [(card, power) for power, hand in state.cards.hands.items() for card in hand]
    placed = held + [(each.card, each.power) for each in state.cards.in_play]
    yield from _twice("card", [card for card, _ in placed])
    for card, power in placed:
        if card not in game.tables.cards or power not in state.powers:
            yield f"{power} cannot have card {card}"
    for power in () if state.turn.is_spring else state.powers:  # Spring's hands are newly dealt
        # Hands are cut before modifiers lapse.
        lapsed = (x for x in before.modifiers_on(power, "diplomacy") if x.until == before.turn)
        limit = diplomacy(game, state, power) + sum(max(each.amount, 0) for each in lapsed)
        if len(state.cards.hand(power)) > limit:
            yield f"the hand of {power} is over its limit"
    for modifier in state.modifiers:
        if modifier.power not in state.powers or (modifier.until or state.turn) < state.turn:
            yield f"{modifier.label} should have lapsed for {modifier.power}"


def _court(game: Game, state: State) -> Iterator[str]:
    court = state.court
    for power in sorted({*_honour_counts(state), *court.bans, *state.conquests.values()}):
        if power not in state.powers:
            yield f"{power} is out of the game, but has an honour, a ban or a conquest"
    for power, ruler in court.rulers.items():
        if ruler in state.forces.dead or game.tables.leaders[ruler].power != power:
            yield f"{ruler} cannot rule {power}"
    yield from _twice("the power", (*state.powers, *state.eliminated))
