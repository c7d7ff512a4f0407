"""gm.txt as it stands: every line removable, and any line typed by hand."""

from functools import partial

from ipywidgets import DOMWidget

from italianwars.widgets.common import box, column, macros, row, styled, text
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.frame import Desk, heading
from italianwars.widgets.desk.published import enter_with_warning, published_warning
from italianwars.widgets.desk.state import DeskState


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
            enter_with_warning(desk, line, partial(enter, line))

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
