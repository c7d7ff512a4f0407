"""Who has sent, each receipt, and what to do about those who have not."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from ipywidgets import DOMWidget
from markupsafe import Markup

from italianwars.campaign.inbox import gm_file, sent_files
from italianwars.core.english import counted, listed
from italianwars.core.questions import Question
from italianwars.core.returns import Reading
from italianwars.rules.returns import STAND_INS, absence_name
from italianwars.widgets.common import badge, column, macros, row, text
from italianwars.widgets.common.browser import DropZone
from italianwars.widgets.desk import clerk, post
from italianwars.widgets.desk.frame import Desk, heading
from italianwars.widgets.desk.papers import notes_buttons
from italianwars.widgets.desk.state import RETURNS, DeskState

_REMARKS = {"question": "unclear", "refused": "refused", "warning": "with a warning"}


def returns_tab(desk: Desk) -> DOMWidget:
    seen = desk.seen
    if desk.chosen.get(RETURNS) not in {sent.power for sent in seen.sent}:
        desk.chosen[RETURNS] = next((sent.power for sent in seen.sent), "")
    roll = column(*(_power_row(desk, power) for power in seen.before.powers), classes="roll")
    left = column(roll, *_all_absent(desk), row(*notes_buttons(desk)), classes="card grow")
    zone = desk.kept(
        "drop", lambda: DropZone("Drop Returns and saved mails here", partial(_receive, desk))
    )
    right = column(zone, *_receipt(desk), *_other_files(desk), classes="grow")
    return row(left, right, classes="top")


def _power_row(desk: Desk, power: str) -> DOMWidget:
    seen = desk.seen
    player = seen.config.players.get(power)
    asked = seen.missing.get(power)
    status = _status(seen, power, missing=asked is not None)
    words = text(macros("desk").power(badge(power), player.name if player else "", *status), "grow")
    buttons = [
        desk.button(way.capitalize(), partial(_call_absent, desk, [asked], way), "quiet")
        for way in STAND_INS
        if asked
    ]
    if any(sent.power == power for sent in seen.sent):
        buttons.append(desk.button("Receipt", partial(desk.look_at, RETURNS, power), "quiet"))
    if calls := _calls(seen, power):
        buttons.append(desk.button("Take back", partial(_take_back, desk, calls), "quiet"))
    return row(words, *buttons, classes="line" + " chosen" * (power == desk.chosen[RETURNS]))


def _calls(seen: DeskState, power: str) -> list[int]:
    """The lines of gm.txt that call the power absent for a Return that it has not sent."""
    sent = {each.second for each in seen.sent if each.power == power}
    unsent = tuple(
        f"{absence_name(power, second)}:" for second in (False, True) if second not in sent
    )
    return [line.number for line in seen.lines if str(line.entry).startswith(unsent)]


def _status(seen: DeskState, power: str, *, missing: bool) -> tuple[str, str]:
    """Its words and their tone."""
    read = [lines for sent, lines in seen.receipts if sent.power == power]
    if missing:
        return "no second yet" if read else "nothing yet", "small"
    if not read:
        return _stand_in(seen, power), "small"
    statuses = [each.status for lines in read for each in lines]
    orders = sum(each.stands for lines in read for each in lines)
    faults = [f"{statuses.count(x)} {words}" for x, words in _REMARKS.items() if x in statuses]
    words = ", ".join([counted(orders, "order") if orders or faults else "all hold", *faults])
    if faults:
        return words, "bad" if "question" in statuses else "warn"
    return f"✓ {words}", "good"


def _stand_in(seen: DeskState, power: str) -> str:
    for name in map(absence_name, (power, "all")):
        if called := [x.entry.body() for x in seen.lines if str(x.entry).startswith(f"{name}:")]:
            return f"absent: {called[-1]}"
    player = seen.config.players.get(power)
    return f"played by the {player.automa}" if player and player.automa else "nothing yet"


def _all_absent(desk: Desk) -> list[DOMWidget]:
    if len(desk.seen.absences) < 2:
        return []
    call = partial(_call_absent, desk, desk.seen.absences)
    buttons = (desk.button(f"All {way}", partial(call, way), "quiet") for way in STAND_INS)
    return [row(text("Call all who have not sent absent:", "small grow"), *buttons)]


def _call_absent(desk: Desk, absences: list[Question], way: str) -> None:
    clerk.answer(desk.seen, absences[0], [f"{each.name}: {way}" for each in absences])
    desk.draw()


def _take_back(desk: Desk, calls: list[int]) -> None:
    clerk.remove_lines(desk.seen, calls)
    desk.draw()


def _receive(desk: Desk, dropped: list[tuple[str, bytes]], unread: list[str]) -> None:
    with desk.acting():
        delivery = post.take_in(desk.seen, dropped)
        if delivery.powers:
            desk.chosen[RETURNS] = delivery.powers[0]
        desk.draw()
        faults = [f"Not taken: {fault}" for fault in (*delivery.refusals, *unread)]
        taken = [f"Taken in: {listed(delivery.powers)}."] if delivery.powers else []
        warnings = [*delivery.outranked, *delivery.others, *faults]
        desk.page.say("\n".join([*taken, *warnings]), "warn" if warnings else "good")


def _receipt(desk: Desk) -> list[DOMWidget]:
    seen, power = desk.seen, desk.chosen[RETURNS]
    if not power:
        return [text(macros("desk").no_returns(), "small")]
    parts = [heading(f"Receipt for {power}")]
    for sent, readings in seen.receipts:
        if sent.power == power:
            parts += [text(macros("common").subheading("Second Return"))] * sent.second
            parts.append(text(_receipt_table(readings) if readings else "Empty: all hold."))
    parts += [text(str(note), "small") for note in seen.notes if note.power == power]
    edit = macros("desk").edit(power)
    files = (_withdrawal(desk, name) for name in seen.opened.inbox.files.get(power, ()))
    return [column(*parts, row(text(edit, "grow"), *files), classes="card receipt")]


def _other_files(desk: Desk) -> list[DOMWidget]:
    """Files that are no part of any Return; when the inbox cannot be read, every file."""
    seen, inbox = desk.seen, desk.folder.inbox
    used = {x for paths in seen.opened.inbox.files.values() for x in paths} if seen.sent else set()
    rest = [path for path in sent_files(inbox) if path.name not in {*used, gm_file(inbox).name}]
    why = {note.file.rpartition(" in ")[2]: note.why for note in seen.notes}
    why |= {note.file: note.why for note in seen.notes}
    rows = [
        row(text(why.get(x.name, "Not read."), "small grow"), _withdrawal(desk, x.name))
        for x in rest
    ]
    title = macros("common").subheading("Also in the inbox")
    return [column(text(title), *rows, classes="card")] if rows else []


def _withdrawal(desk: Desk, name: str) -> DOMWidget:
    def withdraw() -> None:
        kept = post.withdraw(desk.seen, name).relative_to(desk.folder.root)
        desk.done(f"{name} is out of the inbox, and kept as {kept.as_posix()}.")

    return desk.button(f"Take out {name}", withdraw, "quiet")


def _receipt_table(readings: Sequence[Reading]) -> Markup:
    """A run of lines passed over for one reason, such as a quoted mail, is folded away."""
    runs = groupby(readings, lambda x: (x.status == "not read", x.note))
    return Markup(macros("desk").receipt([list(run) for _, run in runs], _remark))


def _remark(reading: Reading) -> str:
    order = str(reading.order or "")
    if reading.status == "read":
        return "✓" if order == reading.typed.strip() else order
    status = "Unclear" if reading.status == "question" else reading.status.capitalize()
    return f"{order} · " * (order not in ("", reading.typed.strip())) + f"{status}. {reading.note}"
