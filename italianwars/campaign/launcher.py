"""How this installation is started: from a terminal, and by a double click."""

import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path
from subprocess import list2cmdline

from italianwars.campaign.files import write_whole

_NAME = "Open the Desk"
LAUNCHERS = (f"{_NAME}.bat", f"{_NAME}.command", f"{_NAME}.desktop")
_BAT, _COMMAND, _DESKTOP = LAUNCHERS


def command_line(*words: object) -> str:
    """A command to be copied into a terminal. Its short name serves only if the PATH has it."""
    found = shutil.which("italianwars")
    ours = found and Path(found).resolve().parent == Path(sysconfig.get_path("scripts")).resolve()
    program = ["italianwars"] if ours else [sys.executable, "-m", "italianwars"]
    join = list2cmdline if sys.platform == "win32" else shlex.join
    return join([*program, *map(str, words)])


def write_launcher(root: Path, system: str = sys.platform) -> Path:
    """The file to double-click. It names this Python, so each computer needs its own."""
    if system == "win32":
        python = sys.executable.replace("%", "%%")
        name, end = _BAT, "\r\n"
        lines = [
            "@echo off",
            "chcp 65001 >nul",
            f'"{python}" -m italianwars open "%~dp0." || pause',
        ]
    elif system == "darwin":
        name, end = _COMMAND, "\n"
        python = shlex.quote(sys.executable)
        lines = ["#!/bin/sh", f'exec {python} -m italianwars open "$(dirname "$0")"']
    else:
        name, end = _DESKTOP, "\n"
        line = f"{_desktop_word(sys.executable)} -m italianwars open {_desktop_word(str(root))}"
        lines = ["[Desktop Entry]", "Type=Application", f"Name={_NAME}", f"Exec={line}"]
        lines.append("Terminal=true")
    write_whole(root / name, (end.join(lines) + end).encode(errors="surrogateescape"))
    (root / name).chmod(0o755)
    return root / name


def _desktop_word(word: str) -> str:
    """Quoted for the command, then escaped for the file, as desktop entries have it."""
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", word)
    return '"' + quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"'
