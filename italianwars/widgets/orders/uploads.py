"""An uploaded file as part of a Return's text, by the inbox's own rule."""

from contextlib import suppress
from datetime import UTC, datetime

from msgspec.structs import replace

from italianwars.campaign.received import kinds
from italianwars.campaign.received.amendments import without_its_intent
from italianwars.campaign.received.background import Background
from italianwars.campaign.received.content import Content
from italianwars.campaign.received.inbox import read_alone
from italianwars.campaign.received.revisions import NO_ORDER, joined, joint_of
from italianwars.campaign.received.texts import Received
from italianwars.core.returns import Return
from italianwars.errors import InputError, Problem
from italianwars.notation.file_lines import file_question_name


def read_upload(name: str, data: bytes, power: str, known: Background) -> tuple[Return, list[str]]:
    """The file's Return, and what was passed over. It is `power`'s unless it says otherwise."""
    known = replace(known, frozen=None)
    if kinds.suffix_of(name) in kinds.UNREADABLE:
        raise InputError(kinds.unreadable(name, name))
    read = None
    with suppress(InputError):  # a heading that names another power shows as an unclear line
        read = read_alone(name, data, known)
    if not (read and read.returns):
        read = read_alone(name, data, replace(known, rulings={file_question_name(name): power}))
    if not read.returns:
        raise InputError(*(Problem(x.file, x.why, "Nothing was changed.") for x in read.notes))
    return read.returns[-1], [str(note) for note in read.notes]


def over_the_draft(draft: str, sent: Return, known: Background) -> tuple[str, str]:
    """The draft's text with the upload in it, and a word on what was done."""
    typed = Received(
        file="the text on this page", text=draft, sent=datetime.min.replace(tzinfo=UTC)
    )
    uploaded = Received(file=sent.source, text=sent.text, sent=datetime.now(UTC))
    earlier, later = (Content(x, sent.power, known) for x in (typed, uploaded))
    if not earlier.gives_orders:
        return sent.text, f"{sent.source} is now the Return of {sent.power}."
    if not later.orders and (later.is_untouched_form or NO_ORDER in sent.text or not sent.text):
        return draft, f"{sent.source} has no orders, so it was passed over."
    joint = joint_of([earlier], later)
    if joint == "replace":
        return sent.text, f"{sent.source} replaces the Return of {sent.power}."
    own = without_its_intent(sent.text, sent.power, known)
    done = "may add to or replace" if joint == "ask" else "is added to"
    text = joined(draft, replace(uploaded, text=own), joint, typed)
    return text, f"{sent.source} {done} the Return of {sent.power}."
