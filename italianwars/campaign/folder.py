"""Where things are in a campaign's folder, and the lock that one change at a time holds."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from os import PathLike, scandir
from pathlib import Path
from secrets import token_urlsafe
from typing import Self

from msgspec.structs import replace

from italianwars.campaign.config import Config, read_config
from italianwars.campaign.files import CONFIG, from_json, to_json, write_whole
from italianwars.campaign.record import Record
from italianwars.campaign.results import START, read_kept
from italianwars.core.calendar import Turn
from italianwars.core.dice import Dice
from italianwars.errors import InputError, Problem
from italianwars.game_data.opening import first_turn_of
from italianwars.game_data.text import read_text
from italianwars.notation import headings

SEED, KEYS = "seed.txt", "page-keys.json"
SEED_BYTES = _KEY_BYTES = 32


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
        return replace(config, page_keys=self.page_keys()) if config.site else config

    def page_keys(self) -> dict[str, str]:
        """By power, the keys to the published pages. They owe nothing to the dice's seed."""
        path = self.root / KEYS
        return from_json(path.read_bytes(), dict[str, str], KEYS) if path.exists() else {}

    def make_keys(self, powers: Iterable[str], anew: Collection[str] = ()) -> dict[str, str]:
        """A key for each power that has none, or is to have one `anew`. Hold the lock for it."""
        had = self.page_keys()
        keys = had | {x: token_urlsafe(_KEY_BYTES) for x in powers if x not in had or x in anew}
        if keys != had:
            write_whole(self.root / KEYS, to_json(keys))
        return keys

    def dice(self) -> Dice:
        return Dice(self.seed())

    def seed(self) -> bytes:
        read_kept(self.root / SEED, SEED)
        pattern = rf"(?m)^\s*([0-9a-fA-F]{{{2 * SEED_BYTES}}})\s*$"
        found = re.search(pattern, read_text(self.root / SEED))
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

    def records(self) -> list[Record]:
        return [self.record(turn) for turn in self.sealed()]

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

    def own_map(self) -> Path | None:
        """With none, the bundled map is used."""
        return self.map if self.map.is_dir() else None

    def name_of(self, path: Path) -> str:
        """As the GM is told of a file."""
        return path.relative_to(self.root).as_posix()

    def locked(self) -> AbstractContextManager[None]:
        return self.holding(self.root, 0, "another run is working on this campaign.")

    @contextmanager
    def holding(self, place: Path, wait: float, busy: str) -> Iterator[None]:
        """The system frees the lock when its holder dies, so none is ever left to clear."""
        from filelock import FileLock, Timeout

        try:
            held = FileLock(place / ".lock").acquire(timeout=wait)
        except Timeout:
            raise InputError(Problem(self.root.name, busy, "Wait for it to finish.")) from None
        with held:
            yield


def campaign_root(start: Path | None = None) -> Path | None:
    """The nearest campaign at or above `start`, by default the working directory."""
    here = (start or Path.cwd()).resolve()
    return next((path for path in (here, *here.parents) if (path / CONFIG).is_file()), None)


def read_turn(typed: str) -> Turn:
    try:
        return headings.read_turn(typed)
    except ValueError as fault:
        raise InputError(Problem(f"'{typed}'", str(fault), "")) from None


@cache
def _turn_of(name: str) -> Turn | None:
    with suppress(ValueError):
        if (turn := Turn.from_slug(name)).slug == name:
            return turn
    return None
