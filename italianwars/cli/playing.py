"""Commands that play the open turn, and look after the sealed ones."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from italianwars.cli.common import (
    PATH,
    Status,
    app,
    campaign_argument,
    open_folder,
    progress_bar,
    refusing,
    say,
)
from italianwars.errors import InputError

if TYPE_CHECKING:
    from italianwars.campaign.verify import Audit


@app.command()
@campaign_argument
def check(directory: Path) -> None:
    """Say who has sent, how it was read and what a run would ask. Changes nothing."""
    from italianwars.campaign.open_turn import OpenTurn
    from italianwars.game_data import survey_tables
    from italianwars.runner.messages import of_check

    folder = open_folder(directory)
    tables = survey_tables(folder.data, folder.config().settings)
    say("Tables", *(f"  {line}" for line in tables.lines()), "")
    checked = OpenTurn(folder).check()
    say(*of_check(checked))
    if checked.problems:
        raise InputError(*checked.problems)


@app.command()
@campaign_argument
@click.option("--turn", metavar="T", help="Run only if this turn is open: 1494-spring.")
@click.option("--plain", is_flag=True, help="Skip the notebook and papers.")
def run(directory: Path, turn: str | None, plain: bool) -> None:
    """Run the open turn: seal it, or say what it is waiting for."""
    if not plain:
        from italianwars.runner.kernel import KEPT, Kernel

        KEPT.keep(Kernel())  # it loads its libraries while this process loads its own
    from italianwars.campaign.folder import read_turn
    from italianwars.core.outcome import Waiting
    from italianwars.runner.messages import of_run
    from italianwars.runner.run import run_turn

    folder, meant = open_folder(directory), None if turn is None else read_turn(turn)
    with progress_bar() as progress:
        played = run_turn(folder, meant, plain=plain, progress=progress)
    with refusing():  # a reader who stops early does not change the status
        say(*of_run(played))
    if isinstance(played.outcome, Waiting):
        sys.exit(Status.WAITING)


@app.command()
@campaign_argument
def undo(directory: Path) -> None:
    """Reopen the last sealed turn, with its inbox as it was."""
    from italianwars.campaign import undo as undoing

    folder = open_folder(directory)
    kept = undoing.undo(folder)
    say(f"{kept.turn} is open again. Its old record is kept in undone/{kept.path.name}.")
    say("Any Returns for the next turn are set aside, and come back when that turn opens.")
    if warning := undoing.seed_warning(folder):
        say(f"Warning: {warning}")


@app.command()
@campaign_argument
def verify(directory: Path) -> None:
    """Check every sealed file and roll, and replay the campaign."""
    from italianwars.campaign import verify as verifying

    _report(verifying.verify(open_folder(directory)))


@app.command()
@campaign_argument
def repair(directory: Path) -> None:
    """Put back sealed notebooks and manifests, move stray files out, and verify."""
    from italianwars.campaign import repair as repairing
    from italianwars.campaign import verify as verifying

    folder = open_folder(directory)
    say("\n".join(repairing.repair(folder)) or "There was nothing to put back.")
    _report(verifying.verify(folder))


@app.command()
@campaign_argument
@click.argument("file", metavar="FILE.zip", type=PATH)
def backup(directory: Path, file: Path) -> None:
    """Save the whole campaign in one new file, and verify the copy."""
    from italianwars.campaign.backup import back_up

    audit = back_up(open_folder(directory), file.expanduser())
    say(f"Backed up to {file}. It holds every secret: keep it from the players.")
    _report(audit)


@app.command()
@click.argument("file", metavar="FILE.zip", type=PATH)
@campaign_argument
def restore(file: Path, directory: Path) -> None:
    """Unpack a backup into a new or empty folder, and verify it."""
    from italianwars.campaign import backup as backups

    audit = backups.restore(file.expanduser(), directory)
    say(f"Restored the campaign to {directory}.")
    _report(audit)


def _report(audit: "Audit") -> None:
    from italianwars.runner.messages import of_audit

    say(*audit.notes, *of_audit(audit))
    if audit.faults:
        sys.exit(Status.FAULT)
