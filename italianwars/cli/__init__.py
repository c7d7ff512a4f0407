"""The command line. Each command imports what it needs, so that all start fast."""

import atexit
import gc
import io
import sys

import click

from italianwars.cli import playing, post, records, starting, studying


@click.group(
    commands=[x for group in (starting, playing, post, studying, records) for x in group.COMMANDS],
    epilog="DIR is the campaign's folder.\n\n"
    "Exit status: 0 done, 3 waiting for answers, 2 refused, 1 a fault was found.",
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
)
def app() -> None:
    """The game master's referee for The Great Italian Wars."""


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
