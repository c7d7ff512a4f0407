"""The form for a deadline and an announcement."""

from ipywidgets import DOMWidget, NaiveDatetimePicker

from italianwars.errors import InputError, Problem
from italianwars.widgets.common import box, column, row, styled, text
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.frame import Desk, heading


def notices_card(desk: Desk) -> DOMWidget:
    deadline = desk.kept("deadline", NaiveDatetimePicker)
    news = desk.kept("news", lambda: styled(box(placeholder="Club night is the 17th"), "grow"))

    def enter() -> None:
        words = news.value.strip().replace('"', "”")
        lines = [f"deadline {deadline.value:%Y-%m-%d %H:%M}"] if deadline.value else []
        lines += [f'announce "{words}"'] * bool(words)
        if not lines:
            remedy = "Give a day and an hour, or type the news."
            raise InputError(Problem("Deadline and news", "nothing is filled in.", remedy))
        clerk.add_lines(desk.seen, lines)
        deadline.value, news.value = None, ""
        drafts = "" if desk.seen.opened.config.mail else " Write the mails afresh, to tell all."
        desk.done(f"Entered: {'; '.join(lines)}.{drafts}")

    zone = desk.seen.opened.config.time_zone or "by this computer's clock"
    return column(
        heading("Deadline and news", "for the papers and mails"),
        row(text("Deadline"), deadline, text(zone, "small")),
        row(text("Announce"), news, desk.button("Give notice", enter)),
        classes="card tight",
    )
