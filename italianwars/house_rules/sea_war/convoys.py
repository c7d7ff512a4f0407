"""The Levant convoys: out in Spring, home in Fall."""

from typing import NamedTuple

from italianwars.house_rules.sea_war.figures import FIGURES, must_be_among, routes
from italianwars.house_rules.sea_war.state import FALL, KNIGHTS, PART, SPRING, SeaEvent
from italianwars.house_rules.sea_war.tasks import LayInWait
from italianwars.plugin import (
    DeskForm,
    Game,
    Roll,
    Ruling,
    State,
    Syntax,
    TurnContext,
    listed,
    money,
    must_be_playing,
    whose,
)


class ConvoySailed(SeaEvent, frozen=True):
    """`route` runs outward from the port, whichever way the convoy went."""

    power: str
    port: str
    route: tuple[str, ...]
    roll: Roll
    homeward: bool

    def sentence(self) -> str:
        owner = "" if self.power == self.port else f", sailing for {self.power},"
        way = "turned for home" if self.homeward else "set out for the Levant"
        route = listed(reversed(self.route) if self.homeward else self.route)
        return f"The convoy of {self.port}{owner} {way}, by {route} (rolled {self.roll})."


class ConvoyRaided(SeaEvent, frozen=True):
    """With no `roll`, the owner's fleet kept the raider off."""

    port: str
    raider: str
    sea: str
    roll: Roll | None

    def sentence(self) -> str:
        if self.roll is None:
            return f"In the {self.sea} its escort kept {self.raider} off the convoy of {self.port}."
        return (
            f"In the {self.sea} {self.raider} fell on the convoy of {self.port}, "
            f"and dealt {self.roll} damage."
        )


class ConvoyHome(SeaEvent, frozen=True):
    power: str
    port: str
    damage: int
    florins: int

    def sentence(self) -> str:
        state = f"with {self.damage} damage" if self.damage else "unharmed"
        cargo = money(self.florins) if self.florins else "nothing"
        return f"The convoy came home to {self.port} {state}, and brought {self.power} {cargo}."


class RaidsRenowned(SeaEvent, frozen=True):
    power: str
    prestige: int

    def sentence(self) -> str:
        return f"{self.power} gained {self.prestige} prestige by its raids on the Levant trade."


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


class SetConvoy(Ruling, frozen=True):
    """Put a convoy out with so much damage; or write "none"."""

    FORM = (
        DeskForm(
            "Sea war: a convoy is out",
            lambda form: SetConvoy(
                form.among("Port", list(routes(form.game))), form.number("Damage")
            ),
        ),
        DeskForm(
            "Sea war: a convoy is not out",
            lambda form: SetConvoy(form.among("Port", list(routes(form.game)))),
        ),
    )
    SYNTAX = Syntax("convoy [of] <port:area> (<damage:number> | none)", example="convoy Venice: 3")

    port: str
    damage: int | None = None

    def body(self) -> str:
        return f"convoy {self.port}: {'none' if self.damage is None else self.damage}"

    def apply(self, play: TurnContext) -> None:
        must_be_among(self.port, routes(play.game), "a convoy's port")
        with PART.changing(play.state) as held:
            held.convoys.pop(self.port, None)
            if self.damage is not None:
                held.convoys[self.port] = self.damage


class SetDealt(Ruling, frozen=True):
    """Set the damage that a power's raiders have dealt toward its next point of prestige."""

    FORM = DeskForm(
        "Sea war: damage dealt by raiders",
        lambda form: SetDealt(form.power(), form.number("Damage")),
    )
    SYNTAX = Syntax("raiding <power> <damage:number>", example="raiding Ottoman: 5")

    power: str
    damage: int

    def body(self) -> str:
        return f"raiding {self.power}: {self.damage}"

    def apply(self, play: TurnContext) -> None:
        must_be_playing(play, self.power)
        with PART.changing(play.state) as held:
            held.dealt[self.power] = self.damage
