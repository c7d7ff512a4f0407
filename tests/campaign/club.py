"""A campaign on disk, used as a GM uses it."""

import csv
import io
import os
import shutil
import subprocess
import sys

import nbformat
from click.testing import CliRunner

from italianwars.cli import app

ALL_HOLD = "absent all: hold\n"
BATTLE = {"france": "A Avignon - Turin\n", "gm": ALL_HOLD}
RESULT = "battle Turin: draw, no losses\n"
QUIET = ("famine=false", "plague=false", "cards=false")
OPEN = "from italianwars.runner.record import TurnReport\nstaged = TurnReport(campaign, turn)"


def command(*words):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    return result.exit_code, result.output


def child(*words, **environment):
    """The command in a process of its own."""
    line = [sys.executable, "-m", "italianwars", *map(str, words)]
    return subprocess.run(line, capture_output=True, env=os.environ | environment, check=False)


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


class Club:
    def __init__(self, root):
        self.root, self.inbox, self.turns = root, root / "inbox", root / "turns"
        self.config, self.spring = root / "campaign.toml", root / "turns" / "1494-spring"

    @classmethod
    def new(cls, root, *settings):
        """With no map, which only the real notebook needs, so that copies are quick."""
        options = [f"--set={setting}" for setting in (*QUIET, *settings)]
        assert command("new", root, "--seed", 1, *options)[0] == 0
        shutil.rmtree(root / "data" / "map")
        return cls(root)

    def copy(self, root):
        return Club(shutil.copytree(self.root, root))

    def do(self, verb, *words, expect=0):
        status, said = command(verb, self.root, *words)
        assert status == expect, said
        return said

    def send(self, **texts):
        for name, text in texts.items():
            (self.inbox / f"{name}.txt").write_text(text, encoding="utf-8")
        return self

    def rule(self, line):
        with (self.inbox / "gm.txt").open("a", encoding="utf-8") as gm:
            gm.write(line)
        return self

    def run(self, expect=0):
        return self.do("run", "--plain", expect=expect)

    def play(self, gm="", **returns):
        return self.send(gm=ALL_HOLD + gm, **returns).run()

    def refuses(self, verb, *words):
        """What it says, having changed nothing."""
        before = snapshot(self.root)
        said = self.do(verb, *words, expect=2)
        assert snapshot(self.root) == before
        return said

    def table(self, name, *words):
        return list(csv.DictReader(io.StringIO(self.do("show", name, "--csv", *words))))

    def florins(self, power, *words):
        return next(
            int(r["florins"]) for r in self.table("treasury", *words) if r["power"] == power
        )

    def sent(self):
        return {name: text for name, text in snapshot(self.inbox).items() if name[0] != "."}

    def sealed(self):
        return sorted(path.name for path in self.turns.iterdir())

    def use_notebook(self, *sources):
        cells = [nbformat.v4.new_code_cell(text) for text in ('campaign = turn = ""', *sources)]
        cells[0].metadata.tags = ["parameters"]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), self.root / "notebooks/season.ipynb")
        return self
