"""Who or what wrote a mail, as far as its headers tell."""

import re
from email.message import Message
from typing import Literal

from italianwars.game_data.text import one_line

OWN_MARK = "X-Italianwars"  # on every mail and draft of ours
HOLD = "X-Italianwars-Hold"  # put on by a fetch, with the reason

Kind = Literal["ours", "bounce", "automatic", "unverified", "personal"]

_POSTMASTER = re.compile(r"(?i)\b(?:mailer-daemon|postmaster)@|^\s*mailer-daemon\s*$")
_ROBOTS_HEADERS = ("x-autoreply", "x-autorespond", "x-auto-reply")
_AWAY = re.compile(r"(?i)\s*(?:auto(?:matic)?[ -]?(?:reply|response)|out of (?:the )?office)\b")


def kind_of(mail: Message) -> Kind:
    report = mail.get_content_type() == "multipart/report"
    delivery = report and "delivery-status" in str(mail["content-type"]).lower()
    if delivery or "x-failed-recipients" in mail or _POSTMASTER.search(_header(mail, "from")):
        return "bounce"
    if OWN_MARK in mail and "in-reply-to" not in mail:
        return "ours"
    if (
        report
        or _header(mail, "auto-submitted").partition(";")[0].strip() not in ("", "no")
        or _header(mail, "precedence") in ("auto_reply", "bulk", "junk")
        or _header(mail, "return-path") == "<>"
        or any(name in mail for name in _ROBOTS_HEADERS)
        or _AWAY.match(_header(mail, "subject"))
    ):
        return "automatic"
    return "unverified" if _failed_authentication(mail) else "personal"


def hold_reason(mail: Message) -> str:
    """Why the mail must wait for the GM; empty if it need not."""
    if _failed_authentication(mail):
        return "your provider reports that its sender failed authentication"
    return ""


def fetch_hold(content: bytes) -> str:
    """The reason that a fetch put at the head of a mail, which may be unreadable below."""
    first, mark = content[:1000].partition(b"\n")[0].decode(errors="replace"), f"{HOLD}: "
    return one_line(first.removeprefix(mark)) if first.startswith(mark) else ""


def _failed_authentication(mail: Message) -> bool:
    """By RFC 8601. A sender can add such headers too, but only below the provider's own."""
    said = [re.sub(r'\([^()]*\)|"[^"]*"', "", str(x)[:4000]).lower() for x in _results(mail)]
    found = re.findall(r"(?:^|;)\s*(dmarc|dkim|spf)\s*=\s*(\w+)", ";".join(said))
    verdicts = {verdict for _, verdict in found}
    if ("dmarc", "fail") in found:
        return True
    # Forwarding breaks SPF and mailing lists break DKIM, so one pass outweighs a failure.
    return bool(verdicts & {"fail", "softfail"}) and "pass" not in verdicts


def _results(mail: Message) -> list[str]:
    """The topmost server's. Some write a header for each method, under several host names."""
    headers = [str(x) for x in mail.get_all("authentication-results", [])]
    servers = [x.partition(";")[0].strip().lower().split(".")[-2:] for x in headers]
    return [x for x, server in zip(headers, servers, strict=True) if server == servers[0]]


def header_text(mail: Message, name: str) -> str:
    """Some programs write UTF-8 in a header as it is."""
    raw = next((x for key, x in mail.raw_items() if key.lower() == name), "")
    return one_line(str(raw).encode(errors="surrogateescape").decode(errors="replace")[:20_000])


def _header(mail: Message, name: str) -> str:
    return str(mail.get(name, ""))[:1000].strip().lower()
