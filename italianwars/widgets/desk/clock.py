"""The negotiation clock of a house rule that has one: the players' vote, and the countdown."""

from anywidget import AnyWidget
from ipywidgets import DOMWidget, Dropdown
from traitlets import Int

from italianwars.views.house import Clock, clock
from italianwars.widgets.common import Page, badge, column, macros, row, styled, text
from italianwars.widgets.desk.frame import Desk, heading

CLOCK = "Clock"


class Countdown(AnyWidget):
    """It runs in the browser. A new `start` sets it going, and it keeps time between tabs."""

    _esm = """
    export default () => {
      let due = 0;
      return {
        initialize({ model }) {
          model.on("change:start", () => {
            due = model.get("start") && Date.now() + 1000 * model.get("seconds");
          });
        },
        render({ model, el }) {
          const show = () => {
            const left = due ? Math.ceil(Math.max(0, due - Date.now()) / 1000)
                             : model.get("seconds");
            const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
            el.textContent = left ? time : "Time is up";
            el.classList.toggle("iw-late", left <= 30);
          };
          const ticking = setInterval(show, 200);
          show();
          return () => clearInterval(ticking);
        },
      };
    };
    """
    seconds = Int().tag(sync=True)
    start = Int().tag(sync=True)  # 0 while it stands


class Ballot:
    def __init__(self, page: Page, rule: Clock, powers: list[str]) -> None:
        options = {"no vote": 0} | {f"{minutes} minutes": minutes for minutes in rule.minutes}
        self._rule, self._result = rule, text("", "grow")
        self.votes = {power: styled(Dropdown(options=options), "fate") for power in powers}
        self.countdown = styled(Countdown(), "countdown")
        lines = (
            row(text(badge(x), "who"), vote, classes="person") for x, vote in self.votes.items()
        )
        buttons = (
            page.button("Start", self.start, "primary large"),
            page.button("Reset", self.reset),
        )
        self.widget = row(
            column(heading("The vote"), *lines, classes="card tight"),
            column(
                heading("Negotiation"),
                self.countdown,
                row(self._result, *buttons),
                classes="card grow",
            ),
            classes="top",
        )
        page.keep_up(self.reset, *self.votes.values())

    def reset(self) -> None:
        cast = [vote.value for vote in self.votes.values()]
        count = {minutes: cast.count(minutes) for minutes in self._rule.minutes}
        minutes = self._rule.decide(count)
        self.countdown.start, self.countdown.seconds = 0, 60 * minutes
        self._result.value = str(macros("desk").tally(count, minutes))

    def start(self) -> None:
        self.countdown.start += 1


def clock_tab(desk: Desk) -> DOMWidget:
    if not (rule := clock(desk.seen.game)):
        return text("This game has no clock.", "card")
    return desk.kept(CLOCK, lambda: Ballot(desk.page, rule, desk.seen.before.powers)).widget
