"""Whether a card may be played, and on what, from what its holder may know."""

from italianwars.core.card_clauses import Target
from italianwars.core.cards import Act, Card
from italianwars.core.game import Game
from italianwars.core.manifests import Innovation
from italianwars.core.money import money
from italianwars.core.state import State
from italianwars.rules.cards import requirements
from italianwars.rules.cards.hands import cards_of


def playable(game: Game, state: State, power: str) -> dict[int, tuple[str | None, ...]]:
    """Each card that `play` would accept, with its legal targets: ``(None,)`` if it takes none.

    Cards for plots are offered by `plot_cards.plot_choices`.
    """
    held = cards_of(game, state.cards.hand(power)) if game.settings.cards else ()
    legal = {x.id: _legal_targets(game, state, power, x) for x in held if not x.for_plots}
    return {number: found for number, found in legal.items() if found}


def _legal_targets(game: Game, state: State, power: str, card: Card) -> tuple[str | None, ...]:
    possible = card_targets(game, state, power, card)
    return tuple([x for x in possible if not card_hindrance(game, state, power, card, x)])


def aimed_at(game: Game, state: State, power: str, card: Card, named: str | None) -> str | None:
    """The target meant. One that goes without saying, as the only one, need not be written."""
    if named and card.target is Target.POWER:  # Ferrara is read as the province
        return next((x for x in state.powers if named in x.split(" & ")), named)
    if named or not card.target:
        return named
    legal = _legal_targets(game, state, power, card) or card_targets(game, state, power, card)
    return legal[0] if len(legal) == 1 else None


def card_targets(game: Game, state: State, power: str, card: Card) -> list[str | None]:
    """Everything of the kind that the card is played on, before its requirements."""
    tables, owners = game.tables, state.court.cardinals
    match card.target:
        case Target.POWER:
            return [other for other in state.powers if other != power]
        case Target.PROVINCE:
            return [*tables.board.provinces]
        case Target.OWN_PROVINCE:
            return [*state.provinces(power)]
        case Target.RIVAL_PROVINCE:
            return [x for x in tables.board.provinces if state.control.get(x, power) != power]
        case Target.LEADER:
            taken = state.forces.activated | state.forces.dead | state.forces.retired
            idle = (x.id for x in tables.leaders.values() if x.power == power and x.inactive)
            return [leader for leader in idle if leader not in taken]
        case Target.FREE_CARDINAL:
            return [x for x in tables.cardinals if x not in owners]
        case Target.RIVAL_CARDINAL:
            return [x for x in tables.cardinals if owners.get(x, power) != power]
        case Target.INNOVATION:
            return [each.name for each in earliest(lacking(game, state, power))]
    return [None]


def lacking(game: Game, state: State, power: str) -> list[Innovation]:
    """The military innovations that the power neither has nor awaits."""
    had = (*state.innovations.get(power, ()), *state.cards.coming.get(power, ()))
    awaited = [each.target for each in state.cards.played_by(power) if each.waiting]
    every = game.tables.innovations.values()
    return [each for each in every if each.id not in had and each.name not in awaited]


def earliest(innovations: list[Innovation]) -> list[Innovation]:
    """Those of the first date, among which a player may choose."""
    date = min((each.date for each in innovations), default=0)
    return [each for each in innovations if each.date == date]


def card_hindrance(
    game: Game, state: State, power: str, card: Card, target: str | None
) -> str | None:
    """What stops the card on a target of the right kind."""
    if reason := requirements.unmet(game, state, power, card, target):
        return reason
    act = act_of(state, card, power, target)
    for effect in card.effects:
        if reason := effect.check(game, state, act):
            return reason
    for currency, price in card.prices.items():
        if price > (held := state.balance(power, currency)):
            if currency == "florins":
                return f"it needs {money(price)} and the treasury holds {money(held)}"
            return f"it needs {price} {currency} and you have {held}"
    return None


def act_of(state: State, card: Card, power: str, target: str | None) -> Act:
    return Act(card, power, target, requirements.target_power(state, card, target))
