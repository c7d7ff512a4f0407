"""Tables edited in mid-campaign must keep whatever is still in play."""

from collections.abc import Container, Iterable, Iterator

from italianwars.core.state import State
from italianwars.core.tables import Tables
from italianwars.core.units import KIND_NAMES
from italianwars.errors import Problem
from italianwars.game_data import catalogue as the
from italianwars.game_data import limits

# A name, and how the state uses it.
Uses = Iterable[tuple[object, str]]

_REMEDY = "Put it back. It can go once a ruling has taken it out of play."


def check_still_in_play(tables: Tables, state: State) -> None:
    """Raises InputError for all that the state uses and the tables no longer have."""
    court, hireable = state.court, {*tables.lots, *tables.leaders}
    hired = ((lot, f"{power} has hired it") for lot, power in state.forces.hired.items())
    # Whose hand a card is in is a secret, even from whoever reads over the GM's shoulder.
    cards = ((card, "the card is in a hand or in play") for card in state.cards.out_of_deck())
    cardinals = ((each, f"{power} owns him") for each, power in court.cardinals.items())
    orders = ((order, f"{held[0]} holds it") for order, held in court.knights.items() if held)
    problems = [
        *_gone(the.AREAS.name, tables.board.areas, _areas(state)),
        *_changed_areas(tables, state),
        *_gone(the.START.name, tables.start, _powers(state)),
        *_gone(the.LEADERS.name, tables.leaders, _leaders(state)),
        *_gone(f"{the.MERCENARIES.name} or {the.LEADERS.name}", hireable, hired),
        *_gone(the.INNOVATIONS.name, tables.innovations, _innovations(state)),
        *_gone(the.CARDS.name, tables.cards, cards),
        *_gone(the.CARDINALS.name, tables.cardinals, cardinals),
        *_gone(the.CHIVALRY.name, tables.chivalry, orders),
    ]
    if problems:
        raise limits.refusal(problems)


def _gone(table: str, known: Container[object], uses: Uses) -> Iterator[Problem]:
    first: dict[object, str] = {}
    for name, use in uses:
        if name not in known:
            first.setdefault(name, use)
    for name in sorted(first, key=str):
        yield Problem(f"The {table} table", f"{name} is gone, but {first[name]}.", _REMEDY)


def _changed_areas(tables: Tables, state: State) -> Iterator[Problem]:
    board, place = tables.board, f"The {the.AREAS.name} table"
    remedy = "Change it back, at least until that is no longer so."
    for unit in state.units():
        if unit.area in board.areas and not board.can_hold(unit.kind, unit.area):
            what = f"No {KIND_NAMES[unit.kind]} can now stand in {unit.area}, but one is there."
            yield Problem(place, what, remedy)
    for area in sorted(state.control.keys() & board.areas.keys() - set(board.provinces)):
        yield Problem(place, f"{area} is now a sea, but {state.control[area]} controls it.", remedy)
    for area in sorted(state.forces.works.keys() & board.areas.keys()):
        if not board.areas[area].fortified:
            yield Problem(place, f"{area} is now unfortified, but has works in hand.", remedy)


def _areas(state: State) -> Uses:
    yield from ((unit.area, f"{unit.power} has {unit} there") for unit in state.units())
    yield from ((area, f"{power} controls it") for area, power in state.control.items())
    yield from ((area, "rebels are there") for area in state.rebellions)
    yield from ((area, "famine is there") for area in state.famine)
    yield from ((area, "it has walls") for area in (*state.walls, *state.forces.works))


def _powers(state: State) -> Uses:
    yield from ((power, "it is in the game") for power in state.powers)
    yield from ((power, "it is in the scores") for power in state.eliminated)


def _leaders(state: State) -> Uses:
    yield from ((leader, f"rules {power}") for power, leader in state.court.rulers.items())
    for unit in state.units():
        yield from ((leader, f"is with {unit}") for leader in unit.generals)


def _innovations(state: State) -> Uses:
    for held in (state.innovations, state.cards.coming):
        yield from ((each, f"{power} has it") for power in sorted(held) for each in held[power])
