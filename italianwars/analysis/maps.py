"""Maps of chances over the present position, and of a board outside any campaign."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from italianwars.core.board import Board
from italianwars.core.game import Game
from italianwars.core.state import State
from italianwars.core.units import Unit
from italianwars.rules.disasters import disaster_risk
from italianwars.rules.movement.events import OrderResult, Reason
from italianwars.views.scene import Counter, Network, Scene, Shading
from italianwars.views.scenes import order_arrow, position_scene


def shaded(
    game: Game, state: State, title: str, subtitle: str, label: str, chances: dict[str, float]
) -> Scene:
    scene = position_scene(game, state, title, subtitle)
    shading = Shading(label, chances, percent=True)
    return replace(scene, shading=shading, legend=dict.fromkeys(scene.legend, ""))


def risk_scene(game: Game, state: State, disaster: str) -> Scene:
    """The exact chance of ``famine`` or ``plague`` in a year (§13)."""
    risk = {area: float(x) for area, x in disaster_risk(game.tables, disaster).items() if x}
    label = f"Chance of {disaster} in a year"
    return shaded(game, state, disaster.capitalize(), f"The units of {state.turn}", label, risk)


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


def orders_scene(
    board: Board, units: Mapping[str, list[Unit]], results: Iterable[OrderResult]
) -> Scene:
    """Orders as they came out, over each power's units where they end."""
    arrows = (
        order_arrow(each.power, each.order, each.route, succeeded=each.succeeded)
        for each in results
        if each.reason is not Reason.IMPOSSIBLE
    )
    return replace(
        board_scene(board, "Orders"),
        subtitle="Positions after the moves",
        legend=dict.fromkeys(units, ""),
        counters=tuple(Counter(x.power, x.kind, x.area) for own in units.values() for x in own),
        arrows=tuple(filter(None, arrows)),
    )
