"""Commands that play the open turn."""

import sys
from pathlib import Path

import click

from italianwars.cli.common import (
    Status,
    campaign_argument,
    progress_bar,
    refusing,
    say,
)
from italianwars.errors import InputError


@click.command()
@campaign_argument
def check(directory: Path) -> None:
    """Say who has sent, how it was read and what a run would ask. Changes nothing."""
    with refusing():
        from italianwars.campaign import check as checking
        from italianwars.campaign.folder import Folder
        from italianwars.game_data import survey_tables
        from italianwars.runner.messages import of_check

        folder = Folder.open(directory)
        tables = survey_tables(folder.data, folder.config().settings)
        say(["Tables", *(f"  {line}" for line in tables.lines()), ""])
        checked = checking.check(folder)
        say(of_check(checked))
        if checked.problems:
            raise InputError(*checked.problems)


@click.command()
@campaign_argument
@click.option("--turn", metavar="T", help="Run only if this turn is open: 1494-spring.")
@click.option("--plain", is_flag=True, help="Skip the notebook and papers.")
def run(directory: Path, turn: str | None, plain: bool) -> None:
    """Run the open turn: seal it, or say what it is waiting for."""
    with refusing():
        if not plain:
            from italianwars.runner.kernel import KEPT, Kernel

            KEPT.keep(Kernel())  # it loads its libraries while this process loads its own
        from italianwars.campaign.folder import Folder, read_turn
        from italianwars.core.outcome import Waiting
        from italianwars.runner.messages import of_run
        from italianwars.runner.run import run_turn

        folder, meant = Folder.open(directory), None if turn is None else read_turn(turn)
        with progress_bar() as progress:
            played = run_turn(folder, meant, plain=plain, progress=progress)
        say(of_run(played))
    if isinstance(played.outcome, Waiting):
        sys.exit(Status.WAITING)


COMMANDS = (check, run)
