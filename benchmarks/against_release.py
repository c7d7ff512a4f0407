"""The work that the GM waits for, against an earlier checkout in the same run.

Usage: python benchmarks/against_release.py CHECKOUT [REPEATS]. Both use this Python's libraries.
"""

import compileall
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

HERE = Path(__file__).parents[1]
READY = """
import shutil, pathlib
from italianwars.bundled import bundled
from italianwars.runner.demo import start_demo
demo = start_demo(pathlib.Path("demo"))
shutil.copytree(bundled("data", "demo", "1494-spring"), demo.inbox, dirs_exist_ok=True)
"""
FORECAST = """
import time
from italianwars.analysis.forecast import forecast
from italianwars.analysis.outlook import Outlook
from italianwars.campaign.folder import Folder
from italianwars.campaign.open_turn import OpenTurn
outlook, began = Outlook.of(OpenTurn(Folder.open("demo"))), time.process_time()
forecast(outlook, 40, 2, 1)
print(time.process_time() - began)
"""
TWICE = """
import pathlib, time
from italianwars.campaign.folder import Folder
from italianwars.runner.run import run_turn
folder = Folder.open("copy")
gm = folder.inbox / "gm.txt"
answers = gm.read_text("utf-8")
gm.write_text("", "utf-8")
for last in (False, False, True):
    gm.write_text(answers * last, "utf-8")
    began = time.perf_counter()
    run_turn(folder, keep_kernel=True)
    print(time.perf_counter() - began)
"""


class Checkout:
    def __init__(self, source: Path, scratch: Path) -> None:
        self._env, self._scratch = os.environ | {"PYTHONPATH": str(source)}, scratch
        self.results: set[str] = set()
        compileall.compile_dir(source / "italianwars", quiet=1)
        self.python("-c", READY)

    def python(self, *words: str) -> str:
        line = [sys.executable, *words]
        return subprocess.check_output(line, cwd=self._scratch, env=self._env, text=True)

    def fresh_copy(self) -> None:
        shutil.rmtree(self._scratch / "copy", ignore_errors=True)
        shutil.copytree(self._scratch / "demo", self._scratch / "copy")

    def run(self) -> float:
        self.fresh_copy()
        began = time.perf_counter()
        self.python("-m", "italianwars", "run", "copy")
        return time.perf_counter() - began

    def forecast(self) -> float:
        return float(self.python("-c", FORECAST))

    def simulate(self) -> float:
        began = os.times().children_user
        rows = self.python("-m", "italianwars", "simulate", "--games=20", "--workers=1", "--csv")
        self.results.add(sha256(rows.encode()).hexdigest())
        return os.times().children_user - began


def main(earlier: Path, repeats: int) -> None:
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        old, new = Checkout(earlier, Path(one)), Checkout(HERE, Path(other))
        trials: dict[str, Callable[[Checkout], float]] = {
            "run": Checkout.run,
            "simulate": Checkout.simulate,
            "forecast": Checkout.forecast,
        }
        for name, trial in trials.items():
            then, now = map(
                median, zip(*((trial(old), trial(new)) for _ in range(repeats)), strict=True)
            )
            print(f"{name}: {then:.2f} s, now {now:.2f} s: {then / now:.2f} times as fast")
        print("the same games" if old.results == new.results else "OTHER GAMES")
        rounds = []
        for _ in range(repeats):
            new.fresh_copy()
            rounds.append(list(map(float, new.python("-c", TWICE).split())))
        cold, again, sealing = map(median, zip(*rounds, strict=True))
        print(f"a waiting turn: {cold:.2f} s cold, {again:.2f} s again, {sealing:.2f} s to seal")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 3)
