"""Sending what is due, once to each address."""

import secrets
import smtplib
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from email.message import EmailMessage
from email.utils import format_datetime

from italianwars.campaign.files import CONFIG
from italianwars.campaign.folder import Folder
from italianwars.core.english import counted
from italianwars.errors import InputError, Problem
from italianwars.mail.due import DueMail, Outgoing, notice_words
from italianwars.mail.log import ID_MARK, LogEntry, SendLog, Tell, holding_post, unsure_words
from italianwars.mail.servers import account_of, password_for, sending_mail, server_words
from italianwars.papers.drafts import Recipient, compose, on_the_wire, sender

AGAIN = "Ask the player; to send it again, use the Desk or 'italianwars mail DIR send --again'."

Choose = Callable[[Outgoing], Sequence[DueMail]]


def send_due(
    folder: Folder, tell: Tell, *, again: bool = False, choose: Choose = lambda due: due.mails
) -> int:
    """Send, and `tell` who gets what as it goes; returns how many mails went.

    Raises InputError for a fault of the line, and for refusals once all else has gone.
    """
    account = account_of(folder.config())
    with holding_post(folder):
        due = Outgoing.of(folder, again=again)
        for note in remarks(due):
            tell(note)
        if not (mails := choose(due)):
            return 0
        if not (gm := sender(due.config)):
            remedy = "Give it as email, under [gm]."
            raise InputError(Problem(CONFIG, "the mails need your own address.", remedy))
        with sending_mail(account, password_for(account), folder.root) as server:
            courier = _Courier(server, due, on_the_wire(gm.address), tell)
            for mail in mails:
                for readers in _together(mail.readers):
                    courier.send(mail, readers)
    if courier.problems:
        raise InputError(*courier.problems)
    return courier.sent


def would_send(folder: Folder, *, again: bool = False) -> Iterator[str]:
    """What `send_due` would do. It needs no password, and changes nothing."""
    account_of(folder.config())
    due = Outgoing.of(folder, again=again, keep=False)
    yield from remarks(due)
    for mail in due.mails:
        yield f"Would send '{mail.subject}' to {', '.join(x.address for x in mail.readers)}."
    yield f"{counted(len(due.mails), 'mail')} to send." if due.mails else "Nothing is due."


def skip(folder: Folder, choose: Choose) -> None:
    """Log mails as needing no sending, as when the GM has sent their drafts by hand."""
    with holding_post(folder):
        due = Outgoing.of(folder)
        for mail in choose(due):
            due.log.record(_entries(mail, mail.readers, due, _new_id("skipped")), "skipped")


def settle(folder: Folder, entries: Sequence[LogEntry]) -> None:
    """Stop asking about mails that bounced or are in doubt."""
    with holding_post(folder):
        SendLog(folder).record(entries, "skipped")


def remarks(due: Outgoing) -> list[str]:
    return [*due.notes, *(f"{unsure_words(each)} {AGAIN}" for each in due.unsure)]


class _Courier:
    """One connection's mails. Each is logged just before the server gets it, and just after."""

    def __init__(self, server: smtplib.SMTP, due: Outgoing, gm: str, tell: Tell) -> None:
        self._server, self._due, self._gm, self._tell = server, due, gm, tell
        self.sent = 0
        self.problems: list[Problem] = []

    def send(self, mail: DueMail, readers: Sequence[Recipient]) -> None:
        server, log = self._server, self._due.log
        message = self._dated(mail, readers)
        content = message.as_bytes()
        entries = _entries(mail, readers, self._due, message["Message-ID"])
        options = [f"SIZE={len(content)}"] * server.has_extn("size")
        if not (self._gm + on_the_wire(readers[0].address)).isascii():
            if not server.has_extn("smtputf8"):
                return self._refuse(entries, 553, "no addresses with accents are taken here")
            options.append("SMTPUTF8")
        server.rset()
        code, said = server.mail(self._gm, options)
        if code != 250:
            return self._refuse(entries, code, said)
        if not (accepted := [each for each in entries if self._is_accepted(each)]):
            return None
        log.record(accepted, "sending")
        try:
            code, said = server.data(content)
        except smtplib.SMTPDataError as refusal:
            return self._refuse(accepted, refusal.smtp_code, refusal.smtp_error)
        except OSError:
            for each in accepted:
                self._tell(f"{unsure_words(each)} {AGAIN}")
            raise
        if code != 250:
            return self._refuse(accepted, code, said)
        log.record(accepted, "sent")
        self.sent += 1
        return self._tell(f"Sent '{mail.subject}' to {', '.join(x.address for x in accepted)}.")

    def _is_accepted(self, entry: LogEntry) -> bool:
        code, said = self._server.rcpt(on_the_wire(entry.address))
        if code not in (250, 251):
            self._refuse([entry], code, said)
        return code in (250, 251)

    def _refuse(self, entries: Sequence[LogEntry], code: int, said: bytes | str) -> None:
        words = server_words(code, said)
        self._due.log.record(entries, "refused", words)
        for each in entries:
            what = f"'{each.subject}' was refused ({words})."
            self.problems.append(Problem(each.address, what, refusal_remedy(words)))

    def _dated(self, mail: DueMail, readers: Sequence[Recipient]) -> EmailMessage:
        config = self._due.config
        message = compose(mail.envelope, config, readers, self._due.notices, mail.replacing)
        message["Date"] = format_datetime(datetime.now(UTC).astimezone(config.zone))
        message["Message-ID"] = _new_id(self._gm.rpartition("@")[2])
        # So that no out-of-office reply answers it (RFC 3834, and Exchange's own header).
        message["Auto-Submitted"] = "auto-replied" if mail.kind == "receipt" else "auto-generated"
        message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
        return message


def refusal_remedy(said: str) -> str:
    if any(sign in said.lower() for sign in (".2.2", "quota", "full")):
        return "The mailbox is full: have room made in it, and send again."
    if said.startswith("552"):
        return "The mail is too large for this server: hand over its papers in another way."
    if said.startswith("4"):
        return "The fault should pass: send again later."
    return f"Check the address in {CONFIG}, and send again."


def _together(readers: Sequence[Recipient]) -> list[list[Recipient]]:
    """Not every server takes an address with an accent, which would stop the others' mail too."""
    plain = [x for x in readers if on_the_wire(x.address).isascii()]
    return [plain] * bool(plain) + [[x] for x in readers if x not in plain]


def _entries(
    mail: DueMail, readers: Sequence[Recipient], due: Outgoing, message_id: str
) -> list[LogEntry]:
    return [
        LogEntry(
            time=datetime.now(UTC),
            state="sending",
            address=reader.address,
            subject=mail.subject,
            kind=mail.kind,
            slot=mail.slot,
            version=mail.version,
            message_id=str(message_id),
            notices=notice_words(due.notices),
        )
        for reader in readers
    ]


def _new_id(domain: str) -> str:
    return f"<{ID_MARK}{secrets.token_hex(10)}@{domain}>"
