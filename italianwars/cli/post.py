"""Commands that write to the players."""

from pathlib import Path

import click

from italianwars.cli.common import campaign_argument, progress_bar, refusing, say


@click.command()
@campaign_argument
def papers(directory: Path) -> None:
    """Draft the mails now due, with receipts and reminders. Uses the present addresses."""
    with refusing():
        from italianwars.campaign.folder import Folder
        from italianwars.runner.post import write_drafts
        from italianwars.views.words.sentence import counted

        drafts = write_drafts(Folder.open(directory))
        say([f"Wrote {counted(len(drafts), 'mail draft')}.", *map(str, drafts)])


@click.command()
@campaign_argument
def chronicle(directory: Path) -> None:
    """Write the campaign's public history as one web page. Once it is over, with the seed."""
    with refusing():
        from italianwars.campaign.folder import Folder
        from italianwars.papers.chronicle import write_chronicle

        with progress_bar("Chronicle", "map") as progress:
            path = write_chronicle(Folder.open(directory), progress)
        say([f"The chronicle, for all the players: {path}"])


COMMANDS = (papers, chronicle)
