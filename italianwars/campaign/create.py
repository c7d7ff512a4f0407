"""Starting a campaign."""

import secrets
from codecs import BOM_UTF8
from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from msgspec.structs import replace

from italianwars.bundled import bundled
from italianwars.campaign import files
from italianwars.campaign.config import Config, Player, config_text, seated
from italianwars.campaign.files import CONFIG
from italianwars.campaign.folder import SEED, SEED_BYTES, Folder
from italianwars.campaign.stamp import Stamp, stamp_inbox
from italianwars.core.calendar import Turn
from italianwars.core.dice import Dice
from italianwars.core.settings import Settings
from italianwars.errors import InputError, Problem
from italianwars.game_data import load_game, tabletop
from italianwars.game_data.folder import OPENING_FILE
from italianwars.game_data.house import FOLDER, own_tables
from italianwars.game_data.opening import opening_in
from italianwars.house_rules import rules_of
from italianwars.season import set_up

_NOT_COPIED = ("data/demo/", "data/map/source/", "data/scenarios/")
_SEED_NOTE = (
    "# Every die comes from this seed. Never change it; show it only when the game is over."
)
_FOR_GIT = {
    ".gitattributes": b"* -text\n",
    ".gitignore": b".lock\n.work/\n.desk/\noutbox/\nbackups/\nOpen the Desk.*\n",
}


def create(
    path: str | PathLike[str],
    config: Config,
    seed: int | None = None,
    data: Mapping[str, bytes] = {},
) -> Folder:
    """Make a campaign in a new or empty folder. A `seed` is for tests and demos.

    `data` has more files for the data folder: the club's tables, and a position to begin from.
    """
    folder = Folder(Path(path).expanduser().resolve())
    check_vacant(folder.root, str(path))
    secret = _secret(seed)
    game = load_game(bundled("data"), replace(config.settings, house_rules=()))
    opening = opening_in(data.get(OPENING_FILE)) or set_up(game, Dice(secret)).state
    powers = opening.powers
    players = dict.fromkeys(powers, Player()) | seated(config, game.tables.start).players
    found = set(files.entries(folder.root))
    try:
        _fill(folder, replace(config, players=players), secret, data, opening.turn)
    except BaseException:
        for made in set(files.entries(folder.root)) - found:
            files.discard(made)
        raise
    return folder


def check_vacant(root: Path, place: str) -> None:
    if (root / CONFIG).exists():
        what = "there is a campaign here already."
    elif root.is_file() or any(path.name != ".git" for path in files.entries(root)):
        what = "this is not an empty folder."
    else:
        return
    raise InputError(Problem(place, what, "Choose a new name; nothing was overwritten."))


def _secret(seed: int | None) -> bytes:
    try:
        return secrets.token_bytes(SEED_BYTES) if seed is None else seed.to_bytes(SEED_BYTES)
    except OverflowError:
        what = f"a seed is a whole number from 0, of at most {8 * SEED_BYTES} bits."
        raise InputError(Problem("--seed", what, "Leave it out for a real game.")) from None


def starter_tables(settings: Settings) -> dict[str, bytes]:
    """Each CSV file by its name in a data folder, with the mark by which Excel knows UTF-8."""
    shipped = (bundled("data", each) for each in ("", FOLDER, tabletop.FOLDER))
    paths = {
        x.relative_to(bundled("data")).as_posix(): x for each in shipped for x in each.glob("*.csv")
    }
    paths |= {f"{FOLDER}/{table.name}": table for table in own_tables(rules_of(settings))}
    return {name: BOM_UTF8 + x.read_bytes().removeprefix(BOM_UTF8) for name, x in paths.items()}


def _fill(
    folder: Folder, config: Config, secret: bytes, data: Mapping[str, bytes], turn: Turn
) -> None:
    tables = starter_tables(config.settings) | dict(data)
    for source in (*files.files_under(bundled("data")), *files.files_under(bundled("notebooks"))):
        name = source.relative_to(bundled()).as_posix()
        if not name.startswith(_NOT_COPIED) and name.removeprefix("data/") not in tables:
            files.copy(source, folder.root / name)
    files.write_all(folder.data, tables)
    folder.outbox.mkdir()
    folder.turns.mkdir()
    files.write_all(folder.root, _FOR_GIT)
    stamp_inbox(folder, Stamp(turn))
    with folder.locked():
        files.write_whole(folder.root / SEED, f"{_SEED_NOTE}\n{secret.hex()}\n".encode())
        files.write_whole(folder.root / CONFIG, config_text(config).encode())  # now it is one
