"""Telling the campaign's mail from the rest of the GM's, and what a bounce says."""

import re
from collections.abc import Sequence
from contextlib import suppress
from email import message_from_bytes
from email.message import Message
from email.policy import default
from email.utils import parseaddr
from functools import cached_property

from msgspec import Struct

from italianwars.campaign.addresses import address_key, addresses_in, powers_of
from italianwars.campaign.mail_kinds import header_text
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.received.inbox import read_alone
from italianwars.campaign.received.replies import PlayersReply, offered_answers
from italianwars.errors import InputError
from italianwars.game_data.text import bare_name, one_line
from italianwars.mail.log import ID_MARK, LogEntry, SendLog
from italianwars.papers.drafts import sender

_OF_ORDERS = re.compile(r"(?i)\b(?:orders?|returns?|moves)\b")


class Heard:
    """What a mail's headers say of it."""

    def __init__(self, headers: Message, opened: OpenTurn, log: SendLog) -> None:
        self._opened, config = opened, opened.config
        self.sender = parseaddr(header_text(headers, "from"))[1]
        subject = default.header_factory("subject", header_text(headers, "subject"))
        self.subject = one_line(str(subject))
        self.powers = powers_of(self.sender, config.addresses)
        own = [*config.gm.addresses, *([gm.address] if (gm := sender(config)) else [])]
        self.is_known = bool(self.powers) or address_key(self.sender) in map(address_key, own)
        thread = f"{header_text(headers, 'in-reply-to')} {header_text(headers, 'references')}"
        answers_ours = any(each.message_id in thread for each in log.entries)
        self.is_linked = answers_ours or bare_name(config.name) in bare_name(self.subject)
        self.is_for_another_campaign = not self.is_linked and f"<{ID_MARK}" in thread

    def __str__(self) -> str:
        return f"'{self.subject[:100]}' from {one_line(self.sender)[:100]}"

    @cached_property
    def may_be_ours(self) -> bool:
        """Whether it is worth opening. A stranger's is, if its subject is like "Milan's orders"."""
        names_power = any(
            bare_name(x) in bare_name(self.subject) for x in self._opened.before.powers
        )
        like_a_return = names_power and bool(_OF_ORDERS.search(self.subject))
        return self.is_linked or self.is_known or like_a_return

    @property
    def names_open_turn(self) -> bool:
        return bare_name(f"for {self._opened.turn}") in bare_name(self.subject)


def gives_orders(name: str, content: bytes, opened: OpenTurn) -> tuple[bool, str]:
    """Whether the inbox would find orders or answers in a mail; and why it cannot read it."""
    try:
        read = read_alone(name, content, opened.background)
    except InputError as error:
        return False, error.problems[0].what.rstrip(".")
    held = read.held or any(note.why.startswith("not read.") for note in read.notes)
    return bool(read.returns or held or any(_answers(x, opened) for x in read.replies)), ""


def _answers(reply: PlayersReply, opened: OpenTurn) -> bool:
    with suppress(InputError):
        asked = opened.preview().questions
        return bool(offered_answers([reply], asked, opened.background, lambda _: True))
    return False


class Bounce(Struct, frozen=True):
    """`entries` are the log's for the mail that came back, if it is one of this campaign's."""

    addresses: tuple[str, ...]
    reason: str
    entries: tuple[LogEntry, ...]


def read_bounce(content: bytes, sent: Sequence[LogEntry]) -> Bounce | None:
    """None for a report of a mere delay, or of delivery."""
    message = message_from_bytes(content)
    reports = [part for part in message.walk() if "final-recipient" in part]  # RFC 3464
    failed = [x for x in reports if str(x.get("action", "failed")).strip().lower() == "failed"]
    if reports and not failed:
        return None
    named = [str(x["final-recipient"]).rpartition(";")[2].strip() for x in failed]
    named += addresses_in(one_line(str(message.get("x-failed-recipients", ""))))
    said = next((x.get("diagnostic-code") or x.get("status") for x in failed), None)
    reason = re.sub(r"(?i)^smtp; ?", "", one_line(str(said or message.get("subject", ""))))
    entries = [each for each in sent if each.message_id.encode() in content]
    if len({each.address for each in entries}) > 1:
        if keys := set(map(address_key, named)):
            entries = [each for each in entries if address_key(each.address) in keys]
        else:  # the report comes first, and the returned mail's To names every reader
            report = content.partition(b"\nTo:")[2].partition(b"\nTo:")[0].lower()
            entries = [each for each in entries if each.address.lower().encode() in report]
    return Bounce(tuple(named), reason[:200], tuple(entries))
