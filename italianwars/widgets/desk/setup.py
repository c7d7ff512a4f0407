"""The Campaign tab: the players and settings, the record's safe keeping, and undo."""

from functools import partial

from ipywidgets import DOMWidget

from italianwars.campaign.undo import seed_warning, undo
from italianwars.core.units import AUTONOMOUS
from italianwars.widgets.common import column, row, text
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.config_form import ConfigForm
from italianwars.widgets.desk.frame import Desk
from italianwars.widgets.desk.safekeeping import safekeeping_buttons


def campaign_tab(desk: Desk) -> DOMWidget:
    seen = desk.seen
    config, started = seen.opened.config, bool(seen.seal)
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
