"""Beside a battle's form on the Desk: its field, its odds, and the players' reports."""

from base64 import b64encode
from functools import partial

from ipywidgets import DOMWidget

from italianwars.campaign.received.replies import OfferedAnswer
from italianwars.core.gm import GmLine
from italianwars.errors import InputError, Problem
from italianwars.papers.table_plan import table_plan
from italianwars.rules.battles.battle import BattleQuestion
from italianwars.rules.battles.tabletop.choices import PARTS
from italianwars.rules.battles.tabletop.fields import field_name
from italianwars.views.stakes import odds_in_words, stakes_in_words
from italianwars.widgets.common.markup import macros
from italianwars.widgets.common.parts import box, column, row, styled, text
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.frame import Desk


def field_form(desk: Desk, name: str) -> list[DOMWidget]:
    seen = desk.seen
    called = (x for x in seen.outcome.ready_battles if not x.only_if) if seen.outcome else ()
    ready = next((each for each in called if each.sheet.name == name), None)
    if ready is None:
        return []

    def change(parts: str) -> None:
        if not parts.strip():
            raise InputError(
                Problem(field_name(name), "nothing is typed.", f"Write such as: {PARTS}.")
            )
        clerk.add_lines(desk.seen, [f"{field_name(name)}: {parts}"])
        typed.value = ""
        desk.done(f"The field of {name} is changed. Run the turn for its new sheet.")

    typed = desk.kept(
        field_name(name), lambda: box(placeholder="weather rain, wood B2, France west")
    )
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


def reports(desk: Desk, question: BattleQuestion, earlier: list[GmLine]) -> list[DOMWidget]:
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
    def accept() -> None:
        clerk.add_lines(desk.seen, [offered.line])
        desk.done(f"Entered: {offered.line}")

    words = text(f"{offered.reply.power} writes “{offered.said}”", "grow")
    return row(words, desk.button("Play the card", accept, "primary"))
