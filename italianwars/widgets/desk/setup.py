"""The Campaign tab: the players and settings, the record's safe keeping, and undo."""

from datetime import datetime
from functools import partial
from pathlib import Path

from ipywidgets import DOMWidget

from italianwars.campaign import files
from italianwars.campaign.backup import BACKUPS, back_up, restore
from italianwars.campaign.repair import repair
from italianwars.campaign.undo import seed_warning, undo
from italianwars.campaign.verify import Audit, verify
from italianwars.core.units import AUTONOMOUS
from italianwars.runner.messages import of_audit
from italianwars.widgets.common import column, macros, row, text
from italianwars.widgets.common.application import Tone
from italianwars.widgets.common.browser import BackupChooser
from italianwars.widgets.common.markup import link
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.config_form import ConfigForm
from italianwars.widgets.desk.frame import Desk


def campaign_tab(desk: Desk) -> DOMWidget:
    seen = desk.seen
    config, started = seen.config, bool(seen.seal)
    every = [power for power in seen.game.tables.start if power != AUTONOMOUS]
    powers = seen.before.powers if started or seen.game.tables.opening else every
    form = desk.kept(repr(config), lambda: ConfigForm(config, powers, started=started))

    def save() -> None:
        clerk.save_config(seen, form.config())
        desk.forget(repr(config))
        desk.done(
            "Saved. For mails with the new addresses, write them again under Papers and mail."
        )

    saving = desk.button("Save players and settings", save, "primary")
    buttons = [saving, text(classes="grow"), *safekeeping_buttons(desk)]
    if last := seen.opened.last:
        buttons.append(
            desk.button(f"Undo {last.turn}…", partial(_offer_undo, desk, str(last.turn)))
        )
    return column(row(*buttons), form.widget)


def _offer_undo(desk: Desk, turn: str) -> None:
    def reopen() -> None:
        desk.seen.expect_current()
        kept = undo(desk.folder, desk.seen.turn)
        desk.done(f"{kept.turn} is open again, with its Returns and your lines as they were.", "")

    warning = f"Reopen {turn}? Its record is set aside, and its papers no longer stand."
    desk.confirm(f"{warning} {seed_warning(desk.folder)}", f"Yes, undo {turn}", reopen)


def safekeeping_buttons(desk: Desk) -> list[DOMWidget]:
    """These must work even where the campaign cannot be read."""
    return [
        desk.button("Back up", partial(_back_up, desk)),
        BackupChooser(partial(_restore, desk)),
        desk.button("Verify", lambda: _report(desk, [], verify(desk.folder))),
        desk.button("Repair", partial(_repair, desk)),
    ]


def _back_up(desk: Desk) -> None:
    root = desk.folder.root
    name = f"{root.name} {datetime.now().astimezone():%Y-%m-%d %H.%M}"
    target = free_path(root / BACKUPS, name, ".zip")
    audit = back_up(desk.folder, target)
    if audit.faults:
        _report(desk, [f"Backed up to {target}, with these faults:"], audit)
    else:
        desk.page.say(macros("desk").backup_made(link(root, target, target.name)))


def _restore(desk: Desk, backup: Path) -> None:
    """Beside the campaign and never over it, so that a wrong choice costs nothing."""
    with desk.acting():
        root = desk.folder.root
        target = free_path(root.parent, f"{root.name} restored")
        audit = restore(backup, target)
        onward = (
            "To play on from it, double-click 'Open the Desk' there. This campaign is as it was."
        )
        _report(desk, [f"Restored to {target}.", onward], audit)


def _repair(desk: Desk) -> None:
    done = repair(desk.folder) or ["There was nothing to put back."]
    desk.draw()
    _report(desk, done, verify(desk.folder))


def _report(desk: Desk, done: list[str], audit: Audit) -> None:
    tone: Tone = "bad" if audit.faults else "warn" if audit.notes else "good"
    desk.page.say("\n".join([*done, *audit.notes, *of_audit(audit)]), tone)


def free_path(parent: Path, name: str, suffix: str = "") -> Path:
    return files.first_free(lambda n: parent / f"{name}{f' ({n})' * (n > 1)}{suffix}")
