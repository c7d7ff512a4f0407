"""The account of a turn that the season notebook shows, a call for each cell.

Campaigns keep their own copy of the notebook, so these calls must go on working.
"""

from collections.abc import Iterable

from IPython.display import HTML, Image

from italianwars.model.events import Event
from italianwars.model.money import money
from italianwars.papers.templates import template
from italianwars.plots.canvas import chart_png
from italianwars.plots.flows import flows_chart
from italianwars.plots.lines import treasury_chart
from italianwars.plots.map import map_png
from italianwars.runner.staged import StagedTurn
from italianwars.views.headlines import headlines
from italianwars.views.notices import acts_of, notices
from italianwars.views.orders import order_rows
from italianwars.views.scenes import prestige_scene, turn_scene
from italianwars.views.standings import standings

WIDTH = 962  # of a picture on the page, in pixels: that of the panels of text


class Season:
    """A turn, played when it is opened. It shows the GM everything, secrets included."""

    def __init__(self, campaign: str = ".", turn: str = "") -> None:
        self._staged = StagedTurn.open(campaign, turn)
        self._game, self._outcome = self._staged.game, self._staged.outcome
        self._acts = acts_of(self._outcome.events)
        self._parts = template("record/parts.html").module

    def title(self) -> HTML:
        outcome, questions = self._outcome, self._outcome.questions
        status = "The game is over." if outcome.state.over else f"{outcome.state.turn} is next."
        if questions:
            status = "The turn waits for answers, and nothing is sealed."
        news = headlines(outcome.events)
        return self._html("title", self._staged.name, outcome.turn, status, news, questions)

    def map(self) -> Image:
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
        return _picture(chart_png(treasury_chart(self._staged.scores())))

    def income_and_spending(self) -> Image:
        """For the year so far."""
        ledger, year = self._staged.ledger(), self._outcome.turn.year
        this_year = ledger[ledger["turn"].str.startswith(f"{year}-")]
        chart = flows_chart(this_year, self._outcome.state.powers, f"{year} so far")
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
        """Write the papers, and mark the run as complete: without this nothing is sealed."""
        self._staged.finish()

    def _account(self, events: Iterable[Event], otherwise: str) -> HTML:
        return self._html("account", notices(events), otherwise)

    def _html(self, part: str, *values: object) -> HTML:
        return HTML(str(getattr(self._parts, part)(*values)))


def _picture(png: bytes) -> Image:
    return Image(png, format="png", width=WIDTH)
