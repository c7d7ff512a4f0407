"""Those who prey on the convoys: fleets, corsairs and the Knights of Malta."""

from msgspec.structs import replace

from italianwars.house_rules.sea_war.events import (
    CorsairChased,
    CorsairRolled,
    ForceShown,
    KnightsSent,
    LayInWait,
)
from italianwars.house_rules.sea_war.figures import FIGURES, bases, navy_of, open_seas
from italianwars.house_rules.sea_war.fleets import holding
from italianwars.house_rules.sea_war.model import (
    FALL,
    KNIGHTS,
    NAME,
    PART,
    SPRING,
    SUMMER,
    Cruise,
    Raid,
    SendCorsair,
    SendKnights,
    ShowOfForce,
)
from italianwars.model.events.movement import OrderResult
from italianwars.model.game import Game
from italianwars.model.orders.movement import Hold
from italianwars.model.state import State
from italianwars.model.units import Piece
from italianwars.rules.movement.legality import no_such_unit
from italianwars.rules.play import TurnContext
from italianwars.rules.standing_orders import standing_orders

Task = Raid | ShowOfForce


def corsairs_in_port(game: Game, state: State) -> list[str]:
    """The bases of those who may sail this turn."""
    held = PART.of(state)
    in_season = bases(game) if state.turn.season in (SUMMER, FALL) else {}
    return [base for base in in_season if base not in held.corsairs and base not in held.cowed]


def may_send_corsair(game: Game, state: State, power: str) -> bool:
    """Whether it is low enough in prestige, should the dice and any tie fall its way."""
    prestige = state.balances["prestige"]
    lower = sum(prestige[other] < prestige[power] for other in state.powers)
    return lower < len(corsairs_in_port(game, state))


def cannot_send_corsair(game: Game, state: State, power: str, order: SendCorsair) -> str | None:
    if state.turn.season not in (SUMMER, FALL):
        return "corsairs sail only in Summer and Fall"
    if not corsairs_in_port(game, state):
        return "no corsair is in port and free to sail"
    if not may_send_corsair(game, state, power):
        return "corsairs are sent only by the powers lowest in prestige"
    return _no_sea(game, order.sea)


def cannot_send_knights(game: Game, state: State, power: str, order: SendKnights) -> str | None:
    knights = PART.of(state).knights
    if not navy_of(game, power).christian:
        return f"{KNIGHTS} serve only a Christian power"
    if state.turn.season > FALL:
        return "the year's convoys are home"
    if knights and knights.power != power:
        return f"{KNIGHTS} raid for {knights.power} this year"
    return _no_sea(game, order.sea)


def unfit(game: Game, state: State, task: Task) -> str | None:
    """Why the unit could not take on the task, even if it held."""
    if task.unit.kind != "F":
        return "that is a task for a fleet"
    if isinstance(task, Raid):
        place, fault = task.sea, _no_sea(game, task.sea)
        if state.turn.season not in (SPRING, FALL):
            return "convoys sail only in Spring and Fall"
    else:
        place, fault = task.base, _no_corsair(game, state, task.base)
    near = place in within_reach(game, task.unit)
    return fault or (None if near else f"{task.unit} is neither in {place} nor next to it")


def within_reach(game: Game, fleet: Piece) -> tuple[str, ...]:
    return (fleet.area, *game.tables.board.reach["F"][fleet.area])


def _no_sea(game: Game, area: str) -> str | None:
    return None if area in open_seas(game.tables.board) else f"{area} is not an open sea"


def _no_corsair(game: Game, state: State, base: str) -> str | None:
    if base not in bases(game):
        return f"{base} is no corsair's base"
    if base in PART.of(state).cowed or state.turn.season > FALL:
        return f"the corsair of {base} will sail no more this year"
    return None


def launch_corsairs(play: TurnContext) -> None:
    """Prestige counts as the players last saw it, before this turn's cards changed it."""

    def cannot(game: Game, state: State, power: str, order: SendCorsair) -> str | None:
        seen = replace(state, balances=play.before.balances)
        return cannot_send_corsair(game, seen, power, order)

    wishes = dict(standing_orders(play, SendCorsair, type, cannot, NAME))
    needed, unserved = FIGURES.of(play.game).corsair_sails_on, list(play.state.powers)
    for base in corsairs_in_port(play.game, play.state):
        roll = play.roll(f"corsair {base}", 6)
        if roll.total < needed:
            play.announce(CorsairRolled(base, roll, needed))
            continue
        cruise = Cruise(bases(play.game)[base])
        if unserved:
            unserved.remove(sender := _lowest(play, unserved, f"sender of corsair {base}"))
            cruise = Cruise(wishes[sender].sea, sender) if sender in wishes else cruise
        with PART.changing(play.state) as held:
            held.corsairs[base] = cruise
        play.announce(CorsairRolled(base, roll, needed, cruise.sea, cruise.power))


def send_the_knights(play: TurnContext) -> None:
    """Of several powers that ask for them, they serve the lowest in prestige."""
    wishes = dict(standing_orders(play, SendKnights, type, cannot_send_knights, NAME))
    if not wishes:
        return
    power = _lowest(play, list(wishes), "knights")
    with PART.changing(play.state) as held:
        price = None if held.knights else FIGURES.of(play.game).knights_prestige
        held.knights = Cruise(wishes.pop(power).sea, power)
    play.credit(power, -(price or 0), "Raiding", f"{KNIGHTS} for {play.turn.year}", "prestige")
    play.announce(KnightsSent(power, held.knights.sea, price))
    for other, order in wishes.items():
        play.refuse(other, order, f"{KNIGHTS} chose to serve {power}", NAME)


def _lowest(play: TurnContext, powers: list[str], roll: str) -> str:
    prestige = play.before.balances["prestige"]
    least = min(prestige[power] for power in powers)
    return play.break_tie(roll, [power for power in powers if prestige[power] == least])


def carry_out_tasks(play: TurnContext) -> None:
    """A fleet has one task a turn, the last written, and must hold and stay for it."""
    results = {(x.power, x.order.unit): x for x in play.happened(OrderResult)}
    tasks: dict[Piece, tuple[str, Task]] = {}
    for power in play.state.powers:
        for task in play.orders_of.get(power, ()):
            if not isinstance(task, Task):
                continue
            if reason := _barred(play, power, task, results.get((power, task.unit))):
                play.refuse(power, task, reason, NAME)
                continue
            if earlier := tasks.get(task.unit):
                play.refuse(*earlier, f"the later '{task}' stands in its place", NAME)
            tasks[task.unit] = power, task
    stayed = {fleet.piece for fleet in holding(play)}
    for power, task in tasks.values():
        if task.unit not in stayed:
            play.refuse(power, task, f"{task.unit} did not keep its station", NAME)
        elif isinstance(task, Raid):
            play.announce(LayInWait(power, task.unit, task.sea))
        else:
            _show_force(play, power, task)


def _barred(play: TurnContext, power: str, task: Task, result: OrderResult | None) -> str | None:
    if result is None:
        return no_such_unit(power, task.unit)
    if power in play.halted:
        return play.halted[power][0]
    busy = None if isinstance(result.order, Hold) else f"it must hold, and has '{result.order}'"
    return unfit(play.game, play.state, task) or busy


def _show_force(play: TurnContext, power: str, task: ShowOfForce) -> None:
    needed = FIGURES.of(play.game).corsair_cowed_on
    roll = play.roll(f"show of force {task.unit}", 6)
    play.announce(ForceShown(power, task.unit, task.base, roll, needed))
    if roll.total >= needed:
        with PART.changing(play.state) as held:
            held.cowed.add(task.base)
            held.corsairs.pop(task.base, None)


def chase_corsairs(play: TurnContext) -> None:
    """A fleet sends one corsair home from the sea where it ends the turn, but not its power's."""
    chasers = set()
    for base, cruise in sorted(PART.of(play.state).corsairs.items()):
        fleet = play.state.field_units.get(cruise.sea)
        if fleet and fleet.power != cruise.power and fleet.id not in chasers:
            chasers.add(fleet.id)
            with PART.changing(play.state) as held:
                del held.corsairs[base]
            play.announce(CorsairChased(base, fleet.power, fleet.piece))


def end_the_sailing_season(play: TurnContext) -> None:
    if play.turn.season >= FALL:
        with PART.changing(play.state) as held:
            held.corsairs, held.cowed, held.knights = {}, set(), None
