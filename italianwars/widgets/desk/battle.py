"""A battle as its sheet: its field, the players' reports, the result, and each force's losses."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ipywidgets import DOMWidget, ToggleButtons
from msgspec.structs import replace

from italianwars.campaign.files import discard, write_whole
from italianwars.campaign.received.replies import OfferedAnswer
from italianwars.core.gm import GmLine
from italianwars.core.sheets import Host
from italianwars.errors import InputError, Problem
from italianwars.game_data.text import read_text
from italianwars.papers.battle_sheet import table_plan
from italianwars.reading.gm import read_gm
from italianwars.rules.battles.battle import BattleQuestion, BattleResult
from italianwars.rules.battles.losses import Loss
from italianwars.rules.battles.tabletop.choices import PARTS
from italianwars.rules.battles.tabletop.fields import field_name
from italianwars.views.stakes import odds_in_words, stakes_in_words
from italianwars.widgets.common import Page, badge, box, column, macros, row, styled, text, tick
from italianwars.widgets.desk import clerk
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
        self.changed: Callable[[], object] = lambda: None
        entries = [line.entry for line in earlier]
        results = [each for each in entries if isinstance(each, BattleResult)]
        so_far = results[-1] if results else BattleResult(question.name, None)
        self._winners = {f"{x.power} wins": x.power for x in sheet.sides if x.army.troops}
        options = {"No result": None} | {words: words for words in self._winners} | _UNPLAYED
        given = f"{so_far.winner} wins" if so_far.winner else so_far.outcome
        self.result = ToggleButtons(options=options, value=None)
        self.result.value = given if given in options.values() else None
        self.no_losses = tick("No losses", so_far.no_losses)
        self.concedes = {
            x.power: tick(f"{x.power} concedes", x.power in so_far.conceded) for x in sheet.sides
        }
        for control in (self.result, self.no_losses, *self.concedes.values()):
            control.observe(self._tell, "value")
        form = partial(ForceForm, page, sheet.name, entries, self._tell)
        self.forces = {x.power: [form(x.army), *map(form, x.supports)] for x in sheet.sides}
        self.sides = row(*map(self._side, sheet.sides), classes="top sides")

    def so_far(self) -> str:
        """What is filled in, as lines of gm.txt, though they may not yet be enough."""
        lists, result, losses = self._entries()
        return "\n".join(filter(None, (*lists, result.body() and str(result), *losses)))

    def lines(self) -> list[str]:
        """The lines of gm.txt that a person would type for what is filled in."""
        lists, result, losses = self._entries()
        if not (result.outcome or result.conceded):
            if lists and not losses:
                return lists
            raise self._fault("there is no result yet.", "Say who won, or who concedes.")
        played = result.outcome in ("wins", "draw")
        if losses and result.no_losses:
            raise self._fault("losses are entered, but 'No losses' is ticked.", "Clear one.")
        if played and not (losses or result.no_losses):
            raise self._fault("a game played needs its losses.", "Enter them, or tick 'No losses'.")
        return [*lists, str(replace(result, no_losses=played and not losses)), *losses]

    def _entries(self) -> tuple[list[str], BattleResult, list[str]]:
        """The supports' changed lists, the result, and the losses."""
        forces = [force for side in self.forces.values() for force in side]
        conceded = tuple(power for power, box in self.concedes.items() if box.value)
        winner = self._winners.get(self.result.value)
        outcome: Any = "wins" if winner else self.result.value
        return (
            [str(sent) for force in forces if (sent := force.send_list())],
            BattleResult(self.question.name, outcome, winner, conceded, self.no_losses.value),
            [str(loss) for force in forces for loss in force.losses()],
        )

    def _tell(self, _: object) -> None:
        self.changed()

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
        *_reports(desk, question, earlier),
        result,
        *_field_form(desk, sheet.name),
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
    form.changed = lambda: write_whole(draft, form.so_far().encode())
    return form


def _is_about(line: GmLine, question: BattleQuestion) -> bool:
    if isinstance(line.entry, Loss):
        return line.entry.battle == question.about.name
    return isinstance(line.entry, BattleResult) and line.entry.name == question.name


def _field_form(desk: Desk, name: str) -> list[DOMWidget]:
    seen, field = desk.seen, field_name(name)
    called = (x for x in seen.outcome.ready_battles if not x.only_if) if seen.outcome else ()
    ready = next((each for each in called if each.sheet.name == name), None)
    if ready is None:
        return []

    def change(parts: str) -> None:
        if not parts.strip():
            raise InputError(Problem(field, "nothing is typed.", f"Write such as: {PARTS}."))
        clerk.add_lines(desk.seen, [f"{field}: {parts}"])
        typed.value = ""
        desk.done(f"The field of {name} is changed. Run the turn for its new sheet.")

    typed = desk.kept(field, lambda: box(placeholder="weather rain, wood B2, France west"))
    plan = macros("desk").battle_plan(
        b64encode(table_plan(ready.scenario).svg.encode()).decode(), stakes_in_words(ready)
    )
    controls = row(
        text(odds_in_words(seen.game, ready), "grow"),
        styled(typed, "entry"),
        desk.button("Set the field", lambda: change(typed.value), "quiet"),
        desk.button("Redraw", partial(change, "redraw"), "quiet"),
    )
    return [text(plan), controls]


def _reports(desk: Desk, question: BattleQuestion, earlier: list[GmLine]) -> list[DOMWidget]:
    """Side by side, with the lines marked in which they differ."""
    sent = [each for each in desk.seen.offered if each.question.name == question.name]
    offered = [each for each in sent if not each.plays_a_card]
    lines = [each.line.splitlines() for each in offered]
    agreed = [line for each in lines[:1] for line in each if all(line in other for other in lines)]

    def accept(report: list[str]) -> None:
        clerk.answer(desk.seen, question, report, [line.number for line in earlier])
        desk.done(f"The battle of {question.about.name} is entered.")

    cards = [
        column(
            text(macros("desk").battle_report(each.reply.power, report, agreed)),
            desk.button(
                f"Accept the report of {each.reply.power}", partial(accept, report), "primary"
            ),
            classes="grow",
        )
        for each, report in zip(offered, lines, strict=True)
    ]
    differ = [text("The reports differ.", "note warn")] * any(each != agreed for each in lines)
    plays = [_late_play(desk, each) for each in sent if each.plays_a_card]
    return [*plays, *differ, row(*cards, classes="top")] if cards else plays


def _late_play(desk: Desk, offered: OfferedAnswer) -> DOMWidget:
    words = text(f"{offered.reply.power} writes “{offered.said}”", "grow")
    return row(words, desk.button("Play the card", partial(desk.enter, offered.line), "primary"))
