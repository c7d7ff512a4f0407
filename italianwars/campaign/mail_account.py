"""The [mail] section of campaign.toml: where the GM's mailbox is."""

from collections.abc import Mapping
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from italianwars.errors import InputError, Problem

TLS_PORTS = IMAP_TLS, SMTP_TLS = 993, 465  # any other port must offer STARTTLS
_EXAMPLES = {
    "user": '"gm@example.org"',
    "imap": '"imap.example.org:993"',
    "smtp": '"smtp.example.org:587"',
    "folder": '"INBOX"',
    "ca_file": '"club.pem"',
    "remind_hours": "24",
    "run_turns": "true",
}


class MailAccount(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`watch` reminds `remind_hours` before a deadline, and runs a turn only with `run_turns`."""

    user: str
    imap: str
    smtp: str
    folder: str = "INBOX"
    ca_file: str = ""
    remind_hours: int = 24
    run_turns: bool = False

    @property
    def imap_server(self) -> tuple[str, int]:
        return _server(self.imap, IMAP_TLS)

    @property
    def smtp_server(self) -> tuple[str, int]:
        return _server(self.smtp, SMTP_TLS)


def read_account(values: Mapping[str, object], place: str) -> MailAccount:
    read, problems = {}, []
    for field in msgspec.structs.fields(MailAccount):
        key, value = field.name, values.get(field.name, "")
        value = value.strip() if isinstance(value, str) else value
        remedy = f"Write a line such as {key} = {_EXAMPLES[key]}."
        if value == "":
            problems += [Problem(place, f"{key} is missing.", remedy)] * field.required
            continue
        try:
            read[key] = _checked(key, msgspec.convert(value, field.type, strict=False))
        except ValueError:
            problems.append(Problem(place, f"{key} cannot be '{value}'.", remedy))
    if problems:
        raise InputError(*problems)
    return msgspec.convert(read, MailAccount)


def _checked(key: str, value: str | int) -> str | int:
    if not (value.isprintable() if isinstance(value, str) else 0 <= value <= 1000):
        raise ValueError(value)
    if key in ("imap", "smtp"):
        _server(str(value), 0)
    return value


def _server(typed: str, usual_port: int) -> tuple[str, int]:
    parts = urlsplit(f"//{typed}")
    if not parts.hostname or parts.netloc != typed or set(typed) & set("@ ") or parts.port == 0:
        raise ValueError(typed)
    return parts.hostname.encode("idna").decode(), parts.port or usual_port
