"""The bundled first year, played through the season notebook."""

from collections.abc import Iterator
from os import PathLike

import msgspec

from italianwars.bundled import bundled
from italianwars.campaign import files
from italianwars.campaign.config import config_from, read_toml
from italianwars.campaign.create import create
from italianwars.campaign.folder import Folder
from italianwars.core.outcome import Sealed
from italianwars.runner.run import Progress, Run, run_turn


def start_demo(path: str | PathLike[str]) -> Folder:
    script = read_toml(bundled("data", "demo", "demo.toml"))
    seed = msgspec.convert(script.pop("seed"), int)
    return create(path, config_from(script), seed)


def play_demo(
    folder: Folder, progress: Progress = lambda done, total: None, *, plain: bool = False
) -> Iterator[Run]:
    """Run each turn for which the script has an inbox, until one is left waiting."""
    while (script := bundled("data", "demo", folder.open_turn().slug)).is_dir():
        for sent in files.entries(script):
            files.copy(sent, folder.inbox / sent.name)
        run = run_turn(folder, plain=plain, progress=progress)
        yield run
        if not isinstance(run.outcome, Sealed):
            return
