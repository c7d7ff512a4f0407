"""An uploaded file as a Return's text, read as the inbox would read it."""

from collections.abc import Mapping, Sequence

from italianwars.campaign.letters import kinds, owners
from italianwars.campaign.letters.letter import Letter
from italianwars.campaign.letters.mail import read_mail
from italianwars.campaign.letters.revisions import assemble
from italianwars.errors import InputError, Problem
from italianwars.game_data import limits

ACCEPTED = ",".join(filter(None, (kinds.MAIL, *kinds.READABLE)))


def read_upload(
    name: str, data: bytes, key: tuple[str, bool], powers: Sequence[str], senders: Mapping[str, str]
) -> tuple[tuple[str, bool], str, list[str]]:
    """Whose Return it is, its text, and what was passed over. It is `key`'s unless it says."""
    letters = _letters(name, data)
    try:
        power, second = owners.owner(letters[-1], powers, senders)
        key = key if power == key[0] and not second else (power, second)
    except InputError:
        pass  # a heading that names another power shows as an unclear line
    made, _, notes = assemble(*key, letters)
    return key, made.text, [str(note) for note in notes]


def _letters(name: str, data: bytes) -> list[Letter]:
    if len(data) > limits.PACKED_BYTES:
        raise limits.too_much(name, limits.megabytes(limits.PACKED_BYTES), "Paste its orders.")
    suffix = kinds.suffix_of(name)
    if suffix in kinds.READABLE:
        return [Letter(file=name, text=kinds.text_of(data, name, name))]
    if suffix != kinds.MAIL:
        raise InputError(kinds.unreadable(name, name))
    if letters := read_mail(data, name):
        return letters
    raise InputError(Problem(name, "this mail has no text.", "Paste its orders."))
