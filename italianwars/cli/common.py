"""What all commands share: their arguments, their output and their exit statuses."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import IntEnum
from pathlib import Path

import click

from italianwars.errors import InputError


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


def say(lines: Iterable[str], *, error: bool = False) -> None:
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

        say([explained(fault) if isinstance(fault, OSError) else str(fault)], error=True)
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
