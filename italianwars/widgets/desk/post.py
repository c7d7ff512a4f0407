"""Taking dropped files into the inbox, and taking them out again."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from italianwars.campaign.files import files_under, move, write_whole
from italianwars.campaign.inbox import changing, sent_files
from italianwars.campaign.letters import kinds, read_inbox
from italianwars.campaign.open_turn import OpenTurn
from italianwars.core.english import listed
from italianwars.core.orders import Phase
from italianwars.core.returns import Return
from italianwars.errors import InputError, Problem
from italianwars.reading.returns import read_return
from italianwars.widgets.desk.state import QUESTIONS, DeskState

LONGEST_NAME = 100
_ANSWER_THERE = f"A player's answer to a question is entered under {QUESTIONS}."
_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


class Delivery(Struct):
    """The powers whose files were kept, and why each other file was not.

    `outranked` says of each file that was kept, but does not count, which file does.
    """

    powers: list[str] = []
    refusals: list[str] = []
    outranked: list[str] = []


def take_in(seen: DeskState, dropped: Iterable[tuple[str, bytes]]) -> Delivery:
    """Keep each file that reads as some power's Return. Nothing in the inbox is overwritten."""
    seen.expect_current()
    inbox, delivery = seen.folder.inbox, Delivery()
    with changing(seen.folder, seen.turn):
        earlier = sent_files(inbox)
        now = DeskState(seen.folder).sent
        senders, used = {sent.power for sent in now}, {sent.source for sent in now}
        kept: dict[Path, list[str]] = {}
        for given, content in dropped:
            name = _safe(given)
            try:
                _check_unplayed(seen, name, content)
                returns = _returns_in(seen, name, content)
            except InputError as error:
                delivery.refusals.append(str(error))
                continue
            powers = [sent.power for sent in returns]
            if all(_is_meant_as_second(seen, sent) for sent in returns):
                name = f"{kinds.stem_of(name)} second{kinds.suffix_of(name)}"
            if not _is_there(inbox, name, content, used):
                revises = earlier if senders & set(powers) else []
                path = inbox / _free_name(inbox, name, revises)
                write_whole(path, content)
                kept[path] = powers
            delivery.powers += [power for power in powers if power not in delivery.powers]
        with suppress(InputError):  # the page shows why the inbox cannot be read
            delivery.outranked = list(_outranked(kept, OpenTurn(seen.folder).inbox.files))
    return delivery


def _outranked(kept: dict[Path, list[str]], used: dict[str, tuple[Path, ...]]) -> Iterator[str]:
    for path, powers in kept.items():
        for power in powers:
            if (files := used.get(power)) and path not in files:
                names = listed(each.name for each in files)
                yield (
                    f"{path.name} is kept, but {power} is still read from {names}. "
                    "To change that, take it out, on the receipt."
                )


def _check_unplayed(seen: DeskState, name: str, content: bytes) -> None:
    """Last season's mails lie in the same folder of downloads, under much the same names."""
    if kinds.suffix_of(name) != kinds.MAIL:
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
        kept = shelf / _free_name(shelf, name, [])
        move(seen.folder.inbox / name, kept)
    return kept


def _safe(given: str) -> str:
    name = _UNSAFE.sub(" ", given).strip(" .") or "Return.txt"
    return kinds.stem_of(name)[:LONGEST_NAME] + kinds.suffix_of(name)


def _returns_in(seen: DeskState, name: str, content: bytes) -> tuple[Return, ...]:
    addresses, at = seen.opened.config.addresses, (seen.game, seen.before)
    with TemporaryDirectory() as trial:
        (Path(trial) / name).write_bytes(content)
        read = read_inbox(Path(trial), seen.before.powers, addresses, at)
    if not read.returns:
        why = " ".join(note.why for note in read.notes) or "this is not a Return."
        asking = seen.opened.stamp.frozen and kinds.suffix_of(name) == kinds.MAIL
        raise InputError(Problem(name, why, _ANSWER_THERE if asking else ""))
    for sent in read.returns:
        if answers := _answers_only(seen, sent):
            what = f"{sent.power} answers '{answers}'. That is no new Return."
            raise InputError(Problem(name, what, _ANSWER_THERE))
    return read.returns


def _is_meant_as_second(seen: DeskState, sent: Return) -> bool:
    """Once second Returns are called for, one with no build, bid or card need not be so named."""
    frozen = seen.opened.stamp.frozen
    if sent.second or frozen is None or frozen.second:
        return False
    readings = read_return(sent.text, seen.game, seen.before, sent.power)
    return not any(each.order and each.order.PHASE is Phase.FUNDING for each in readings)


def _answers_only(seen: DeskState, sent: Return) -> str:
    """A reply with only a retreat reads as a Return, which would replace all the power's orders."""
    if not seen.opened.stamp.frozen:
        return ""
    names = (*seen.opened.stamp.asked.questions, *(each.name for each in seen.questions))
    readings = read_return(sent.text, seen.game, seen.before, sent.power)
    said = [str(each.order or each.typed) for each in readings if each.status != "not read"]
    return "; ".join(said) if all(x.partition(":")[0] in names for x in said) else ""


def _is_there(inbox: Path, name: str, content: bytes, used: set[str]) -> bool:
    """Two powers may send the same words, but never the same mail."""
    mail = kinds.suffix_of(name) == kinds.MAIL
    rivals = (path for path in sent_files(inbox) if mail or path.name in used & {name})
    return any(path.read_bytes() == content for path in rivals)


def _free_name(folder: Path, name: str, revises: list[Path]) -> str:
    """A later file gets the highest revision number; mails are told apart by their dates."""
    stem, suffix = kinds.stem_of(name), kinds.suffix_of(name)
    if suffix == kinds.MAIL:
        names, first = (f"{stem} ({n}){suffix}" for n in count(2)), [name]
    else:
        texts = [name, *(path.name for path in revises)]
        numbers = (int(n) for text in texts for n in re.findall(r"(?<!\d)\d{1,2}(?!\d)", text))
        names = (f"{stem} v{n}{suffix}" for n in count(max(numbers, default=1) + 1))
        first = [] if revises else [name]
    return next(x for group in (first, names) for x in group if not (folder / x).exists())
