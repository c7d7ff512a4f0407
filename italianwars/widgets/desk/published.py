"""Changes to gm.txt that reach back into what a waiting turn has already shown the players."""

from collections.abc import Callable
from contextlib import suppress

from italianwars.campaign.open_turn import OpenTurn
from italianwars.core.gm import BEFORE, RealDice, Ruling
from italianwars.errors import InputError
from italianwars.views.notices import notices
from italianwars.widgets.desk.frame import Desk
from italianwars.widgets.desk.state import DeskState

_MOST_SHOWN = 4


def enter_with_warning(desk: Desk, line: str, enter: Callable[[], object]) -> None:
    """Call `enter`, which adds `line`; but first ask, if that changes what was published."""
    warning = published_warning(desk.seen, "\n".join([*desk.seen.gm.splitlines(), line]))
    desk.confirm(warning, "Enter it all the same", enter)


def published_warning(seen: DeskState, gm: str) -> str:
    """What to tell the GM before gm.txt comes to read so; or nothing."""
    if not (seen.opened.stamp.frozen and seen.outcome):
        return ""
    trial = OpenTurn(seen.folder)
    trial.gm = gm
    with suppress(InputError):  # the change itself will be refused, with the reason
        changed = {x.typed: x.entry for x in (*seen.lines, *trial.gm_lines)}
        kept = {x.typed for x in seen.lines} & {x.typed for x in trial.gm_lines}
        entries = [entry for typed, entry in changed.items() if typed not in kept]
        early = any(isinstance(x, Ruling) and x.when == BEFORE for x in entries)
        if early or any(isinstance(x, RealDice) for x in entries):
            after = trial.preview().events
            shown = [x for x in seen.outcome.events if (x.public or x.seen_by) and x not in after]
            lost = [each.text for told in notices(shown).values() for each in told]
            return _worded(seen, lost, early) if early or lost else ""
    return ""


def _worded(seen: DeskState, lost: list[str], early: bool) -> str:
    lines = [
        f"This changes what was published: {seen.turn} has shown the players results, "
        "and would be played again from its start."
    ]
    if lost:
        lines += ["These would no longer stand:", *(f"• {x}" for x in lost[:_MOST_SHOWN])]
        lines += [f"• and {len(lost) - _MOST_SHOWN} more"] * (len(lost) > _MOST_SHOWN)
    else:
        lines.append("As things stand, the results so far would come out the same.")
    if early:
        lines.append("A ruling made after the turn's play leaves them alone.")
    return "\n".join(lines)
