"""What all commands share: their group, their arguments, their output and their exit statuses."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING

import click

from italianwars.errors import InputError

if TYPE_CHECKING:
    from italianwars.campaign.folder import Folder


class Status(IntEnum):
    FAULT = 1
    REFUSED = 2
    WAITING = 3


PATH = click.Path(path_type=Path)
campaign_argument = click.argument("directory", metavar="DIR", type=PATH)
settings_option = click.option(
    "--set", "settings", metavar="KEY=VALUE", multiple=True, help="A setting, such as battles=dice."
)

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # by which text could drive a terminal


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> None:
        with refusing():
            super().invoke(context)


@click.group(
    cls=_Commands,
    epilog="DIR is the campaign's folder.\n\n"
    "Exit status: 0 done, 3 waiting for answers, 2 refused, 1 a fault was found.",
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
)
def app() -> None:
    """The game master's referee for The Great Italian Wars."""


def open_folder(directory: Path) -> "Folder":
    from italianwars.campaign.folder import Folder

    return Folder.open(directory)


def say(*lines: str, error: bool = False) -> None:
    click.echo(_CONTROLS.sub("?", "\n".join(lines)), err=error)


@contextmanager
def refusing() -> Iterator[None]:
    """Turn bad input, and what the system refuses, into a message."""
    try:
        yield
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as fault:
        from italianwars.runner.messages import explained

        say(explained(fault), error=True)
        sys.exit(Status.REFUSED)


@contextmanager
def progress_bar(title: str = "Season", unit: str = "cell") -> Iterator[Callable[[int, int], None]]:
    """A bar for each task that counts from 0, shown only on a terminal."""
    from tqdm import tqdm

    with ExitStack() as shown:
        bars = []

        def advance(done: int, total: int) -> None:
            if done == 0:
                bar = tqdm(desc=title, total=total, unit=unit, leave=False, disable=None)
                bars.append(shown.enter_context(bar))
            bars[-1].update(done - bars[-1].n)
            if done == total:
                shown.close()

        yield advance
