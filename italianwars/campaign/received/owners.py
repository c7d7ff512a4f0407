"""Whose a text is, by its name, its heading and its sender."""

import re
from collections.abc import Iterator, Sequence

from italianwars.campaign.addresses import address_key, addresses_in, powers_of
from italianwars.campaign.received.background import Background
from italianwars.campaign.received.kinds import MAYBE_RETURNS, is_mail, stem_of, suffix_of
from italianwars.campaign.received.texts import AskTheGmError, Received
from italianwars.errors import InputError, Problem
from italianwars.game_data.names import POWERS
from italianwars.game_data.text import bare_name
from italianwars.notation.headings import heading, power_named
from italianwars.notation.words import shortened

_ABOUT = {"to", "with", "against", "on", "vs", "v", "versus", "attack", "attacks", "about", "in"}
_SECOND = re.compile(r"\b(?:second|2 nd)\b(?! (?:thoughts?|version|draft|try|attempt|revision))")


def words_in_name(name: str) -> list[str]:
    """``PapalStates_v2.txt`` has the words papal, states, v, 2 and txt."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return [bare_name(word) for word in re.findall(r"[^\W\d_]+|\d+", spaced)]


def powers_in(name: str, powers: Sequence[str]) -> list[str]:
    """The powers that a name or subject speaks for; "France to Milan" speaks only for France."""
    spellings = {
        bare_name(also): power for power in powers for also in (power, *POWERS.get(power, ()))
    }
    words = words_in_name(name)
    found = (
        spellings.get("".join(words[start : start + length]))
        for start in range(len(words))
        for length in (1, 2, 3)
        if not start or words[start - 1] not in _ABOUT
    )
    named = list(dict.fromkeys(filter(None, found)))
    return named or list(filter(None, [power_named(stem_of(name), powers)]))


def owner(received: Received, known: Background) -> str:
    """The power whose text this is. Raises InputError if the signs disagree."""
    powers = known.every_power
    by_name = _named_by_gm(received, powers)
    claims = [claim for claim in _claims(received, by_name, known) if claim[1]]
    fitting = [power for power in powers if all(power in named for _, named in claims)]
    if claims and not fitting:
        said = ", but ".join(f"{how} {' or '.join(named)}" for how, named in claims)
        what = f"It is not clear whose this is: {said}."
        ask = "Ask the player whose it is, and save the orders under that name and heading alone."
        raise InputError(Problem(received.source, what, ask))
    hinted = powers_in(received.subject, powers) or powers_in(received.file, powers)
    if not by_name and (why := _stranger(received, fitting if claims else [], known)):
        raise AskTheGmError(f"{why} {_glimpse(received)}", fitting if claims else hinted)
    if len(fitting) > 1 or not claims:
        # A subject is often about another power, so it speaks only where nothing else does.
        fitting = [power for power in fitting if power in hinted]
    if len(fitting) == 1:
        return fitting[0]
    what = "Neither its name nor its heading says which power in the game sent it."
    if received.senders or suffix_of(received.file) in MAYBE_RETURNS:
        raise AskTheGmError(f"{what} {_glimpse(received)}")
    remedy = f"Name it for one ({', '.join(powers)}), or take it out of the inbox."
    raise InputError(Problem(received.source, what, remedy))


def is_second(received: Received, known: Background) -> bool:
    """Whether it is Spring's second Return."""
    names = " ".join(words_in_name(f"{received.file} {received.attachment}"))
    asked_for = f"second Return for {known.state.turn}" in received.subject
    return asked_for or bool(_SECOND.search(names)) or heading(received.text, known.powers).second


def _named_by_gm(received: Received, powers: Sequence[str]) -> list[str]:
    """A mail program saves a mail under its subject, which is the sender's word, not the GM's."""
    stem = stem_of(received.file)
    if not is_mail(received.file):
        return powers_in(received.file, powers)
    saved_as = re.sub(r"\W|_", "", re.sub(r" \(\d+\)$", "", stem))
    named = saved_as != re.sub(r"\W|_", "", received.subject) and power_named(stem, powers)
    return [named] if named else []


def _claims(
    received: Received, by_name: list[str], known: Background
) -> Iterator[tuple[str, list[str]]]:
    """Each thing that says whose the text is, with the powers that it allows."""
    headed = heading(received.text, known.every_power).power
    yield "its name says", by_name
    yield "the attachment's name says", powers_in(received.attachment, known.every_power)
    yield "its heading says", [headed] if headed else []
    for address in _speakers(received, known):
        yield f"{address} plays", powers_of(address, known.config.addresses)


def _speakers(received: Received, known: Background) -> tuple[str, ...]:
    """A GM who forwards a mail does not speak in it, though he may play a power himself."""
    first, *others = received.senders or ("",)
    return tuple(others) if others and _is_gm(first, known) else received.senders


def _is_gm(address: str, known: Background) -> bool:
    config = known.config
    own = (*config.gm.addresses, *([config.mail.user] if config.mail else ()))
    return address_key(address) in map(address_key, own)


def _glimpse(received: Received) -> str:
    """Enough for the GM to judge by, without opening the file."""
    subject = f"Its subject is “{shortened(received.subject, 80)}”. " * bool(received.subject)
    return f"{subject}It reads “{shortened(' '.join(received.text.split()), 160)}”."


def _stranger(received: Received, claimed: list[str], known: Background) -> str:
    """Why a mail's sender does not show that it is a player's own; empty if he does."""
    speakers, addresses = _speakers(received, known), known.config.addresses
    if not speakers:
        return ""
    *forwarders, author = speakers
    is_listed = bool(powers_of(author, addresses))
    for address in forwarders:
        if powers_of(address, addresses) and not is_listed:
            return f"{address} forwards it from {author or 'somebody else'}."
        if known.config.gm.addresses and not powers_of(address, addresses):
            return f"It is forwarded by {address}, which is no address of the campaign's."
    has_no_address = claimed and not any(addresses_in(addresses.get(x, "")) for x in claimed)
    by_gm_hand = not author and claimed  # a forward that shows no address, or winmail.dat alone
    if is_listed or has_no_address or by_gm_hand or _is_gm(author, known):
        return ""
    return f"It is from {author or 'no address'}, which is no player's address."
