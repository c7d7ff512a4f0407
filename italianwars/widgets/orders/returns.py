"""The Returns being worked on: opened from the inbox or an upload, kept, and saved with care."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from msgspec import DecodeError
from msgspec.json import decode, encode
from msgspec.structs import replace

from italianwars.campaign.entering import save_return
from italianwars.campaign.files import write_whole
from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.received import kinds
from italianwars.campaign.received.background import Background
from italianwars.campaign.received.content import Content
from italianwars.campaign.received.inbox import Key, read_alone
from italianwars.campaign.received.revisions import NO_ORDER, joined, joint_of, without_its_intent
from italianwars.campaign.received.texts import Received
from italianwars.core.returns import Return
from italianwars.core.state import State
from italianwars.errors import InputError, Problem
from italianwars.notation.file_lines import file_question_name
from italianwars.notation.headings import heading
from italianwars.notation.words import lines_of
from italianwars.views.forms.draft import Draft, DraftContext


@dataclass
class OpenReturn:
    """One Return's text. `base` is what the inbox had when it was opened, if anything."""

    base: str | None
    text: str
    history: list[str] = field(default_factory=list)

    @property
    def unsaved(self) -> bool:
        return _plain(self.text) != _plain(self.base or "")

    def write(self, text: str) -> None:
        if text != self.text:
            self.history.append(self.text)
            self.text = text


class Returns:
    """All the open turn's Returns, of which one is in hand."""

    def __init__(self, folder: Folder) -> None:
        self.folder, self.opened = folder, OpenTurn(folder)
        self._kept, self.sheets = b"[]", self._kept_drafts()
        self.open(self.due())

    def due(self, power: str = "") -> Key:
        """The power's Return that is wanted now; or else the first power's."""
        frozen = self.opened.stamp.frozen
        second = frozen is not None and not frozen.second  # the first have been run
        due = [key for key in self.keys if key[1] == second] or self.keys
        return next((key for key in due if key[0] == power), due[0])

    def keep_drafts(self) -> None:
        """Write down what is unsaved, so that it outlives the kernel."""
        drafts = encode([(key, x.base, x.text) for key, x in self.sheets.items() if x.unsaved])
        if drafts != self._kept:
            write_whole(self._drafts_file, drafts)
            self._kept = drafts

    @property
    def _drafts_file(self) -> Path:
        return self.folder.unfinished / f"{self.opened.turn.slug}-orders.json"

    def _kept_drafts(self) -> dict[Key, OpenReturn]:
        with suppress(FileNotFoundError, DecodeError):
            self._kept = self._drafts_file.read_bytes()
            drafts = decode(self._kept, type=list[tuple[Key, str | None, str]])
            return {key: OpenReturn(base, text) for key, base, text in drafts if key in self.keys}
        return {}

    @property
    def keys(self) -> list[Key]:
        opened = self.opened
        two = opened.game.settings.has_two_returns(opened.turn)
        return [(x, second) for second in (False, True)[: 1 + two] for x in opened.before.powers]

    @property
    def sheet(self) -> OpenReturn:
        return self.sheets[self.key]

    def sent(self, key: Key) -> Return | None:
        return _sent(self.opened, key)

    def status(self, key: Key) -> str:
        if key in self.sheets and self.sheets[key].unsaved:
            return "not saved"
        return "in the inbox" if self.sent(key) else "nothing yet"

    def unsaved(self) -> list[str]:
        return [name_of(key) for key, sheet in self.sheets.items() if sheet.unsaved]

    def open(self, key: Key) -> None:
        """Take up a Return. Unsaved work on any other stays as it is."""
        with suppress(InputError):  # a fault in the inbox must not keep the GM from unsaved work
            fresh = OpenTurn(self.folder)
            if fresh.turn == self.opened.turn and fresh.inbox:
                self.opened = fresh
        context, found = self._context(key), _text(self.opened, key)
        sheet = self.sheets.get(key)
        if sheet is None or (not sheet.unsaved and sheet.base != found):
            self.sheets[key] = sheet = OpenReturn(found, found or "")
        self.key, self.draft = key, Draft(context, sheet.text)

    def change(self, draft: Draft) -> None:
        self.sheet.write(draft.text)
        self.draft = draft

    def write(self, text: str, *, undoable: bool = True) -> None:
        if not undoable:
            self.sheet.text = text
        self.change(Draft(self.draft.context, text))

    def undo(self) -> None:
        self.write(self.sheet.history.pop(), undoable=False)

    def reload(self) -> None:
        """Take what the inbox has now. What was here can be had back by `undo`."""
        fresh = OpenTurn(self.folder)
        found = {key: _text(fresh, key) for key in self.sheets}
        stale = [self.key] if fresh.turn == self.opened.turn else list(self.sheets)
        self.opened = fresh
        for key in stale:
            self.sheets[key].base = found[key]
            self.sheets[key].write(found[key] or "")
        self.open(self.key if self.key in self.keys else self.keys[0])

    def save(self) -> str:
        """Returns the file's name."""
        (power, second), fresh = self.key, OpenTurn(self.folder)
        self._check(fresh)
        text, base = self.sheet.text, self.sheet.base
        name = save_return(self.folder, fresh.turn, power, text, second=second, over=base)
        self.sheet.base = self.sheet.text
        self.reload()
        return name

    def closed(self) -> str:
        """Why the Return in hand can no longer be changed, if it cannot."""
        return _closed(self.opened, self.key[1])

    def _check(self, fresh: OpenTurn) -> None:
        (power, second), said = self.key, heading(self.sheet.text, fresh.before.powers)
        reload = "Press Reload to see it; Undo then brings back what you have here."
        if fresh.turn != self.opened.turn:
            what, remedy = f"this page is for {self.opened.turn}, but {fresh.turn} is open.", reload
        elif why := _closed(fresh, second):
            what, remedy = why, ""
        elif _text(fresh, self.key) != self.sheet.base:
            what, remedy = f"the Return of {power} has changed in the inbox meanwhile.", reload
        elif said.power not in (None, power):
            what = f"its heading names {said.power}, not {power}."
            remedy = "Settle that line first."
        elif said.second and not second:
            what, remedy = "its heading calls it a second Return.", "Change that line under Text."
        else:
            return
        raise InputError(Problem("Not saved", what, remedy))

    def _context(self, key: Key) -> DraftContext:
        opened, (power, second) = self.opened, key
        return DraftContext(
            opened.game,
            opened.before,
            power,
            opened.gm,
            opened.stamp.asked,
            second=second,
            first=(_text(opened, (power, False)) or "") if second else "",
            published=_published(opened) if second else None,
        )


def name_of(key: Key) -> str:
    return key[0] + "'s second" * key[1]


def _plain(text: str) -> list[str]:
    return lines_of(text.rstrip())


def _sent(opened: OpenTurn, key: Key) -> Return | None:
    return next((each for each in opened.sent if (each.power, each.second) == key), None)


def _text(opened: OpenTurn, key: Key) -> str | None:
    sent = _sent(opened, key)
    return sent.text if sent else None


def _closed(opened: OpenTurn, second: bool) -> str:
    if opened.before.over:
        return "The game is over. To play on, undo the last turn at the Desk."
    frozen = opened.stamp.frozen
    if frozen is None or (second and not frozen.second) or opened.reopens > opened.stamp.reopens:
        return ""
    return (
        f"This Return is frozen, because {opened.turn} has shown the players something. To change"
        " it, make the ruling “reopen” at the Desk, which every player will see."
    )


def _published(opened: OpenTurn) -> State | None:
    """The state after Spring's builds and bids, once a run has shown them to the players."""
    if opened.stamp.frozen is None:
        return None
    with suppress(InputError):
        firsts = replace(opened.inputs, returns=tuple(x for x in opened.returns if not x.second))
        outcome = firsts.resolve(opened.game, opened.before, opened.dice)
        if outcome.wants_second_returns:
            return outcome.state
    return None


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
    """The draft with the upload in it, by the inbox's own rule, and a word on what was done."""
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
