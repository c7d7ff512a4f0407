"""How the rule's orders and rulings are written, and what the rulings do."""

from italianwars.house_rules.pillage.cities import set_level
from italianwars.house_rules.pillage.figures import once_only_cards, reserve_cards
from italianwars.house_rules.pillage.model import (
    PART,
    RUINED,
    Pillage,
    SetPillage,
    SetReserve,
    SetSpent,
    SetUnpaid,
    Unpaid,
)
from italianwars.model.gm import Ruling
from italianwars.model.orders import Order
from italianwars.notation.grammar import Form
from italianwars.rules.play import TurnContext
from italianwars.rules.rulings.carry_out import InvalidRuling, carry_out, owned

SACK = "(pillage~ | sack~ | plunder~)"

ORDERS: tuple[Form[Order], ...] = (
    Form(
        Pillage,
        f"{SACK} [with] <unit:own*>",
        f"<unit:own> [- | will | to] {SACK}",
        example="pillage A Turin",
    ),
    Form(
        Unpaid,
        "(unpaid | no pay [for] | withhold pay [from | of]) <unit:own*>",
        "[keep | leave] <unit:own> [- | is | goes] unpaid",
        example="unpaid A Turin",
    ),
)

RULINGS: tuple[Form[Ruling], ...] = (
    Form(SetPillage, "pillage [of] <area*> [level] <level:number>", example="pillage Turin: 1"),
    Form(
        SetUnpaid,
        "unpaid <power> <unit:piece> <unpaid:flag>",
        example="unpaid Savoy: A Turin yes",
    ),
    Form(SetSpent, "spent <card*> <spent:flag>", example="spent 42: no"),
    Form(SetReserve, "reserve <card*> <withheld:flag>", example="reserve 12: no"),
)


@carry_out.register
def _pillage(ruling: SetPillage, play: TurnContext) -> None:
    if not play.board.areas[ruling.area].city:
        raise InvalidRuling(f"{ruling.area} has no city.", "Name a province with one.")
    if ruling.level > RUINED:
        raise InvalidRuling("there is no such pillage level.", f"Give one from 0 to {RUINED}.")
    set_level(play.state, ruling.area, ruling.level)


@carry_out.register
def _unpaid(ruling: SetUnpaid, play: TurnContext) -> None:
    unit = owned(play, ruling.power, ruling.unit)
    if unit.kind == "F":
        raise InvalidRuling("a fleet cannot live off the land.", "Name an army or a garrison.")
    with PART.changing(play.state) as held:
        held.unpaid = held.unpaid | {unit.id} if ruling.unpaid else held.unpaid - {unit.id}


@carry_out.register
def _spent(ruling: SetSpent, play: TurnContext) -> None:
    _must_be_listed(ruling.card, once_only_cards(play.game), "once-only")
    with PART.changing(play.state) as held:
        held.spent = held.spent | {ruling.card} if ruling.spent else held.spent - {ruling.card}


@carry_out.register
def _reserve(ruling: SetReserve, play: TurnContext) -> None:
    _must_be_listed(ruling.card, reserve_cards(play.game), "reserve")
    card = {ruling.card}
    with PART.changing(play.state) as held:
        held.released = held.released - card if ruling.withheld else held.released | card


def _must_be_listed(card: int, cards: set[int], kind: str) -> None:
    if card not in cards:
        numbers = ", ".join(map(str, sorted(cards))) or "none"
        raise InvalidRuling(f"card {card} is no {kind} card.", f"Those that are: {numbers}.")
