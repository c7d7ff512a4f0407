"""What came of each order, and who was dislodged."""

from collections.abc import Iterator
from enum import StrEnum

from italianwars.core.english import unit_of
from italianwars.core.events import Event, Topic
from italianwars.core.orders import AnyOrder
from italianwars.core.turn import TurnContext
from italianwars.core.units import Piece, Unit
from italianwars.rules.movement.convoys import Convoy
from italianwars.rules.movement.orders import Advance, UnitOrder


class Reason(StrEnum):
    """Why an order came out as it did."""

    MOVED = "moved"
    HELD = "held"  # also a siege or detachment whose unit stood its ground
    SUPPORTED = "supported"
    CONVOYED = "convoyed"

    UNDECIDED = "hangs on a battle"

    IMPOSSIBLE = "impossible"
    STRAIT_CLOSED = "strait closed"
    HALTED = "halted"
    STOPPED = "stopped"  # by a house rule's dice, which no receipt can foretell
    DISLODGED = "dislodged"

    STANDOFF = "standoff"
    OUTMATCHED = "outmatched"  # a stronger unit advanced into the same area
    REPULSED = "repulsed"  # by the unit in the area, or coming out of it
    OWN_UNIT = "own unit in the way"
    OWN_SUPPORT = "support against its own unit"  # it needed the defending power's support
    NO_CONVOY = "no convoy"
    CONVOY_BROKEN = "convoy broken"
    PARADOX = "paradox"

    LOST_BATTLE = "lost the battle"
    DREW_BATTLE = "drew the battle"
    STOOD_ASIDE = "stood aside"  # another army of its power fought the battle
    KEPT_OUT = "kept out by a battle"  # a fleet ordered to where armies fought

    CUT = "cut"
    UNMATCHED = "unmatched"  # the unit to be supported or convoyed did something else
    NOT_NEEDED = "not needed"  # the army went by land, or by other fleets

    @property
    def succeeded(self) -> bool:
        return self in _SUCCESSES

    @property
    def rule(self) -> str:
        return _RULES.get(self, "base game")


_SUCCESSES = frozenset({Reason.MOVED, Reason.HELD, Reason.SUPPORTED, Reason.CONVOYED})
_RULES = {
    Reason.UNDECIDED: "§7.3",
    Reason.LOST_BATTLE: "§7.3",
    Reason.DREW_BATTLE: "ruling",
    Reason.STOOD_ASIDE: "ruling",
    Reason.KEPT_OUT: "ruling",
}

# {} is the result's detail.
_OUTCOMES = {
    Reason.SUPPORTED: "gave its support",
    Reason.CONVOYED: "carried the army",
    Reason.UNDECIDED: "hangs on a battle",
    Reason.IMPOSSIBLE: "held instead, since {}",
    Reason.HALTED: "held instead, since {}",
    Reason.STOPPED: "held instead, since {}",
    Reason.STRAIT_CLOSED: "came to nothing, since the fleet in {} closed the strait",
    Reason.DISLODGED: "was dislodged by the attack from {}",
    Reason.STANDOFF: "stood off with an equal force from {}",
    Reason.OUTMATCHED: "gave way to a stronger force from {}",
    Reason.REPULSED: "was thrown back by the unit from {}",
    Reason.OWN_UNIT: "was blocked by its own power's unit in {}",
    Reason.OWN_SUPPORT: "was thrown back, since no power's support helps to dislodge its own unit",
    Reason.NO_CONVOY: "came to nothing, since no full chain of fleets was ordered to convoy",
    Reason.CONVOY_BROKEN: "came to nothing, since the convoying fleet in {} was dislodged",
    Reason.PARADOX: "came to nothing, since the convoy was caught in a paradox",
    Reason.LOST_BATTLE: "lost the battle of {}",
    Reason.DREW_BATTLE: "drew the battle of {}, and stayed where it was",
    Reason.STOOD_ASIDE: "stayed back, while another army of its power fought for {}",
    Reason.KEPT_OUT: "stayed put, while armies fought for {}",
    Reason.CUT: "had its support cut by the attack from {}",
    Reason.NOT_NEEDED: "was not needed, since the army went another way",
}


class OrderResult(Event, frozen=True):
    """What came of a unit's order. Every unit of a power has one; with no order, it is a Hold.

    `detail` is a clause for IMPOSSIBLE, HALTED and STOPPED, and `under` its rule. For other
    reasons it names the battle, or the area of the unit that was the cause. `route` is a convoy's
    seas.
    """

    TOPIC = Topic.MOVEMENT
    power: str
    order: UnitOrder
    reason: Reason
    detail: str = ""
    route: tuple[str, ...] = ()
    under: str = ""

    @property
    def succeeded(self) -> bool:
        return self.reason.succeeded

    @property
    def undecided(self) -> bool:
        return self.reason is Reason.UNDECIDED

    @property
    def rule(self) -> str:
        return self.under or self.reason.rule

    def sentence(self) -> str:
        return f"{self.power}, {self.order}: {result_words(self)}."


def stood_ground(play: TurnContext, kind: type[AnyOrder]) -> Iterator[tuple[Unit, AnyOrder]]:
    """The units that carried out an order of that kind this turn, and are still where they were."""
    for result in play.happened(OrderResult):
        if isinstance(result.order, kind) and result.succeeded:
            unit = play.state.unit(result.order.unit)
            if unit and unit.power == result.power:
                yield unit, result.order


def result_words(result: OrderResult) -> str:
    """The result without the order, for a table that shows both: ``gave its support``."""
    order, battle = result.order, result.detail
    if result.reason is Reason.MOVED and isinstance(order, Advance):
        way = f"landed in {order.to}" if result.route else f"entered {order.to}"
        return f"won the battle of {battle}, and {way}" if battle else way
    if result.reason is Reason.HELD:
        return order.STANDING + f" in the battle of {battle}" * bool(battle)
    if result.reason is Reason.UNMATCHED:
        if isinstance(order, Convoy):
            return "came to nothing, since the army made no such advance"
        return "came to nothing, since no unit did what it was to support"
    return _OUTCOMES[result.reason].format(result.detail)


class Dislodged(Event, frozen=True):
    """A unit driven out by `attacker`, which is named by where it began the turn.

    `ways_out` are the neighbours that it may retreat to if they are empty, then GARRISON
    if it may enter the city.
    """

    TOPIC, RULE = Topic.RETREATS, "base game"
    power: str
    unit: Piece
    by: str
    attacker: Piece
    ways_out: tuple[str, ...]
    battle: str = ""

    def sentence(self) -> str:
        how = f" in the battle of {self.battle}" if self.battle else ""
        attacker = unit_of(self.by, self.attacker, "from")
        return f"The {unit_of(self.power, self.unit)} was dislodged{how} by the {attacker}."
