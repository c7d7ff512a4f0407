"""Commands that read a campaign, or try others."""

import sys
from pathlib import Path

import click
from msgspec.structs import astuple

from italianwars.cli.common import (
    PATH,
    Status,
    app,
    campaign_argument,
    open_folder,
    progress_bar,
    refusing,
    say,
    settings_option,
)

KEY = "\nIn brackets, 95% intervals. A tie shares the win; a solvent power never defaulted."
TABLES = (
    *("history", "moves", "events", "battles", "losses", "bids", "ledger", "dice", "faces"),
    *("treasury", "score", "units", "troops", "leaders", "cards", "loans", "treaties"),
    *("control", "provinces", "house", "questions", "orders", "tabletop"),
)


@app.command()
@campaign_argument
@click.argument("table", metavar="TABLE", type=click.Choice(TABLES, case_sensitive=False))
@click.option("--turn", metavar="T", help="As of this turn: 1494-spring, or start.")
@click.option("--csv", is_flag=True, help="As CSV in UTF-8.")
def show(directory: Path, table: str, turn: str | None, csv: bool) -> None:
    """Print a table of the campaign.

    Turn by turn: history, moves, events, battles, losses, bids, ledger, dice, faces.

    After the last sealed turn: treasury, score, units, troops, leaders, cards, loans,
    treaties, control, provinces, house.

    Of the open turn: questions, orders, tabletop.
    """
    from italianwars.api.campaign import Campaign
    from italianwars.campaign.files import to_csv
    from italianwars.runner.messages import in_columns

    campaign = Campaign.open(directory)
    if turn is not None and not open_folder(directory).is_open(turn):
        campaign = campaign.as_of(turn)
    frame = getattr(campaign, table)
    if "geometry" in frame:
        outlines = frame.geometry.to_wkt() if csv else frame.geom_type
        frame = frame.drop(columns="geometry").assign(geometry=outlines)
    rows = [tuple(frame.columns), *frame.itertuples(index=False, name=None)]
    say(to_csv(rows).removesuffix("\n") if csv else "\n".join(in_columns(rows)))


@app.command(context_settings={"show_default": True})
@click.argument("directory", metavar="[DIR]", type=PATH, required=False)
@click.option("--games", metavar="N", type=click.IntRange(1, 100_000), default=100)
@click.option("--years", metavar="N", type=click.IntRange(1, 1000), default=10, help="Of each.")
@click.option("--seed", metavar="N", type=int, default=0, help="Another gives other games.")
@click.option("--workers", metavar="N", type=click.IntRange(1), help="By default, one a core.")
@settings_option
@click.option("--csv", is_flag=True, help="A row for each game and power.")
def simulate(
    directory: Path | None,
    games: int,
    years: int,
    seed: int,
    workers: int | None,
    settings: tuple[str, ...],
    csv: bool,
) -> None:
    """Have the automa play whole campaigns, and compare the powers.

    With DIR, under that campaign's tables and settings. Changes nothing.
    """
    from italianwars.analysis import balance
    from italianwars.analysis.study import Fate, study
    from italianwars.campaign.files import to_csv
    from italianwars.runner.messages import in_columns

    game = balance.game_for(directory, settings)
    with progress_bar("Campaigns", "game") as progress:
        played = study(game, games, years, seed, workers, progress)
    with refusing():  # a reader who stops early does not change the status
        if csv:
            say(to_csv([Fate.__struct_fields__, *map(astuple, played.fates)]).removesuffix("\n"))
        else:
            say(*in_columns(balance.in_words(balance.summary(played.fates))), KEY)
    if played.faults:
        say(*played.faults, error=True)
        sys.exit(Status.FAULT)
