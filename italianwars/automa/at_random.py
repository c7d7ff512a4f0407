"""Legal orders of every kind, picked by chance: a yardstick, and a way to try every rule."""

from itertools import chain

from italianwars.automa.plan import Plan
from italianwars.core.game import Game
from italianwars.core.money import DUCAT
from italianwars.core.orders import Order
from italianwars.core.state import State
from italianwars.core.units import Unit
from italianwars.rules import bribes, upkeep
from italianwars.rules.armies import leaders, muster
from italianwars.rules.armies.garrisons import Detach, cannot_detach
from italianwars.rules.armies.generals import Generals
from italianwars.rules.armies.muster import Muster, Pick
from italianwars.rules.armies.sieges import Besiege, cannot_besiege
from italianwars.rules.battles.sheet import Send
from italianwars.rules.bribes import Bribe, Counterbribe
from italianwars.rules.cards.hands import Accept, Discard, HoldCard, Transfer
from italianwars.rules.cards.legality import card_hindrance, card_targets
from italianwars.rules.chivalry import Award, Degrade
from italianwars.rules.church.absolution import Absolve, CallCouncil, DemandAbsolution, Intercede
from italianwars.rules.church.excommunication import Excommunicate
from italianwars.rules.disasters import Relieve
from italianwars.rules.gifts import Give
from italianwars.rules.hiring import Bid, for_hire
from italianwars.rules.loans import Repay, credit_left, debt
from italianwars.rules.movement.convoys import convoy_choices
from italianwars.rules.movement.orders import Advance, Hold, UnitOrder, advance_choices
from italianwars.rules.movement.retreats import Retreat, retreat_choices
from italianwars.rules.movement.strait import Allow, Passage
from italianwars.rules.movement.strategic import Strategic, marches
from italianwars.rules.movement.supports import Support, SupportPower
from italianwars.rules.plots.assassination import Assassinate
from italianwars.rules.plots.attempts import attempt_price
from italianwars.rules.plots.spying import Spy
from italianwars.rules.rebellions import Pacify, Rebel
from italianwars.rules.treaties import Renounce, Treaty
from italianwars.rules.walls import Fortify


def play_at_random(plan: Plan) -> None:
    rivals = [power for power in plan.state.powers if power != plan.power]
    _cards(plan, rivals)
    _bank(plan, rivals)
    if not plan.pay_the_bank():
        return
    if plan.state.turn.is_spring:
        _keep_and_build(plan)
        _hire_and_list(plan)
    _unrest(plan)
    _bribe(plan)
    _plot(plan)
    _court(plan, rivals)
    if not any(isinstance(order, CallCouncil) for order in plan.orders):
        _units(plan, rivals)


def _cards(plan: Plan, rivals: list[str]) -> None:
    game, power, chance = plan.game, plan.power, plan.chance
    hand = plan.state.cards.hand(power)
    if not game.settings.cards or not rivals:
        return
    if chance.one_in(50):
        unseen = sorted(game.tables.cards.keys() - plan.state.cards.out_of_deck())
        plan.orders += [Accept(card, chance.pick(rivals)) for card in chance.maybe(unseen)]
    cards = (game.tables.cards[number] for number in hand if number in game.tables.cards)
    for card in sorted(cards, key=lambda card: card.is_marriage):
        if chance.one_in(25):
            passed = Transfer(card.id, chance.pick(rivals))
            plan.add(chance.pick((Discard(card.id), HoldCard(card.id), passed)))
            left = (each for each in plan.state.cards.hand(power) if each != card.id)
            plan.state.cards.hands[power] = tuple(left)
        elif not card.for_plots and chance.one_in(3):
            for target in chance.maybe(card_targets(game, plan.state, power, card)):
                if not card_hindrance(game, plan.state, power, card, target):
                    plan.play_card(card, target)
                    if card.is_marriage:
                        return


def _bank(plan: Plan, rivals: list[str]) -> None:
    chance, state = plan.chance, plan.state
    owed = debt(state, plan.power)
    if owed and chance.one_in(4) and plan.spend(Repay(owed), owed):
        state.loans = []
    if rivals and plan.florins and chance.one_in(25):
        gift = 1 + chance.below(min(plan.florins, 2 * DUCAT))
        plan.add(Give(chance.pick(rivals), gift), gift)
    credit = credit_left(plan.game, state, plan.power) // DUCAT
    if credit and chance.one_in(40):
        plan.borrow(DUCAT * (1 + chance.below(credit)), 1 + chance.below(2))


def _keep_and_build(plan: Plan) -> None:
    chance, price = plan.chance, plan.unit_price()
    if upkeep.pays_upkeep(plan.state):
        units = plan.state.units(plan.power)
        while units and (len(units) * price > plan.florins or chance.one_in(12)):
            plan.disband(units.pop(chance.below(len(units))))
        plan.set_aside(len(units) * price)
    while plan.florins >= price and not chance.one_in(4) and (pieces := plan.build_choices()):
        plan.build(chance.pick(pieces))


def _hire_and_list(plan: Plan) -> None:
    at, chance = (plan.game, plan.state, plan.power), plan.chance
    for lot in chance.maybe(for_hire(*at)) if chance.one_in(2) else ():
        top = lot.least_price + chance.below(DUCAT)
        plan.spend(Bid(lot.id, lot.least_price, top), top)
    on_land = [unit.piece for unit in plan.state.units(plan.power) if unit.kind != "F"]
    for piece in chance.maybe(on_land) if chance.one_in(3) else ():
        troop = chance.pick(muster.muster_choices(*at))
        plan.add(Muster(piece, (Pick(troop.id, 1 + chance.below(2)),)))
        for leader in chance.maybe(leaders.general_choices(*at)):
            plan.add(Generals(piece, (leader.id,)))
    for area in chance.maybe([x.area for x in Fortify.legal(*at)]) if chance.one_in(5) else ():
        florins = plan.game.tables.prices.fortification * (1 + chance.below(4))
        plan.spend(Fortify(area, florins), florins)


def _unrest(plan: Plan) -> None:
    chance, state = plan.chance, plan.state
    for area in chance.maybe(sorted(state.famine)) if chance.one_in(6) else ():
        plan.buy(Relieve(area))
    for area in chance.maybe(sorted(state.rebellions)) if chance.one_in(6) else ():
        if plan.buy(Pacify(area)):
            del state.rebellions[area]
    for area in chance.maybe(plan.board.provinces) if chance.one_in(10) else ():
        plan.buy(Rebel(area))


def _bribe(plan: Plan) -> None:
    game, state, power, chance = plan.game, plan.state, plan.power, plan.chance
    if chance.one_in(30):
        least = game.tables.prices.counterbribe
        for unit in chance.maybe(state.units(power)):
            plan.spend(Counterbribe(least, unit.piece), least)
    if plan.florins < game.tables.prices.disband_autonomous or not chance.one_in(4):
        return
    near = [x for x in state.units() if bribes.within_reach(game, state, power, x.area)]
    for unit in chance.maybe([unit for unit in near if unit.power != power]):
        aim = chance.pick(bribes.AIMS)
        least_bribe = bribes.least_bribe(game, unit, aim)
        if least_bribe is not None and least_bribe <= plan.florins:
            plan.bribe(Bribe(least_bribe, aim, unit.piece))


def _plot(plan: Plan) -> None:
    at, chance = (plan.game, plan.state, plan.power), plan.chance
    if not plan.state.cards.hand(plan.power) or not chance.one_in(2):
        return
    besieging = any(unit.siege for unit in plan.state.units(plan.power))
    murders = [] if besieging else Assassinate.legal(*at)
    if murders:
        plan.add(chance.pick(murders), attempt_price(plan.game, "assassination"))
    else:
        for mission in chance.maybe(Spy.legal(*at)):
            plan.add(mission, attempt_price(plan.game, "spying"))


def _court(plan: Plan, rivals: list[str]) -> None:
    at, chance = (plan.game, plan.state, plan.power), plan.chance
    if rivals and chance.one_in(12):
        plan.add(Treaty(chance.pick(rivals), "Peace", secret=chance.one_in(4)))
    if chance.one_in(20):
        plan.orders += chance.maybe(Renounce.legal(*at))
    if chance.one_in(6):
        plan.orders += chance.maybe(Award.legal(*at))
    elif chance.one_in(15):
        plan.orders += chance.maybe(Degrade.legal(*at))
    if chance.one_in(5):
        plan.orders += chance.maybe(Excommunicate.legal(*at))
    plotting = any(isinstance(order, Assassinate | Spy) for order in plan.orders)
    if plan.state.court.bans and not plotting and chance.one_in(4):  # a council takes the hand
        plan.orders += chance.maybe(_ways_to_lift(*at))


def _ways_to_lift(game: Game, state: State, power: str) -> list[Order]:
    """The council, and then ban by ban."""
    kinds = (Absolve, Intercede, DemandAbsolution)
    by_ban = zip(*(kind.candidates(game, state, power) for kind in kinds), strict=True)
    return [x for x in chain([CallCouncil()], *by_ban) if not x.check(game, state, power)]


def _units(plan: Plan, rivals: list[str]) -> None:
    """For each, first the kind of order, and then one of that kind."""
    chance, units = plan.chance, plan.state.units(plan.power)
    orders = [_order(plan, unit, rivals) for unit in units]
    plan.orders += orders
    for unit, order in zip(units, orders, strict=True):
        if chance.one_in(2):
            ways = retreat_choices(plan.game, plan.state, unit)
            first = chance.below(len(ways) or 1)
            plan.orders += [Retreat(unit.piece, (*ways[first:], *ways[:first]))] * bool(ways)
        if isinstance(order, Support) and unit.kind != "F" and chance.one_in(4):
            plan.add(Send(unit.piece, unit.generals[:1] if plan.state.turn.season else ()))
    if rivals and chance.one_in(15):
        plan.add(Allow(chance.pick(rivals)))
    if chance.one_in(4):
        _march(plan, units, orders)


def _order(plan: Plan, unit: Unit, rivals: list[str]) -> UnitOrder:
    game, state, chance, piece = plan.game, plan.state, plan.chance, unit.piece
    if not cannot_besiege(game, state, unit) and chance.one_in(2):
        return Besiege(piece)
    at_home = state.control.get(unit.area) == plan.power
    if at_home and chance.one_in(20) and not cannot_detach(game, state, unit):
        return Detach(piece)
    offered: list[UnitOrder] = []
    if plan.board.areas[unit.area].is_sea and chance.one_in(4):
        offered += convoy_choices(game, state, unit)
    elif chance.one_in(2):
        offered += [Advance(piece, to) for to in advance_choices(game, state, unit)]
    elif chance.one_in(2):
        offered += _supports(plan, unit, rivals)
    return chance.pick(offered) if offered else Hold(piece)


def _supports(plan: Plan, unit: Unit, rivals: list[str]) -> list[UnitOrder]:
    """The supports into one area that it could support into."""
    reach, units, chance = plan.board.reach, plan.state.field_units, plan.chance
    offered: list[UnitOrder] = []
    for to in chance.maybe((unit.area,) if unit.kind == "G" else reach[unit.kind][unit.area]):
        near = (units[area] for area in plan.board.neighbours[to] if area in units)
        able = (x for x in near if x is not unit and to in reach[x.kind][x.area])
        offered += [Support(unit.piece, other.piece, to) for other in able]
        offered += [Support(unit.piece, units[to].piece)] if to in units else []
        offered += [SupportPower(unit.piece, x, to) for x in chance.maybe(rivals) if offered[2:]]
    return offered


def _march(plan: Plan, units: list[Unit], orders: list[UnitOrder]) -> None:
    """A strategic move for a unit that holds, by a way that its own orders leave open."""
    if any(isinstance(order, Support | SupportPower) and order.to for order in orders):
        return
    entered = {order.to for order in orders if isinstance(order, Advance)}
    pairs = zip(units, orders, strict=True)
    idle = [unit for unit, order in pairs if isinstance(order, Hold) and unit.kind != "G"]
    for unit in plan.chance.maybe(idle):
        paths = marches(plan.game, plan.state, unit, Passage(plan.board, plan.state.field_units))
        clear = [to for to, path in paths.items() if entered.isdisjoint(path)]
        plan.orders += [Strategic(unit.piece, to) for to in plan.chance.maybe(clear)]
