"""How the rule's orders and rulings are written, and what the rulings do."""

from collections.abc import Iterable

from italianwars.house_rules.sea_war.figures import bases, limit_of, open_seas, routes
from italianwars.house_rules.sea_war.fleets import set_damage
from italianwars.house_rules.sea_war.model import (
    PART,
    Cruise,
    Raid,
    SendCorsair,
    SendKnights,
    SetConvoy,
    SetCorsair,
    SetDamage,
    SetDealt,
    SetKnights,
    ShowOfForce,
)
from italianwars.model.gm import Ruling
from italianwars.model.orders import Order
from italianwars.notation.grammar import Form
from italianwars.rules.play import TurnContext
from italianwars.rules.rulings.carry_out import InvalidRuling, carry_out, must_be_playing, owned

SHOW = "(show | shows | make~ [a] show) [of] force [at | off | against]"
KNIGHTS = "knights [of malta]"

ORDERS: tuple[Form[Order], ...] = (
    Form(
        Raid,
        "raid~ [in] <sea:area> (with | by | from) <unit:own*>",
        "<unit:own> [will | to] raid~ [in] <sea:area>",
        example="raid Ionian Sea with F Palermo",
    ),
    Form(
        lambda unit: Raid(unit, unit.area),
        "raid~ [with] <unit:own*>",
        "<unit:own> [will | to] raid~",
        example="raid Ionian Sea with F Palermo",
    ),
    Form(
        ShowOfForce,
        f"{SHOW} <base:area> (with | by | from) <unit:own*>",
        f"<unit:own> {SHOW} <base:area>",
        example="show of force at Tunis with F Tunis",
    ),
    Form(
        SendCorsair,
        "[send~] [a] (corsair~ | pirate~) [to | into | in | -] <sea:area>",
        example="corsair to Ionian Sea",
    ),
    Form(
        SendKnights,
        f"[send~ | hire] {KNIGHTS} [to | into | in | -] [raid~] <sea:area>",
        example="knights to Ionian Sea",
    ),
)

RULINGS: tuple[Form[Ruling], ...] = (
    Form(
        SetDamage,
        "damage <power> <unit:piece> <damage:number>",
        example="damage France: F Marseille 4",
    ),
    Form(SetConvoy, "convoy [of] <port:area> (<damage:number> | none)", example="convoy Venice: 3"),
    Form(SetDealt, "raiding <power> <damage:number>", example="raiding Ottoman: 5"),
    Form(
        SetCorsair,
        "corsair [of] <base:area> (home | ended <cowed=yes> | <sea:area> [for <power>])",
        example="corsair Tunis: Ionian Sea for Florence",
    ),
    Form(
        SetKnights,
        f"{KNIGHTS} (home | <sea:area> for <power>)",
        example="knights: Ionian Sea for France",
    ),
)


@carry_out.register
def _damage(ruling: SetDamage, play: TurnContext) -> None:
    fleet, limit = owned(play, ruling.power, ruling.unit), limit_of(play.game, ruling.power)
    if fleet.kind != "F":
        raise InvalidRuling("only a fleet takes damage.", "Name a fleet.")
    if ruling.damage >= limit:
        raise InvalidRuling(f"it sinks at {limit}.", "Give less, or remove the fleet.")
    set_damage(play.state, fleet, ruling.damage)


@carry_out.register
def _convoy(ruling: SetConvoy, play: TurnContext) -> None:
    _must_be_among(ruling.port, routes(play.game), "a convoy's port")
    with PART.changing(play.state) as held:
        held.convoys.pop(ruling.port, None)
        if ruling.damage is not None:
            held.convoys[ruling.port] = ruling.damage


@carry_out.register
def _dealt(ruling: SetDealt, play: TurnContext) -> None:
    must_be_playing(play, ruling.power)
    with PART.changing(play.state) as held:
        held.dealt[ruling.power] = ruling.damage


@carry_out.register
def _corsair(ruling: SetCorsair, play: TurnContext) -> None:
    _must_be_among(ruling.base, bases(play.game), "a corsair's base")
    with PART.changing(play.state) as held:
        held.cowed = held.cowed | {ruling.base} if ruling.cowed else held.cowed - {ruling.base}
        held.corsairs.pop(ruling.base, None)
        if ruling.sea:
            held.corsairs[ruling.base] = _cruise(play, ruling.sea, ruling.power)


@carry_out.register
def _knights(ruling: SetKnights, play: TurnContext) -> None:
    with PART.changing(play.state) as held:
        held.knights = _cruise(play, ruling.sea, ruling.power) if ruling.sea else None


def _cruise(play: TurnContext, sea: str, power: str | None) -> Cruise:
    _must_be_among(sea, open_seas(play.board), "an open sea")
    if power:
        must_be_playing(play, power)
    return Cruise(sea, power)


def _must_be_among(name: str, names: Iterable[str], kind: str) -> None:
    if name not in (known := list(names)):
        raise InvalidRuling(f"{name} is not {kind}.", f"Name one of: {', '.join(known)}.")
