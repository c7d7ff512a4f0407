"""Commands that start a campaign or open it."""

from pathlib import Path

import click

from italianwars.cli.common import (
    PATH,
    app,
    campaign_argument,
    open_folder,
    progress_bar,
    say,
    settings_option,
)
from italianwars.errors import InputError, Problem


@app.command()
@click.argument("directory", metavar="[DIR]", type=PATH, default="demo-campaign")
def demo(directory: Path) -> None:
    """Play a bundled first year through the season notebook."""
    from italianwars.campaign.launcher import command_line, write_launcher
    from italianwars.runner.demo import play_demo, start_demo
    from italianwars.runner.messages import of_run

    folder = start_demo(directory)
    with progress_bar() as progress:
        for played in play_demo(folder, progress):
            say(*of_run(played))
    write_launcher(folder.root)
    say("\nOpen the Desk in the web browser, or see the standings:")
    say(f"  {command_line('open', directory)}")
    say(f"  {command_line('show', directory, 'score')}")


@app.command()
@campaign_argument
@click.option("--seed", type=int, metavar="N", help="For tests and demos.")
@click.option(
    "--from",
    "source",
    metavar="FILE.xlsx",
    type=PATH,
    help="A position, the club's tables, or a scenario: lombardy-1499.",
)
@settings_option
def new(directory: Path, seed: int | None, source: Path | None, settings: tuple[str, ...]) -> None:
    """Start a campaign: in Spring 1494, or from a workbook."""
    from italianwars.campaign.config import Config
    from italianwars.campaign.create import create
    from italianwars.campaign.files import CONFIG
    from italianwars.campaign.launcher import command_line, write_launcher
    from italianwars.campaign.settings import read_assignments
    from italianwars.game_data import survey_tables
    from italianwars.game_data.folder import OPENING_FILE
    from italianwars.runner.post import write_drafts

    if source:
        from italianwars.campaign.position import read_start

        config, data = read_start(source.expanduser(), settings)
    else:
        config, data = Config(settings=read_assignments(settings)), {}
    folder = create(directory, config, seed, data)
    say(f"Started a campaign in {directory}. {folder.open_turn()} is open.")
    if data.keys() - {OPENING_FILE}:
        say(*survey_tables(folder.data, config.settings).lines(workbooks_only=True))
    write_drafts(folder)
    launcher = write_launcher(folder.root)
    say("The opening papers and mails are in outbox/.")
    say(f"To go on in the web browser, double-click '{launcher.name}' in that folder, or:")
    say(f"  {command_line('open', directory)}")
    say(f"Or name the players in {CONFIG}, address the mails, and run when Returns are in:")
    say(*(f"  {command_line(verb, directory)}" for verb in ("papers", "run")))


@app.command("open")
@campaign_argument
@click.option("--browser/--no-browser", default=True, help="Show the Desk in the web browser.")
def open_(directory: Path, browser: bool) -> None:
    """Open the GM's Desk in JupyterLab. In a new folder it offers to start a campaign."""
    from italianwars.widgets.server.launch import open_desk

    open_desk(directory, browser=browser, say=say)


@app.command()
@campaign_argument
@click.argument("file", metavar="FILE.xlsx", type=PATH)
@click.option("--tables", is_flag=True, help="All the tables, to edit and put in data/.")
def export(directory: Path, file: Path, tables: bool) -> None:
    """Write the position as a workbook, from which 'new --from' can start."""
    from italianwars.campaign.files import write_whole
    from italianwars.campaign.position import position_workbook, tables_workbook

    folder, file = open_folder(directory), file.expanduser()
    if file.exists() or file.suffix.lower() != ".xlsx":
        what = "this is there already." if file.exists() else "this is no name for a workbook."
        raise InputError(Problem(str(file), what, "Give a new name that ends in .xlsx."))
    write_whole(file, tables_workbook(folder) if tables else position_workbook(folder))
    if tables:
        say(f"Wrote the tables to {file}. In data/, it takes the place of the CSV files.")
    else:
        say(f"Wrote the position of {folder.open_turn()} to {file}.")
        say("It holds every secret but the seed: keep it from the players.")
