"""A saved mail, taken apart: what its sender wrote, and what he attached."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime

from msgspec import Struct
from msgspec.structs import replace

from italianwars.campaign.mail_kinds import Kind, header_text, hold_reason, kind_of
from italianwars.campaign.received import kinds
from italianwars.campaign.received.content import orders_in
from italianwars.campaign.received.markup import html_text
from italianwars.campaign.received.sheets import with_form_read
from italianwars.campaign.received.texts import NoReturnError, Received
from italianwars.errors import InputError, Problem
from italianwars.game_data import limits
from italianwars.game_data.text import check_size, decode, one_line, tidy
from italianwars.notation.quoting import FORWARDED, headers_at

# Apple Mail's name for the text that goes on below an attachment.
_MORE_TEXT = re.compile(r"ATT\d+\.(txt|html?)", re.IGNORECASE)
_SIGNATURE = re.compile(r"(signature|smime)\.\w+", re.IGNORECASE)
_LONG_HEADER = re.compile(
    rb"[\r\n]content-[\w-]{1,30}:(?:[^\r\n]|(?:\r\n?|\n)[ \t]){%d}" % limits.MAIL_HEADER,
    re.IGNORECASE,
)
_PASTE = "Paste the orders into a .txt file."
_FORWARD_PREFIX = re.compile(r"\s*(fwd?|wg|tr|i|rv|vs|vb|enc|doorst)\s?:", re.IGNORECASE)
_DATE_LABEL = re.compile(r"\W*(date|sent|datum|gesendet|envoyé|inviato|data|fecha|enviado)", re.I)
_ADDRESS = re.compile(r"[^\s<>\[\]:,;\"]+@[\w.-]*\w")
_MARK = re.compile(r"^> ?")
_LONGEST_COVER = 60  # lines above the forwarded mail
_OLD_MAIL = "-----Original Message-----"


class Mail(Struct, frozen=True):
    """`unread` has a problem for each attached document that cannot be read.

    `kind` and `hold` are what its headers tell; `enclosed` are the mails attached to it.
    """

    body: Received
    kind: Kind = "personal"
    hold: str = ""
    attached: Sequence[Received] = ()
    enclosed: Sequence["Mail"] = ()
    unread: Sequence[Problem] = ()
    passed_over: Sequence[str] = ()


def read_mail(data: bytes, file: str) -> Mail:
    if kinds.suffix_of(file) != ".eml":
        return _taken_apart(_from_outlook(data, file, file), file)
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf")):
        data = decode(data, file).encode()
    _measure(data, file)
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    try:
        message = message_from_bytes(data.lstrip())
        if not any(name in message for name in ("from", "subject", "date", "content-type")):
            return Mail(Received(file=file, text=decode(data, file)))
        if sum(1 for _ in message.walk()) > limits.MAIL_PARTS:
            raise _too_many_parts(file)
        return _taken_apart(message, file)
    except RecursionError:
        raise _too_many_parts(file) from None
    except InputError:
        raise
    except (ValueError, LookupError, TypeError):  # from the library, on parameters it cannot decode
        raise _damaged(file) from None


def _from_outlook(data: bytes, name: str, place: str) -> Message:
    from italianwars.game_data.office import outlook  # slow to load

    read = outlook.read_msg if kinds.suffix_of(name) == ".msg" else outlook.read_winmail
    return read(data, place)


def _measure(data: bytes, file: str) -> None:
    """Refuse, before parsing, whatever the parser would be slow over."""
    if max(data.count(b"\n"), data.count(b"\r")) > limits.MAIL_LINES:
        raise limits.too_much(file, f"{limits.MAIL_LINES:,} lines in a mail", _PASTE)
    if _LONG_HEADER.search(b"\n" + data):
        raise limits.too_much(file, f"{limits.MAIL_HEADER:,} characters in a header", _PASTE)
    if data.lower().count(b"multipart/") > limits.MAIL_NESTING:
        raise limits.too_much(file, f"{limits.MAIL_NESTING} groups of parts in a mail", _PASTE)


def _damaged(file: str) -> InputError:
    return InputError(Problem(file, "This mail is damaged.", _PASTE))


def _too_many_parts(file: str) -> InputError:
    return limits.too_much(file, f"{limits.MAIL_PARTS} parts in a mail", _PASTE)


def _taken_apart(message: Message, file: str, via: tuple[str, ...] = ()) -> Mail:
    """`via` are the senders of the mails that enclose it."""
    parts = _with_winmail_opened(list(_parts(message)), file)
    if not parts:
        raise _damaged(file)
    if len(via) > limits.MAIL_NESTING:
        raise _too_many_parts(file)
    text = tidy("".join(_body(part, file) for part in parts if _is_body(part)), file)
    body = _unwrapped(
        Received(
            file=file,
            text=with_form_read(text, file),
            subject=_decoded(message["subject"]),
            senders=(*via, parseaddr(header_text(message, "from")[:500])[1]),
            sent=_moment(str(message["date"] or "")),
            is_form=kinds.is_form(text),
        )
    )
    attached, enclosed, unread, passed_over = [], [], [], []
    for part in (part for part in parts if not _is_body(part)):
        name, place = _name(part), f"{_name(part)} in {file}"
        try:
            if inner := _enclosed(part, place):
                enclosed += [_taken_apart(each, file, body.senders) for each in inner]
            elif kinds.suffix_of(name) in kinds.UNREADABLE:
                unread.append(kinds.unreadable(name, place))
            elif kinds.suffix_of(name) in kinds.READABLE[1:] and not _SIGNATURE.fullmatch(name):
                read = kinds.read_file(_content(part), name, place)
                own = {x: getattr(read, x) for x in ("text", "is_form", "remarks")}
                attached.append(replace(body, attachment=name, **own))
            elif name and not (part["content-id"] or _SIGNATURE.fullmatch(name)):
                passed_over.append(f"its attachment {name} is not a Return.")
        except NoReturnError:
            passed_over.append(f"its attachment {name} is one of the campaign's own pages.")
        except InputError as error:
            if kinds.suffix_of(name) not in kinds.MAYBE_RETURNS:
                raise
            unread += error.problems
    kind, hold = kind_of(message), hold_reason(message)
    return Mail(body, kind, hold, attached, enclosed, unread, passed_over)


def _enclosed(part: Message, place: str) -> list[Message]:
    if part.get_content_type() == "message/rfc822":
        return _children(part)
    if kinds.suffix_of(name := _name(part)) == ".msg":
        return [_from_outlook(_content(part), name, place)]
    if kinds.suffix_of(name) == ".eml":
        _measure(_content(part), place)
        return [message_from_bytes(_content(part))]
    return []


def _with_winmail_opened(parts: list[Message], file: str) -> list[Message]:
    """Its text is the mail's own again, with the marks that the plain text lacks."""
    packed = [
        part
        for part in parts
        if _name(part).lower() == kinds.WINMAIL or part.get_content_subtype() == "ms-tnef"
    ]
    place = f"{kinds.WINMAIL} in {file}"
    inner = [x for part in packed for x in _parts(_from_outlook(_content(part), "", place))]
    has_text = any(_is_body(part) and _content(part).strip() for part in inner)
    return [x for x in parts if x not in packed and not (has_text and _is_body(x))] + inner


def _children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else None
    return [x for x in payload if isinstance(x, Message)] if isinstance(payload, list) else []


def _parts(message: Message) -> Iterator[Message]:
    """The leaves of a mail. Of alternatives the richer is taken: it shows what was struck out."""
    children = _children(message)
    if message.get_content_maintype() != "multipart":
        yield message
    elif message.get_content_subtype() == "alternative":
        rich = ("html", "rtf")
        shown = [x for x in children if x.is_multipart() or x.get_content_subtype() in rich]
        for child in shown[-1:] or children[:1]:
            yield from _parts(child)
    else:
        for child in children:
            yield from _parts(child)


def _is_body(part: Message) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html", "text/rtf")
    return bool(_MORE_TEXT.fullmatch(_name(part))) or (is_text and not _name(part))


def _name(part: Message) -> str:
    with suppress(ValueError, LookupError, TypeError):
        return re.split(r"[/\\]", _decoded(part.get_filename()))[-1]
    return ""


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _body(part: Message, file: str) -> str:
    content = _content(part)
    if part.get_content_subtype() == "rtf":
        return kinds.document_text(content, file)
    check_size(content, limits.TEXT_BYTES, file)
    try:
        # Mail that says Latin-1 is Windows-1252 whenever it has a dash or a curly quote.
        charset = part.get_content_charset() or "utf-8"
        text = content.decode("cp1252" if charset in ("iso-8859-1", "latin1") else charset)
    except (ValueError, LookupError, TypeError):
        text = decode(content, file)
    if part.get_content_subtype() == "html" or kinds.suffix_of(_name(part)) in kinds.PAGES:
        return tidy(html_text(text), file)
    text, how = tidy(text, file), str(part["content-type"]).lower().replace('"', "")
    if "format=flowed" in how:
        text = _flowed(text, without_spaces="delsp=yes" in how)
    return text.rstrip("\n") + "\n"


def _flowed(text: str, *, without_spaces: bool) -> str:
    """A line that ends in a space goes on in the next (RFC 3676).

    Where the space stays, only a long line does: some programs keep a space that was typed.
    """
    if without_spaces:
        return re.sub(r"(?m)^(?!>|-- $)(.+) \n(?=[^>\n])", r"\1", text)
    return re.sub(r"(?m)^(?!>)(.{50,} )\n(?=[^>\n])", r"\1", text)


def _decoded(header: object) -> str:
    text = header if isinstance(header, str) else str(header or "")
    text = text[: limits.MAIL_HEADER]
    with suppress(MessageError, ValueError, LookupError):
        text = str(make_header(decode_header(text)))
    return one_line(text)


def _moment(date: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(date[:200])
        return moment.replace(tzinfo=moment.tzinfo or UTC)
    except (ValueError, OverflowError, IndexError):
        return None


def _unwrapped(body: Received) -> Received:
    """A mail that only forwards another is that other mail, with its own sender and date."""
    lines = body.text.split("\n")
    plain = [_MARK.sub("", line).strip() for line in lines[: _LONGEST_COVER + 20]]
    start = next((at for at in range(_LONGEST_COVER) if headers_at(plain, at)), None)
    if start is None:
        return body
    cover, end = plain[:start], start + headers_at(plain, start)
    if not (_FORWARD_PREFIX.match(body.subject) or any(map(FORWARDED.match, cover))):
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
        sent=_shown_moment(next(dates, ""), body) or body.sent,
    )


def _shown_moment(written: str, body: Received) -> datetime | None:
    """As a mail program shows a date, in the zone of the mail that forwards it."""
    import dateparser  # slow to load

    words = re.sub(r"(?i)[*,]| (at|um|à|alle ore|a las) ", " ", written[:100])
    if not re.search(r"\d{4}", words) or re.search(r"\b\d\d?/\d\d?/", words):
        return None  # 03/04 is read both ways
    zone = body.sent.tzinfo if body.sent else UTC
    found = dateparser.parse(words, languages=["en", "it", "de", "fr", "es", "nl"])
    return found.replace(tzinfo=found.tzinfo or zone) if found else None
