"""E-mail addresses as a GM types them, and whose an address is."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

LONGEST = 1000  # characters of one person's addresses
_DOMAIN = re.compile(r"[\w-]+(\.[\w-]+)*")


def addresses_in(typed: str) -> tuple[str, ...]:
    """Each sound address of ``Dave <a@example.org>, b@example.org``, as it is spelt there."""
    return _read(typed)[0]


def address_fault(typed: str) -> str:
    """Why part of the text is not used as an address; empty if all of it is."""
    if len(typed) > LONGEST:
        return f"it has over {LONGEST} characters."
    unread = _read(typed)[1]
    return f"'{unread[0]}' is no e-mail address." if unread else ""


def address_key(address: str) -> str:
    """The same for all spellings of one mailbox: any case, a curled apostrophe, punycode."""
    local, _, domain = unicodedata.normalize("NFC", address.strip()).rpartition("@")
    with suppress(UnicodeError):
        domain = domain.encode("idna").decode()
    return f"{local.replace('’', chr(39))}@{domain}".lower()


def powers_of(address: str, addresses: Mapping[str, str]) -> list[str]:
    """The powers that a sender plays. `addresses` has each power's, as typed."""
    key = address_key(address)
    return [x for x, typed in addresses.items() if key in map(address_key, addresses_in(typed))]


@lru_cache(256)
def _read(typed: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The addresses, and the words that were meant for addresses but are none."""
    if len(typed) > LONGEST or not typed.strip():
        return (), ()
    found, unread = list(_parsed(typed)), []
    for word in [] if found else _words(typed) or [typed.strip()]:
        if parsed := _parsed(word):
            found += parsed
        else:
            unread.append(word)
    return tuple({address_key(x): x for x in found}.values()), tuple(unread)


def _words(typed: str) -> list[str]:
    """The addresses in what no mail program would take, such as ``a@x.org or b@x.org``."""
    words: list[str] = []
    for part in re.split("[,;]", re.sub(r"\([^()]*\)", " ", typed)):
        words += re.findall("<([^<>]*)>", part) or re.split(r"[\s/<>]+", part)
    bare = (re.sub("(?i)^mailto:", "", x.strip("[]'‘’\"“”. ")) for x in words)
    return [word for word in bare if "@" in word]


def _parsed(text: str) -> tuple[str, ...]:
    """Nothing, unless the standard parser reads all of it without complaint."""
    from email.errors import MessageError, NonASCIILocalPartDefect
    from email.policy import default  # slow to load

    if "=?" in text or not text.isprintable():  # an encoded word could spell another address
        return ()
    try:
        header = default.header_factory("To", text)
    except (ValueError, LookupError, AttributeError, TypeError, RecursionError, MessageError):
        return ()
    sound = all(isinstance(defect, NonASCIILocalPartDefect) for defect in header.defects)
    whole = all(
        x.username and _DOMAIN.fullmatch(x.domain) and x.addr_spec in text for x in header.addresses
    )
    return tuple(x.addr_spec for x in header.addresses) if sound and whole else ()
