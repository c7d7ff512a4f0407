"""Damage to fleets, and its repair."""

from italianwars.house_rules.sea_war.figures import FIGURES, bases, limit_of
from italianwars.house_rules.sea_war.state import NAME, PART, SeaEvent
from italianwars.house_rules.sea_war.tasks import ForceShown, LayInWait, holding
from italianwars.plugin import (
    Allow,
    BribeTaken,
    DeskForm,
    Game,
    InvalidRuling,
    Piece,
    Refusal,
    Roll,
    Ruling,
    RulingForm,
    State,
    Support,
    SupportPower,
    Syntax,
    TurnContext,
    Unit,
    UnitOrder,
    Usual,
    board_of,
    destroy,
    owned,
    whose,
)


class FleetDamaged(SeaEvent, frozen=True):
    """With no `roll`, it was the winter's doing."""

    power: str
    unit: Piece
    roll: Roll | None
    taken: int
    damage: int
    limit: int
    crippled: bool

    def sentence(self) -> str:
        cause = f"as it was driven off (rolled {self.roll})" if self.roll else "wintering at sea"
        told = f"{whose(self.power)} {self.unit} took {self.taken} damage {cause}"
        if self.damage >= self.limit:
            return f"{told}, and sank."
        crippled = ": too battered to give support" if self.crippled else ""
        return f"{told}, and has {self.damage} of {self.limit}{crippled}."


class FleetRepaired(SeaEvent, frozen=True):
    """With no `roll`, the port was neutral."""

    power: str
    unit: Piece
    roll: Roll | None
    mended: int
    damage: int

    def sentence(self) -> str:
        where = f"its own port (rolled {self.roll})" if self.roll else "a neutral port"
        left = f"has {self.damage} left" if self.damage else "is sound again"
        return (
            f"{whose(self.power)} {self.unit} repaired {self.mended} damage in {where}, and {left}."
        )


def damage_of(state: State, fleet: Unit) -> int:
    return PART.of(state).damage.get(fleet.id, 0)


def set_damage(state: State, fleet: Unit, damage: int) -> None:
    with PART.changing(state) as held:
        held.damage.pop(fleet.id, None)
        if damage:
            held.damage[fleet.id] = damage


def damaged_fleets(state: State) -> list[Unit]:
    damage = PART.of(state).damage
    return [unit for unit in state.units() if unit.id in damage] if damage else []


def is_crippled(game: Game, state: State, fleet: Unit) -> bool:
    """From two thirds of its limit."""
    return 3 * damage_of(state, fleet) >= 2 * limit_of(game, fleet.power)


def support_choices(
    usual: Usual[list[Support]], game: Game, state: State, unit: Unit
) -> list[Support]:
    return [] if is_crippled(game, state, unit) else usual(game, state, unit)


def impossible(
    usual: Usual[str | None], game: Game, state: State, power: str, order: UnitOrder
) -> str | None:
    fault = usual(game, state, power, order)
    if fault or not isinstance(order, Support | SupportPower):
        return fault
    fleet = state.unit(order.unit)
    if fleet and is_crippled(game, state, fleet):
        return Refusal(f"with {damage_of(state, fleet)} damage it can give no support", NAME)
    return None


def buy_the_damage_too(play: TurnContext) -> None:
    """A bought fleet has a new ID and the same leaks, short of sinking under a lower limit."""
    for bribe in play.happened(BribeTaken):
        was, now = play.before.unit(bribe.target), play.state.unit(bribe.target)
        if was and now and was.power == bribe.owner:
            damage = min(damage_of(play.state, was), limit_of(play.game, now.power) - 1)
            set_damage(play.state, now, damage)


def batter_the_dislodged(play: TurnContext) -> None:
    """Before retreats, so that nobody is asked where a sunken fleet goes."""
    for fleet in [unit for unit in play.dislodged if unit.kind == "F"]:
        roll = play.roll(f"damage {fleet}", FIGURES.of(play.game).dislodged_die)
        if _sinks(play, fleet, roll.total, roll):
            play.dislodged.remove(fleet)


def weather_the_winter(play: TurnContext) -> None:
    taken = FIGURES.of(play.game).winter_damage
    if taken and play.turn.ends_year(play.settings.seasons):
        for fleet in play.state.units():
            if not play.board.areas[fleet.area].is_province and _sinks(play, fleet, taken, None):
                destroy(play.state, fleet)


def _sinks(play: TurnContext, fleet: Unit, taken: int, roll: Roll | None) -> bool:
    damage, limit = damage_of(play.state, fleet) + taken, limit_of(play.game, fleet.power)
    set_damage(play.state, fleet, damage)
    crippled = is_crippled(play.game, play.state, fleet)
    play.announce(FleetDamaged(fleet.power, fleet.piece, roll, taken, damage, limit, crippled))
    return damage >= limit


def is_own_port(game: Game, state: State, power: str, area: str) -> bool:
    garrison = state.garrisons.get(area)
    held = state.control.get(area) == power and (garrison is None or garrison.power == power)
    return held and board_of(game, state).areas[area].port


def repair_fleets(play: TurnContext) -> None:
    state, table = play.state, FIGURES.of(play.game)
    busy = {(x.power, x.unit) for x in play.events if isinstance(x, LayInWait | ForceShown)}
    for fleet in holding(play):
        damage, roll = damage_of(state, fleet), None
        if not damage or (fleet.power, fleet.piece) in busy:
            continue
        if is_own_port(play.game, state, fleet.power, fleet.area):
            roll = play.roll(f"repair {fleet}", table.repair_die)
        elif not _is_neutral_port(play, fleet):
            continue
        mended = min(damage, roll.total if roll else table.neutral_repair)
        set_damage(state, fleet, damage - mended)
        play.announce(FleetRepaired(fleet.power, fleet.piece, roll, mended, damage - mended))


def _is_neutral_port(play: TurnContext, fleet: Unit) -> bool:
    """Nobody's, or its controller allows the fleet's power. A corsair's base never is."""
    if not play.board.areas[fleet.area].port or fleet.area in bases(play.game):
        return False
    host = play.state.control.get(fleet.area)
    return host is None or Allow(fleet.power) in play.orders_of.get(host, ())


def forget_lost_fleets(play: TurnContext) -> None:
    with PART.changing(play.state) as held:
        held.damage = {x.id: held.damage[x.id] for x in damaged_fleets(play.state)}


def _ask_damage(form: RulingForm) -> "SetDamage":
    limit = limit_of(form.game, power := form.power())
    return SetDamage(power, form.unit(power), form.among("Damage", range(limit)))


class SetDamage(Ruling, frozen=True):
    """Set a fleet's damage."""

    FORM = DeskForm("Sea war: a fleet's damage", _ask_damage)
    SYNTAX = Syntax(
        "damage <power> <unit:piece> <damage:number>",
        example="damage France: F Marseille 4",
    )

    power: str
    unit: Piece
    damage: int

    def body(self) -> str:
        return f"damage {self.power}: {self.unit} {self.damage}"

    def apply(self, play: TurnContext) -> None:
        fleet, limit = owned(play, self.power, self.unit), limit_of(play.game, self.power)
        if fleet.kind != "F":
            raise InvalidRuling("only a fleet takes damage.", "Name a fleet.")
        if self.damage >= limit:
            raise InvalidRuling(f"it sinks at {limit}.", "Give less, or remove the fleet.")
        set_damage(play.state, fleet, self.damage)
