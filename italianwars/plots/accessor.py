"""`campaign.plot`: every chart and map of a campaign, from its tables."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from italianwars.analysis.accounts import flows, turns_of
from italianwars.campaign.frames import Frames
from italianwars.campaign.results import START
from italianwars.campaign.spelling import unknown
from italianwars.errors import InputError
from italianwars.notation.headings import power_named
from italianwars.plots.canvas import chart_png, shown_axes, turn_title
from italianwars.plots.flows import flow_bars
from italianwars.plots.lines import power_lines
from italianwars.views.scene import Scene
from italianwars.views.scenes import position_scene, prestige_scene

Powers = str | Iterable[str] | None


class CampaignPlots:
    """Each draws on `ax`, or else on a new pyplot figure, and returns the Axes.

    `powers` is a name or a list of names, and by default all of them.
    """

    def __init__(self, frames: Frames) -> None:
        self._frames = frames

    def treasury(self, *, powers: Powers = None, ax: Axes | None = None) -> Axes:
        """Ducats in hand, turn by turn."""
        return self._lines("florins", powers, ax)

    def debt(self, *, powers: Powers = None, ax: Axes | None = None) -> Axes:
        """Ducats owed to the bank, turn by turn."""
        return self._lines("debt", powers, ax)

    def prestige(self, *, powers: Powers = None, ax: Axes | None = None) -> Axes:
        """Prestige, turn by turn."""
        return self._lines("prestige", powers, ax)

    def influence(self, *, powers: Powers = None, ax: Axes | None = None) -> Axes:
        """Influence, turn by turn."""
        return self._lines("influence", powers, ax)

    def victory_points(self, *, powers: Powers = None, ax: Axes | None = None) -> Axes:
        """Victory points, turn by turn."""
        return self._lines("victory_points", powers, ax)

    def provinces(self, *, powers: Powers = None, ax: Axes | None = None) -> Axes:
        """The number of provinces controlled, turn by turn."""
        return self._lines("provinces", powers, ax)

    def army_points(self, *, powers: Powers = None, ax: Axes | None = None) -> Axes:
        """The points of armies and garrisons, turn by turn."""
        return self._lines("army_points", powers, ax)

    def income_and_spending(
        self,
        period: int | str | None = None,
        *,
        all_else: bool = False,
        powers: Powers = None,
        ax: Axes | None = None,
    ) -> Axes:
        """The ledger by kind, over a year, a turn or all turns. `all_else` opens that column."""
        chosen, history = self._chosen(powers), self._frames.history
        turns = turns_of(period, [str(turn) for turn in history["turn"].unique()[1:]])
        ends = dict.fromkeys(turn_title(turn) for turn in turns[:1] + turns[-1:])
        span = " to ".join(ends) or "before the first turn"
        sums = flows(self._frames.ledger, chosen, turns)
        last = history[history["turn"] == (turns or [START])[-1]]
        out = set(last.loc[last["eliminated"], "power"])
        return flow_bars(ax or shown_axes(), sums, chosen, span, out, all_else=all_else)

    def control(self, *, ax: Axes | None = None) -> Axes:
        """The map: who holds each province, and the units."""
        last = self._frames.past[-1]
        scene = position_scene(self._frames.game, last.state(), turn_title(last.name), "Control")
        return self._map(scene, ax)

    def prestige_map(self, *, ax: Axes | None = None) -> Axes:
        """The map, with each province shaded by its controller's prestige."""
        last = self._frames.past[-1]
        return self._map(prestige_scene(self._frames.game, last.state(), turn_title(last.name)), ax)

    def orders(self, *, ax: Axes | None = None) -> Axes:
        """The map of the last turn's orders and battles."""
        last = self._frames.past[-1]
        return self.control(ax=ax) if last.name == START else self._map(last.scene(), ax)

    def __repr__(self) -> str:
        return f"<Plots: {', '.join(x for x in vars(type(self)) if not x.startswith('_'))}>"

    def _lines(self, column: str, powers: Powers, ax: Axes | None) -> Axes:
        history = self._frames.history
        rows = history[history["power"].isin(self._chosen(powers))]
        return power_lines(ax or shown_axes(), rows, column)

    def _map(self, scene: Scene, ax: Axes | None) -> Axes:
        from italianwars.plots.map import draw_map  # geopandas is slow to load

        own = self._frames.folder.map
        return draw_map(scene, own if own.is_dir() else None, ax or shown_axes())

    def _chosen(self, powers: Powers) -> list[str]:
        everyone = [str(power) for power in self._frames.history["power"].unique()]
        names = [powers] if isinstance(powers, str) else [] if powers is None else list(powers)
        found = {str(name): power_named(str(name), everyone) for name in names}
        if strangers := [name for name, power in found.items() if power is None]:
            raise InputError(*(unknown("powers", "power", name, everyone) for name in strangers))
        return list(dict.fromkeys(filter(None, found.values()))) or everyone


def campaign_png(frames: Frames) -> bytes:
    """How a campaign draws itself in a notebook."""
    from italianwars.plots.map import NOTEBOOK_WIDTH, map_axes

    return chart_png(CampaignPlots(frames).control(ax=map_axes()), NOTEBOOK_WIDTH)
