"""A mail that only forwards another is that other mail."""

import re
from datetime import UTC, datetime

from msgspec.structs import replace

from italianwars.campaign.received.sifting import orders_in
from italianwars.campaign.received.texts import Received
from italianwars.notation.mail_headers import headers_at
from italianwars.notation.quoting import FORWARDED

_PREFIX = re.compile(r"\s*(fwd?|wg|tr|i|rv|vs|vb|enc|doorst)\s?:", re.IGNORECASE)
_DATE_LABEL = re.compile(r"\W*(date|sent|datum|gesendet|envoyé|inviato|data|fecha|enviado)", re.I)
_ADDRESS = re.compile(r"[^\s<>\[\]:,;\"]+@[\w.-]*\w")
_MARK = re.compile(r"^> ?")
_LONGEST_COVER = 60  # lines above the forwarded mail
_OLD_MAIL = "-----Original Message-----"


def unwrapped(body: Received) -> Received:
    """The forwarded mail, with its own sender and date; or else the mail itself."""
    lines = body.text.split("\n")
    plain = [_MARK.sub("", line).strip() for line in lines[: _LONGEST_COVER + 20]]
    start = next((at for at in range(_LONGEST_COVER) if headers_at(plain, at)), None)
    if start is None:
        return body
    cover, end = plain[:start], start + headers_at(plain, start)
    if not (_PREFIX.match(body.subject) or any(map(FORWARDED.match, cover))):
        # With nothing above them, the headers would pass for those of a mail pasted into a file.
        return body if any(cover) else replace(body, text=f"{_OLD_MAIL}\n{body.text}")
    if orders_in("\n".join(cover)):
        return body
    # Only Apple Mail quotes what it forwards; elsewhere a quote is the forwarded mail's own.
    apple = lines[start].startswith(">")
    text = "\n".join(_MARK.sub("", line) if apple else line for line in lines[end:])
    author = _ADDRESS.search(plain[start])
    dates = (x.partition(":")[2] for x in plain[start:end] if _DATE_LABEL.match(x))
    return replace(
        body,
        text=text.lstrip("\n"),
        senders=(*body.senders, author[0] if author else ""),
        sent=_moment(next(dates, ""), body) or body.sent,
    )


def _moment(written: str, body: Received) -> datetime | None:
    """As a mail program shows a date, in the zone of the mail that forwards it."""
    import dateparser  # slow to load

    words = re.sub(r"(?i)[*,]| (at|um|à|alle ore|a las) ", " ", written[:100])
    if not re.search(r"\d{4}", words) or re.search(r"\b\d\d?/\d\d?/", words):
        return None  # 03/04 is read both ways
    zone = body.sent.tzinfo if body.sent else UTC
    found = dateparser.parse(words, languages=["en", "it", "de", "fr", "es", "nl"])
    return found.replace(tzinfo=found.tzinfo or zone) if found else None
