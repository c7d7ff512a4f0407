"""What a bounce says: which mail came back, from whom and why."""

import re
from collections.abc import Sequence
from email import message_from_bytes

from msgspec import Struct

from italianwars.campaign.addresses import address_key, addresses_in
from italianwars.game_data.text import one_line
from italianwars.mail.log import LogEntry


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
        # The report comes first, and the returned mail's To names every reader.
        report = content.partition(b"\nTo:")[2].partition(b"\nTo:")[0].lower()
        keys = set(map(address_key, named))
        entries = [
            each
            for each in entries
            if (
                address_key(each.address) in keys
                if keys
                else each.address.lower().encode() in report
            )
        ]
    return Bounce(tuple(named), reason[:200], tuple(entries))
