"""Each open question as a form."""

from functools import partial

from ipywidgets import DOMWidget, Dropdown

from italianwars.core.questions import Question
from italianwars.errors import InputError, Problem
from italianwars.game_data.club.suggestions import suggested
from italianwars.rules.battles.battle import BattleQuestion
from italianwars.rules.cards.ruled import CardQuestion
from italianwars.widgets.common import box, column, row, styled, text
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.battle import battle_card
from italianwars.widgets.desk.frame import Desk, heading
from italianwars.widgets.desk.gm_file import gm_file_card
from italianwars.widgets.desk.rulings import rule_in_answer
from italianwars.widgets.desk.state import QUESTIONS

MOST_BUTTONS = 8


def questions_tab(desk: Desk) -> DOMWidget:
    seen = desk.seen
    battles = [each for each in seen.questions if isinstance(each, BattleQuestion)]
    cards = [_card(desk, each) for each in seen.questions if each not in battles]
    cards += _battles(desk, battles)
    if not cards:
        cards = [text("No question is open. A run may bring some, such as battles.", "card")]
    stale = [
        text(f"{x.place} answered a question that has since changed: {x.typed}", "card warn")
        for x in seen.unused.values()
        if x.stale
    ]
    return column(*stale, *cards, gm_file_card(desk))


def _battles(desk: Desk, battles: list[BattleQuestion]) -> list[DOMWidget]:
    """A form fills the screen, so of several only one is shown. The others keep what is typed."""
    if len(battles) < 2:
        return [battle_card(desk, each) for each in battles]
    chosen = next((x for x in battles if x.name == desk.chosen.get(QUESTIONS)), battles[0])
    look_at = partial(desk.look_at, QUESTIONS)

    def leave(how: str, words: str) -> None:
        clerk.answer(desk.seen, chosen, [f"{each.name}: {how}" for each in battles])
        desk.done(f"{len(battles)} battles are left to {words}.")

    names = (
        desk.button(each.about.name, partial(look_at, each.name), "primary" * (each is chosen))
        for each in battles
    )
    ways = (
        desk.button(f"Leave all {len(battles)} to {words}", partial(leave, how, words), "quiet")
        for how, words in (("auto", "auto"), ("dice", "the dice"))
    )
    return [row(text("Battles"), *names, text(classes="grow"), *ways), battle_card(desk, chosen)]


def _card(desk: Desk, question: Question) -> DOMWidget:
    whose = f"for {question.asked_of} to say · " if question.asked_of else ""
    title = heading(question.title, whose + question.rule)
    give = partial(_give, desk, question)
    if len(question.choices) > MOST_BUTTONS:
        pick = Dropdown(options=question.choices)
        controls = [pick, desk.button("Answer", lambda: give(pick.value))]
    else:
        controls = [desk.button(each, partial(give, each)) for each in question.choices]
    if question.TAKES_RULINGS:
        controls.append(desk.button("Make a ruling", partial(rule_in_answer, desk, question)))
        if isinstance(question, CardQuestion) and question.takes_effects:
            controls += _effect_controls(desk, question)
    elif question.open_ended:
        typed = desk.kept(question.fingerprint, lambda: box(placeholder="or type the answer"))
        controls += [styled(typed, "grow entry"), desk.button("Enter", lambda: give(typed.value))]
    offered = (
        row(
            text(f"{each.reply.power} answers “{each.said}”", "grow"),
            desk.button(f"Accept {each.line}", partial(give, each.line), "primary"),
        )
        for each in desk.seen.offered
        if each.question.name == question.name
    )
    return column(title, text(question.prompt), *offered, row(*controls), classes="card question")


def _effect_controls(desk: Desk, question: CardQuestion) -> list[DOMWidget]:
    """A card in prose: what its text suggests is in the box, for the GM to confirm or change."""
    likely = " | ".join(suggested(desk.seen.game.tables.cards[question.card]))
    typed = desk.kept(question.fingerprint, lambda: box(likely, "its effect, as: player gains 2d"))

    def give(then: str) -> None:
        _give(desk, question, typed.value.strip() and typed.value + then)

    return [
        styled(typed, "grow entry"),
        desk.button("This time", partial(give, "")),
        desk.button("And every time", partial(give, ", keep")),
    ]


def _give(desk: Desk, question: Question, answer: str) -> None:
    name, colon, rest = answer.partition(":")
    if colon and name.strip().casefold() == question.name.casefold():
        answer = rest  # players are asked to send the whole line
    if not answer.strip():
        raise InputError(Problem(question.name, "the answer is empty.", "Type one, or pick one."))
    line = f"{question.name}: {answer.strip()}"
    clerk.answer(desk.seen, question, [line])
    desk.done(f"Entered: {line}")
    if again := next((x for x in desk.seen.questions if x.name == question.name), None):
        desk.page.say(f"That does not settle it. {again.prompt}", "warn")
