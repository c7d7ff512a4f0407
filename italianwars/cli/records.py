"""Commands that look after the campaign's records."""

import sys
from pathlib import Path

import click

from italianwars.cli.common import (
    Status,
    campaign_argument,
    refusing,
    say,
)


@click.command()
@campaign_argument
def undo(directory: Path) -> None:
    """Reopen the last sealed turn, with its inbox as it was."""
    with refusing():
        from italianwars.campaign import undo as undoing
        from italianwars.campaign.folder import Folder

        kept = undoing.undo(Folder.open(directory))
        say([f"{kept.turn} is open again. Its old record is kept in undone/{kept.path.name}."])
        say(["Any Returns for the next turn are set aside, and come back when that turn opens."])


@click.command()
@campaign_argument
def verify(directory: Path) -> None:
    """Check every sealed file and roll, and replay the campaign."""
    with refusing():
        from italianwars.campaign import verify as verifying
        from italianwars.campaign.folder import Folder
        from italianwars.runner.messages import of_audit

        audit = verifying.verify(Folder.open(directory))
        say(of_audit(audit))
    if audit.faults:
        sys.exit(Status.FAULT)


COMMANDS = (undo, verify)
