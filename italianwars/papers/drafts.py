"""Mail drafts (.eml), made from a folder of papers and the addresses."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.headerregistry import Address
from email.message import EmailMessage, MIMEPart
from email.policy import SMTP, SMTPUTF8
from email.utils import unquote
from pathlib import PurePosixPath
from typing import cast
from urllib.parse import quote, urlencode
from uuid import NAMESPACE_URL, uuid5

from msgspec import Struct
from msgspec.structs import replace

from italianwars.campaign.addresses import address_key, addresses_in
from italianwars.campaign.config import Config
from italianwars.campaign.mail_kinds import OWN_MARK
from italianwars.campaign.notices import NO_NOTICES, Notices
from italianwars.game_data.text import one_line
from italianwars.papers.document import slug
from italianwars.papers.letters import with_notices
from italianwars.papers.mail_maps import MailMap, mail_map
from italianwars.papers.mail_text import (
    LETTER,
    LETTER_PARTS,
    MailSection,
    MailText,
    Point,
    read_mail_text,
)
from italianwars.papers.templates import template

PUBLIC, CLUB = "public", "club"

_TYPES = {
    ".pdf": "application/pdf",
    ".html": "text/html",
    ".ics": "text/calendar",
    ".txt": "text/plain",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_NOWHERE = "italianwars.invalid"


class Recipient(Struct, frozen=True):
    name: str
    address: str


class Envelope(Struct, frozen=True):
    """What one mail holds. `name` is its draft's, and `reader` a power's slug or `CLUB`."""

    name: str
    reader: str
    text: MailText
    attached: dict[str, bytes] = {}
    map: MailMap | None = None


def drafts(
    papers: Mapping[str, bytes], config: Config, notices: Notices = NO_NOTICES, replacing: str = ""
) -> dict[str, bytes]:
    """A draft for the club, and for each power that has a letter and a player."""
    return drafts_of(envelopes(papers), config, notices, replacing)


def drafts_of(
    mails: Iterable[Envelope], config: Config, notices: Notices, replacing: str = ""
) -> dict[str, bytes]:
    def draft(each: Envelope) -> tuple[str, bytes]:
        mail = compose(each, config, recipients(config, each.reader), notices, replacing)
        mail["X-Unsent"] = "1"
        return f"{each.name}.eml", _flattened(mail)

    with ThreadPoolExecutor(2) as pool:  # one's picture is cut while another is written
        return dict(pool.map(draft, (each for each in mails if is_played(config, each.reader))))


def _flattened(mail: EmailMessage) -> bytes:
    """As `as_bytes`, which writes enclosures slowly, line by line. It leaves them emptied."""
    bodies = []
    for part in mail.walk():
        if part["Content-Transfer-Encoding"] == "base64":
            bodies.append(str(part.get_payload()).encode().replace(b"\n", b"\r\n"))
            part.set_payload("=_")  # after a blank line, nothing else in a mail begins so
    first, *rest = mail.as_bytes().split(b"\r\n\r\n=_")
    return first + b"".join(b"\r\n\r\n" + x + after for x, after in zip(bodies, rest, strict=True))


def envelopes(papers: Mapping[str, bytes]) -> list[Envelope]:
    """One for each folder that has a letter; the club's is the last."""
    folders: dict[str, dict[str, bytes]] = {}
    for name, content in sorted(papers.items()):
        folder, _, file = name.rpartition("/")
        folders.setdefault(folder, {})[file] = content
    return [
        Envelope(
            reader := CLUB if folder == PUBLIC else folder,
            reader,
            read_mail_text(files),
            {name: file for name, file in files.items() if name not in (LETTER, LETTER_PARTS)},
            mail_map(papers, reader),
        )
        for folder, files in sorted(folders.items(), key=lambda each: each[0] == PUBLIC)
        if LETTER in files
    ]


def is_played(config: Config, reader: str) -> bool:
    """Until the campaign has any address, a blank player is one whom the GM has not yet typed."""
    player = next((x for power, x in config.players.items() if slug(power) == reader), None)
    if reader == CLUB or (player and player.email):
        return True
    if player and (player.automa or player.name):
        return not player.automa
    return not any(each.email for each in config.players.values())


def recipients(config: Config, reader: str) -> list[Recipient]:
    """From campaign.toml, and from nowhere else."""
    players = (x for power, x in config.players.items() if reader in (CLUB, slug(power)))
    found = {address_key(x): Recipient(each.name, x) for each in players for x in each.addresses}
    return list(found.values())


def sender(config: Config) -> Recipient | None:
    own = config.gm.addresses or addresses_in(config.mail.user if config.mail else "")
    return Recipient(config.gm.name, own[0]) if own else None


def page_link(config: Config, power: str) -> str:
    """To the power's page on the GM's site. With no site it is relative."""
    page = f"{slug(power)}/index.html#{config.page_keys[power]}"
    return f"{config.site.rstrip('/')}/{page}".lstrip("/")


def on_the_wire(address: str) -> str:
    """With its domain as servers spell it. An accent before the @ has no other spelling."""
    local, _, domain = address.rpartition("@")
    with suppress(UnicodeError):
        return f"{local}@{domain.encode('idna').decode()}"
    return address


def compose(
    envelope: Envelope,
    config: Config,
    readers: Sequence[Recipient],
    notices: Notices,
    replacing: str = "",
) -> EmailMessage:
    """With no date and no ID, which are added when it is sent."""
    gm, notices = sender(config), notices.still_ahead()
    text = with_notices(envelope.text, notices, replacing)
    if config.site and text.power in config.page_keys and slug(text.power) == envelope.reader:
        link = Point(page_link(config, text.power), "Your page, for your eyes alone")
        text = replace(text, passages=(MailSection((link,), "", "link"), *text.passages))
    headers = {"From": [gm] if gm else [], "To": readers}
    plain = all(on_the_wire(x.address).isascii() for people in headers.values() for x in people)
    mail = EmailMessage(SMTP if plain else SMTPUTF8)
    for header, people in headers.items():
        if people:
            mail[header] = list(map(_address, people))
    mail["Subject"] = _header_text(text.subject)
    mail[OWN_MARK] = "1"
    _set_body(mail, text, envelope.map, config)
    attached = dict(envelope.attached)
    if notices.deadline:
        attached["deadline.ics"] = _calendar_file(config.name, notices.deadline)
    for name, content in attached.items():
        kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        maintype, subtype = kind.split("/")
        params = {"charset": "utf-8"} if maintype == "text" else {}
        mail.add_attachment(content, maintype, subtype, filename=name, params=params)
    for depth, part in enumerate(x for x in mail.walk() if x.is_multipart()):
        part.set_boundary(f"=_italianwars{depth}")  # no base64 or quoted-printable text holds "=_"
    return mail


def _set_body(mail: EmailMessage, text: MailText, drawn: MailMap | None, config: Config) -> None:
    gm, signature = sender(config), one_line(config.gm.name)
    mail.set_content(text.body + f"\n{signature}\n" * bool(signature), cte="quoted-printable")

    def answer_link(line: str) -> str:
        fields = urlencode({"subject": text.answer_subject, "body": line}, quote_via=quote)
        return f"mailto:{quote(gm.address if gm else '', '@')}?{fields}"

    shows_map = any(each.look == "map" for each in text.passages)
    pictures = drawn.pictures() if drawn and shows_map else {}
    page = template("mail.html").render(
        mail=text,
        campaign=config.name,
        signature=signature,
        answer_link=answer_link,
        pictures=[f"cid:{name}@{_NOWHERE}" for name in pictures],
    )
    mail.add_alternative(page, subtype="html", cte="quoted-printable")
    html = cast(MIMEPart, mail.get_body(("html",)))
    for name, picture in pictures.items():
        html.add_related(picture, "image", "jpeg", cid=f"<{name}@{_NOWHERE}>", disposition="inline")


def _address(person: Recipient) -> Address:
    local, _, domain = on_the_wire(person.address).rpartition("@")
    return Address(_header_text(person.name)[:60], unquote(local), domain)


def _header_text(text: str) -> str:
    """``=?`` would begin an encoded word, which can hide a line break."""
    return one_line(text).replace("=?", "= ?")


def _calendar_file(campaign: str, deadline: datetime) -> bytes:
    """An event with an alarm a day before. The same deadline is always the same event."""
    from icalendar import Alarm, Calendar, Event  # slow to load

    moment, title = deadline.astimezone(UTC), f"Deadline: {campaign}"
    calendar, event, alarm = Calendar(), Event(), Alarm()
    for part, fields in (
        (calendar, {"prodid": "-//italianwars//EN", "version": "2.0"}),
        (event, {"uid": str(uuid5(NAMESPACE_URL, f"{title} {moment}")), "summary": title}),
        (event, {"dtstart": moment, "dtstamp": moment}),
        (alarm, {"action": "DISPLAY", "description": title, "trigger": timedelta(days=-1)}),
    ):
        for name, value in fields.items():
            part.add(name, value)
    event.add_component(alarm)
    calendar.add_component(event)
    return bytes(calendar.to_ical())
