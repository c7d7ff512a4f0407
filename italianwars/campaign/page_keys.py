"""The keys to the players' published pages. They owe nothing to the dice's seed."""

from collections.abc import Collection, Iterable
from pathlib import Path
from secrets import token_urlsafe

from italianwars.campaign.files import from_json, to_json, write_whole

KEYS = "page-keys.json"
_BYTES = 32


def read_keys(root: Path) -> dict[str, str]:
    """By power, in the letters that a link can hold."""
    path = root / KEYS
    return from_json(path.read_bytes(), dict[str, str], KEYS) if path.exists() else {}


def make_keys(root: Path, powers: Iterable[str], anew: Collection[str] = ()) -> dict[str, str]:
    """A key for each power that has none, or is to have one `anew`. The caller holds the lock."""
    had = read_keys(root)
    keys = had | {x: token_urlsafe(_BYTES) for x in powers if x not in had or x in anew}
    if keys != had:
        write_whole(root / KEYS, to_json(keys))
    return keys
