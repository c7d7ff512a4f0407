"""Mail drafts (.eml), made from a folder of papers and the addresses. Nothing is ever sent."""

import re
from collections.abc import Iterable, Mapping
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from pathlib import PurePosixPath

from italianwars.campaign.config import Config, Person
from italianwars.game_data.text import one_line
from italianwars.papers.document import slug

LETTER = "letter.txt"  # in a reader's folder: the mail's own words; all else there is attached
PUBLIC = "public"

_TYPES = {
    ".pdf": "application/pdf",
    ".html": "text/html",
    ".txt": "text/plain",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_ADDRESS = re.compile(r"([A-Za-z0-9_%+'-]+(?:\.[A-Za-z0-9_%+'-]+)*)@([A-Za-z0-9.-]+)")
_BOUNDARY = "=_italianwars"  # neither base64 nor quoted-printable text can hold "=_"


def drafts(papers: Mapping[str, bytes], config: Config) -> dict[str, bytes]:
    """A draft for each folder that has a letter: the club's, and each power's."""
    players = {slug(power): player for power, player in config.players.items()}
    folders: dict[str, dict[str, bytes]] = {}
    for name, content in sorted(papers.items()):
        folder, _, file = name.rpartition("/")
        folders.setdefault(folder, {})[file] = content
    return {
        f"{'club' if folder == PUBLIC else folder}.eml": draft(
            files.pop(LETTER),
            config.gm,
            players.values() if folder == PUBLIC else [players.get(folder, Person())],
            files,
        )
        for folder, files in folders.items()
        if LETTER in files
    }


def draft(
    letter: bytes, sender: Person, readers: Iterable[Person], attached: Mapping[str, bytes]
) -> bytes:
    """With no date and no ID, which the mail program adds when it is sent."""
    subject, _, body = letter.decode().replace("\r\n", "\n").partition("\n\n")
    mail = EmailMessage(SMTP)
    mail["X-Unsent"] = "1"
    for header, people in (("From", [sender]), ("To", readers)):
        if found := {x.addr_spec: x for person in people for x in _addresses(person)}:
            mail[header] = list(found.values())[: 1 if header == "From" else None]
    mail["Subject"] = _header_text(subject)
    signed = f"{body}\n{one_line(sender.name)}\n" if sender.name else body
    mail.set_content(signed, cte="quoted-printable")
    for name, content in attached.items():
        kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        maintype, subtype = kind.split("/")
        params = {"charset": "utf-8"} if maintype == "text" else {}
        mail.add_attachment(content, maintype, subtype, filename=name, params=params)
    if attached:
        mail.set_boundary(_BOUNDARY)
    return mail.as_bytes()


def _addresses(person: Person) -> list[Address]:
    """What looks like an address in the setting; the rest of it could only break the header."""
    name = _header_text(person.name)[:60]
    return [Address(name, *found) for found in _ADDRESS.findall(person.email[:500])]


def _header_text(text: str) -> str:
    """``=?`` would begin an encoded word, which can hide a line break."""
    return one_line(text).replace("=?", "= ?")
