"""Commands that look after the campaign's records."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from italianwars.cli.common import (
    PATH,
    Status,
    campaign_argument,
    refusing,
    say,
)

if TYPE_CHECKING:
    from italianwars.campaign.verify import Audit


@click.command()
@campaign_argument
def undo(directory: Path) -> None:
    """Reopen the last sealed turn, with its inbox as it was."""
    with refusing():
        from italianwars.campaign import undo as undoing
        from italianwars.campaign.folder import Folder

        folder = Folder.open(directory)
        kept = undoing.undo(folder)
        say([f"{kept.turn} is open again. Its old record is kept in undone/{kept.path.name}."])
        say(["Any Returns for the next turn are set aside, and come back when that turn opens."])
        if warning := undoing.seed_warning(folder):
            say([f"Warning: {warning}"])


@click.command()
@campaign_argument
def verify(directory: Path) -> None:
    """Check every sealed file and roll, and replay the campaign."""
    with refusing():
        from italianwars.campaign import verify as verifying
        from italianwars.campaign.folder import Folder

        _report(verifying.verify(Folder.open(directory)))


@click.command()
@campaign_argument
def repair(directory: Path) -> None:
    """Put back sealed notebooks and manifests, move stray files out, and verify."""
    with refusing():
        from italianwars.campaign import repair as repairing
        from italianwars.campaign import verify as verifying
        from italianwars.campaign.folder import Folder

        folder = Folder.open(directory)
        say(repairing.repair(folder) or ["There was nothing to put back."])
        _report(verifying.verify(folder))


@click.command()
@campaign_argument
@click.argument("file", metavar="FILE.zip", type=PATH)
def backup(directory: Path, file: Path) -> None:
    """Save the whole campaign in one new file, and verify the copy."""
    with refusing():
        from italianwars.campaign.backup import back_up
        from italianwars.campaign.folder import Folder

        audit = back_up(Folder.open(directory), file.expanduser())
        say([f"Backed up to {file}. It holds every secret: keep it from the players."])
        _report(audit)


@click.command()
@click.argument("file", metavar="FILE.zip", type=PATH)
@campaign_argument
def restore(file: Path, directory: Path) -> None:
    """Unpack a backup into a new or empty folder, and verify it."""
    with refusing():
        from italianwars.campaign import backup as backups

        audit = backups.restore(file.expanduser(), directory)
        say([f"Restored the campaign to {directory}."])
        _report(audit)


def _report(audit: "Audit") -> None:
    from italianwars.runner.messages import of_audit

    say([*audit.notes, *of_audit(audit)])
    if audit.faults:
        sys.exit(Status.FAULT)


COMMANDS = (undo, verify, repair, backup, restore)
