"""The watch on the mailbox, for as long as the program runs."""

from collections import deque
from datetime import datetime
from threading import Event, Thread

from ipywidgets import HTML, DOMWidget

from italianwars.errors import InputError
from italianwars.mail.watching import PAUSE, Watch
from italianwars.widgets.common import column, row, text
from italianwars.widgets.common.markup import macros
from italianwars.widgets.desk.frame import Desk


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
