"""The forms for rulings and for real dice."""

from contextlib import suppress
from functools import partial

from ipywidgets import Checkbox, DOMWidget, Dropdown
from msgspec.structs import replace

from italianwars.core.answers import Answers
from italianwars.core.forms import quotable
from italianwars.core.game import Game
from italianwars.core.gm import AFTER, BEFORE, RealDice, Ruling
from italianwars.core.questions import Question
from italianwars.core.state import State
from italianwars.core.turn import TurnContext
from italianwars.errors import InputError, Problem
from italianwars.rules.battles.battle import BattleResult
from italianwars.rules.rulings import rule_before
from italianwars.season.rehearsal import REHEARSAL_DICE
from italianwars.views.forms.filling import desk_forms, fill_ruling
from italianwars.widgets.common import box, column, macros, row, styled, text
from italianwars.widgets.common.fields import FieldControls
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.frame import Desk, heading
from italianwars.widgets.desk.gm_file import enter_with_warning, gm_file_card
from italianwars.widgets.desk.state import RULINGS, DeskState


def moments(seen: DeskState) -> dict[str, str]:
    """When a ruling may take effect. A question once answered can take more rulings."""
    names = [each.name for each in seen.questions if each.TAKES_RULINGS]
    for entry in (line.entry for line in seen.lines):
        names += [entry.when] if isinstance(entry, Ruling) else []
        names += [entry.name] if isinstance(entry, BattleResult) else []
    answers = {f"In answer to {name}": name for name in names if name not in (BEFORE, AFTER)}
    return {"Before the Returns are read": BEFORE, "After the turn's play": AFTER} | answers


def titles(game: Game, when: str) -> list[str]:
    """The rulings that may be made then."""
    marching = when.startswith("battle ")
    return [
        title for title, form in desk_forms(game).items() if not (marching and form.moves_units)
    ]


def state_for(seen: DeskState, when: str) -> State:
    """What a ruling made then would find, as far as is yet known."""
    if when != BEFORE and seen.outcome:
        return seen.outcome.state
    play = TurnContext(seen.game, seen.before, REHEARSAL_DICE, Answers(seen.lines))
    with suppress(InputError):
        rule_before(play)
    return play.state


class RulingPanel:
    """Each list holds only what can stand with the choices above it."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.title = _labelled(Dropdown(options=titles(desk.seen.game, BEFORE)), "Ruling")
        self.when = _labelled(Dropdown(options=moments(desk.seen)), "When")
        self.reason = _labelled(box(placeholder="optional; the players will read it"), "Reason")
        self.secret = Checkbox(description="Secret: told only to the powers it names")
        self._forms: dict[str, FieldControls] = {}
        self._fields, self.line = column(), text(classes="grow")
        self.widget = column(self.when, self.title, self._fields, self.reason, self.secret)
        desk.page.keep_up(self.fill, self.when, self.title, self.reason, self.secret)

    @property
    def fields(self) -> FieldControls:
        if self.title.value not in self._forms:
            self._forms[self.title.value] = FieldControls(self._desk.page, self.fill)
        return self._forms[self.title.value]

    def ruling(self) -> Ruling:
        if not self._filled.line:
            raise InputError(Problem("Ruling", self._filled.wanting, ""))
        when, reason = self.when.value, quotable(self.reason.value)
        return replace(self._filled.line, when=when, reason=reason, secret=self.secret.value)

    def fill(self) -> None:
        seen = self._desk.seen
        with self._desk.page.showing():
            _set_options(self.when, moments(seen))
            _set_options(self.title, {title: title for title in titles(seen.game, self.when.value)})
        form, state = desk_forms(seen.game)[self.title.value], state_for(seen, self.when.value)
        self._filled = filled = fill_ruling(form, seen.game, state, self.fields.given)
        self.fields.show(filled.fields)
        self._fields.children = [self.fields.widget]
        drawn = macros("common")
        self.line.value = str(
            drawn.code(self.ruling()) if filled.line else drawn.toned(filled.wanting, "warn")
        )


def rulings_tab(desk: Desk) -> DOMWidget:
    panel = _panel(desk)

    def enter(when: str, line: str) -> None:
        if asked := next((x for x in desk.seen.questions if x.name == when), None):
            clerk.answer(desk.seen, asked, [line])
        else:
            clerk.add_lines(desk.seen, [line])
        panel.reason.value, panel.secret.value = "", False
        desk.done(f"Entered: {line}")

    def make() -> None:
        ruling = panel.ruling()
        enter_with_warning(desk, str(ruling), partial(enter, ruling.when))

    foot = row(panel.line, desk.button("Make the ruling", make, "primary"))
    form = column(heading("Make a ruling"), panel.widget, foot, classes="card grow form")
    return row(form, column(gm_file_card(desk), _dice(desk), classes="grow"), classes="top")


def rule_in_answer(desk: Desk, question: Question) -> None:
    _panel(desk).when.value = question.name
    desk.show(RULINGS)


def _panel(desk: Desk) -> RulingPanel:
    panel = desk.kept("ruling", lambda: RulingPanel(desk))
    panel.fill()
    return panel


def _dice(desk: Desk) -> DOMWidget:
    title = heading("Real dice", "in place of the program's")
    rolls = {each.name: each for each in (desk.seen.outcome.rolls if desk.seen.outcome else ())}
    if not rolls:
        return column(title, text("The turn has come to no roll yet.", "small"), classes="card")
    name, faces = styled(Dropdown(options=list(rolls)), "grow"), row()

    def offer() -> None:
        dice = rolls[name.value].sides
        faces.children = [
            styled(Dropdown(options=range(1, die + 1), description=f"D{die}"), "die")
            for die in dice
        ]

    def roll() -> None:
        line = str(RealDice(f"roll {name.value}", tuple(die.value for die in faces.children)))
        enter_with_warning(desk, line, desk.enter)

    desk.page.keep_up(offer, name)
    return column(title, row(name, faces, desk.button("Enter the roll", roll)), classes="card")


def _labelled(control: DOMWidget, label: str) -> DOMWidget:
    control.description = label
    return styled(control, "wide")


def _set_options(control: Dropdown, options: dict[str, str]) -> None:
    """What was chosen stays chosen, if it is still on offer."""
    if control.options != tuple(options.items()):
        label, control.options = control.label, tuple(options.items())
        control.label = label if label in options else next(iter(options))
