"""The forms for rulings and for real dice."""

from ipywidgets import Checkbox, DOMWidget, Dropdown, IntText, SelectMultiple, Text
from msgspec.structs import replace

from italianwars.errors import InputError, Problem
from italianwars.model.game import Game
from italianwars.model.gm import AFTER, BEFORE, Ruling
from italianwars.model.gm.answers import BattleResult, RealDice
from italianwars.model.money import money
from italianwars.model.questions import Question
from italianwars.notation import read_money
from italianwars.views.rulings import desk_forms
from italianwars.views.rulings.fields import Field, RulingForm
from italianwars.widgets.common import column, html, row, styled, text
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.bench import offered, state_for
from italianwars.widgets.desk.frame import Desk, heading
from italianwars.widgets.desk.gm_file import gm_file_card
from italianwars.widgets.desk.state import RULINGS, DeskState

_NOBODY = object()  # a list whose value is None shows no choice at all


def takes_rulings(question: Question) -> bool:
    return question.open_ended and question.keyword in ("battle", "card")


def moments(seen: DeskState) -> dict[str, str]:
    """When a ruling may take effect. A question once answered can take more rulings."""
    names = [each.name for each in seen.questions if takes_rulings(each)]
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


class RulingPanel:
    """Each list holds only what can stand with the choices above it."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._filling, self._built = desk, False, ""
        self.title = _labelled(Dropdown(options=titles(desk.seen.game, BEFORE)), "Ruling")
        self.when = _labelled(Dropdown(options=moments(desk.seen)), "When")
        self.reason = _labelled(Text(placeholder="optional; the players will read it"), "Reason")
        self.secret = Checkbox(description="Secret: told only to the powers it names")
        self.controls: list[DOMWidget] = []
        self._fields, self.line = column(), text(classes="grow")
        self.widget = column(self.when, self.title, self._fields, self.reason, self.secret)
        for control in (self.when, self.title, self.reason, self.secret):
            desk.page.watch(control, self.fill)
        self.fill()

    @property
    def _form(self) -> RulingForm:
        return desk_forms(self._desk.seen.game)[self.title.value]

    def ruling(self) -> Ruling:
        form = self._form
        pairs = list(zip(form.fields, self.controls, strict=True))
        if any(field.kind == "one" and not control.options for field, control in pairs):
            raise InputError(Problem("Ruling", "there is nothing for it to change now.", ""))
        made = form.make(*(_value(field, control) for field, control in pairs))
        reason = _words(self.reason.value)
        return replace(made, when=self.when.value, reason=reason, secret=self.secret.value)

    def fill(self) -> None:
        if self._filling:
            return
        self._filling = True
        try:
            self._offer()
            self.line.value = str(html("<code>{}</code>", self.ruling()))
        except InputError as error:
            self.line.value = str(html('<span class="iw-warn">{}</span>', error))
        finally:
            self._fields.children = self.controls
            self._filling = False

    def _build(self) -> None:
        self.controls = [_control(field) for field in self._form.fields]
        for control in self.controls:
            self._desk.page.watch(control, self.fill)
        self._built = self.title.value

    def _offer(self) -> None:
        seen = self._desk.seen
        _set_options(self.when, moments(seen))
        _set_options(self.title, {title: title for title in titles(seen.game, self.when.value)})
        if self.title.value != self._built:
            self._build()
        form = self._form
        state = state_for(seen, self.when.value)
        chosen: list[object] = []
        for field, control in zip(form.fields, self.controls, strict=True):
            if field.options:
                _set_options(control, offered(form, seen.game, state, chosen))
                if not control.options:
                    return
            chosen.append(_value(field, control) if field.options else field.default)


def rulings_tab(desk: Desk) -> DOMWidget:
    panel = _panel(desk)
    panel.fill()

    def make() -> None:
        ruling = panel.ruling()
        if asked := next((x for x in desk.seen.questions if x.name == ruling.when), None):
            clerk.answer(desk.seen, asked, [str(ruling)])
        else:
            clerk.add_lines(desk.seen, [str(ruling)])
        panel.reason.value = ""
        desk.done(f"Entered: {ruling}")

    foot = row(panel.line, desk.button("Make the ruling", make, "primary"))
    form = column(heading("Make a ruling"), panel.widget, foot, classes="card grow form")
    return row(form, column(gm_file_card(desk), _dice(desk), classes="grow"), classes="top")


def rule_in_answer(desk: Desk, question: Question) -> None:
    panel = _panel(desk)
    panel.fill()
    panel.when.value = question.name
    desk.show(RULINGS)


def _panel(desk: Desk) -> RulingPanel:
    return desk.kept("ruling", lambda: RulingPanel(desk))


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

    def enter() -> None:
        line = str(RealDice(f"roll {name.value}", tuple(die.value for die in faces.children)))
        clerk.add_lines(desk.seen, [line])
        desk.done(f"Entered: {line}")

    offer()
    desk.page.watch(name, offer)
    return column(title, row(name, faces, desk.button("Enter the roll", enter)), classes="card")


def _labelled(control: DOMWidget, label: str) -> DOMWidget:
    control.description = label
    return styled(control, "wide")


def _control(field: Field) -> DOMWidget:
    if field.options:
        return _labelled(Dropdown() if field.kind == "one" else SelectMultiple(), field.label)
    if field.kind == "number":
        return _labelled(IntText(field.default, continuous_update=True), field.label)
    start = money(field.default) if isinstance(field.default, int) else field.default
    return _labelled(Text(start), field.label)


def _set_options(control: DOMWidget, options: dict[str, object] | dict[str, str]) -> None:
    """What was chosen stays chosen, if it is still on offer."""
    pairs = tuple((name, _NOBODY if value is None else value) for name, value in options.items())
    if control.options != pairs:
        label = control.label
        control.options = pairs
        if isinstance(control, Dropdown) and pairs:
            control.label = label if label in options else pairs[0][0]


def _value(field: Field, control: DOMWidget) -> object:
    if field.kind == "money":
        try:
            return read_money(control.value)
        except ValueError as fault:
            raise InputError(Problem(field.label, str(fault), "")) from None
    if field.kind == "words":
        return _words(control.value)
    return None if control.value is _NOBODY else control.value


def _words(typed: str) -> str:
    """Fit to stand between double quotes."""
    return " ".join(typed.translate(dict.fromkeys(map(ord, '"“”„«»'), "'")).split())
