"""A campaign to practise on: the demonstration's 1494, and then some years of the automa."""

import atexit
import tempfile
from functools import cache
from pathlib import Path

from italianwars.campaign.files import discard, write_all
from italianwars.campaign.folder import Folder
from italianwars.runner.demo import play_demo, start_demo
from italianwars.runner.run import run_turn

LAST_YEAR = 1497


@cache
def sample_folder() -> Folder:
    """Played once, with no notebooks or papers, and removed when Python ends."""
    scratch = Path(tempfile.mkdtemp(prefix="italianwars-"))
    atexit.register(discard, scratch)
    folder = start_demo(scratch / "sample")
    list(play_demo(folder, plain=True))
    for _ in range(4 * (LAST_YEAR - 1494)):
        write_all(folder.inbox, {"gm.txt": b"absent all: automa\n"})
        run_turn(folder, plain=True)
    return folder
