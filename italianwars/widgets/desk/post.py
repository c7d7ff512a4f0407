"""Taking dropped files into the inbox, and taking them out again."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import chain, count
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from italianwars.campaign.files import files_under, move, write_whole
from italianwars.campaign.inbox import changing, sent_files
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.received import kinds
from italianwars.campaign.received.inbox import Inbox, read_alone
from italianwars.campaign.received.ordering import TAKEN_IN
from italianwars.core.english import listed
from italianwars.core.orders import Phase
from italianwars.core.returns import Return
from italianwars.errors import InputError, Problem
from italianwars.reading.returns import read_return
from italianwars.widgets.desk.state import DeskState

LONGEST_NAME = 100
_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


class Delivery(Struct):
    """The powers whose files were kept, and why each other file was not.

    `outranked` says of each file that was kept, but does not count, which file does.
    `others` are kept as answers, or for the GM to say whose they are.
    """

    powers: list[str] = []
    refusals: list[str] = []
    outranked: list[str] = []
    others: list[str] = []


def take_in(seen: DeskState, dropped: Iterable[tuple[str, bytes]]) -> Delivery:
    """Keep each file that reads as some power's Return. Nothing in the inbox is overwritten."""
    seen.expect_current()
    inbox, delivery = seen.folder.inbox, Delivery()
    with changing(seen.folder, seen.turn):
        now = DeskState(seen.folder).sent
        senders, used = {sent.power for sent in now}, {sent.source for sent in now}
        kept: dict[Path, list[str]] = {}
        for given, content in dropped:
            name = _safe(given)
            try:
                _check_unplayed(seen, name, content)
                read = _tried(seen, name, content)
            except InputError as error:
                delivery.refusals.append(str(error))
                continue
            powers = [sent.power for sent in read.returns]
            delivery.others += [str(note) for note in read.notes if not powers]
            if powers and all(_is_meant_as_second(seen, sent) for sent in read.returns):
                name = f"{kinds.stem_of(name)} second{kinds.suffix_of(name)}"
            if not _is_there(inbox, name, content, used):
                follows = bool(senders & set(powers)) and not kinds.is_mail(name)
                path = inbox / _free_name(inbox, name, is_later=follows)
                write_whole(path, content)
                kept[path] = powers
            delivery.powers += [power for power in powers if power not in delivery.powers]
        with suppress(InputError):  # the page shows why the inbox cannot be read
            delivery.outranked = list(_outranked(kept, OpenTurn(seen.folder).inbox.files))
    return delivery


def _outranked(kept: dict[Path, list[str]], used: dict[str, tuple[str, ...]]) -> Iterator[str]:
    for path, powers in kept.items():
        for power in powers:
            if (files := used.get(power)) and path.name not in files:
                names = listed(files)
                yield (
                    f"{path.name} is kept, but {power} is still read from {names}. "
                    "To change that, take it out, on the receipt."
                )


def _check_unplayed(seen: DeskState, name: str, content: bytes) -> None:
    """Last season's mails lie in the same folder of downloads, under much the same names."""
    if not kinds.is_mail(name):
        return
    for turn in seen.folder.sealed():
        if any(
            path.read_bytes() == content for path in files_under(seen.folder.record(turn).inbox)
        ):
            raise InputError(Problem(name, f"this mail was taken in for {turn}.", ""))


def withdraw(seen: DeskState, name: str) -> Path:
    """Move a file out of the inbox, to where it is kept but not read."""
    seen.expect_current()
    with changing(seen.folder, seen.turn):
        shelf = seen.folder.undone / "withdrawn" / seen.turn.slug
        kept = shelf / _free_name(shelf, name)
        move(seen.folder.inbox / name, kept)
    return kept


def _safe(given: str) -> str:
    name = _UNSAFE.sub(" ", given).strip(" .") or "Return.txt"
    return kinds.stem_of(name)[:LONGEST_NAME] + kinds.suffix_of(name)


def _is_meant_as_second(seen: DeskState, sent: Return) -> bool:
    """Once second Returns are called for, one with no build, bid or card need not be so named."""
    frozen = seen.opened.stamp.frozen
    if sent.second or frozen is None or frozen.second:
        return False
    readings = read_return(sent.text, seen.game, seen.before, sent.power)
    return not any(each.order and each.order.PHASE is Phase.FUNDING for each in readings)


def _is_there(inbox: Path, name: str, content: bytes, used: set[str]) -> bool:
    """Two powers may send the same words, but never the same mail."""
    mail = kinds.is_mail(name)
    rivals = (path for path in sent_files(inbox) if mail or path.name in used & {name})
    return any(path.read_bytes() == content for path in rivals)


def _tried(seen: DeskState, name: str, content: bytes) -> Inbox:
    """As a file that has just come, even if a frozen Return has its name."""
    known = seen.opened.background
    if known.frozen and known.frozen.files:
        known = replace(known, frozen=replace(known.frozen, files=()))
    read = read_alone(name, content, known)
    if not (read.returns or read.held or read.replies):
        why = " ".join(note.why for note in read.notes) or "this is not a Return."
        raise InputError(Problem(name, why, ""))
    return read


def _free_name(folder: Path, name: str, *, is_later: bool = False) -> str:
    """A mail has its date. Any other file that follows a Return gets the time in its name."""
    stem, suffix = kinds.stem_of(name), kinds.suffix_of(name)
    if kinds.is_mail(name):
        names = (f"{stem} ({n}){suffix}" for n in count(2))
    else:
        times = (datetime.now(UTC) + timedelta(seconds=n) for n in count())
        marks = (f"({time:{TAKEN_IN}})" for time in times)
        names = (f"{stem} {x}{suffix}" for x in marks if not any(folder.glob(f"*{x}*")))
    return next(x for x in chain([name] * (not is_later), names) if not (folder / x).exists())
