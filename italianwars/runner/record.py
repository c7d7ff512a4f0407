"""The account of a turn that the season notebook shows, a call for each cell.

Campaigns keep their own copy of the notebook, so these calls must go on working.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from IPython.display import HTML, Image

from italianwars.campaign.frames import Frames
from italianwars.core.events import Event
from italianwars.core.money import money
from italianwars.core.questions import Question
from italianwars.plots.accessor import CampaignPlots
from italianwars.plots.canvas import chart_axes, chart_png
from italianwars.plots.map import map_png
from italianwars.runner.parts import part
from italianwars.runner.staged import StagedTurn
from italianwars.views.headlines import headlines
from italianwars.views.notices import acts_of, notices
from italianwars.views.orders import order_rows
from italianwars.views.scenes import prestige_scene, turn_scene
from italianwars.views.standings import standings

if TYPE_CHECKING:
    from italianwars.runner.seal_button import SealButton

RECENT = 24  # turns in a record's charts, so that a late turn costs no more than an early one
WIDTH = 962  # of a picture on the page, in pixels: that of the panels of text


class TurnReport:
    """A turn, played when it is opened. It shows the GM everything, secrets included."""

    def __init__(self, campaign: str = ".", turn: str = "") -> None:
        self._staged = StagedTurn.open(campaign, turn)
        self._game, self._outcome = self._staged.game, self._staged.outcome
        self._acts = acts_of(self._outcome.events)
        self.frames: Frames = self._staged.frames
        self.questions: tuple[Question, ...] = self._outcome.questions
        self.ready_battles = self._outcome.ready_battles

    def title(self) -> HTML:
        outcome, questions = self._outcome, self.questions
        status = "The game is over." if outcome.state.over else f"{outcome.state.turn} is next."
        if questions:
            status = "The turn waits for answers, and nothing is sealed."
        elif self._staged.previewed:
            status = "The turn has all that it needs."
        mode, news = self._mode(), headlines(outcome.events)
        title = part("title", self._staged.name, outcome.turn, status, news, questions)
        return _Panel(part("banner", *mode) + title, ": ".join(mode)) if mode else HTML(title)

    def map(self) -> Image:
        self._staged.hand_over_map()
        scene = turn_scene(self._game, self._outcome)
        return _picture(self._staged.draw(scene))

    def before_the_march(self) -> HTML:
        return self._account(self._acts.before, "Nothing was done before the armies marched.")

    def orders(self) -> HTML:
        return self._html("orders", order_rows(self._outcome.events))

    def battles(self) -> HTML:
        return self._account(self._acts.battles, "No armies met.")

    def aftermath(self) -> HTML:
        return self._account(self._acts.after, "Nothing followed.")

    def treasuries(self) -> Image:
        return _picture(chart_png(self._plots().treasury(ax=chart_axes())))

    def income_and_spending(self) -> Image:
        """For the year so far."""
        chart = self._plots().income_and_spending(self._outcome.turn.year, ax=chart_axes())
        return _picture(chart_png(chart))

    def standings(self) -> HTML:
        state = self._outcome.state
        table = standings(self._game, state)
        treasuries = {each.power: money(state.balance(each.power)) for each in table}
        return self._html("standings", table, treasuries)

    def prestige(self) -> Image:
        scene = prestige_scene(self._game, self._outcome.state, str(self._outcome.turn))
        return _picture(map_png(scene, self._staged.map_folder, width=1400))

    def dice(self) -> HTML:
        return self._html("dice", self._outcome.rolls)

    def finish(self) -> None:
        """Mark the run as complete: without this nothing is sealed."""
        self._staged.finish()

    def seal_button(self) -> "HTML | SealButton":
        """Under a preview, a button that runs this turn. Otherwise a line on how it stands."""
        staged, turn = self._staged, self._outcome.turn
        if not (mode := self._mode()):
            end = "waits for answers, and is not sealed" if self.questions else "is sealed"
            return self._html("lines", [f"{turn} {end}."])
        if not staged.previewed or self._in_a_copy():
            return _Panel(part("banner", *mode), ": ".join(mode))
        from italianwars.runner.seal_button import SealButton  # a run does without ipywidgets

        label = f"Run {turn} up to its questions" if self.questions else f"Seal {turn}"
        words = f"{mode[1]} The button does what campaign.run(turn='{turn.slug}') does."
        notice = f"{mode[0]}: {words}", part("banner", mode[0], words)
        return SealButton(staged.folder, turn, staged.previewed, label, notice)

    def _mode(self) -> tuple[str, str] | None:
        """What a notebook that is run by hand must say of itself."""
        turn = self._outcome.turn
        if self._staged.previewed:
            return "PREVIEW", f"{turn} is not sealed, and nothing has been written."
        if not self._staged.stage:
            return "REPLAY", f"{turn} was sealed earlier, and nothing has been written."
        return None

    def _in_a_copy(self) -> bool:
        """Whether this is a notebook that a run left, which is for reading."""
        folder = self._staged.folder
        kept = folder.turns, folder.undone, folder.outbox
        return any(Path.cwd().resolve().is_relative_to(place) for place in kept)

    def _plots(self) -> CampaignPlots:
        return CampaignPlots(self.frames.within(len(self.frames.past) - 1, RECENT))

    def _account(self, events: Iterable[Event], otherwise: str) -> HTML:
        return self._html("account", notices(events), otherwise)

    def _html(self, name: str, *values: object) -> HTML:
        return HTML(part(name, *values))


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
