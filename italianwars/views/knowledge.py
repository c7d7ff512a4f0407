"""The one place that decides what a power, or the public, knows of the state (§7.1)."""

from italianwars.core.cards import Cards
from italianwars.core.court import Court
from italianwars.core.forces import Forces
from italianwars.core.game import Game
from italianwars.core.scenario import BANKER
from italianwars.core.state import State
from italianwars.core.units import Unit
from italianwars.rules.treaties import known_pacts


def known_state(game: Game, state: State, power: str | None) -> State:
    """A state built from only what the power may know; with None, what everyone knows.

    Each part is named here to be let through, so a new part of the state starts as a secret.
    """
    treasuries = {
        owner: florins
        for owner, florins in state.balances["florins"].items()
        if owner == power or game.settings.public_treasuries
    }
    known = State(
        turn=state.turn,
        powers=list(state.powers),
        eliminated=list(state.eliminated),
        over=state.over,
        field_units=_units(state.field_units, power),
        garrisons=_units(state.garrisons, power),
        control=dict(state.control),
        walls=dict(state.walls),
        balances={
            "florins": treasuries,
            "prestige": dict(state.balances["prestige"]),
            "influence": dict(state.balances["influence"]),
        },
        conquests=dict(state.conquests),
        rebellions=dict(state.rebellions),
        famine=set(state.famine),
        loans=[
            loan
            for loan in state.loans
            if game.settings.publish_all or power in (loan.power, BANKER)
        ],
        defaulters=set(state.defaulters),
        modifiers=list(state.modifiers),
        innovations=dict(state.innovations),
        forces=_forces(state.forces),
        court=_court(state, power),
        cards=_cards(state.cards, power),
        left_by_battles=state.left_by_battles,
    )
    for part in (rule.part for rule in game.rules if rule.part):
        part.put(known, part.known(part.of(state), power))
    return known


def _units(units: dict[str, Unit], power: str | None) -> dict[str, Unit]:
    return {area: x if x.power == power else x.as_others_see_it for area, x in units.items()}


def _forces(forces: Forces) -> Forces:
    return Forces(
        hired=dict(forces.hired),
        dead=set(forces.dead),
        activated=set(forces.activated),
        retired=set(forces.retired),
        works=dict(forces.works),
        raised=dict(forces.raised),
    )


def _court(state: State, power: str | None) -> Court:
    court = state.court
    return Court(
        rulers=dict(court.rulers),
        cardinals=dict(court.cardinals),
        knights=dict(court.knights),
        awards=dict(court.awards),
        bans=dict(court.bans),
        causes=[cause for cause in court.causes if not cause.hidden or cause.power == power],
        pacts=list(known_pacts(state, power)),
    )


def _cards(cards: Cards, power: str | None) -> Cards:
    return Cards(
        hands={power: cards.hand(power)} if power else {},
        in_play=list(cards.in_play),
        coming={owner: due for owner, due in cards.coming.items() if owner == power},
    )
