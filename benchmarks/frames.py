"""How long all the frames of a 400-turn campaign take to load, each time in a new Python.

Usage: python benchmarks/frames.py [FOLDER]. A folder that is given is played once and kept.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from italianwars import Campaign
from italianwars.campaign.config import Config
from italianwars.campaign.create import create
from italianwars.cli.studying import TABLES

TURNS, REPEATS, MOST_SECONDS = 400, 5, 2.0


def play(root: Path) -> None:
    """A century under caretakers, who keep all twelve powers in the game."""
    folder = create(root, Config(), seed=1)
    for _ in range(TURNS):
        (folder.inbox / "gm.txt").write_text("absent all: caretaker\n", encoding="utf-8")
        if not Campaign.open(root).run(plain=True).sealed:
            sys.exit("A turn was left waiting.")


def load(root: Path) -> None:
    """From opening the campaign to its last frame, with the import of geopandas."""
    began = time.perf_counter()
    campaign = Campaign.open(root)
    rows = sum(len(getattr(campaign, table)) for table in TABLES)
    print(time.perf_counter() - began, rows, len(campaign.turns))


def main(root: Path) -> None:
    if not root.exists():
        play(root)
    line = [sys.executable, __file__, "--load", str(root)]
    trials = [subprocess.check_output(line, text=True).split() for _ in range(REPEATS)]
    seconds, (_, rows, turns) = median(float(trial[0]) for trial in trials), trials[0]
    print(f"{len(TABLES)} frames, {rows} rows, {turns} turns: {seconds:.2f} s, median of {REPEATS}")
    sys.exit(seconds > MOST_SECONDS)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--load"]:
        load(Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as place:
            main(Path(sys.argv[1]) if sys.argv[1:] else Path(place, "century"))
