"""The Desk's changes to gm.txt and campaign.toml. Each is checked before it is kept."""

from collections.abc import Collection, Iterable

from italianwars.campaign.config import Config, config_text
from italianwars.campaign.entering import append_gm_lines
from italianwars.campaign.files import CONFIG, write_whole
from italianwars.campaign.inbox import changing, gm_file
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.settings import check_unchanged
from italianwars.campaign.stamp import stamp_inbox
from italianwars.core.questions import Question
from italianwars.errors import InputError, Problem
from italianwars.widgets.desk.state import DeskState


def add_lines(seen: DeskState, lines: Iterable[str], replacing: Collection[int] = ()) -> None:
    seen.expect_current()
    try:
        append_gm_lines(seen.folder, seen.turn, lines, replacing, seen.gm)
    except InputError as error:
        kept = len(seen.gm.splitlines()) - len(replacing)
        earlier = {f"gm.txt, line {n}" for n in range(1, kept + 1)}
        if not any(problem.place in earlier for problem in error.problems):
            raise
        remedy = "Remove that one, under 'Your lines this turn', and enter both again."
        first = Problem("Not entered", "an earlier line of yours is at fault.", remedy)
        raise InputError(first, *error.problems) from None


def answer(
    seen: DeskState, question: Question, lines: Iterable[str], replacing: Collection[int] = ()
) -> None:
    """Answer a question that is still open, and still as it was shown."""
    seen.expect_current()
    now = {each.fingerprint for each in DeskState(seen.folder).open_questions}
    if question.fingerprint not in now:
        what = "this question has been answered, or has changed, since the page was drawn."
        raise InputError(Problem(question.name, what, "Press Refresh."))
    with changing(seen.folder, seen.turn):
        # As after a run, so that the answer is tied to the question as it now stands.
        opened = OpenTurn(seen.folder)
        stamp_inbox(seen.folder, opened.stamp_after(opened.preview()))
    add_lines(seen, lines, replacing)


def remove_lines(seen: DeskState, numbers: Collection[int]) -> None:
    """Take lines out of gm.txt, unless that would stop a turn that could run."""
    seen.expect_current()
    with changing(seen.folder, seen.turn):
        opened = OpenTurn(seen.folder)
        if opened.gm != seen.gm:
            what = "it has changed since the page was drawn, so nothing was removed."
            raise InputError(Problem("gm.txt", what, "Press Refresh."))
        lines = enumerate(seen.gm.split("\n"), 1)
        opened.gm = "\n".join(line for number, line in lines if number not in numbers)
        try:
            opened.preview()
        except InputError as error:
            if not seen.problems:
                first = Problem("gm.txt", "nothing was removed.", "Without it:")
                raise InputError(first, *error.problems) from None
        write_whole(gm_file(seen.folder.inbox), opened.gm.encode())


def save_config(seen: DeskState, config: Config) -> None:
    """Rewrite campaign.toml, unless a setting that is fixed would change."""
    seen.expect_current()
    path = seen.folder.root / CONFIG
    with changing(seen.folder, seen.turn):
        if config_text(OpenTurn(seen.folder).config) != config_text(seen.config):
            what = "it has changed since the page was drawn, so nothing was saved."
            raise InputError(Problem(CONFIG, what, "Press Refresh."))
        if last := seen.folder.last_record():
            check_unchanged(last.inputs().settings, config.settings, CONFIG)
        write_whole(path, config_text(config).encode())
