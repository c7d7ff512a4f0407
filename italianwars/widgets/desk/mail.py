"""Fetching, sending and watching the mailbox from the Desk, and the list of what is to go."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache, partial
from threading import Event, Thread

from ipywidgets import HTML, DOMWidget

from italianwars.campaign.received.replies import PlayersReply
from italianwars.core.english import counted
from italianwars.errors import InputError, Problem
from italianwars.mail.due import DueMail, Outgoing
from italianwars.mail.fetching import clear_alerts, fetch_new, fetch_record
from italianwars.mail.log import unsure_words
from italianwars.mail.sending import refusal_remedy, send_due, settle, skip
from italianwars.mail.watching import PAUSE, Watch
from italianwars.widgets.common import badge, column, macros, row, text
from italianwars.widgets.desk.frame import Desk, heading
from italianwars.widgets.desk.state import PAPERS, QUESTIONS

_LOG_LINES = 30


class PostPanel:
    """The post as it stood when the Desk was drawn. Only what is listed is sent."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._faults: list[str] = []
        self._due: Outgoing | None = None
        self._alerts: list[str] = []
        try:
            self._alerts = fetch_record(desk.folder).alerts
            self._due = Outgoing.of(desk.folder)
        except InputError as error:
            self._faults = [str(error)]
        self._mails = self._due.mails if self._due else []
        self._unsure = self._due.unsure if self._due else []
        self.has_papers = any(mail.kind == "papers" for mail in self._mails)

    @property
    def troubles(self) -> int:
        return len(self._alerts) + len(self._unsure)

    def buttons(self) -> list[DOMWidget]:
        """For the top of the Desk. Sending is offered only where the list is shown."""
        desk, mails = self._desk, counted(len(self._mails), "mail")
        urgent = self.has_papers
        awaited = desk.seen.absences or any(each.asked_of for each in desk.seen.questions)
        is_next = bool(awaited) and not urgent
        fetch = desk.button("Fetch mail", self._fetch, "large" + " primary" * is_next)
        if not self._mails:
            return [fetch]
        look = "large" + " primary" * urgent
        if desk.tab == PAPERS or self._is_above():
            return [fetch, desk.button(f"Send {mails}", partial(self._post, self._as_listed), look)]
        return [fetch, desk.button(f"{mails} to send…", partial(desk.draw, PAPERS), look)]

    def above(self) -> list[DOMWidget]:
        """The battle sheets may be sent, or the results entered, from one page."""
        if not self._is_above():
            return []
        return [column(heading("To send"), self._list(), classes="card")]

    def _is_above(self) -> bool:
        return self._desk.tab == QUESTIONS and self.has_papers

    def _list(self) -> DOMWidget:
        return text(macros("mail").mails(map(self._row, self._mails)))

    def card(self) -> DOMWidget:
        due, desk = self._due, self._desk
        parts = [text(x, "note warn") for x in (*self._faults, *(due.notes if due else ()))]
        parts += self._trouble_lines()
        if self._mails:
            parts.append(self._list())
            parts.append(row(desk.button("I have sent these by hand", self._skip, "quiet")))
        if due and (entries := due.log.entries[-_LOG_LINES:]):
            zone = due.config.zone
            dated = [(f"{x.time.astimezone(zone):%d %b %H:%M}", x) for x in reversed(entries)]
            parts.append(text(macros("mail").sent(dated)))
        title = heading("To send", "" if self._mails else "Nothing is due.")
        return column(title, *parts, classes="card post")

    def watch_card(self) -> DOMWidget:
        return _watch_of(self._desk).card()

    def _row(self, mail: DueMail) -> tuple[str, str, list[str]]:
        power, name = mail.envelope.text.power, self._desk.seen.config.name
        about = mail.subject.removeprefix(f"{name}: ").removeprefix(f"{power}, ")
        return badge(power) if power else "Everyone", about, [x.address for x in mail.readers]

    def _trouble_lines(self) -> Iterator[DOMWidget]:
        desk, due, unsure = self._desk, self._due, self._unsure
        for each in due.refusals if due else ():
            remedy = refusal_remedy(each.reason)
            yield text(f"{each.address} was refused ({each.reason}). {remedy}", "note bad")
        if words := [*map(unsure_words, unsure), *self._alerts]:
            yield text("\n".join(words), "note bad")
            again = [desk.button("Send these again", self._send_again)] if unsure else []
            yield row(*again, desk.button("Clear these warnings", self._clear))

    def _fetch(self) -> None:
        with self._reporting("Fetching…", "") as (tell, lines):
            taken = fetch_new(self._desk.folder, tell)
            lines[:] = [x for x in lines if not x.startswith("Fetched ")]
            before = self._desk.seen.words
            self._desk.draw("")
            lines += self._unanswered(before, "\n".join(lines))
            summary = f"Fetched {counted(taken, 'new mail')}." if taken else "No new mail."
            self._desk.page.say("\n".join([summary, *lines]), "warn" if lines else "good")

    def _unanswered(self, before: Sequence[PlayersReply], told: str) -> list[str]:
        """What has just come that is no order and no answer, and so would go unseen."""
        seen = self._desk.seen
        shown = {*before, *(each.reply for each in seen.offered)}
        new = (x for x in seen.words if x not in shown)
        return [str(x) for x in new if f"{x.power} has answered" not in told]

    def _send_again(self) -> None:
        unsure = {(x.slot, x.address) for x in self._unsure}

        def chosen(due: Outgoing) -> Sequence[DueMail]:
            return [x for x in due.mails if any((x.slot, y.address) in unsure for y in x.readers)]

        self._post(chosen, again=True)

    def _post(self, choose: Callable[[Outgoing], Sequence[DueMail]], again: bool = False) -> None:
        with self._reporting("Sending…", PAPERS) as (tell, _):
            sent = send_due(self._desk.folder, tell, again=again, choose=choose)
            self._desk.done(
                f"Sent {counted(sent, 'mail')}.", "" if self._desk.seen.questions else PAPERS
            )

    def _as_listed(self, due: Outgoing) -> Sequence[DueMail]:
        listed = {(x.slot, x.version, x.readers) for x in self._mails}
        return [x for x in due.mails if (x.slot, x.version, x.readers) in listed]

    def _skip(self) -> None:
        skip(self._desk.folder, self._as_listed)
        self._desk.done("They are marked as sent.")

    def _clear(self) -> None:
        settle(self._desk.folder, self._unsure)
        clear_alerts(self._desk.folder, self._alerts)
        self._desk.draw()

    @contextmanager
    def _reporting(self, doing: str, tab: str) -> Iterator[tuple[Callable[[str], None], list[str]]]:
        """Show each step as it is taken. After a fault, show what was done before it."""
        desk, lines = self._desk, list[str]()

        def tell(line: str) -> None:
            lines.append(line)
            desk.page.say(f"{doing} {line}")

        desk.seen.expect_current()
        desk.page.say(doing)
        try:
            yield tell, lines
        except InputError as error:
            desk.draw(tab)
            done = [Problem("Done all the same", "\n".join(["", *lines]), "")] * bool(lines)
            raise InputError(*error.problems, *done) from None


class DeskWatch:
    """It works in a thread, and only writes its diary: redrawing would disturb the GM's typing."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._lines: deque[str] = deque(maxlen=8)
        self._diary: HTML = text()
        self._stopped = Event()
        self._stopped.set()

    def card(self) -> DOMWidget:
        if self._stopped.is_set():
            button = self._desk.button("Watch the mailbox", self._start)
            hint = "Until the program is closed: fetches, and sends receipts and reminders."
        else:
            button = self._desk.button("Stop watching", self._stop)
            hint = "Press Refresh to see what has come in."
        return column(row(button, text(hint, "small")), self._diary, classes="card")

    def _start(self) -> None:
        self._stopped = Event()
        Thread(target=self._keep, args=[self._stopped], daemon=True).start()
        self._desk.draw()

    def _stop(self) -> None:
        self._stopped.set()
        self._desk.draw()

    def _keep(self, stopped: Event) -> None:
        try:
            Watch(self._desk.folder, self._tell).keep(PAUSE, stopped.wait)
        except InputError as error:
            self._tell(str(error))
        finally:
            stopped.set()
            self._tell("The watch has ended.")

    def _tell(self, line: str) -> None:
        self._lines.append(f"{datetime.now().astimezone():%H:%M} {line}")
        self._diary.value = str(macros("mail").diary(list(self._lines)))


_watch_of = lru_cache(1)(DeskWatch)  # it outlasts the turn
