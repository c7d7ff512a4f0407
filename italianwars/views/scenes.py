"""The maps of a state and of a turn, made from public facts alone."""

from collections.abc import Iterable

from msgspec.structs import replace

from italianwars.core.board import Board
from italianwars.core.events import Event
from italianwars.core.game import Game, board_of
from italianwars.core.hooks import hook
from italianwars.core.orders import Order
from italianwars.core.outcome import Outcome, Waiting
from italianwars.core.state import State
from italianwars.core.units import Unit
from italianwars.rules.battles.events import BattleCalled, BattleDecided
from italianwars.rules.disasters import DisasterRolled
from italianwars.rules.movement.convoys import Convoy
from italianwars.rules.movement.events import OrderResult, Reason
from italianwars.rules.movement.orders import Advance, UnitOrder
from italianwars.rules.movement.retreats import Retreat, Retreated
from italianwars.rules.movement.strategic import MovedStrategically, Strategic
from italianwars.rules.movement.supports import Support, SupportPower
from italianwars.views import house
from italianwars.views.knowledge import known_state
from italianwars.views.scene import Arrow, Clash, Counter, Mark, Network, Scene, Shading
from italianwars.views.standings import standings


def board_scene(board: Board, title: str) -> Scene:
    """The board as printed, with nothing on it."""
    areas = board.areas.values()
    return Scene(
        title=title,
        cities={area.name: area.city for area in areas if area.city},
        walls={area.name: 1 for area in areas if area.fortified},
        ports=frozenset(area.name for area in areas if area.port),
        network=Network(
            areas=tuple(board.areas),
            seas=tuple(area.name for area in areas if not area.is_province),
            borders=tuple((border.a, border.b) for border in board.borders),
        ),
    )


def position_scene(game: Game, state: State, title: str, subtitle: str = "") -> Scene:
    """Control, units, cities and walls, with victory points in the key."""
    marks = {
        "siege": [area for area, unit in state.field_units.items() if unit.siege],
        "rebellion": list(state.rebellions),
        "famine": list(state.famine),
        "works": list(state.forces.works),
    }
    return replace(
        board_scene(board_of(game, state), title),
        subtitle=subtitle,
        legend={
            each.power: f"{each.victory_points} VP"
            for each in standings(game, state)
            if not each.eliminated
        },
        control=dict(sorted(state.control.items())),
        walls=dict(sorted(state.walls.items())),
        counters=counters_of(state.units()),
        marks=(
            *(Mark(kind, area) for kind, places in marks.items() for area in sorted(places)),
            *(house.marks(game, known_state(game, state, None)) if game.rules else ()),
        ),
    )


def counters_of(units: Iterable[Unit]) -> tuple[Counter, ...]:
    return tuple(Counter(unit.power, unit.kind, unit.area) for unit in units)


def turn_scene(game: Game, outcome: Outcome) -> Scene:
    """The turn's orders and battles, over the positions that it has come to."""
    waiting = isinstance(outcome, Waiting)
    return events_scene(game, outcome.state, outcome.events, str(outcome.turn), waiting=waiting)


@hook
def events_scene(
    game: Game, state: State, events: Iterable[Event], title: str, *, waiting: bool
) -> Scene:
    """The map of a turn's public events."""
    public = [event for event in events if event.public]
    subtitle = "The turn waits: positions so far" if waiting else "Positions at the season's end"
    scene = position_scene(game, state, title, subtitle)
    plagued = (
        Mark("plague", area)
        for event in public
        if isinstance(event, DisasterRolled) and event.disaster == "plague"
        for area in event.areas
    )
    return replace(
        scene,
        arrows=tuple(filter(None, map(_arrow, public))),
        clashes=_clashes(public),
        marks=(*scene.marks, *plagued),
    )


def prestige_scene(game: Game, state: State, subtitle: str) -> Scene:
    """Each province shaded by its controller's prestige."""
    prestige = {power: state.balance(power, "prestige") for power in state.powers}
    shading = {area: float(prestige[power]) for area, power in sorted(state.control.items())}
    return replace(
        position_scene(game, state, "Prestige", subtitle),
        legend={
            power: str(points) for power, points in sorted(prestige.items(), key=lambda x: -x[1])
        },
        counters=(),
        marks=(),
        shading=Shading("Prestige", shading),
    )


def order_arrow(
    power: str, order: UnitOrder, route: tuple[str, ...] = (), *, succeeded: bool = True
) -> Arrow | None:
    """The arrow of an order, if it is one that points anywhere."""
    start = order.unit.area
    match order:
        case Advance(to=to):
            return Arrow(power, "advance", (start, *route, to), succeeded)
        case Support(supported=supported, to=to):
            return Arrow(power, "support", (start, to or supported.area), succeeded)
        case SupportPower(to=to):
            return Arrow(power, "support", (start, to), succeeded)
        case Convoy(army=army, to=to):
            return Arrow(power, "convoy", (army.area, start, to), succeeded)
    return None


def plan_arrow(power: str, order: Order, *, legal: bool = True) -> Arrow | None:
    """The arrow of an order that is still only written."""
    if isinstance(order, Strategic):
        return Arrow(power, "strategic", (order.unit.area, order.to), legal)
    if isinstance(order, Retreat):
        return Arrow(power, "retreat", (order.unit.area, *order.choices[:1]), legal)
    return order_arrow(power, order, succeeded=legal) if isinstance(order, UnitOrder) else None


def _arrow(event: Event) -> Arrow | None:
    match event:
        case OrderResult() if event.reason not in (Reason.IMPOSSIBLE, Reason.HALTED):
            if isinstance(event.order, Convoy) and event.succeeded:
                return None  # the army's own arrow runs through this sea
            stands = event.succeeded or event.undecided
            return order_arrow(event.power, event.order, event.route, succeeded=stands)
        case Retreated() if not event.into_city:
            return Arrow(event.power, "retreat", (event.unit.area, event.to))
        case MovedStrategically():
            return Arrow(event.power, "strategic", event.path)
    return None


def _clashes(events: list[Event]) -> tuple[Clash, ...]:
    latest: dict[tuple[str, ...], Clash] = {}  # a province's battle follows its approach
    for event in events:
        if isinstance(event, BattleCalled):
            latest[event.battle.areas] = Clash(event.battle.areas)
        elif isinstance(event, BattleDecided):
            latest[event.battle.areas] = Clash(event.battle.areas, True, event.winner)
    return tuple(latest.values())
