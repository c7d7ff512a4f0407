"""The Papers tab: links to the papers, the mail drafts and the record; the deadline and news."""

from collections import Counter
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
from ipywidgets import DOMWidget, Dropdown, NaiveDatetimePicker
from markupsafe import Markup

from italianwars.campaign.files import entries
from italianwars.campaign.record import NOTEBOOK
from italianwars.core.english import counted, listed
from italianwars.errors import InputError, Problem
from italianwars.papers.document import slug
from italianwars.papers.mail_text import LETTER
from italianwars.runner.kept_papers import LOOSE
from italianwars.widgets.common import badge, box, column, macros, row, styled, text
from italianwars.widgets.common.markup import link
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.frame import Desk, heading
from italianwars.widgets.desk.state import PAPERS, DeskState

if TYPE_CHECKING:
    from italianwars.widgets.desk.mail import PostPanel

_READERS = {"public": "Everyone", "club": "Everyone", "gm": "You"}
_KINDS = {".pdf": "PDF", ".html": "web page", ".txt": "text", ".xlsx": "spreadsheet"}


def papers_tab(desk: Desk) -> DOMWidget:
    post = post_panel(desk)
    if post is None:
        left = column(_mails(desk), _notices_card(desk), _setting_up(desk), classes="mails")
        return row(left, _papers(desk), classes="top")
    cards = post.card(), _notices_card(desk), post.watch_card(), _setting_up(desk)
    left = column(*cards, classes="grow")
    right = column(row(_papers(desk)), row(_mails(desk)), classes="grow")
    return row(left, right, classes="top")


def post_panel(desk: Desk) -> "PostPanel | None":
    """None if no mailbox is set up."""
    return _post_panel(desk, desk.seen) if desk.seen.config.mail else None


@lru_cache(1)
def _post_panel(desk: Desk, seen: DeskState) -> "PostPanel":
    """One for each reading of the folder."""
    from italianwars.widgets.desk.mail import PostPanel  # slow to load

    return PostPanel(desk)


def _setting_up(desk: Desk) -> DOMWidget:
    def unfold() -> None:
        from italianwars.widgets.desk.mailbox_form import mailbox_card  # slow to load

        place.children = [mailbox_card(desk)]

    account = desk.seen.config.mail
    words = f"Change the mailbox ({account.user})…" if account else "Send and fetch from here…"
    place = column(row(desk.button(words, unfold)))
    return place


def notes_buttons(desk: Desk) -> list[DOMWidget]:
    words = "Write receipts" + " and reminders" * bool(desk.seen.absences)
    return [desk.button(words, partial(_write, desk))] if desk.seen.sent else []


def _write(desk: Desk) -> None:
    from italianwars.runner.post import write_drafts  # slow to load

    desk.seen.expect_current()
    desk.page.say("Writing the mails…")
    places = Counter(draft.parent.name for draft in write_drafts(desk.folder))
    kinds = {"receipts": "receipt", "reminders": "reminder", desk.folder.outbox.name: "turn mail"}
    wrote = [counted(places[place], kind) for place, kind in kinds.items() if places[place]]
    desk.done(f"Wrote {listed(wrote) if wrote else 'no mail'}.", PAPERS)


def _mails(desk: Desk) -> DOMWidget:
    outbox = desk.folder.outbox
    places = {"Mail": outbox, "Receipt": outbox / "receipts", "Reminder": outbox / "reminders"}
    found: dict[str, list[Markup]] = {}
    for words, place in places.items():
        for draft in (each for each in entries(place) if each.suffix == ".eml"):
            found.setdefault(draft.stem, []).append(link(desk.folder.root, draft, words))
    hint = "Click one, open it in your mail program, and send it." if found else "None yet."
    if desk.seen.config.mail:
        hint = "Only if you would rather send one by hand."
    buttons = row(
        desk.button("Show the folder", lambda: click.launch(str(outbox))),
        desk.button("Write the mails afresh", partial(_write, desk)),
    )
    look = "card drafts" + " grow" * bool(desk.seen.config.mail)
    return column(heading("Mail drafts", hint), _table(desk, found), buttons, classes=look)


def _papers(desk: Desk) -> DOMWidget:
    folder, seen = desk.folder, desk.seen
    loose, sealed = folder.outbox / LOOSE, folder.sealed()
    places = {str(turn): folder.record(turn).reports for turn in reversed(sealed)}
    if seen.opened.stamp.frozen:
        places = {f"{seen.turn}, so far": loose} | places
    elif not sealed:
        places = {"the opening": loose}
    elif loose.exists() and not entries(places[str(sealed[-1])]):  # it was sealed without papers
        places[str(sealed[-1])] = loose
    turn, listing = Dropdown(options=places), column()

    def show() -> None:
        place = turn.value
        record = place.parent / NOTEBOOK
        found = {
            reader.name: [link(folder.root, x, _title(x)) for x in entries(reader) if _is_paper(x)]
            for reader in entries(place)
        }
        if record.exists():
            found.setdefault("gm", []).append(link(folder.root, record, "The turn's record"))
        listing.children = [_table(desk, found)]

    desk.page.keep_up(show, turn)
    return column(row(heading("Papers of"), turn), listing, classes="card grow")


def _is_paper(path: Path) -> bool:
    return path.suffix in _KINDS and path.name != LETTER


def _title(path: Path) -> str:
    """``france-packet-1494-fall.pdf`` is "Packet (PDF)"."""
    name = path.stem.removeprefix(path.parent.name).partition("-1")[0].replace("-", " ").strip()
    name = name.replace("packet opening", "packet")
    if name == "page":
        return "His own page"
    words = name.title().replace("Battle ", "Battle of ") or "Next Return"
    return f"{words} ({_KINDS[path.suffix]})"


def _table(desk: Desk, found: dict[str, list[Markup]]) -> DOMWidget:
    names = _READERS | {slug(power): badge(power) for power in desk.seen.game.tables.start}
    rows = [(names.get(x, x), found[x]) for x in dict.fromkeys([*names, *found]) if found.get(x)]
    return text(macros("mail").files(rows))


def _notices_card(desk: Desk) -> DOMWidget:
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
        drafts = "" if desk.seen.config.mail else " Write the mails afresh, to tell all."
        desk.done(f"Entered: {'; '.join(lines)}.{drafts}")

    zone = desk.seen.config.time_zone or "by this computer's clock"
    return column(
        heading("Deadline and news", "for the papers and mails"),
        row(text("Deadline"), deadline, text(zone, "small")),
        row(text("Announce"), news, desk.button("Give notice", enter)),
        classes="card tight",
    )
