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
        from italianwars.campaign.launcher import command_line, write_launcher
        from italianwars.runner.demo import play_demo, start_demo
        from italianwars.runner.messages import of_run

        folder = start_demo(directory)
        with progress_bar() as progress:
            for played in play_demo(folder, progress):
                say(of_run(played))
        write_launcher(folder.root)
        say(["\nOpen the Desk in the web browser, or see the standings:"])
        say([f"  {command_line('open', directory)}"])
        say([f"  {command_line('show', directory, 'score')}"])


@click.command()
@campaign_argument
@click.option("--seed", type=int, metavar="N", help="For tests and demos.")
@settings_option
def new(directory: Path, seed: int | None, settings: tuple[str, ...]) -> None:
    """Start a campaign in Spring 1494."""
    with refusing():
        from italianwars.campaign.config import CONFIG, Config
        from italianwars.campaign.create import create
        from italianwars.campaign.launcher import command_line, write_launcher
        from italianwars.campaign.settings import read_assignments
        from italianwars.runner.post import write_drafts

        folder = create(directory, Config(settings=read_assignments(settings)), seed)
        say([f"Started a campaign in {directory}. {folder.open_turn()} is open."])
        write_drafts(folder)
        launcher = write_launcher(folder.root)
        say(["The opening papers and mails are in outbox/."])
        say([f"To go on in the web browser, double-click '{launcher.name}' in that folder, or:"])
        say([f"  {command_line('open', directory)}"])
        say([f"Or name the players in {CONFIG}, address the mails, and run when Returns are in:"])
        say(f"  {command_line(verb, directory)}" for verb in ("papers", "run"))


@click.command("open")
@campaign_argument
@click.option("--browser/--no-browser", default=True, help="Show the Desk in the web browser.")
def open_(directory: Path, browser: bool) -> None:
    """Open the GM's Desk in JupyterLab. In a new folder it offers to start a campaign."""
    with refusing():
        from italianwars.widgets.launch import open_desk

        open_desk(directory, browser=browser, say=lambda line: say([line]))


COMMANDS = (demo, new, open_)
