"""The Levant convoys: out in Spring, home in Fall."""

from typing import NamedTuple

from italianwars.house_rules.sea_war.events import (
    ConvoyHome,
    ConvoyRaided,
    ConvoySailed,
    LayInWait,
    RaidsRenowned,
)
from italianwars.house_rules.sea_war.figures import FIGURES, routes
from italianwars.house_rules.sea_war.model import FALL, KNIGHTS, PART, SPRING
from italianwars.model.game import Game
from italianwars.model.state import State
from italianwars.rules.play import TurnContext
from italianwars.views.words.sentence import whose


class Raider(NamedTuple):
    """`name` is for sentences, and `key` for the name of its roll."""

    name: str
    key: str
    sea: str
    power: str | None


def cargo(game: Game, damage: int) -> int:
    figures = FIGURES.of(game)
    return max(figures.cargo - damage * figures.cargo_lost, 0)


def due_to_sail(game: Game, state: State) -> dict[str, str]:
    """The convoys that sail this turn: each port, with the power that controls it."""
    season, out = state.turn.season, PART.of(state).convoys
    return {
        port: state.control[port]
        for port in routes(game)
        if port in state.control and (season == SPRING or (season == FALL and port in out))
    }


def sail_convoys(play: TurnContext) -> None:
    convoys, homeward = PART.of(play.state).convoys, play.turn.season == FALL
    for port, power in due_to_sail(play.game, play.state).items():
        damage = (convoys[port] if homeward else 0) + _voyage(play, port, power, homeward)
        convoys[port] = damage
        if homeward:
            florins = cargo(play.game, damage)
            play.credit(power, florins, "Levant trade", f"the convoy of {port}")
            play.announce(ConvoyHome(power, port, damage, florins))
    with PART.changing(play.state) as held:
        held.convoys = {} if homeward else convoys
    _reward_raiders(play)


def _voyage(play: TurnContext, port: str, owner: str, homeward: bool) -> int:
    """Sail one way, and return the damage taken."""
    ways = routes(play.game)[port]
    roll = play.roll(f"route {port}", len(ways))
    route, raiders = ways[roll.total - 1], _raiders(play)
    play.announce(ConvoySailed(owner, port, route, roll, homeward))
    return sum(
        _raid(play, port, owner, raider)
        for sea in dict.fromkeys(reversed(route) if homeward else route)
        for raider in raiders
        if raider.sea == sea and raider.power != owner
    )


def _raiders(play: TurnContext) -> list[Raider]:
    held = PART.of(play.state)
    raiders = [
        Raider(f"{whose(x.power)} {x.unit}", str(x.unit), x.sea, x.power)
        for x in play.happened(LayInWait)
    ]
    for base, cruise in sorted(held.corsairs.items()):
        raiders.append(
            Raider(f"the corsair of {base}", f"corsair {base}", cruise.sea, cruise.power)
        )
    if held.knights:
        raiders.append(Raider(KNIGHTS, "knights", held.knights.sea, held.knights.power))
    return raiders


def _raid(play: TurnContext, port: str, owner: str, raider: Raider) -> int:
    escort = play.state.field_units.get(raider.sea)
    if escort and escort.power == owner:
        play.announce(ConvoyRaided(port, raider.name, raider.sea, None))
        return 0
    roll = play.roll(f"raid {port} with {raider.key}", FIGURES.of(play.game).raid_die)
    play.announce(ConvoyRaided(port, raider.name, raider.sea, roll))
    if raider.power:
        with PART.changing(play.state) as held:
            held.dealt[raider.power] = held.dealt.get(raider.power, 0) + roll.total
    return roll.total


def _reward_raiders(play: TurnContext) -> None:
    """Damage short of a point counts toward the next, from year to year."""
    needed = FIGURES.of(play.game).damage_for_prestige
    with PART.changing(play.state) as held:
        dealt = {power: held.dealt[power] for power in play.state.powers if power in held.dealt}
        held.dealt = {power: damage % needed for power, damage in dealt.items() if damage % needed}
    for power, damage in dealt.items():
        if prestige := damage // needed:
            play.credit(power, prestige, "Raiding", "raids on the Levant trade", "prestige")
            play.announce(RaidsRenowned(power, prestige))
