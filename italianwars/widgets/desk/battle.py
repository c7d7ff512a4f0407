"""A battle as its sheet: the result, concessions, and each force's losses."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ipywidgets import Checkbox, DOMWidget, ToggleButtons

from italianwars.campaign.files import discard, write_whole
from italianwars.core.gm import GmLine
from italianwars.core.sheets import Host
from italianwars.errors import InputError, Problem
from italianwars.game_data.text import read_text
from italianwars.reading.gm import read_gm
from italianwars.rules.battles.battle import BattleQuestion, BattleResult
from italianwars.rules.battles.losses import Loss
from italianwars.rules.battles.sheet import SendList
from italianwars.widgets.common import Page, badge, column, row, styled, text
from italianwars.widgets.common.markup import macros
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.club_night import field_form, reports
from italianwars.widgets.desk.forces import ForceForm
from italianwars.widgets.desk.frame import Desk, heading

_UNPLAYED = {
    "Draw": "draw",
    "Auto": "auto",
    "Dice": "dice",
    "Strength": "strength",
    "Postponed": "postponed",
}


class BattleForm:
    """`earlier` are lines already written about this battle, which the form starts from."""

    def __init__(self, page: Page, question: BattleQuestion, earlier: list[GmLine]) -> None:
        self.question, sheet = question, question.about
        entries = [line.entry for line in earlier]
        results = [each for each in entries if isinstance(each, BattleResult)]
        so_far = results[-1] if results else BattleResult(question.name, None)
        losses = {each.subject: each for each in entries if isinstance(each, Loss)}
        self._winners = {f"{x.power} wins": x.power for x in sheet.sides if x.army.troops}
        options = {"No result": None} | {words: words for words in self._winners} | _UNPLAYED
        given = f"{so_far.winner} wins" if so_far.winner else so_far.outcome
        self.result = ToggleButtons(options=options, value=None)
        self.result.value = given if given in options.values() else None
        self.no_losses = Checkbox(so_far.no_losses, description="No losses", indent=False)
        self.concedes = {
            side.power: Checkbox(
                side.power in so_far.conceded, description=f"{side.power} concedes", indent=False
            )
            for side in sheet.sides
        }
        self.forces = {
            side.power: [
                ForceForm(page, sheet.name, side.army, losses),
                *(ForceForm(page, sheet.name, each, losses) for each in side.supports),
            ]
            for side in sheet.sides
        }
        self.sides = row(*map(self._side, sheet.sides), classes="top sides")

        sent = {each.name: each.sent for each in entries if isinstance(each, SendList)}
        for force in self._every_force:
            force.restore_list(page, sent)

    @property
    def _every_force(self) -> list[ForceForm]:
        return [force for side in self.forces.values() for force in side]

    def watch(self, changed: Callable[[object], None]) -> None:
        for widget in (self.result, self.no_losses, *self.concedes.values()):
            widget.observe(changed, "value")
        for force in self._every_force:
            force.watch(changed)

    def so_far(self) -> str:
        """What is filled in, as lines of gm.txt, though they may not yet be enough."""
        conceded = tuple(power for power, box in self.concedes.items() if box.value)
        winner = self._winners.get(self.result.value)
        outcome: Any = "wins" if winner else self.result.value
        result = BattleResult(self.question.name, outcome, winner, conceded, self.no_losses.value)
        lists = (force.send_list() for force in self._every_force)
        losses = (loss for force in self._every_force for loss in force.losses())
        return "\n".join(map(str, filter(None, (*lists, result.body() and result, *losses))))

    def lines(self) -> list[str]:
        """The lines of gm.txt that a person would type for what is filled in."""
        forces = self._every_force
        lists = [str(sent) for force in forces if (sent := force.send_list())]
        losses = [str(loss) for force in forces for loss in force.losses()]
        conceded = tuple(power for power, box in self.concedes.items() if box.value)
        winner = self._winners.get(self.result.value)
        outcome = self.result.value
        if winner:
            outcome = "wins"
        if not (outcome or conceded):
            if lists and not losses:
                return lists
            raise self._fault("there is no result yet.", "Say who won, or who concedes.")
        played = outcome in ("wins", "draw")
        if losses and self.no_losses.value:
            raise self._fault("losses are entered, but 'No losses' is ticked.", "Clear one.")
        if played and not (losses or self.no_losses.value):
            raise self._fault("a game played needs its losses.", "Enter them, or tick 'No losses'.")
        result = BattleResult(self.question.name, outcome, winner, conceded, played and not losses)
        return [*lists, str(result), *losses]

    def _fault(self, what: str, remedy: str) -> InputError:
        return InputError(Problem(f"Battle of {self.question.about.name}", what, remedy))

    def _side(self, side: Host) -> DOMWidget:
        role = "defends" if side.occupant else f"advances from {side.army.area}"
        terms = "".join(f" · {label} {amount:+}" for label, amount in side.modifiers)
        aside = f"{role} · {side.points} points{terms}"
        title = text(macros("common").subheading(badge(side.power), aside), "grow")
        forces = (force.widget for force in self.forces[side.power])
        return column(row(title, self.concedes[side.power]), *forces, classes="grow side")


def battle_card(desk: Desk, question: BattleQuestion) -> DOMWidget:
    sheet = question.about
    earlier = [line for line in desk.seen.lines if _is_about(line, question)]
    key = (question.fingerprint, tuple(side.forces for side in sheet.sides))
    form = desk.kept(key, partial(_kept_form, desk, question, earlier))

    def enter() -> None:
        lines = form.lines()
        has_result = any(line.startswith(f"{question.name}:") for line in lines)
        clerk.answer(desk.seen, question, lines, [line.number for line in earlier if has_result])
        discard(_draft_file(desk, question))
        desk.done(f"The battle of {sheet.name} is entered.")

    ground = (" · ".join(filter(None, (each.town, each.terrain))) for each in sheet.ground)
    title = heading(f"Battle of {sheet.name}", " / ".join(filter(None, ground)))
    button = desk.button(f"Enter the battle of {sheet.name}", enter, "primary")
    result = row(styled(title, "grow"), form.result)
    return column(
        *reports(desk, question, earlier),
        result,
        *field_form(desk, sheet.name),
        form.sides,
        row(text(classes="grow"), form.no_losses, button),
        classes="card battle",
    )


def _draft_file(desk: Desk, question: BattleQuestion) -> Path:
    return desk.folder.unfinished / f"{desk.seen.turn.slug}-battle-{question.fingerprint}.txt"


def _kept_form(desk: Desk, question: BattleQuestion, earlier: list[GmLine]) -> BattleForm:
    """Each click is written down, so that a reload finds the form as it was."""
    draft = _draft_file(desk, question)
    with suppress(InputError):
        earlier = list(read_gm(read_text(draft), desk.seen.game, desk.seen.before))
    form = BattleForm(desk.page, question, earlier)
    form.watch(lambda _: write_whole(draft, form.so_far().encode()))
    return form


def _is_about(line: GmLine, question: BattleQuestion) -> bool:
    if isinstance(line.entry, Loss):
        return line.entry.battle == question.about.name
    return isinstance(line.entry, BattleResult) and line.entry.name == question.name
