"""gm.txt as it stands, and the warning before a change to it undoes what players have seen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ipywidgets import DOMWidget

from italianwars.campaign.open_turn import OpenTurn
from italianwars.core.gm import BEFORE, RealDice, Ruling
from italianwars.errors import InputError
from italianwars.views.notices import notices
from italianwars.widgets.common import box, column, macros, row, styled, text
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.frame import Desk, heading
from italianwars.widgets.desk.state import DeskState

_MOST_SHOWN = 4


def gm_file_card(desk: Desk) -> DOMWidget:
    lines = enumerate(desk.seen.gm.split("\n"), 1)
    rows = [_line(desk, number, line) for number, line in lines if line.strip()]
    typed = desk.kept("gm line", lambda: box(placeholder="Type a line: walls Lucca: 3"))

    def enter(line: str) -> None:
        clerk.add_lines(desk.seen, [line])
        typed.value = ""
        desk.draw()

    def add() -> None:
        if line := typed.value.strip():
            enter_with_warning(desk, line, enter)

    return column(
        heading("Your lines this turn", "inbox/gm.txt"),
        column(*rows, classes="roll") if rows else text("None yet.", "small"),
        row(styled(typed, "grow entry"), desk.button("Add the line", add)),
        classes="card gm",
    )


def _line(desk: Desk, number: int, line: str) -> DOMWidget:
    remark = _remark(desk.seen, f"gm.txt, line {number}")
    words = text(macros("desk").gm_line(number, line, remark), "grow")
    remove = desk.button("Remove", partial(_remove, desk, number, line), "quiet")
    return row(words, remove, classes="line")


def _remark(seen: DeskState, place: str) -> str:
    if unused := seen.unused.get(place):
        return "Stale: its question has changed." if unused.stale else "Not used."
    return " ".join(problem.what for problem in seen.problems if problem.place == place)


def _remove(desk: Desk, number: int, line: str) -> None:
    def remove() -> None:
        clerk.remove_lines(desk.seen, [number])
        desk.done(f"Removed: {line}")

    rest = (x for n, x in enumerate(desk.seen.gm.split("\n"), 1) if n != number)
    desk.confirm(published_warning(desk.seen, "\n".join(rest)), "Remove it all the same", remove)


def enter_with_warning(desk: Desk, line: str, enter: Callable[[str], object]) -> None:
    """Call `enter`, which adds the line; but first ask, if that changes what was published."""
    warning = published_warning(desk.seen, "\n".join([*desk.seen.gm.splitlines(), line]))
    desk.confirm(warning, "Enter it all the same", partial(enter, line))


def published_warning(seen: DeskState, gm: str) -> str:
    """What to tell the GM before gm.txt comes to read so; or nothing."""
    if not (seen.opened.stamp.frozen and seen.outcome):
        return ""
    trial = OpenTurn(seen.folder)
    trial.gm = gm
    with suppress(InputError):  # the change itself will be refused, with the reason
        changed = {x.typed: x.entry for x in (*seen.lines, *trial.gm_lines)}
        kept = {x.typed for x in seen.lines} & {x.typed for x in trial.gm_lines}
        entries = [entry for typed, entry in changed.items() if typed not in kept]
        early = any(isinstance(x, Ruling) and x.when == BEFORE for x in entries)
        if early or any(isinstance(x, RealDice) for x in entries):
            after = trial.preview().events
            shown = [x for x in seen.outcome.events if (x.public or x.seen_by) and x not in after]
            lost = [each.text for told in notices(shown).values() for each in told]
            return _worded(seen, lost, early) if early or lost else ""
    return ""


def _worded(seen: DeskState, lost: list[str], early: bool) -> str:
    lines = [
        f"This changes what was published: {seen.turn} has shown the players results, "
        "and would be played again from its start."
    ]
    if lost:
        lines += ["These would no longer stand:", *(f"• {x}" for x in lost[:_MOST_SHOWN])]
        lines += [f"• and {len(lost) - _MOST_SHOWN} more"] * (len(lost) > _MOST_SHOWN)
    else:
        lines.append("As things stand, the results so far would come out the same.")
    if early:
        lines.append("A ruling made after the turn's play leaves them alone.")
    return "\n".join(lines)
