"""Commands that write to the players."""

from contextlib import suppress
from pathlib import Path

import click

from italianwars.cli.common import PATH, app, campaign_argument, open_folder, progress_bar, say


@app.command()
@campaign_argument
def papers(directory: Path) -> None:
    """Draft the mails now due, with receipts and reminders. Uses the present addresses."""
    from italianwars.core.english import counted
    from italianwars.runner.post import write_drafts

    drafts = write_drafts(open_folder(directory))
    say(f"Wrote {counted(len(drafts), 'mail draft')}.", *map(str, drafts))


@app.command()
@campaign_argument
def chronicle(directory: Path) -> None:
    """Write the campaign's public history as one web page. Once it is over, with the seed."""
    from italianwars.papers.chronicle import write_chronicle

    with progress_bar("Chronicle", "map") as progress:
        path = write_chronicle(open_folder(directory), progress)
    say(f"The chronicle, for all the players: {path}")


@app.command()
@campaign_argument
@click.argument("out", type=PATH)
@click.option("--new-key", multiple=True, metavar="POWER", help="Replace that power's key.")
def publish(directory: Path, out: Path, new_key: tuple[str, ...]) -> None:
    """Write a web site into OUT: the public papers, and each player's page encrypted."""
    from italianwars.runner import site

    with progress_bar("Chronicle", "map") as progress:
        links = site.publish(open_folder(directory), out, new_key, progress)
    say(f"The site is in {out}. Upload all of it. Each link is for its own player alone:")
    say(*(f"  {power}: {link}" for power, link in links.items()))


@app.group()
@campaign_argument
@click.pass_context
def mail(context: click.Context, directory: Path) -> None:
    """Fetch and send the post, through the mailbox under [mail] in campaign.toml."""
    context.obj = directory


@mail.command()
@click.pass_obj
def fetch(directory: Path) -> None:
    """Bring this campaign's new mail into the inbox. The mailbox is not changed."""
    from italianwars.core.english import counted
    from italianwars.mail.fetching import fetch_new

    taken = fetch_new(open_folder(directory), say)
    say(f"{counted(taken, 'new mail')} in the inbox." if taken else "No new mail.")


@mail.command()
@click.option("--dry-run", is_flag=True, help="Only say who would get what.")
@click.option("--again", is_flag=True, help="Also send what bounced or is in doubt.")
@click.pass_obj
def send(directory: Path, dry_run: bool, again: bool) -> None:
    """Send what is due and not yet sent."""
    from italianwars.core.english import counted
    from italianwars.mail.sending import send_due, would_send

    folder = open_folder(directory)
    if dry_run:
        say(*would_send(folder, again=again))
    else:
        sent = send_due(folder, say, again=again)
        say(f"{counted(sent, 'mail')} sent." if sent else "Nothing is due.")


@mail.command()
@click.option(
    "--every",
    metavar="SECONDS",
    type=click.FloatRange(1, 86_400),
    default=60,
    help="The pause between two looks; a minute unless given.",
)
@click.pass_obj
def watch(directory: Path, every: float) -> None:
    """Keep fetching, and send receipts and reminders, until Ctrl-C."""
    with suppress(KeyboardInterrupt):
        from italianwars.mail.watching import Watch

        Watch(open_folder(directory), say).keep(every)


@mail.command()
@click.pass_obj
def password(directory: Path) -> None:
    """Ask for the mailbox's password, try it, and keep it in the system's store."""
    from italianwars.mail.servers import account_of, keep_password, try_account

    folder = open_folder(directory)
    account = account_of(folder.config())
    typed = click.prompt(f"Password for {account.user}", hide_input=True)
    say(try_account(account, typed, folder.root))
    keep_password(account, typed)
    say("The password is kept.")
