"""Doing the post unattended."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta

from italianwars.campaign.folder import Folder
from italianwars.campaign.notices import open_notices
from italianwars.campaign.open_turn import OpenTurn
from italianwars.core.outcome import Sealed
from italianwars.errors import InputError
from italianwars.mail.due import DueMail, Outgoing
from italianwars.mail.fetching import fetch_new
from italianwars.mail.log import Tell
from italianwars.mail.sending import send_due
from italianwars.mail.servers import AccountFault, account_of, password_for
from italianwars.runner.messages import explained, of_run
from italianwars.runner.run import run_turn

PAUSE = 60  # seconds
MOST_RECEIPTS = 20  # to one address in a day: an end to any loop with a robot that hides what it is
_AFTER_REFUSAL = timedelta(minutes=30)


class Watch:
    """Receipts and reminders go by themselves. Papers do only with `run_turns`."""

    def __init__(self, folder: Folder, tell: Tell) -> None:
        self._folder, self._tell = folder, tell
        self._said: set[str] = set()
        self._saying: set[str] = set()

    def keep(self, pause: float, wait: Callable[[float], object] = time.sleep) -> None:
        """Look every `pause` seconds, until `wait` returns something true."""
        account = account_of(self._folder.config())
        password_for(account)
        runs = "and running each turn that is ready" if account.run_turns else "but running no turn"
        self._tell(f"Watching {account.user} every {pause:g} seconds, {runs}.")
        self.look()
        while not wait(pause):
            self.look()

    def look(self) -> None:
        """One round. Only a fault of the account ends the watch: retrying could get it locked."""
        self._said, self._saying = self._saying, set()
        for step in (self._fetch, self._send, self._run):
            try:
                step()
            except AccountFault:
                raise
            except (InputError, OSError) as fault:
                self._say(explained(fault))

    def _fetch(self) -> None:
        fetch_new(self._folder, self._say)

    def _send(self) -> None:
        send_due(self._folder, self._say, choose=self._unattended)

    def _run(self) -> None:
        opened = OpenTurn(self._folder)
        if account_of(opened.config).run_turns and _is_ready(opened):
            for line in of_run(run_turn(self._folder, opened.turn)):
                self._tell(line)
            self._send()

    def _unattended(self, due: Outgoing) -> Sequence[DueMail]:
        now, everything = datetime.now(UTC), account_of(due.config).run_turns
        today = (x for x in due.log.entries if now - x.time < timedelta(days=1))
        receipts = Counter(x.address for x in today if x.kind == "receipt" and x.state != "refused")
        resting = {(x.slot, x.address) for x in due.refusals if now - x.time < _AFTER_REFUSAL}
        chosen = []
        for mail in due.mails:
            if all((mail.slot, x.address) in resting for x in mail.readers):
                continue
            if mail.kind == "receipt" and any(
                receipts[x.address] >= MOST_RECEIPTS for x in mail.readers
            ):
                self._say(f"'{mail.subject}' waits for you: {MOST_RECEIPTS} have gone in a day.")
            elif everything or mail.kind in ("receipt", "reminder"):
                chosen.append(mail)
        return chosen

    def _say(self, words: str) -> None:
        """A standing fault is told once, and not every round."""
        if words not in self._said or words.startswith(("Sent ", "Fetched ")):
            self._tell(words)
        self._saying.add(words)


def _is_ready(opened: OpenTurn) -> bool:
    """Whether a run would get further. Until the deadline, players may still revise."""
    if opened.before.over or not opened.sent:
        return False
    frozen = opened.stamp.frozen
    if not frozen and open_notices(opened).still_ahead().deadline:
        return False
    outcome = opened.preview()
    after = opened.stamp_after(outcome)
    return isinstance(outcome, Sealed) or bool(after.frozen and after != opened.stamp)
