"""Commands that start a campaign or open it."""

from pathlib import Path

import click

from italianwars.cli.common import (
    PATH,
    campaign_argument,
    progress_bar,
    refusing,
    say,
    settings_option,
)


@click.command()
@click.argument("directory", metavar="[DIR]", type=PATH, default="demo-campaign")
def demo(directory: Path) -> None:
    """Play a bundled first year through the season notebook."""
    with refusing():
        from italianwars.runner.demo import play_demo, start_demo
        from italianwars.runner.messages import of_run

        folder = start_demo(directory)
        with progress_bar() as progress:
            for played in play_demo(folder, progress):
                say(of_run(played))
        first = directory / "turns" / folder.sealed()[0].slug / "season.ipynb"
        say(["\nOpen a turn's record, or see the standings:"])
        say([f'  jupyter lab "{first}"', f'  italianwars show "{directory}" score'])


@click.command()
@campaign_argument
@click.option("--seed", type=int, metavar="N", help="For tests and demos.")
@settings_option
def new(directory: Path, seed: int | None, settings: tuple[str, ...]) -> None:
    """Start a campaign in Spring 1494."""
    with refusing():
        from italianwars.campaign.config import CONFIG, Config
        from italianwars.campaign.create import create
        from italianwars.campaign.settings import read_assignments
        from italianwars.runner.post import write_drafts

        folder = create(directory, Config(settings=read_assignments(settings)), seed)
        say([f"Started a campaign in {directory}. {folder.open_turn()} is open."])
        write_drafts(folder)
        say(["The opening papers and mails are in outbox/. To go on in the web browser:"])
        say([f'  italianwars open "{directory}"'])
        say([f"Or name the players in {CONFIG}, address the mails, and run when Returns are in:"])
        say([f'  italianwars papers "{directory}"', f'  italianwars run "{directory}"'])


@click.command("open")
@campaign_argument
@click.option("--browser/--no-browser", default=True, help="Show the Desk in the web browser.")
def open_(directory: Path, browser: bool) -> None:
    """Open the GM's Desk in JupyterLab. In a new folder it offers to start a campaign."""
    with refusing():
        from italianwars.widgets.launch import open_desk

        open_desk(directory, browser=browser, say=lambda line: say([line]))


COMMANDS = (demo, new, open_)
