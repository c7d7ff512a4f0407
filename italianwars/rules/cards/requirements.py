"""Whether the requirements printed on a card are met. All of them are public facts."""

from italianwars.core.calendar import SEASONS
from italianwars.core.card_clauses import PROVINCES, Need, Requirement, Target
from italianwars.core.cards import Card
from italianwars.core.game import Game, board_of
from italianwars.core.state import State
from italianwars.rules import bribes, holdings
from italianwars.rules.cards.prodigies import prodigies_of


def unmet(game: Game, state: State, power: str, card: Card, target: str | None) -> str | None:
    """The first requirement that is not met, as a reason."""
    for need in card.requires:
        if need.of_a_province:
            met = _of_province(game, state, power, need, target or "")
        else:
            subject = power if need.slots.who == "player" else target_power(state, card, target)
            met = _of_power(game, state, subject or "", need)
        if met == need.denied:
            return f"card {card.id} can be played only if {need.text}"
    return None


def bars_player(game: Game, state: State, power: str, card: Card) -> bool:
    """Whether a requirement that no choice of target could meet is unmet."""
    for need in card.requires if card.target else ():
        of_player = need.slots.who == "player" and not need.of_a_province
        if of_player and _of_power(game, state, power, need) == need.denied:
            return True
    return False


def target_power(state: State, card: Card, target: str | None) -> str | None:
    """The power that a card is played on, or that has the province or cardinal."""
    if card.target in PROVINCES:
        return state.control.get(target or "")
    if card.target is Target.RIVAL_CARDINAL:
        return state.court.cardinals.get(target or "")
    return target if card.target is Target.POWER else None


def count(game: Game, state: State, power: str, counted: str) -> int:
    """How many the power has of something that cards count."""
    areas = board_of(game, state).areas
    match counted:
        case "army" | "fleet":
            kind = counted[0].upper()
            return sum((x.power, x.kind) == (power, kind) for x in state.field_units.values())
        case "cardinal":
            return sum(owner == power for owner in state.court.cardinals.values())
        case "knighthood":
            return sum(power in members for members in state.court.knights.values())
        case "prodigy":
            return len(prodigies_of(game, state, power))
        case "port":
            return sum(areas[name].port for name in state.provinces(power))
        case "city":
            return sum(areas[name].city > 0 for name in state.provinces(power))
    return len(state.provinces(power))


def _of_power(game: Game, state: State, power: str, need: Requirement) -> bool:
    slots = need.slots
    match need.need:
        case Need.SEASON:
            return SEASONS[state.turn.season] == slots.word
        case Need.BANNED:
            return power in state.court.bans
        case Need.PRODIGY:
            return bool(prodigies_of(game, state, power, slots.word))
        case Need.ONE:
            return count(game, state, power, slots.word) > 0
        case Need.PRESTIGE:
            return state.balance(power, "prestige") >= slots.amount
        case Need.SIZE:
            return len(state.provinces(power)) >= slots.amount
        case Need.AWARDS:
            return any(order.power == power for order in game.tables.chivalry.values())
        case Need.CONTROLS:
            return any(slots.names_it(area) for area in state.provinces(power))
    return slots.names_it(power)


def _of_province(game: Game, state: State, power: str, need: Requirement, area: str) -> bool:
    board, starts = board_of(game, state), game.tables.start.values()
    match need.need:
        case Need.PORT:
            return board.areas[area].port
        case Need.EMPTY:
            return not state.units_in(area)
        case Need.BESIEGED:
            return holdings.is_besieged(state, area)
        case Need.CONQUERED:
            owner = state.control.get(area)
            return owner is not None and area not in holdings.home_of(game, state, owner)
        case Need.HOME_OF:
            return any(area in row.home and need.slots.names_it(row.power) for row in starts)
    return bribes.within_reach(game, state, power, area)
