"""Outlook's own kinds of mail, .msg and winmail.dat, as standard messages."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import EmailMessage
from email.utils import format_datetime, formataddr
from functools import cached_property
from itertools import count
from typing import Any

from compressed_rtf import decompress
from olefile import OleFileIO
from oxmsg import Message
from oxmsg.attachment import Attachment
from oxmsg.domain import constants
from oxmsg.properties import Properties
from oxmsg.storage import Storage
from tnefparse import TNEF

from italianwars.errors import InputError
from italianwars.game_data import limits
from italianwars.game_data.office.packed import opening
from italianwars.game_data.text import check_size, one_line

_REMEDY = "Save it as .eml, or paste its orders into a .txt file named for the power."
_MOST_STREAMS = 5_000
_MOST_CALLS = 60_000


def read_msg(data: bytes, place: str) -> EmailMessage:
    check_size(data, limits.PACKED_BYTES, place)
    with opening(place, "an Outlook mail", _REMEDY), OleFileIO(io.BytesIO(data)) as file:
        streams = [each for each in file.direntries if each and each is not file.root]
        if len(streams) > _MOST_STREAMS or sum(each.size for each in streams) > len(data):
            raise _too_many_parts(place)
        storage = Storage.from_ole(file)
        return _from_msg(Message(storage), storage, place)


def read_winmail(data: bytes, place: str) -> EmailMessage:
    """Its body and attachments. The mail that carried it says who sent it, and when."""
    check_size(data, limits.PACKED_BYTES, place)
    with opening(place, "an Outlook mail", _REMEDY):
        with _within_calls(place):
            packed = TNEF(data)
        return _from_tnef(packed, place)


class _Enclosed(Message):
    """A mail attached to another. Its properties start sooner, which oxmsg does not know."""

    @cached_property
    def properties(self) -> Properties:
        return Properties(self._storage, properties_header_offset=24)


def _from_msg(source: Message, storage: Storage, place: str) -> EmailMessage:
    mail, properties = EmailMessage(), source.properties
    recipients = (formataddr((x.name, x.email_address)) for x in source.recipients)
    sender = properties.str_prop_value(constants.PID_SENDER_SMTP_ADDRESS)  # not Exchange's own
    sent = source.sent_date or properties.date_prop_value(constants.PID_MESSAGE_DELIVERY_TIME)
    own = {
        "From": sender or source.sender,
        "To": ", ".join(recipients),
        "Subject": source.subject,
        "Date": format_datetime(sent) if sent else None,
        "Message-ID": properties.str_prop_value(constants.PID_INTERNET_MESSAGE_ID),
    }
    headers: list[tuple[str, str | None]] = [*source.message_headers.items(), *own.items()]
    for name, value in headers:
        if value and name not in mail and not name.lower().startswith(("content-", "mime-")):
            mail[name] = one_line(value[: limits.MAIL_HEADER])
    rich = properties.binary_prop_value(constants.PID_RTF_COMPRESSED)
    _set_body(mail, source.body, source.html_body, rich, place)
    for part in storage.iter_attachment_storages():
        attached = Attachment(part)
        if attached.file_bytes is None and part.storages and _is_mail(part.storages[0]):
            mail.add_attachment(_from_msg(_Enclosed(part.storages[0]), part.storages[0], place))
        else:
            short = attached.properties.str_prop_value(constants.PID_ATTACH_FILENAME)
            _attach(mail, attached.file_name or short or "", attached.file_bytes or b"", place)
    return mail


def _is_mail(storage: Storage) -> bool:
    return any(stream.name == "__properties_version1.0" for stream in storage.streams)


def _from_tnef(source: Any, place: str) -> EmailMessage:
    if not all(each.good_checksum for each in source.objects):
        raise ValueError("checksum")
    mail = EmailMessage()
    for each in source.msgprops:
        if each.name == TNEF.ATTSUBJECT and "Subject" not in mail:
            mail["Subject"] = one_line(each.data[: limits.MAIL_HEADER])
    text, html = (_in_codepage(body, source) for body in (source.body, source.htmlbody))
    # tnefparse strips the zero bytes that may end it.
    _set_body(mail, text, html, source._rtfbody and source._rtfbody + bytes(4), place)
    for attached in source.attachments:
        if hasattr(attached, "embed"):
            mail.add_attachment(_from_tnef(attached.embed, place))
        else:
            attached._name = _in_codepage(attached._name, source)  # else taken for UTF-8
            _attach(mail, attached.long_filename(), attached.data, place)
    return mail


def _in_codepage(text: str | bytes | None, source: Any) -> str | None:
    return text.decode(source.codepage or "cp1252", "replace") if isinstance(text, bytes) else text


def _set_body(
    mail: EmailMessage, text: str | None, html: str | None, rich: bytes | None, place: str
) -> None:
    """The plain text, and beside it the form that shows what was struck out."""
    mail.set_content((text or "").rstrip("\0"), cte="8bit")
    if html:
        mail.add_alternative(html.rstrip("\0"), subtype="html", cte="8bit")
    elif rich:
        check_size(rich, limits.PACKED_RICH_TEXT, place)
        mail.add_alternative(decompress(rich), maintype="text", subtype="rtf")


def _attach(mail: EmailMessage, name: str, content: bytes, place: str) -> None:
    if mail.is_multipart() and len(mail.get_payload()) >= limits.MAIL_PARTS:
        raise _too_many_parts(place)
    name = one_line(name[-200:]) or "attachment"
    mail.add_attachment(content, maintype="application", subtype="octet-stream", filename=name)


def _too_many_parts(place: str) -> InputError:
    return limits.too_much(place, f"{limits.MAIL_PARTS} parts in a mail", _REMEDY)


class _Spent(BaseException):
    """Not an Exception, which tnefparse would catch."""


@contextmanager
def _within_calls(place: str) -> Iterator[None]:
    """tnefparse loops as often as the file says, so one wrong byte could keep it for hours."""
    calls, earlier = count(), sys.getprofile()

    def counted(_frame: object, event: str, _argument: object) -> None:
        if event == "call" and next(calls) > _MOST_CALLS:
            raise _Spent

    sys.setprofile(counted)
    try:
        yield
    except _Spent:
        raise _too_many_parts(place) from None
    finally:
        sys.setprofile(earlier)
