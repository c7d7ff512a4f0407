"""A campaign to practise on: the demonstration's 1494, and then some years of the automa."""

import atexit
import tempfile
from functools import cache
from pathlib import Path

from italianwars.campaign.files import discard, write_all
from italianwars.campaign.folder import Folder
from italianwars.runner.demo import play_demo, start_demo
from italianwars.runner.run import run_turn

AUTOMA_TURNS = 8


@cache
def sample_folder() -> Folder:
    """Played once, with no notebooks or papers, and removed when Python ends."""
    scratch = Path(tempfile.mkdtemp(prefix="italianwars-"))
    atexit.register(discard, scratch)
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
        write_all(folder.inbox, {"gm.txt": gm.encode()})
        asked = run_turn(folder, plain=True).outcome.questions
        answers = [f"{question.name}: {question.choices[0]}" for question in asked]
