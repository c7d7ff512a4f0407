"""The account of a turn that the season notebook shows, a call for each cell.

Campaigns keep their own copy of the notebook, so these calls must go on working.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from IPython.display import HTML, Image

from italianwars.campaign.config import seated
from italianwars.campaign.folder import Folder, campaign_root, read_turn
from italianwars.campaign.frames import Frames
from italianwars.campaign.history import history
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.record import Inputs
from italianwars.campaign.results import Results
from italianwars.campaign.sealing import STAGE_VARIABLE, Stage
from italianwars.core.events import Event
from italianwars.core.money import money
from italianwars.papers.results import public_scene
from italianwars.papers.turn_map import draw_turn_map
from italianwars.plots.accessor import CampaignPlots
from italianwars.plots.canvas import chart_axes, chart_png
from italianwars.plots.map import map_png
from italianwars.runner.parts import part
from italianwars.views.notices import acts_of, headlines, notices
from italianwars.views.orders import order_rows
from italianwars.views.player_view import view_of
from italianwars.views.scene import Scene
from italianwars.views.scenes import prestige_scene, turn_scene
from italianwars.views.standings import standings

if TYPE_CHECKING:
    from italianwars.runner.seal_button import SealButton

RECENT = 24  # turns in a record's charts, so that a late turn costs no more than an early one
WIDTH = 962  # of a picture on the page, in pixels: that of the panels of text


class TurnReport:
    """A turn, played when it is opened. It shows the GM everything, secrets included.

    It is the turn that `italianwars run` has staged. In a notebook that is run by hand, it is
    a replay of a sealed turn or a preview of the open one, and writes nothing.
    """

    def __init__(self, campaign: str = ".", turn: str = "") -> None:
        here = Path(campaign).resolve()
        self._folder = folder = Folder.open(campaign_root(here) or here)
        wanted = read_turn(turn) if turn else folder.open_turn()
        staged = os.environ.get(STAGE_VARIABLE)
        self._stage = Stage(folder.work / staged, wanted) if staged else None
        self._previewed: Inputs | None = None
        if self._stage or wanted in folder.sealed():
            record = self._stage.record if self._stage else folder.record(wanted)
            before = [each for each in folder.records() if each.turn < wanted]
            earlier = [(before[0] if before else record).opening, *(x.results for x in before)]
            self._game = record.game()
            self.outcome = record.inputs().resolve(self._game, earlier[-1].state(), folder.dice())
        else:
            folder.expect_open(wanted)
            opened, earlier = OpenTurn(folder), history(folder)
            self._game, self.outcome = opened.game, opened.preview()
            self._previewed = opened.inputs
        self._name = seated(folder.config(), self._game.tables.start).name
        past = [*earlier, Results.of(self.outcome.turn.slug, self._game, self.outcome)]
        self.frames = Frames(folder, past, self._game)
        self._acts = acts_of(self.outcome.events)
        self._drawn: tuple[Scene, bytes] | None = None

    def title(self) -> HTML:
        outcome, questions = self.outcome, self.outcome.questions
        status = "The game is over." if outcome.state.over else f"{outcome.state.turn} is next."
        if questions:
            status = "The turn waits for answers, and nothing is sealed."
        elif self._previewed:
            status = "The turn has all that it needs."
        mode, news = self._mode(), headlines(outcome.events)
        title = part("title", self._name, outcome.turn, status, news, questions)
        return _Panel(part("banner", *mode) + title, ": ".join(mode)) if mode else HTML(title)

    def map(self) -> Image:
        self._hand_over_map()
        return _picture(self._draw(turn_scene(self._game, self.outcome)))

    def before_the_march(self) -> HTML:
        return self._account(self._acts.before, "Nothing was done before the armies marched.")

    def orders(self) -> HTML:
        return HTML(part("orders", order_rows(self.outcome.events)))

    def battles(self) -> HTML:
        return self._account(self._acts.battles, "No armies met.")

    def aftermath(self) -> HTML:
        return self._account(self._acts.after, "Nothing followed.")

    def treasuries(self) -> Image:
        return _picture(chart_png(self._plots().treasury(ax=chart_axes())))

    def income_and_spending(self) -> Image:
        """For the year so far."""
        chart = self._plots().income_and_spending(self.outcome.turn.year, ax=chart_axes())
        return _picture(chart_png(chart))

    def standings(self) -> HTML:
        state = self.outcome.state
        table = standings(self._game, state)
        treasuries = {each.power: money(state.balance(each.power)) for each in table}
        return HTML(part("standings", table, treasuries))

    def prestige(self) -> Image:
        scene = prestige_scene(self._game, self.outcome.state, str(self.outcome.turn))
        return _picture(map_png(scene, self._folder.own_map(), width=1400))

    def dice(self) -> HTML:
        return HTML(part("dice", self.outcome.rolls))

    def finish(self) -> None:
        """Mark the run as complete: without this nothing is sealed."""
        if self._stage:
            self._hand_over_map()
            self._stage.marker.touch()

    def seal_button(self) -> "HTML | SealButton":
        """Under a preview, a button that runs this turn. Otherwise a line on how it stands."""
        turn = self.outcome.turn
        if not (mode := self._mode()):
            end = "waits for answers, and is not sealed" if self.outcome.questions else "is sealed"
            return HTML(part("lines", [f"{turn} {end}."]))
        if not self._previewed or self._in_a_copy():
            return _Panel(part("banner", *mode), ": ".join(mode))
        from italianwars.runner.seal_button import SealButton  # a run does without ipywidgets

        label = f"Run {turn} up to its questions" if self.outcome.questions else f"Seal {turn}"
        words = f"{mode[1]} The button does what campaign.run(turn='{turn.slug}') does."
        notice = f"{mode[0]}: {words}", part("banner", mode[0], words)
        return SealButton(self._folder, turn, self._previewed, label, notice)

    def _draw(self, scene: Scene) -> bytes:
        """The turn's map, drawn once for the notebook and the papers."""
        if self._drawn is None or self._drawn[0] != scene:
            self._drawn = scene, map_png(scene, self._folder.own_map())
        return self._drawn[1]

    def _hand_over_map(self) -> None:
        """For the papers, which the run is making meanwhile."""
        if self._stage and not self._stage.map.exists():
            scene = public_scene(view_of(self._game, self.outcome, None))
            drawn = draw_turn_map(scene, self._folder.own_map(), self._draw(scene))
            self._stage.map.write_bytes(msgspec.msgpack.encode(drawn))

    def _mode(self) -> tuple[str, str] | None:
        """What a notebook that is run by hand must say of itself."""
        turn = self.outcome.turn
        if self._previewed:
            return "PREVIEW", f"{turn} is not sealed, and nothing has been written."
        if not self._stage:
            return "REPLAY", f"{turn} was sealed earlier, and nothing has been written."
        return None

    def _in_a_copy(self) -> bool:
        """Whether this is a notebook that a run left, which is for reading."""
        kept = self._folder.turns, self._folder.undone, self._folder.outbox
        return any(Path.cwd().resolve().is_relative_to(place) for place in kept)

    def _plots(self) -> CampaignPlots:
        return CampaignPlots(self.frames.within(len(self.frames.past) - 1, RECENT))

    def _account(self, events: Iterable[Event], otherwise: str) -> HTML:
        return HTML(part("account", notices(events), otherwise))


Season = TurnReport  # the released name


class _Panel(HTML):
    """HTML that has words for a reader who is shown only plain text."""

    def __init__(self, html: str, words: str) -> None:
        super().__init__(html)  # type: ignore[no-untyped-call]
        self._words = words

    def __repr__(self) -> str:
        return self._words


def _picture(png: bytes) -> Image:
    return Image(png, format="png", width=WIDTH)
