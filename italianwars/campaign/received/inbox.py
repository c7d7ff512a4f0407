"""Sorting the inbox: every file is obeyed, asked about, or passed over with a reason."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from italianwars.campaign.received import kinds, owners
from italianwars.campaign.received.background import Background
from italianwars.campaign.received.comparing import with_own_words
from italianwars.campaign.received.content import Content, orders_in
from italianwars.campaign.received.ordering import in_order
from italianwars.campaign.received.replies import PlayersReply, is_reply
from italianwars.campaign.received.revisions import Assembled, assemble
from italianwars.campaign.received.texts import (
    BETWEEN_FILES,
    SAVED_OVER,
    AskTheGmError,
    NoReturnError,
    Note,
    Received,
)
from italianwars.core.returns import HeldFile, Return
from italianwars.errors import InputError, Problem
from italianwars.game_data import limits
from italianwars.game_data.cells import quoted
from italianwars.game_data.folder import is_stray
from italianwars.game_data.text import check_size, read_bytes
from italianwars.notation.file_lines import file_question_name
from italianwars.notation.headings import heading
from italianwars.notation.tags import Tag, Tagged
from italianwars.reading.parser import HOLDS, IGNORE, NOTHING_TO_DO

if TYPE_CHECKING:
    from italianwars.campaign.received.mail import Mail

GM_FILE = "gm.txt"

_FOR_A_TURN = re.compile(r"(?i)\b(?:return|orders)(?: for)?,? (\w+ \d{4})\b")
_BY_MACHINE = {
    "bounce": "this is a bounce, and no Return.",
    "automatic": "this is an automatic reply, and no Return.",
    "ours": "this is one of the campaign's own mails.",
}
_NO_ORDERS = 'this mail has no orders. To have all hold, write "all hold".'
_BESIDE = "This is in the mail's own text, and not in the attached Return."
_OUR_PAPER = re.compile(r"(packet|results|reference|battle[\w-]*)\.pdf in ")  # sent back in a reply

Key = tuple[str, bool]  # a power, and whether it is Spring's second Return


class Inbox(Struct, frozen=True):
    """A Return for each power and part, with the names of its `files`, and all that is left.

    `dropped` has the orders that a Return's latest revision left out; `talk`, the mails with none.
    """

    returns: tuple[Return, ...]
    files: dict[str, tuple[str, ...]]
    notes: tuple[Note, ...]
    held: tuple[HeldFile, ...]
    replies: tuple[PlayersReply, ...]
    dropped: dict[Key, tuple[str, ...]]
    talk: tuple[PlayersReply, ...]


def read_inbox(folder: Path, known: Background) -> Inbox:
    """Read every file. Raises InputError."""
    found = folder.iterdir() if folder.is_dir() else ()
    paths = [x for x in found if not is_stray(x.name) and x.name.casefold() != GM_FILE]
    if len(paths) > limits.INBOX_FILES:
        remedy = "Keep only this turn's Returns there."
        raise limits.too_much(folder.name, f"{limits.INBOX_FILES} files", remedy)
    sorter = _Sorter(known)
    for path in sorted(paths, key=lambda path: path.name):
        if path.is_file():
            sorter.take(path.name, partial(read_bytes, path, limits.PACKED_BYTES))
        else:
            sorter.notes.append(Note(path.name, "a folder is not read."))
    return sorter.inbox()


def read_alone(name: str, content: bytes, known: Background) -> Inbox:
    """What the inbox would make of one file, if it held no other."""
    check_size(content, limits.PACKED_BYTES, name)
    sorter = _Sorter(known)
    sorter.take(name, lambda: content)
    return sorter.inbox()


class _Sorter:
    """The texts so far, in a pile for each power and part."""

    def __init__(self, known: Background) -> None:
        self.notes: list[Note] = []
        self._known = known
        self._piles: dict[Key, list[Received]] = defaultdict(list)
        self._held: dict[str, HeldFile] = {}
        self._unread: dict[str, Problem] = {}
        self._problems: list[Problem] = []

    def take(self, name: str, content: Callable[[], bytes]) -> None:
        try:
            self._take(name, content)
        except NoReturnError as why:
            self.notes.append(Note(name, str(why)))
        except AskTheGmError as doubt:
            self._held[name] = HeldFile(name, doubt.why, tuple(doubt.named))
        except InputError as error:
            if kinds.suffix_of(name) in kinds.MAYBE_RETURNS:
                self._unread[name] = error.problems[0]
            else:
                self._problems += error.problems

    def _take(self, name: str, content: Callable[[], bytes]) -> None:
        suffix = kinds.suffix_of(name)
        if self._ruling(name) == IGNORE:
            raise NoReturnError("the GM set it aside.")
        if owners.words_in_name(name)[:1] == ["gm"]:
            raise NoReturnError(f"the GM's lines are read only from {GM_FILE}.")
        if suffix in kinds.UNREADABLE:
            self._unread[name] = kinds.unreadable(name, name)
        elif kinds.is_mail(name):
            self._take_mail(name, content())
        elif suffix in kinds.READABLE:
            read = kinds.read_file(content(), name, name)
            text, _, older = read.text.partition(SAVED_OVER)
            saved_over = tuple(filter(None, older.partition("\n")[0].split(BETWEEN_FILES)))
            text += older.partition("\n")[2]
            self._pile(replace(read, text=text, saved_over=saved_over))
        else:
            raise NoReturnError(f"a {suffix} file is not a Return.")

    def _ruling(self, name: str) -> str | None:
        return self._known.rulings.get(file_question_name(name))

    def _take_mail(self, name: str, content: bytes) -> None:
        from italianwars.campaign.mail_kinds import fetch_hold
        from italianwars.campaign.received.mail import read_mail  # slow to load

        is_ruled = self._ruling(name) is not None
        if not is_ruled and (hold := fetch_hold(content)):
            raise AskTheGmError(f"It was held when it was fetched: {hold}.")
        mail = read_mail(content, name)
        if mail.kind in _BY_MACHINE and not is_ruled:
            raise NoReturnError(_BY_MACHINE[mail.kind])
        if mail.hold and not is_ruled:
            raise AskTheGmError(f"It is held, for {mail.hold}.")
        for received in self._texts_in(mail):
            self._pile(received)

    def _texts_in(self, mail: "Mail") -> list[Received]:
        """Its attached Returns; or else its own text; or else the mails that it encloses."""
        body, remarks = self._headed(mail.body), list(mail.passed_over)
        attached = [x for x in mail.attached if self._gives_orders(x)]
        blank = [x for x in mail.attached if x not in attached and self._is_headed(x)]
        remarks += (f"{x.place} was not read: {x.what}" for x in mail.unread)
        if attached:
            chosen = [self._with_text_beside(attached[0], body), *attached[1:]]
        elif self._gives_orders(body):
            chosen = [body]
        elif inner := [x for x in mail.enclosed if x.kind not in _BY_MACHINE]:
            return [text for each in inner for text in self._texts_in(each)]
        elif not self._known.frozen and not all(_OUR_PAPER.search(x.place) for x in mail.unread):
            raise InputError(*mail.unread)
        else:
            chosen = [*blank, body]
        used = {x.attachment for x in chosen}
        unused = (x.attachment for x in mail.attached if x.attachment not in used)
        remarks += (f"its attachment {name} gives no orders of its own." for name in unused)
        remarks += ["the mail that is attached to it was not read."] * bool(mail.enclosed)
        return [replace(chosen[0], remarks=(*chosen[0].remarks, *remarks)), *chosen[1:]]

    def _is_headed(self, received: Received) -> bool:
        return received.is_form or bool(re.search(r"(?im)^power:", received.text))

    def _gives_orders(self, received: Received) -> bool:
        """By the notation, if it is known whose the text is; else by its look."""
        try:
            return Content(received, self._owner(received), self._known).gives_orders
        except (InputError, AskTheGmError):
            return orders_in(received.text)

    def _with_text_beside(self, attached: Received, body: Received) -> Received:
        """To obey both the attachment and the text could pay one sum twice."""
        with suppress(InputError, AskTheGmError):
            power = self._owner(attached)
            had = Content(attached, power, self._known).orders
            said = [x for x in self._known.read(body.text, power) if x.order or x.choices]
            new = dict.fromkeys(x.typed for x in said if x.order not in had)
            again = ", ".join(dict.fromkeys(quoted(x.typed) for x in said if x.order in had))
            lines = "".join(f"\n{Tagged(Tag.DOUBT, _BESIDE, typed)}" for typed in new)
            remarks = [f"the attachment has this too, so it counts once: {again}."] * bool(again)
            text = attached.text.rstrip("\n") + lines + "\n" if new else attached.text
            return replace(attached, text=text, remarks=(*attached.remarks, *remarks))
        return attached

    def _headed(self, body: Received) -> Received:
        """A subject that names another turn's Return becomes a heading, to be asked about."""
        named, powers = _FOR_A_TURN.search(body.subject), self._known.powers
        if not named or heading(body.text, powers).turn or not orders_in(body.text):
            return body
        line = f"Turn: {named[1]}"
        stray = heading(line, powers).turn not in (None, self._known.state.turn)
        return replace(body, text=f"{line}\n{body.text}") if stray else body

    def _owner(self, received: Received) -> str:
        return self._ruling(received.file) or owners.owner(received, self._known)

    def _pile(self, received: Received) -> None:
        try:
            power = self._owner(received)
        except (InputError, AskTheGmError) as doubt:
            may_be_talk = received.senders or isinstance(doubt, AskTheGmError)
            unmarked = re.sub(r"(?m)^[> ]+", "", received.text)
            if not may_be_talk or orders_in(unmarked) or self._is_headed(received):
                raise
            self.notes.append(Note(received.source, "it has no orders, and names no power."))
            return
        if power in self._known.powers:
            self._piles[power, owners.is_second(received, self._known)].append(received)
        else:
            self.notes.append(Note(received.source, f"{power} is not in the game."))

    def inbox(self) -> Inbox:
        known, replies, talk = self._known, [], []
        made: dict[Key, Assembled] = {}
        for key in sorted(self._piles, key=lambda key: (known.powers.index(key[0]), key[1])):
            contents = []
            for content in self._contents(key):
                received = content.received
                if is_reply(content, *key, known):
                    replies.append(reply := PlayersReply.of(received, key[0]))
                    self.notes.append(Note(received.source, f"a reply, and no Return. {reply}"))
                elif received.senders and not (received.attachment or _has_orders(content)):
                    talk.append(said := PlayersReply.of(received, key[0]))
                    whys = (f"{_NO_ORDERS} {said}", *received.remarks)
                    self.notes += (Note(received.file, why, key[0]) for why in whys)
                else:
                    contents.append(content)
            if contents:
                made[key] = assemble(*key, contents, known)
        self._account_for_unread({power for power, _ in made})
        if self._problems:
            raise limits.refusal(self._problems)
        files: dict[str, tuple[str, ...]] = {}
        for (power, _), each in made.items():
            files[power] = tuple(dict.fromkeys((*files.get(power, ()), *each.files)))
            self.notes += each.notes
        held = self._still_held()
        dropped = {key: each.dropped for key, each in made.items()}
        returns = tuple(each.sent for each in made.values())
        notes = tuple(dict.fromkeys(self.notes))
        return Inbox(returns, files, notes, held, tuple(replies), dropped, tuple(talk))

    def _contents(self, key: Key) -> Iterator[Content]:
        pile = in_order(self._piles[key])
        for received in pile:
            others = (each.text for each in pile if each is not received)
            text = received.text
            if not received.saved_over:
                text = with_own_words(text, key[0], others, self._known)
            yield Content(replace(received, text=text), key[0], self._known)

    def _still_held(self) -> tuple[HeldFile, ...]:
        """Once every Return is frozen, a stranger's mail need not stop the turn."""
        held = tuple(self._held.values())
        self.notes += (Note(x.file, f"not read. {x.why}") for x in held)
        return () if self._known.frozen and self._known.frozen.second else held

    def _account_for_unread(self, senders: set[str]) -> None:
        """A document that may be a power's only Return stops the turn; any other is noted."""
        for name, problem in self._unread.items():
            named = owners.powers_in(name, self._known.every_power)
            if {*named} & {*self._known.powers} - senders or "whose this is" in problem.what:
                self._problems.append(problem)
            else:
                power = named[0] if len(named) == 1 else ""
                self.notes.append(Note(name, f"{problem.what} {problem.remedy}", power))


def _has_orders(content: Content) -> bool:
    return bool(content.orders or content.is_unclear) or any(
        x.note in (HOLDS, NOTHING_TO_DO) for x in content.readings
    )
