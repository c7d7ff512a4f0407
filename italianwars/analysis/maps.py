"""Maps of chances over the present position."""

from msgspec.structs import replace

from italianwars.core.game import Game
from italianwars.core.state import State
from italianwars.rules.disasters import disaster_risk
from italianwars.views.scene import Scene, Shading
from italianwars.views.scenes import position_scene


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
