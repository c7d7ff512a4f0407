"""The send log: a line for each mail and address, on the disk before the next step is taken."""

import os
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Literal

from msgspec import DecodeError, Struct
from msgspec.json import decode, encode
from msgspec.structs import replace

from italianwars.campaign.addresses import address_key
from italianwars.campaign.files import damaged
from italianwars.campaign.folder import Folder

LOG = "mail/sent.jsonl"
ID_MARK = "italianwars."  # begins the ID of every mail that any campaign sends

Tell = Callable[[str], None]
MailKind = Literal["papers", "receipt", "reminder", "notice"]
# "sending" is written before the server has the mail, so as a mail's last state it is a doubt.
MailState = Literal["sending", "sent", "refused", "bounced", "skipped"]


class LogEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`slot` names a mail, such as ``1494-spring/france``, and `version` what it then held."""

    time: datetime
    state: MailState
    address: str
    subject: str
    kind: MailKind
    slot: str
    version: str
    message_id: str = ""
    notices: tuple[str, ...] = ()
    reason: str = ""


class SendLog:
    """`entries` has the latest state of each attempt, in the order of the attempts."""

    def __init__(self, folder: Folder) -> None:
        self._path = folder.root / LOG
        self._attempts: dict[tuple[str, str, str], LogEntry] = {}
        self._whole = 0
        content = self._path.read_bytes() if self._path.exists() else b""
        for number, line in enumerate(content.splitlines(keepends=True), 1):
            try:
                self._note([decode(line, type=LogEntry)] if line.strip() else [])
            except (DecodeError, UnicodeError):
                if line.endswith(b"\n"):
                    raise damaged(LOG, f"line {number}") from None
                break  # a kill cut it short, and the step that it stood for was never taken
            self._whole += len(line)
        self._ended = content[: self._whole].endswith(b"\n") or not self._whole

    @property
    def entries(self) -> list[LogEntry]:
        return list(self._attempts.values())

    def to(self, address: str) -> list[LogEntry]:
        key = address_key(address)
        return [entry for (whose, _, _), entry in self._attempts.items() if whose == key]

    def record(self, entries: Iterable[LogEntry], state: MailState, reason: str = "") -> None:
        """The caller holds the post."""
        now = datetime.now(UTC).replace(microsecond=0)
        written = [replace(each, time=now, state=state, reason=reason) for each in entries]
        lines = b"\n" * (not self._ended) + b"".join(encode(each) + b"\n" for each in written)
        with self._path.open("ab") as file:
            file.truncate(self._whole)
            file.write(lines)
            file.flush()
            os.fsync(file.fileno())
        self._whole, self._ended = self._whole + len(lines), True
        self._note(written)

    def _note(self, entries: Iterable[LogEntry]) -> None:
        for each in entries:
            self._attempts[address_key(each.address), each.slot, each.message_id] = each


def unsure_words(entry: LogEntry) -> str:
    if entry.state == "bounced":
        return f"'{entry.subject}' bounced from {entry.address}: {entry.reason}"
    return (
        f"In doubt: sending '{entry.subject}' to {entry.address} was cut short. It may have gone."
    )


def holding_post(folder: Folder) -> AbstractContextManager[None]:
    """Let one program at a time send or fetch. A turn may be run meanwhile."""
    place = (folder.root / LOG).parent
    place.mkdir(exist_ok=True)
    return folder.holding(place, 5, "another window is sending or fetching this campaign's mail.")
