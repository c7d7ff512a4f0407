"""Where things are in a campaign's folder, and the lock that one change at a time holds."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from os import PathLike, scandir
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from italianwars.campaign.config import Config, read_config
from italianwars.campaign.files import CONFIG
from italianwars.campaign.page_keys import read_keys
from italianwars.campaign.record import Record
from italianwars.campaign.results import START, read_kept
from italianwars.core.calendar import Turn
from italianwars.core.dice import Dice
from italianwars.errors import InputError, Problem
from italianwars.game_data.opening import first_turn_of
from italianwars.game_data.text import read_text
from italianwars.notation import turns

SEED = "seed.txt"
SEED_BYTES = 32


class Folder:
    """A campaign's folder. It remembers nothing, so it is never out of date."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.data, self.notebooks = root / "data", root / "notebooks"
        self.inbox, self.outbox = root / "inbox", root / "outbox"
        self.turns, self.undone = root / "turns", root / "undone"
        self.map, self.work = self.data / "map", root / ".work"
        self.unfinished = root / ".desk"  # what is half entered on the pages
        self.spares = root / "spares"

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Self:
        """Refuses what is no campaign, or is one in a newer format."""
        root = Path(path).expanduser().resolve()
        if not (root / CONFIG).is_file():
            remedy = "Give the campaign's folder, or start one with 'italianwars new'."
            raise InputError(Problem(str(path), f"there is no {CONFIG} here.", remedy))
        folder = cls(root)
        folder.config()
        return folder

    def config(self) -> Config:
        config = read_config(self.root / CONFIG)
        return replace(config, page_keys=read_keys(self.root)) if config.site else config

    def dice(self) -> Dice:
        return Dice(self.seed())

    def seed(self) -> bytes:
        read_kept(self.root / SEED, SEED)
        found = re.search(
            rf"(?m)^\s*([0-9a-fA-F]{{{2 * SEED_BYTES}}})\s*$", read_text(self.root / SEED)
        )
        if not found:
            raise InputError(Problem(SEED, "it holds no seed.", "Restore it from a backup."))
        return bytes.fromhex(found[1])

    def sealed(self) -> list[Turn]:
        """The sealed turns, in order."""
        if not self.turns.exists():  # git keeps no empty folder
            return []
        with scandir(self.turns) as found:
            return sorted(filter(None, (_turn_of(each.name) for each in found if each.is_dir())))

    def record(self, turn: Turn) -> Record:
        return Record(self.turns / turn.slug, turn)

    def last_record(self) -> Record | None:
        sealed = self.sealed()
        return self.record(sealed[-1]) if sealed else None

    def last_seal(self) -> str:
        """The hash that stands for all the sealed turns; empty while there is none."""
        last = self.last_record()
        return last.seal() if last else ""

    def open_turn(self) -> Turn:
        last = self.last_record()
        return last.manifest().opens if last else first_turn_of(self.data)

    def is_open(self, typed: str) -> bool:
        return typed.strip().lower() != START and read_turn(typed) == self.open_turn()

    def expect_open(self, turn: Turn | None) -> None:
        """Refuse a command meant for another turn, as from a double click or a stale tab."""
        if turn and turn != (open_turn := self.open_turn()):
            what = "is already sealed" if turn in self.sealed() else "is not open"
            raise InputError(Problem(turn.slug, f"this turn {what}.", f"{open_turn.slug} is open."))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock when its holder dies, so none is ever left to clear."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.root / ".lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            what = "another run is working on this campaign."
            raise InputError(Problem(self.root.name, what, "Wait for it to finish.")) from None
        try:
            yield
        finally:
            lock.release()


def campaign_root(start: Path | None = None) -> Path | None:
    """The nearest campaign at or above `start`, by default the working directory."""
    here = (start or Path.cwd()).resolve()
    return next((path for path in (here, *here.parents) if (path / CONFIG).is_file()), None)


def read_turn(typed: str) -> Turn:
    try:
        return turns.read_turn(typed)
    except ValueError as fault:
        raise InputError(Problem(f"'{typed}'", str(fault), "")) from None


@cache
def _turn_of(name: str) -> Turn | None:
    with suppress(ValueError):
        if (turn := Turn.from_slug(name)).slug == name:
            return turn
    return None
