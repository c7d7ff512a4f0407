"""Sorting the inbox: whose each file is, and which are used."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from italianwars.campaign.letters import kinds, owners
from italianwars.campaign.letters.letter import Letter, Note
from italianwars.campaign.letters.revisions import assemble
from italianwars.campaign.letters.sifting import orders_in, weigh
from italianwars.core.game import Game
from italianwars.core.returns import Return
from italianwars.core.state import State
from italianwars.errors import InputError, Problem
from italianwars.game_data import limits
from italianwars.game_data.folder import is_stray
from italianwars.game_data.text import read_bytes
from italianwars.notation.headings import heading
from italianwars.notation.lexicon import lexicon

GM_FILE = "gm.txt"
_FOR_A_TURN = re.compile(r"(?i)\b(?:return|orders)(?: for)?,? (\w+ \d{4})\b")

At = tuple[Game, State]


class Inbox(Struct, frozen=True):
    """A Return for each power and part, the files that they came from, and what was passed over."""

    returns: tuple[Return, ...]
    files: dict[str, tuple[Path, ...]]
    notes: tuple[Note, ...]


def read_inbox(
    folder: Path, powers: Iterable[str], senders: Mapping[str, str] = {}, at: At | None = None
) -> Inbox:
    """Read every file. `senders` has the powers' mail addresses. Raises InputError.

    With the open turn `at` hand the notation says which mails give orders; without, their look.
    """
    post = _Post(tuple(powers), senders, at)
    for path in _files(folder):
        try:
            post.take(path)
        except InputError as error:
            post.problems += error.problems
    post.account_for_documents()
    if post.problems:
        raise limits.refusal(post.problems)
    returns, notes = [], post.notes
    files: dict[str, tuple[Path, ...]] = {}
    for power, second in sorted(post.piles, key=lambda key: (post.powers.index(key[0]), key[1])):
        made, used, remarks = assemble(power, second, post.piles[power, second])
        returns.append(made)
        paths = (*files.get(power, ()), *(folder / letter.file for letter in used))
        files[power] = tuple(dict.fromkeys(paths))
        notes += remarks
    return Inbox(tuple(returns), files, tuple(dict.fromkeys(notes)))


def _files(folder: Path) -> list[Path]:
    found = folder.iterdir() if folder.is_dir() else ()
    paths = sorted((path for path in found if not is_stray(path.name)), key=lambda path: path.name)
    if len(paths) > limits.INBOX_FILES:
        remedy = "Keep only this turn's Returns there."
        raise limits.too_much(folder.name, f"{limits.INBOX_FILES} files", remedy)
    return [path for path in paths if path.name.casefold() != GM_FILE]


class _Post:
    """The letters so far, in a pile for each power and part."""

    def __init__(self, powers: tuple[str, ...], senders: Mapping[str, str], at: At | None) -> None:
        self.senders, self.at = senders, at
        self.out = [x for x in (lexicon(at[0].tables).powers if at else ()) if x not in powers]
        self.powers = (*powers, *self.out)
        self.piles: dict[tuple[str, bool], list[Letter]] = {}
        self.documents: list[str] = []
        self.notes: list[Note] = []
        self.problems: list[Problem] = []

    def take(self, path: Path) -> None:
        name, suffix = path.name, kinds.suffix_of(path.name)
        if not path.is_file():
            self.notes.append(Note(name, "a folder is not read."))
        elif owners.words_in_name(name)[:1] == ["gm"]:
            self.notes.append(Note(name, f"the GM's lines are read only from {GM_FILE}."))
        elif suffix in kinds.DOCUMENTS:
            self.documents.append(name)
        elif suffix == kinds.MAIL:
            from italianwars.campaign.letters.mail import read_mail

            for letter in read_mail(read_bytes(path, limits.PACKED_BYTES), name):
                self._sort_mail(letter)
        elif suffix in kinds.READABLE:
            text = kinds.text_of(read_bytes(path, limits.PACKED_BYTES), name, name)
            self._sort(Letter(file=name, text=text))
        else:
            self.notes.append(Note(name, f"a {suffix} file is not a Return."))

    def _sort(self, letter: Letter) -> None:
        key = owners.owner(letter, self.powers, self.senders)
        if key[0] in self.out:
            self.notes.append(Note(letter.source, f"{key[0]} is not in the game."))
        else:
            self.piles.setdefault(key, []).append(letter)

    def _sort_mail(self, letter: Letter) -> None:
        """A mail of thanks must not take the place of a Return."""
        weight = "orders" if letter.attachment else self._weight(letter)
        if weight == "talk":
            why = 'this mail has no orders. To have all hold, write "all hold".'
            self.notes.append(Note(letter.file, why))
            return
        asked_for = self.at and f"second Return for {self.at[1].turn}" in letter.subject
        letter = replace(letter, text=self._headed(letter), adds=weight == "unclear")
        self._sort(replace(letter, second=bool(asked_for)))

    def _headed(self, letter: Letter) -> str:
        """A subject that names another turn's Return becomes a heading, to be asked about."""
        named = _FOR_A_TURN.search(letter.subject)
        if not self.at or not named or heading(letter.text, self.powers).turn:
            return letter.text
        line = f"Turn: {named[1]}"
        stray = heading(line, self.powers).turn not in (None, self.at[1].turn)
        return f"{line}\n{letter.text}" if stray else letter.text

    def _weight(self, letter: Letter) -> str:
        if self.at:
            with suppress(InputError):  # whose it is matters only if it looks like a Return
                power, _ = owners.owner(letter, self.powers, self.senders)
                return weigh(letter.text, *self.at, power)
        return "orders" if orders_in(letter.text) else "talk"

    def account_for_documents(self) -> None:
        """One that may be a power's only Return stops the turn; any other is noted."""
        sent = {*self.out, *(power for power, _ in self.piles)}
        for name in self.documents:
            problem = kinds.unreadable(name, name)
            named = owners.powers_in(name, self.powers)
            if set(named) - sent:
                self.problems.append(problem)
            else:
                power = named[0] if len(named) == 1 else ""
                self.notes.append(Note(name, f"{problem.what} {problem.remedy}", power))
