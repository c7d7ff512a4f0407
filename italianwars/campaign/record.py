"""A turn's folder: what went in, what came out, and the hashes of both."""

from pathlib import Path

from msgspec import Struct

from italianwars.campaign.config import check_format
from italianwars.campaign.digests import digest, digests
from italianwars.campaign.files import files_under, from_json
from italianwars.campaign.results import START, STATE, Results, read_kept
from italianwars.core.calendar import Turn
from italianwars.core.dice import Dice
from italianwars.core.game import Game
from italianwars.core.outcome import Sealed, Waiting
from italianwars.core.questions import Asked
from italianwars.core.returns import HeldFile, Return
from italianwars.core.settings import Settings
from italianwars.core.state import State
from italianwars.errors import InputError, Problem
from italianwars.game_data import load_game
from italianwars.season import resolve

MANIFEST, INPUTS = "manifest.json", "inputs.json"
KEPT_STAMP, NOTEBOOK = "stamp.json", "season.ipynb"


class Inputs(Struct, frozen=True, omit_defaults=True):
    """A turn's inputs as read. With the tables, the state and the seed they decide it."""

    settings: Settings
    returns: tuple[Return, ...]
    gm: str
    asked: Asked
    held: tuple[HeldFile, ...] = ()

    def resolve(self, game: Game, before: State, dice: Dice) -> Sealed | Waiting:
        return resolve(game, before, self.returns, self.gm, dice, self.asked, held=self.held)


class Manifest(Struct, frozen=True):
    """`follows` is the hash of the manifest before, and `opens` the turn that comes next."""

    format: int
    rules_version: int
    turn: Turn
    opens: Turn
    pledge: str
    follows: str
    files: dict[str, str]


class _Versioned(Struct):
    format: int


class Record:
    """A sealed turn, or one staged to be sealed."""

    def __init__(self, path: Path, turn: Turn) -> None:
        self.path, self.turn = path, turn
        self.place = f"turns/{turn.slug}/"
        self.inbox, self.data, self.reports = path / "inbox", path / "data", path / "reports"
        self.results = Results.at(turn.slug, path, self.place)
        self.opening = Results.at(START, path / START, f"{self.place}{START}/")  # first turn only

    def manifest(self) -> Manifest:
        content, place = self._manifest_path().read_bytes(), self.place + MANIFEST
        check_format(from_json(content, _Versioned, place).format, place)
        return from_json(content, Manifest, place)

    def seal(self) -> str:
        """The manifest's hash, which stands for this turn and all before it."""
        return digest(self._manifest_path())

    def inputs(self) -> Inputs:
        return self.results.decode(INPUTS, Inputs)

    def game(self) -> Game:
        """The tables and settings that the turn was played under."""
        return load_game(self.data, self.inputs().settings)

    def trusted_state(self) -> State:
        """The state to play on from, refused if it is not the one that was sealed."""
        state = self.results.state()
        if digest(self.path / STATE) != self.manifest().files.get(STATE):
            what = "this file has changed since the turn was sealed."
            remedy = "Restore it, or undo the turn and run it again. Rulings go in gm.txt."
            raise InputError(Problem(self.place + STATE, what, remedy))
        return state

    def hashes(self) -> dict[str, str]:
        """The files as they are now, to be set against the manifest's."""
        files = (file for file in files_under(self.path) if file != self.path / MANIFEST)
        return digests(self.path, files)

    def read(self, name: str) -> bytes:
        return read_kept(self.path / name, self.place + name)

    def _manifest_path(self) -> Path:
        if not (self.path / MANIFEST).is_file():
            remedy = "Run 'italianwars repair' on the campaign, or restore it from a backup."
            raise InputError(Problem(self.place + MANIFEST, "this file is missing.", remedy))
        return self.path / MANIFEST
