"""The Returns in a saved mail: its attachments, or else what its sender wrote."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime

from msgspec.structs import replace

from italianwars.campaign.letters import kinds
from italianwars.campaign.letters.forms import with_form_read
from italianwars.campaign.letters.letter import Letter
from italianwars.campaign.letters.markup import html_text
from italianwars.campaign.letters.sifting import orders_in
from italianwars.errors import InputError, Problem
from italianwars.game_data import limits
from italianwars.game_data.cells import quoted
from italianwars.game_data.text import check_size, decode, one_line, tidy

_FORWARDED = re.compile(
    r"^(?:-+ ?(?:forwarded|original) message ?-+|begin forwarded message:|(?=from: ))"
    r"\s*(?P<headers>(?:(?:from|sent|date|subject|to|cc|reply-to): ?.*\n){2,9})",
    re.IGNORECASE | re.MULTILINE,
)
_FOOTER = re.compile(r"ATT\d+\.\w+|signature\.\w+", re.IGNORECASE)
_LONG_HEADER = re.compile(
    rb"[\r\n]content-[\w-]{1,30}:(?:[^\r\n]|(?:\r\n?|\n)[ \t]){%d}" % limits.MAIL_HEADER,
    re.IGNORECASE,
)
_PASTE = "Paste the orders into a .txt file."


def read_mail(data: bytes, file: str) -> list[Letter]:
    """One letter for each attached Return. With none, the mail's own text is the Return."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf")):
        data = decode(data, file).encode()
    _measure(data, file)
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    try:
        message = message_from_bytes(data.lstrip())
        if not any(name in message for name in ("from", "subject", "date", "content-type")):
            return [Letter(file=file, text=decode(data, file))]
        if sum(1 for _ in message.walk()) > limits.MAIL_PARTS:
            raise _too_many_parts(file)
        return _letters(message, file)
    except RecursionError:
        raise _too_many_parts(file) from None
    except InputError:
        raise
    except (ValueError, LookupError, TypeError):  # from the library, on parameters it cannot decode
        raise _damaged(file) from None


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


def _letters(message: Message, file: str) -> list[Letter]:
    parts = list(_parts(message))
    bodies = (part for part in parts if _is_body(part))
    text = with_form_read(tidy("".join(_body(part, file) for part in bodies), file), file)
    body = _without_forwarding(
        Letter(
            file=file,
            text=text,
            subject=_decoded(message["subject"]),
            senders=(_address(str(message["from"] or "")),),
            sent=_moment(str(message["date"] or "")),
        )
    )
    files = [(_name(part), part) for part in parts if not _is_body(part)]
    if attached := [letter for name, part in files for letter in _attached(name, part, body)]:
        return [replace(letter, remarks=(*letter.remarks, *_beside(body))) for letter in attached]
    documents = [name for name, _ in files if kinds.suffix_of(name) in kinds.DOCUMENTS]
    if orders_in(body.text):
        remarks = (f"its attachment {name} was not read." for name in documents)
        return [replace(body, remarks=tuple(remarks))]
    if inner := [part for _, part in files if part.get_content_type() == "message/rfc822"]:
        found = (x for part in inner for mail in _children(part) for x in _letters(mail, file))
        return [replace(letter, senders=body.senders + letter.senders) for letter in found]
    if documents:
        raise InputError(*(kinds.unreadable(name, f"{name} in {file}") for name in documents))
    if not parts:
        raise _damaged(file)
    return [body]


def _children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else None
    return [x for x in payload if isinstance(x, Message)] if isinstance(payload, list) else []


def _parts(message: Message) -> Iterator[Message]:
    """The leaves of a mail. Of alternatives HTML is taken: only it shows what was struck out."""
    children = _children(message)
    if message.get_content_maintype() != "multipart":
        yield message
    elif message.get_content_subtype() == "alternative":
        shown = [x for x in children if x.is_multipart() or x.get_content_subtype() == "html"]
        for child in shown[-1:] or children[:1]:
            yield from _parts(child)
    else:
        for child in children:
            yield from _parts(child)


def _is_body(part: Message) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not _name(part)


def _name(part: Message) -> str:
    with suppress(ValueError, LookupError, TypeError):
        return re.split(r"[/\\]", _decoded(part.get_filename()))[-1]
    return ""


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _body(part: Message, file: str) -> str:
    content = _content(part)
    check_size(content, limits.TEXT_BYTES, file)
    try:
        # Mail that says Latin-1 is Windows-1252 whenever it has a dash or a curly quote.
        charset = part.get_content_charset() or "utf-8"
        text = content.decode("cp1252" if charset in ("iso-8859-1", "latin1") else charset)
    except (ValueError, LookupError, TypeError):
        text = decode(content, file)
    if part.get_content_subtype() == "html":
        return tidy(html_text(text), file)
    text = tidy(text, file)
    if re.search(r'format="?flowed', str(part["content-type"]), re.IGNORECASE):
        text = _unwrapped(text)
    return text.rstrip("\n") + "\n"


def _unwrapped(text: str) -> str:
    """In flowed text, a long line that ends in a space goes on in the next (RFC 3676)."""
    return re.sub(r"(?m)^(?!>)(.{50,} )\n(?=[^>\n])", r"\1", text)


def _without_forwarding(body: Letter) -> Letter:
    """A mail that only forwards another is that other mail."""
    found = _FORWARDED.search(plain := re.sub(r"(?m)^> ?", "", body.text))
    if not found or not re.match(r"(?i)\s*fwd?:", body.subject):
        return body
    if orders_in(plain[: found.start()]):
        return body
    headers = message_from_bytes(found["headers"].encode())
    # Only Apple Mail quotes what it forwards; elsewhere a quote is the forwarded mail's own.
    lines = plain[: found.end()].count("\n")
    rest = body.text.split("\n")[lines:]
    apple = body.text.split("\n")[lines - 1].startswith(">")
    text = "\n".join(re.sub(r"^> ?", "", line) if apple else line for line in rest)
    senders = (*body.senders, _address(str(headers["from"] or "")))
    return replace(body, text=text.lstrip("\n"), senders=senders)


def _attached(name: str, part: Message, body: Letter) -> list[Letter]:
    suffix = kinds.suffix_of(name)
    if not suffix or suffix not in kinds.READABLE or _FOOTER.fullmatch(name):
        return []
    text = kinds.text_of(_content(part), name, f"{name} in {body.file}")
    is_form = re.search(r"(?im)^power:", text)
    return [replace(body, text=text, attachment=name)] if is_form or orders_in(text) else []


def _beside(body: Letter) -> list[str]:
    """To read both the attachment and the text could pay one sum twice."""
    unread = orders_in(body.text)
    if not unread:
        return []
    lines = ", ".join(map(quoted, unread[:10]))
    return [f"the attachment is the Return, so the mail's own text was not read: {lines}."]


def _decoded(header: object) -> str:
    text = header if isinstance(header, str) else str(header or "")
    text = text[: limits.MAIL_HEADER]
    with suppress(MessageError, ValueError, LookupError):
        text = str(make_header(decode_header(text)))
    return one_line(text)


def _address(header: str) -> str:
    return parseaddr(header[:200])[1].casefold()


def _moment(date: str) -> float | None:
    try:
        moment = parsedate_to_datetime(date[:200])
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError, IndexError):
        return None
