"""The top of the Desk: what to do next, the run and its preview, and the tabs."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import click
from ipywidgets import DOMWidget, IntProgress

from italianwars.campaign.notices import open_notices
from italianwars.core.english import counted
from italianwars.core.outcome import Waiting
from italianwars.errors import InputError
from italianwars.game_data.load import survey_tables
from italianwars.rules.battles.battle import BattleQuestion
from italianwars.rules.rulings import Reopen
from italianwars.runner.messages import explained
from italianwars.runner.run import run_turn
from italianwars.views.house import clock
from italianwars.views.notices import notices
from italianwars.views.scenes import turn_scene
from italianwars.widgets.common import column, macros, row, styled, text
from italianwars.widgets.common.markup import picture
from italianwars.widgets.desk import clerk, state
from italianwars.widgets.desk.clock import CLOCK, clock_tab
from italianwars.widgets.desk.frame import Desk, heading
from italianwars.widgets.desk.papers import papers_tab, post_panel
from italianwars.widgets.desk.questions import questions_tab
from italianwars.widgets.desk.returns import returns_tab
from italianwars.widgets.desk.rulings import rulings_tab
from italianwars.widgets.desk.setup import campaign_tab, safekeeping_buttons
from italianwars.widgets.desk.tables import tables_card, tables_tab


def lay_out(desk: Desk) -> list[DOMWidget]:
    post = post_panel(desk)
    parts = [_next_step(desk), _tabs(desk), *(post.above() if post else ())]
    try:
        return [*parts, TABS[desk.tab](desk)]
    except Exception:
        desk.page.show(*parts)  # the other tabs stay within reach
        raise


def damaged_card(desk: Desk) -> DOMWidget:
    root = desk.folder.root
    buttons = row(
        desk.button("Try again", desk.draw, "primary"),
        desk.button("Show the folder", lambda: click.launch(str(root))),
        *safekeeping_buttons(desk),
    )
    parts = [column(text(macros("desk").damaged(root)), buttons, classes="card")]
    with suppress(InputError, OSError):  # the message above names it
        survey = survey_tables(desk.folder.data, desk.folder.config().settings)
        if survey.problems:
            parts.insert(0, row(tables_card(desk, survey)))
    return column(*parts)


def _tabs(desk: Desk) -> DOMWidget:
    post = post_panel(desk)
    counts = {state.QUESTIONS: len(desk.seen.questions), state.PAPERS: post.troubles if post else 0}
    tabs = (
        desk.button(
            f"{name} ({counts[name]})" if counts.get(name) else name,
            partial(desk.draw, name),
            "tab" + " chosen" * (name == desk.tab),
        )
        for name in TABS
        if name != CLOCK or clock(desk.seen.game)
    )
    refresh = desk.button("Refresh", desk.draw, "quiet")
    return row(*tabs, text(classes="grow"), refresh, classes="tabs")


def _next_step(desk: Desk) -> DOMWidget:
    seen, post = desk.seen, post_panel(desk)
    headline, particulars, _ = seen.advice(mailed=bool(post and not post.has_papers))
    notices = open_notices(seen.opened)
    passed = notices != notices.still_ahead()
    said = macros("mail").next_step(
        headline, particulars, notices.when, passed, notices.announcements
    )
    words, actions = text(said, "grow"), row()
    if seen.needs_reopening:
        actions.children = [desk.button("Reopen the turn, in public", partial(_reopen, desk))]
    elif seen.outcome:
        classes = "large" + " primary" * seen.is_due
        run = desk.button(seen.run_words, partial(_run, desk, actions), classes)
        run.disabled = not (seen.is_due or seen.opened.stamp.frozen)
        actions.children = [run]
    look = "card next" + " stopped" * bool(seen.problems)
    return row(words, *(post.buttons() if post else ()), actions, classes=look)


def _reopen(desk: Desk) -> None:
    clerk.add_lines(desk.seen, [str(Reopen())])
    desk.done("The turn is reopened. The Turn Results will say so.", "")


def _run(desk: Desk, actions: DOMWidget) -> None:
    seen, buttons = desk.seen, actions.children
    seen.expect_current()
    bar = IntProgress(max=100, value=3)
    actions.children = [column(text(f"Running {seen.turn}…"), styled(bar, "progress"))]

    def progress(done: int, total: int) -> None:
        bar.value = 10 + 90 * done // total

    try:
        run = run_turn(desk.folder, seen.turn, keep_kernel=True, progress=progress)
    finally:
        actions.children = buttons
    if isinstance(run.outcome, Waiting):
        answers = counted(len(run.outcome.questions), "answer")
        battles = any(isinstance(each, BattleQuestion) for each in run.outcome.questions)
        tab = state.PAPERS if seen.config.mail and not battles else ""
        desk.done(f"{seen.turn} waits for {answers}. Its papers are under {state.PAPERS}.", tab)
    else:
        desk.done(f"{seen.turn} is sealed. Its mails are ready to send.", state.PAPERS)
    if run.untidy:
        desk.page.say(
            f"The run counts, but the outbox is not ready. {explained(run.untidy)}", "warn"
        )


def _preview_tab(desk: Desk) -> DOMWidget:
    """What a run would come to now. It shows the GM everything, and changes nothing."""
    from italianwars.plots.map import map_png  # slow to load

    seen, outcome = desk.seen, desk.seen.outcome
    if outcome is None:
        return text("There is nothing to preview while the turn cannot run.", "card")
    scene = turn_scene(seen.game, outcome)
    png = desk.kept(repr(scene), lambda: map_png(scene, desk.folder.map, width=1400))
    reach = "as far as it can go" if isinstance(outcome, Waiting) else "as a run would seal it"
    title = heading(f"{seen.turn}, {reach}", "for your eyes only")
    told = macros("desk").account(notices(outcome.events))
    account = column(title, text(told, "scroll"), classes="card grow")
    return row(text(picture(png, f"The map of {seen.turn}"), "map"), account, classes="top")


TABS: dict[str, Callable[[Desk], DOMWidget]] = {
    CLOCK: clock_tab,
    state.RETURNS: returns_tab,
    state.QUESTIONS: questions_tab,
    state.RULINGS: rulings_tab,
    state.PREVIEW: _preview_tab,
    state.PAPERS: papers_tab,
    state.TABLES: tables_tab,
    state.CAMPAIGN: campaign_tab,
}
