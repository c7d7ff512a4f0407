"""Blind bids for mercenaries and leaders, who serve for the year (§4.5)."""

import re
from operator import attrgetter

from msgspec.structs import replace

from italianwars.model.events.armies import BidsTied, ContractsEnded, Hired, Outbid
from italianwars.model.game import Game, Tables
from italianwars.model.manifests import Leader, Lot
from italianwars.model.money import money
from italianwars.model.orders.armies import Bid
from italianwars.model.state import State
from italianwars.rules.armies.leaders import recall, unavailable
from italianwars.rules.play import TurnContext
from italianwars.rules.standing_orders import standing_orders

RULE = "§4.5"


def on_offer(tables: Tables, lot_id: str) -> Lot | Leader | None:
    return tables.lots.get(lot_id) or tables.leaders.get(lot_id)


def hired_lots(game: Game, state: State, power: str, arm: str) -> list[Lot]:
    """A power's lots of one arm, such as its engineers."""
    ids = state.forces.hired_by(power)
    return [lot for each in ids if (lot := game.tables.lots.get(each)) and lot.arm == arm]


def cannot_bid(game: Game, state: State, power: str, bid: Bid) -> str | None:
    lot = on_offer(game.tables, bid.lot)
    if not state.turn.is_spring:
        return "mercenaries are hired only in Spring"
    if lot is None:
        return f"no lot or leader has the ID {bid.lot}"
    if reason := _not_for_hire(game, state, power, lot):
        return reason
    if bid.top < bid.desired:
        return f"Top, {money(bid.top)}, is less than Desired, {money(bid.desired)}"
    if bid.top < lot.least_price:
        return f"{lot.name} will not serve for less than {money(lot.least_price)}"
    return None


def _not_for_hire(game: Game, state: State, power: str, lot: Lot | Leader) -> str | None:
    if hirer := state.forces.hired.get(lot.id):
        return f"{lot.name} is already in the pay of {hirer}"
    if isinstance(lot, Leader):
        return unavailable(state, lot) if lot.mercenary else f"{lot.name} is no mercenary"
    allowance = game.tables.allowances.get(power, 0)
    if lot.points > allowance:
        return f"{lot.name} counts {lot.points} points, and an army's allowance is {allowance}"
    return None


def bid_choices(game: Game, state: State, power: str) -> list[Lot | Leader]:
    """The lots and leaders that a power may bid for this turn."""
    if not state.turn.is_spring:
        return []
    every: list[Lot | Leader] = [*game.tables.lots.values(), *game.tables.leaders.values()]
    return [lot for lot in every if not _not_for_hire(game, state, power, lot)]


def hold_auction(play: TurnContext) -> None:
    """Let each lot that has a bid, in the order of their IDs."""
    bids: dict[str, dict[str, Bid]] = {}
    for power, bid in standing_orders(play, Bid, attrgetter("lot"), cannot_bid, RULE):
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
        if play.affords(power, bid, lot.least_price, RULE)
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
    if price < lot.least_price:
        least = money(lot.least_price)
        reason = f"with no rival bid its Desired is the offer, and {lot.id} asks at least {least}"
        play.refuse(winner, bids[winner], reason, RULE)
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
