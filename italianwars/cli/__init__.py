"""The command line. Each command imports what it needs, so that all start fast."""

import atexit
import gc
import io
import sys

from italianwars.cli import playing, post, starting, studying  # noqa: F401  # they add the commands
from italianwars.cli.common import app


def main() -> None:
    # jsonschema, which checks notebooks, does without this optional parser of web addresses.
    # Building it would add over a second to every run.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    gc.set_threshold(200_000)  # the usual 700 spends a tenth of a command on looking for cycles
    atexit.register(gc.freeze)  # and the last look, as Python exits, finds nothing that matters
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app(prog_name="italianwars")
