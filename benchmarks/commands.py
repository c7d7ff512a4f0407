"""What the commands cost, each against its yardstick in the same run.

Usage: python benchmarks/commands.py [REPEATS]. Needs psutil, which ipykernel brings.
"""

import compileall
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import nbformat
import psutil

import italianwars
from italianwars.bundled import bundled
from italianwars.campaign.config import Config
from italianwars.campaign.create import create
from italianwars.campaign.folder import Folder
from italianwars.runner.demo import start_demo
from italianwars.runner.run import run_turn

ITALIANWARS = (sys.executable, "-m", "italianwars")
BARE_NOTEBOOK = "import pandas, geopandas, matplotlib.pyplot"
# It skips the optional import that our command skips.
PAPERMILL = """
import sys
sys.modules["rfc3987_syntax"] = None
from papermill.cli import papermill
papermill()
"""
STAND_INS = "absent all: caretaker\n"  # so that all twelve powers last the century


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(*line: str | Path) -> Cost:
    """Time by the clock, and the peak memory of the command and its kernel together."""
    began, peak = time.perf_counter(), 0
    command = psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while True:
        with suppress(psutil.Error):
            family = (command, *command.children(recursive=True))
            peak = max(peak, sum(each.memory_info().rss for each in family))
        with suppress(psutil.TimeoutExpired):
            if command.wait(timeout=0.05):
                sys.exit(f"Failed: {' '.join(map(str, line))}")
            return Cost(time.perf_counter() - began, peak / 2**20)


def run_a_copy(folder: Folder, scratch: Path) -> Cost:
    copy = shutil.copytree(folder.root, scratch / "copy")
    cost = cost_of(*ITALIANWARS, "run", copy)
    shutil.rmtree(copy)
    return cost


def ready_for(number: int, root: Path) -> Folder:
    """A campaign with its turn of that number about to be run, and papers for the one before."""
    folder = create(root, Config(), seed=1)
    for turn in range(1, number + 1):
        (folder.inbox / "gm.txt").write_text(STAND_INS, encoding="utf-8")
        if turn < number:
            run_turn(folder, plain=turn < number - 1)
    return folder


def megabytes_on_disk(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 2**20


def main(repeats: int, scratch: Path) -> None:
    # The yardsticks have their bytecode from pip, even where Python is told to write none.
    compileall.compile_dir(Path(italianwars.__file__).parent, quiet=1)
    demo = start_demo(scratch / "demo")
    shutil.copytree(bundled("data", "demo", "1494-spring"), demo.inbox, dirs_exist_ok=True)
    early, late = ready_for(4, scratch / "early"), ready_for(400, scratch / "late")
    bare = scratch / "bare.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BARE_NOTEBOOK)]), bare)
    papermill = (sys.executable, "-c", PAPERMILL, "-k", "python3", "-l", "python")
    trials: dict[str, Callable[[], Cost]] = {
        "import pandas": lambda: cost_of(sys.executable, "-c", "import pandas"),
        "check": lambda: cost_of(*ITALIANWARS, "check", demo.root),
        "bare papermill": lambda: cost_of(*papermill, bare, scratch / "out.ipynb"),
        "run": lambda: run_a_copy(demo, scratch),
        "turn 4": lambda: run_a_copy(early, scratch),
        "turn 400": lambda: run_a_copy(late, scratch),
    }
    rounds = [{name: trial() for name, trial in trials.items()} for _ in range(repeats)]
    costs = {
        name: Cost(*map(median, zip(*(each[name] for each in rounds), strict=True)))
        for name in trials
    }
    for name, cost in costs.items():
        print(f"{name:15} {cost.seconds:6.2f} s {cost.megabytes:5.0f} MB")
    for name, against in (("check", "import pandas"), ("run", "bare papermill")):
        print(f"{name} / {against}: {costs[name].seconds / costs[against].seconds:.2f}")
    slower, larger = (a / b for a, b in zip(costs["turn 400"], costs["turn 4"], strict=True))
    print(f"turn 400 / turn 4: {slower:.2f} in time, {larger:.2f} in memory")
    sizes = []
    for folder in (demo, early, late):
        run_turn(folder)
        sizes.append(megabytes_on_disk(folder.turns / folder.sealed()[-1].slug))
    print("turns 1, 4 and 400 on disk:", ", ".join(f"{size:.1f} MB" for size in sizes))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as place:
        main(int(sys.argv[1]) if sys.argv[1:] else 5, Path(place))
