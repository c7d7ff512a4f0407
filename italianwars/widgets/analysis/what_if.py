"""What the GM may change in a forecast: the odds of battles, and any power's orders."""

from collections import Counter

from ipywidgets import BoundedIntText, Checkbox, Dropdown, Textarea

from italianwars.analysis.outlook import DRAW, Fixture, Odds, Outlook
from italianwars.core.english import apportioned
from italianwars.core.returns import Return
from italianwars.errors import InputError, Problem
from italianwars.widgets.common import Page, badge, column, macros, row, styled, text

MOST_BATTLES = 12


class BattleOdds:
    """A battle's results in the last forecast, as percentages that the GM may overwrite."""

    def __init__(self, page: Page, fixture: Fixture) -> None:
        self.name, sides = fixture
        self.fixed = styled(Checkbox(description="Use my odds", indent=False), "tick")
        self.boxes = {x: styled(BoundedIntText(max=100), "weight") for x in (*sides, DRAW)}
        self._title = text(classes="grow")
        lines = (
            row(text("A draw" if x == DRAW else badge(x), "grow"), box, text("%"))
            for x, box in self.boxes.items()
        )
        self.widget = column(row(self._title, self.fixed), *lines, classes="battle")
        for box in self.boxes.values():
            page.watch(box, lambda: setattr(self.fixed, "value", True))

    def show(self, results: Counter[str], runs: int) -> None:
        self._title.value = str(macros("analysis").battle(self.name, results.total(), runs))
        if not self.fixed.value:
            percents = apportioned([results[outcome] for outcome in self.boxes], 100)
            for box, percent in zip(self.boxes.values(), percents, strict=True):
                box.value = percent
            self.fixed.value = False

    def weights(self) -> dict[str, int]:
        weights = {outcome: box.value for outcome, box in self.boxes.items()}
        if not any(weights.values()):
            remedy = "Give one result a chance, or untick 'Use my odds'."
            raise InputError(Problem(f"The battle of {self.name}", "all its odds are 0.", remedy))
        return weights


class Battles:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._battles: dict[Fixture, BattleOdds] = {}
        self.widget = column(
            text("A forecast lists them here, to set their odds.", "small"), classes="battles"
        )

    def odds(self) -> Odds:
        return {key: each.weights() for key, each in self._battles.items() if each.fixed.value}

    def show(self, fought: dict[Fixture, Counter[str]], runs: int) -> None:
        kept = {key: each for key, each in self._battles.items() if each.fixed.value}
        self._battles = {
            key: kept.get(key) or BattleOdds(self._page, key)
            for key in (*list(fought)[:MOST_BATTLES], *kept)
        }
        for key, each in self._battles.items():
            each.show(fought.get(key, Counter()), runs)
        none = [text("No run had a battle.", "small")]
        self.widget.children = [each.widget for each in self._battles.values()] or none


class OtherOrders:
    """Returns to try in place of those sent. They are kept on the page alone."""

    def __init__(self, page: Page, outlook: Outlook) -> None:
        self._sent = {(each.power, each.second): each.text for each in outlook.returns}
        self._tried: dict[tuple[str, bool], str] = {}
        two = outlook.game.settings.has_two_returns(outlook.state.turn)
        seats = [
            (power + ", second Return" * second, (power, second))
            for power in outlook.state.powers
            for second in (False, True)[: 1 + two]
        ]
        self.seat = styled(Dropdown(options=seats), "grow")
        hint = "No Return is in, so a stand-in plays. Type orders to try."
        self.typed = styled(
            Textarea(rows=4, placeholder=hint, continuous_update=False), "wide typed"
        )
        self._note = text(classes="small")
        reset = page.button("Put back", self._put_back, "quiet")
        self.widget = column(row(self.seat, reset), self.typed, self._note)
        page.watch(self.seat, self._load)
        page.watch(self.typed, self._keep)
        self._load()

    def tried(self) -> list[Return]:
        return [Return(power, typed, second=n) for (power, n), typed in self._tried.items()]

    def _load(self) -> None:
        seat = self.seat.value
        self.typed.value = self._tried.get(seat, self._sent.get(seat, ""))

    def _keep(self) -> None:
        self._tried[self.seat.value] = self.typed.value
        if self.typed.value.split() == self._sent.get(self.seat.value, "").split():
            del self._tried[self.seat.value]
        powers = list(dict.fromkeys(power for power, _ in self._tried))
        self._note.value = str(macros("analysis").trying(powers)).strip()

    def _put_back(self) -> None:
        self.typed.value = self._sent.get(self.seat.value, "")
