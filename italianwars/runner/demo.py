"""The bundled first year, and the sample campaign in which the automa plays on from it."""

import atexit
import tempfile
from collections.abc import Iterator
from functools import cache
from os import PathLike
from pathlib import Path

import msgspec

from italianwars.bundled import bundled
from italianwars.campaign import files
from italianwars.campaign.config import config_from, read_toml
from italianwars.campaign.create import create
from italianwars.campaign.folder import Folder
from italianwars.core.outcome import Sealed
from italianwars.runner.run import Progress, Run, run_turn

AUTOMA_TURNS = 8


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


@cache
def sample_folder() -> Folder:
    """Played once, with no notebooks or papers, and removed when Python ends."""
    scratch = Path(tempfile.mkdtemp(prefix="italianwars-"))
    atexit.register(files.discard, scratch)
    folder = start_demo(scratch / "sample")
    list(play_demo(folder, plain=True))
    for _ in range(AUTOMA_TURNS):
        _play_by_stand_ins(folder)
    return folder


def _play_by_stand_ins(folder: Folder) -> None:
    """Each question gets its first choice, which leaves a battle to the dice."""
    gm, answers = "", ["absent all: automa"]
    while answers:
        gm += "".join(f"{answer}\n" for answer in answers)
        files.write_all(folder.inbox, {"gm.txt": gm.encode()})
        asked = run_turn(folder, plain=True).outcome.questions
        answers = [f"{question.name}: {question.choices[0]}" for question in asked]
