"""Blind bids for mercenaries and leaders, who serve for the year (§4.5)."""

import re
from typing import Self

from msgspec.structs import replace

from italianwars.core.dice import Roll
from italianwars.core.english import listed
from italianwars.core.events import Event, Topic
from italianwars.core.forms import Form, Option
from italianwars.core.game import Game
from italianwars.core.gm import DeskForm, InvalidRuling, Ruling
from italianwars.core.manifests import Leader, Lot, TroopType
from italianwars.core.money import money
from italianwars.core.orders import Order, Phase, Situation
from italianwars.core.rule import Rule
from italianwars.core.state import State
from italianwars.core.tables import Tables
from italianwars.core.turn import TurnContext, standing_orders
from italianwars.core.written import Syntax
from italianwars.notation.phrases import NO_ONE
from italianwars.rules.armies.leaders import recall, unavailable
from italianwars.rules.rulings import must_be_playing

SECTION = "§4.5"
DESIRED = "(desired | desire | want | min | minimum | low) [price | bid]"
TOP = "(top | max | maximum | [[i] will go] up to | [i] will go to | limit | high) [price | bid]"


class Bid(Order, frozen=True):
    """Bid for a mercenary lot or leader, by ID. One sum alone is both prices."""

    RULE, PHASE, MENU, TITLE = SECTION, Phase.FUNDING, "Bids for mercenaries", "Bid"
    NOTE = "A lone bidder pays Desired. Among several, the highest Top is paid (§4.5)."
    SYNTAX = (
        Syntax(
            f"(bid~ | hire) [on | for] [lot] <lot> [,]"
            f" ({DESIRED} <desired:money> & {TOP} <top:money>)",
            f"(bid~ | hire) [on | for] [lot] <lot> [, | - | at | for] <desired:money> [,]"
            f" [{TOP} | / | - | to] <top:money>",
            f"bid~ <desired:money> ((on | for) [lot] <lot> & {TOP} <top:money>)",
            example="bid M14 desired 150f top 2d 25f",
        ),
        Syntax(
            "(bid~ | hire) [on | for] [lot] <lot> [- | at | for] <florins:money>",
            "bid~ <florins:money> each (on | for) <lot*>",
            "bid~ <florins:money> (on | for) [lot] <lot>",
            example="bid M14 desired 150f top 2d 25f",
            make=lambda lot, florins: Bid(lot, florins, florins),
        ),
    )

    lot: str
    desired: int
    top: int

    def __str__(self) -> str:
        return f"bid {self.lot} desired {money(self.desired)} top {money(self.top)}"

    def check(self, game: Game, state: State, power: str) -> str | None:
        lot = on_offer(game.tables, self.lot)
        if not state.turn.is_spring:
            return "mercenaries are hired only in Spring"
        if lot is None:
            return f"no lot or leader has the ID {self.lot}"
        if reason := _not_for_hire(game, state, power, lot):
            return reason
        if self.top < self.desired:
            return f"Top, {money(self.top)}, is less than Desired, {money(self.desired)}"
        if self.top < least_bid(game, lot):
            return f"{lot.name} will not serve for less than {money(lot.least_price)}"
        return None

    @property
    def subject(self) -> str:
        return self.lot

    def price(self, game: Game, state: State, power: str) -> int:
        return self.desired

    @classmethod
    def candidates(cls, game: Game, state: State, power: str) -> list[Self]:
        prices = ((x.id, max(x.least_price, 1)) for x in for_hire(game, state, power))
        return [cls(lot, least, least) for lot, least in prices]

    @classmethod
    def ask(cls, form: Form, at: Situation) -> Self:
        bounded = at.game.settings.least_prices
        lots = (
            Option(x, f"{x.id} {x.name}" + f", from {money(x.least_price)}" * bounded, described(x))
            for x in for_hire(*at.at_ready)
            if least_bid(at.game, x) <= at.purse
        )
        lot = form.choice("Lot", lots)
        desired = form.amount("Desired", least_bid(at.game, lot), at.purse)
        return cls(lot.id, desired, form.amount("Top", desired, at.purse))


class BidEvent(Event, frozen=True):
    TOPIC, RULE = Topic.SPRING, SECTION

    power: str
    lot: str
    name: str


class Hired(BidEvent, frozen=True):
    florins: int

    def sentence(self) -> str:
        return f"{self.power} hired {self.name} ({self.lot}) for the year at {money(self.florins)}."


class Outbid(BidEvent, frozen=True):
    """`offer` is the loser's Top, or all that it had if that was less."""

    NO_SECRET = True

    offer: int

    def sentence(self) -> str:
        return (
            f"The offer of {money(self.offer)} by {self.power} did not win {self.name} "
            f"({self.lot}), and nothing was paid."
        )


class BidsTied(BidEvent, frozen=True):
    """Told to each tied bidder apart. `face` is the one that would give it the lot."""

    face: int
    roll: Roll

    def sentence(self) -> str:
        return (
            f"The top bids for {self.name} ({self.lot}) were tied. {self.power} needed "
            f"{self.face} on a D{self.roll.sides[0]}, and it showed {self.roll}."
        )


class ContractsEnded(Event, frozen=True):
    TOPIC, RULE = Topic.YEAR_END, "§4.5"
    power: str
    names: tuple[str, ...]

    def sentence(self) -> str:
        return f"Their year over, {listed(self.names)} left the pay of {self.power}."


def on_offer(tables: Tables, lot_id: str) -> Lot | Leader | None:
    return tables.lots.get(lot_id) or tables.leaders.get(lot_id)


def _all_lots(tables: Tables) -> list[Lot | Leader]:
    return [*tables.lots.values(), *(each for each in tables.leaders.values() if each.mercenary)]


def least_bid(game: Game, lot: Lot | Leader) -> int:
    """§4.5.2 names none; the tables' is a ruling."""
    return lot.least_price if game.settings.least_prices else 0


def hired_arms(game: Game, state: State, power: str) -> set[str]:
    """The arms of a power's lots, such as ``engineer``."""
    lots = game.tables.lots
    return {lots[each].arm for each in state.forces.hired_by(power) if each in lots}


def _not_for_hire(game: Game, state: State, power: str, lot: Lot | Leader) -> str | None:
    if hirer := state.forces.hired.get(lot.id):
        return f"{lot.name} is already in the pay of {hirer}"
    if isinstance(lot, Leader):
        return unavailable(state, lot) if lot.mercenary else f"{lot.name} is no mercenary"
    allowance = game.tables.allowances.get(power, 0)
    if lot.points > allowance:
        return f"{lot.name} counts {lot.points} points, and an army's allowance is {allowance}"
    return None


def for_hire(game: Game, state: State, power: str) -> list[Lot | Leader]:
    """The lots and leaders that a power may bid for this turn."""
    if not state.turn.is_spring:
        return []
    return [lot for lot in _all_lots(game.tables) if not _not_for_hire(game, state, power, lot)]


def hold_auction(play: TurnContext) -> None:
    """Let each lot that has a bid, in the order of their IDs."""
    bids: dict[str, dict[str, Bid]] = {}
    for power, bid in standing_orders(play, Bid):
        bids.setdefault(bid.lot, {})[power] = bid
    for lot_id in sorted(bids, key=_id_order):
        if lot := on_offer(play.tables, lot_id):
            _let(play, lot, bids[lot_id])


def _id_order(lot_id: str) -> str:
    """M9 comes before M10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), lot_id)


def _let(play: TurnContext, lot: Lot | Leader, bids: dict[str, Bid]) -> None:
    offers = {
        power: min(bid.top, play.state.balance(power))
        for power, bid in bids.items()
        if play.affords(power, bid, least_bid(play.game, lot))
    }
    if not offers:
        return
    price = max(offers.values())
    highest = sorted(power for power, offer in offers.items() if offer == price)
    winner = play.break_tie(f"bid {lot.id}", highest)
    if len(highest) > 1:
        for face, power in enumerate(highest, 1):
            play.tell_privately(BidsTied(power, lot.id, lot.name, face, play.rolls[-1]), power)
    if len(offers) == 1:
        price = min(price, bids[winner].desired)
    if price < least_bid(play.game, lot):
        least = money(lot.least_price)
        reason = f"with no rival bid its Desired is the offer, and {lot.id} asks at least {least}"
        play.refuse(winner, bids[winner], reason)
        return
    play.credit(winner, -price, "Mercenaries", f"{lot.name} ({lot.id}) for {play.turn.year}")
    play.state.forces.hired[lot.id] = winner
    play.announce(Hired(winner, lot.id, lot.name, price))
    for power, offer in offers.items():
        if power != winner:
            play.tell_privately(Outbid(power, lot.id, lot.name, offer), power)


def end_contracts(play: TurnContext) -> None:
    """At the year's end every hired lot and leader goes home."""
    forces = play.state.forces
    for power in play.state.powers:
        lots = (on_offer(play.tables, each) for each in forces.hired_by(power))
        if names := tuple(lot.name for lot in lots if lot):
            play.announce(ContractsEnded(power, names))
    for lot_id in sorted(forces.hired):
        dismiss(play, lot_id)


def dismiss(play: TurnContext, lot_id: str) -> None:
    """End a contract, and take the lot or leader from whichever unit it is with."""
    play.state.forces.hired.pop(lot_id, None)
    if lot_id in play.tables.leaders:
        recall(play, lot_id)
        return
    for unit in play.state.units():
        troops = tuple(troop for troop in unit.troops if troop.source != lot_id)
        if len(troops) < len(unit.troops):
            play.state.put(replace(unit, troops=troops))


def described(lot: Lot | Leader | TroopType) -> str:
    if isinstance(lot, Leader):
        return f"A leader of rank {lot.command}, {lot.capability}."
    size = [f"{lot.points} points", f"{lot.stands} stands"] if lot.points else []
    return f"{', '.join([lot.arm.capitalize(), *size, *lot.skills])}."


class SetHired(Ruling, frozen=True):
    """Put a lot or leader in a power's pay for the year, or in nobody's. No money moves."""

    FORM = DeskForm(
        "Armies: a mercenary's hire",
        lambda form: SetHired(form.row("Lot", _all_lots(form.tables)), form.power(nobody=None)),
    )
    SYNTAX = Syntax(
        f"hired <lot> ({NO_ONE} | <power>)",
        example="hired M14: France",
    )

    lot: str
    power: str | None = None

    def body(self) -> str:
        return f"hired {self.lot}: {self.power or 'nobody'}"

    def apply(self, play: TurnContext) -> None:
        if on_offer(play.tables, self.lot) is None:
            raise InvalidRuling(
                f"no lot or leader has the ID {self.lot}.", "Use one from the tables."
            )
        must_be_playing(play, self.power)
        if play.state.forces.hired.get(self.lot) != self.power:
            dismiss(play, self.lot)
        if self.power:
            play.state.forces.hired[self.lot] = self.power


RULE = Rule(orders=[Bid], rulings=[SetHired])
