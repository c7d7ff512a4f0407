"""Bringing the campaign's mail into the inbox. The mailbox itself is never changed."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email import message_from_bytes
from email.message import Message
from typing import Any

from imapclient import IMAPClient
from msgspec import Struct
from msgspec.structs import replace

from italianwars.campaign.addresses import powers_of
from italianwars.campaign.digests import digest_of
from italianwars.campaign.entering import enter_exact_answers
from italianwars.campaign.files import from_json, to_json, write_whole
from italianwars.campaign.folder import SEED, Folder
from italianwars.campaign.inbox import changing, sent_files
from italianwars.campaign.mail_kinds import HOLD, hold_reason, kind_of
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.record import MANIFEST
from italianwars.core.english import listed
from italianwars.game_data.limits import PACKED_BYTES, megabytes
from italianwars.game_data.text import one_line
from italianwars.mail.log import SendLog, Tell, holding_post, unsure_words
from italianwars.mail.servers import account_of, open_mailbox, password_for, reading_mail
from italianwars.mail.sorting import Heard, gives_orders, read_bounce

FETCHED = "mail/fetched.json"
_LOOK_BACK = timedelta(days=30)  # of the first fetch, from the day that the open turn began
_BATCH = 100
_NEARLY_FULL = 0.95


class FetchRecord(Struct):
    """`last_uid` holds only for one `mailbox` and `validity`; `had` holds for any.

    `alerts` are shown on the Desk until the GM clears them.
    """

    since: datetime | None = None
    mailbox: str = ""
    validity: int = 0
    last_uid: int = 0
    had: set[str] = set()
    alerts: list[str] = []

    def save(self, folder: Folder) -> None:
        write_whole(folder.root / FETCHED, to_json(self))


def fetch_record(folder: Folder) -> FetchRecord:
    path = folder.root / FETCHED
    return from_json(path.read_bytes(), FetchRecord, FETCHED) if path.exists() else FetchRecord()


def clear_alerts(folder: Folder, alerts: list[str]) -> None:
    with holding_post(folder):
        record = fetch_record(folder)
        record.alerts = [each for each in record.alerts if each not in alerts]
        record.save(folder)


def fetch_new(folder: Folder, tell: Tell) -> int:
    """Fetch, and `tell` of each mail as it comes; returns how many went into the inbox."""
    account = account_of(folder.config())
    password = password_for(account)
    with holding_post(folder), reading_mail(account, password, folder.root) as client:
        fetch = _Fetch(folder, client, tell)
        fetch.run(open_mailbox(client, account))
    for each in enter_exact_answers(folder):
        tell(f"{each.reply.power} has answered: {each.line}")
    return fetch.taken


class _Fetch:
    """A mail is written before it is recorded, under a name of its own, so a kill costs nothing."""

    def __init__(self, folder: Folder, client: IMAPClient, tell: Tell) -> None:
        self._folder, self._client, self._tell = folder, client, tell
        self._opened, self._log = OpenTurn(folder), SendLog(folder)
        self._record, self._began = fetch_record(folder), _turn_began(self._opened)
        self._is_first = not self._record.mailbox
        self.taken = 0

    def run(self, validity: int) -> None:
        record, config = self._record, self._opened.config
        account = account_of(config)
        # With another name or other addresses, mail that was passed over may be the campaign's.
        where = (account.user, account.imap, account.folder, config.name, config.addresses)
        mailbox = digest_of(to_json(where))
        if record.mailbox == mailbox and record.validity != validity:
            self._tell("The server has renumbered its mail, so all is looked through again.")
        if (record.mailbox, record.validity) != (mailbox, validity):
            record.last_uid = 0
        record.since = record.since or self._began - _LOOK_BACK
        for uid, about in self._new_mail(record.since):
            self._sort(uid, about)
            record.last_uid = uid
        record.mailbox, record.validity = mailbox, validity
        self._record.save(self._folder)
        self._check_room(account.folder)

    def _new_mail(self, since: datetime) -> Iterator[tuple[int, dict[bytes, Any]]]:
        last = self._record.last_uid
        found = self._client.search(["UID", f"{last + 1}:*", "SINCE", since.date()])
        uids = sorted(uid for uid in found if uid > last)  # "n:*" always matches the latest
        for start in range(0, len(uids), _BATCH):
            items = ["INTERNALDATE", "RFC822.SIZE", "BODY.PEEK[HEADER]"]
            answer = self._client.fetch(uids[start : start + _BATCH], items)
            yield from ((x, answer[x]) for x in sorted(answer) if b"BODY[HEADER]" in answer[x])

    def _sort(self, uid: int, about: dict[bytes, Any]) -> None:
        headers = message_from_bytes(about[b"BODY[HEADER]"] or b"")
        heard, kind = Heard(headers, self._opened, self._log), kind_of(headers)
        if kind == "ours" or not (kind == "bounce" or heard.may_be_ours):
            return
        if kind == "automatic":
            if heard.powers and about[b"INTERNALDATE"] >= self._began:
                self._tell(f"Left in your mailbox: {heard}, which is marked as automatic.")
            return
        content = self._content(uid) if about[b"RFC822.SIZE"] <= PACKED_BYTES else None
        identity = _identity(headers, content)
        if identity in self._record.had:
            return
        if content is None:
            self._alert(
                f"{heard} is over {megabytes(PACKED_BYTES)}, and stays in your mailbox. "
                "If it holds a Return, save that from your mail program and drop it in."
            )
        elif kind == "bounce":
            self._bounced(content)
        elif not self._take(heard, content, about[b"INTERNALDATE"], identity):
            return
        self._record.had.add(identity)
        self._record.save(self._folder)

    def _content(self, uid: int) -> bytes:
        """Empty if the GM has deleted it meanwhile."""
        answer = self._client.fetch([uid], ["BODY.PEEK[]"])
        return bytes(answer.get(uid, {}).get(b"BODY[]") or b"")

    def _take(self, heard: Heard, content: bytes, came: datetime, identity: str) -> bool:
        """Whether it is dealt with for good."""
        opened, hold = self._opened, ""
        is_late = came < self._began and not heard.names_open_turn
        name = f"mail {came.astimezone(UTC):%Y-%m-%d %H%M%S} {identity[:8]}.eml"
        if not content or self._is_there(identity):
            return True
        orders, fault = gives_orders(name, content, opened)
        is_sure = heard.is_linked and heard.is_known and not is_late
        if not (orders or is_sure or (fault and heard.is_linked)):
            if heard.powers and not is_late:
                self._tell(f"Left in your mailbox: {heard}, in which no orders were found.")
            return is_late and heard.is_known
        if heard.is_for_another_campaign:
            self._tell(f"Left in your mailbox: {heard}, which answers another campaign's mail.")
            return True
        if is_late and self._is_first:
            self._tell(f"Left in your mailbox: {heard}, which came before {opened.turn} began.")
            return True
        if is_late:
            hold = f"it came before {opened.turn} began"
        elif not heard.is_known:
            hold = f"its sender, {heard.sender}, is not one of the campaign's addresses"
        elif fault:  # which would else stop every other player's receipt
            hold = fault
        with changing(self._folder, opened.turn):
            marked = f"{HOLD}: {one_line(hold)[:400]}\r\n".encode() * bool(hold) + content
            write_whole(self._folder.inbox / name, marked)
        self.taken += 1
        whose = f" ({listed(heard.powers)})" if heard.powers else ""
        hold = hold or hold_reason(message_from_bytes(content))
        self._tell(f"Held for you: {heard}{whose}: {hold}." if hold else f"Fetched {heard}{whose}.")
        return True

    def _is_there(self, identity: str) -> bool:
        """After a kill, or because the GM saved it by hand, in this turn or the last."""
        last = self._opened.last
        paths = [*sent_files(self._folder.inbox), *(sent_files(last.inbox) if last else ())]
        mails = (path.read_bytes() for path in paths if path.suffix == ".eml")
        headed = ((message_from_bytes(x.partition(b"\r\n\r\n")[0]), x) for x in mails)
        return any(_identity(*mail) == identity for mail in headed)

    def _bounced(self, content: bytes) -> None:
        bounce = read_bounce(content, self._log.entries)
        if bounce and bounce.entries:
            self._log.record(bounce.entries, "bounced", bounce.reason)
            for each in bounce.entries:
                self._tell(unsure_words(replace(each, state="bounced", reason=bounce.reason)))
        elif bounce:
            addresses = self._opened.config.addresses
            for address in bounce.addresses:
                if powers := powers_of(address, addresses):
                    whose = f"{address} ({listed(powers)})"
                    self._alert(f"A mail bounced from {whose}: {bounce.reason}")

    def _check_room(self, mailbox: str) -> None:
        if self._client.has_capability("QUOTA"):
            _, quotas = self._client.get_quota_root(mailbox)
            if any(each.limit and each.usage >= _NEARLY_FULL * each.limit for each in quotas):
                self._tell("Your mailbox is nearly full, and Returns may bounce. Make room in it.")

    def _alert(self, words: str) -> None:
        self._record.alerts.append(words)
        self._tell(words)


def _identity(headers: Message, content: bytes | None) -> str:
    """The same for two deliveries of one mail, whose routes differ."""
    named = (" ".join(str(headers[x]).split()) for x in ("from", "date", "message-id", "subject"))
    body = (content or b"").replace(b"\r\n", b"\n").partition(b"\n\n")[2].strip()
    return digest_of("\n".join(named).encode(errors="replace") + body)[:20]


def _turn_began(opened: OpenTurn) -> datetime:
    """To the second, as servers count. A day's grace lets a Return come before the campaign."""
    last = opened.last
    made = int((last.path / MANIFEST if last else opened.folder.root / SEED).stat().st_mtime)
    return datetime.fromtimestamp(made, UTC) - timedelta(days=last is None)
