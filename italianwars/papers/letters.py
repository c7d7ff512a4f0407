"""The words of each mail. A letter is a subject, an empty line and a body."""

from collections.abc import Iterable, Sequence

from italianwars.game_data.text import one_line
from italianwars.model.calendar import Turn
from italianwars.model.returns import Reading, Return
from italianwars.papers.duties import Duty
from italianwars.papers.results import news, results_title
from italianwars.papers.return_template import ReturnTemplate
from italianwars.views.player_view import PlayerView
from italianwars.views.words.sentence import counted

_REPLY = (
    "Send back one of the two Return files, or write your orders at the top of a reply. "
    "Text that a reply quotes is not read."
)
_VERDICTS = {
    "read": "read as",
    "warning": "CHECK, read as",
    "replaced": "REPLACED",
    "refused": "REFUSED",
    "question": "UNCLEAR",
    "not read": "not read",
}


def club_letter(campaign: str, view: PlayerView, with_reference: bool) -> bytes:
    enclosed = "The paper is attached twice: as a PDF to print, and as a page for any browser."
    return _letter(
        f"{campaign}: {results_title(view)}, {view.turn}",
        _points((text, ()) for text in news(view)),
        [enclosed + " The reference tables come with it." * with_reference],
    )


def packet_letter(
    campaign: str, view: PlayerView, duties: Sequence[Duty], blank: ReturnTemplate | None
) -> bytes:
    if blank:
        about = f"{'second ' * (blank.part == 'second')}Return for {blank.state.turn}"
    else:
        about = f"{view.turn} waits for you" if view.waiting else "the last packet"
    return _letter(
        f"{campaign}: {view.reader}, {about}",
        ["Your private packet is attached. It is for your eyes alone."],
        _points(duties),
        [_REPLY] * bool(blank),
    )


def reminder_letter(campaign: str, blank: ReturnTemplate) -> bytes:
    which = f"{'second ' * (blank.part == 'second')}Return for {blank.state.turn}"
    return _letter(
        f"{campaign}: {blank.power}, a reminder of your {which}",
        [f"Your {which} has not come yet. A fresh one is attached, in both forms."],
        [_REPLY],
    )


def receipt_letter(campaign: str, turn: Turn, sent: Return, readings: Sequence[Reading]) -> bytes:
    """`readings` are those of `views.receipts.receipt`, which knows nothing of other powers."""
    faults = sum(each.status in ("refused", "question") for each in readings)
    verdict = "Every order in it can be carried out as far as you can know."
    if faults:
        verdict = f"Please look at {counted(faults, 'line')} marked in capitals, and send it again."
    elif not any(each.order for each in readings):
        verdict = "It gives no orders, so all your units hold."
    which = f"{'second ' * sent.second}Return for {turn}"
    return _letter(
        f"{campaign}: {sent.power}, receipt for your {which}",
        [f"Your {which} has come. {verdict}"],
        [line for each in readings for line in _reading(each)],
        ["A later Return replaces the whole of this one."],
    )


def _reading(each: Reading) -> list[str]:
    order = f": {each.order}" if each.order and each.stands else ""
    details = [each.note, *(f"Did you mean: {choice}" for choice in each.choices)]
    said = "read" if each.status == "read" and str(each.order) == each.typed else ""
    return [
        f"Line {each.line}, “{one_line(each.typed)}”: "
        + (said or one_line(_VERDICTS[each.status] + order)),
        *(f"    {one_line(detail)}" for detail in details if detail),
    ]


def _points(points: Iterable[Duty]) -> list[str]:
    return [
        line
        for text, typed in points
        for line in (f"* {one_line(text)}", *(f"      {one_line(each)}" for each in typed))
    ]


def _letter(subject: str, *parts: Sequence[str]) -> bytes:
    body = ("\n".join(lines) for lines in parts if lines)
    return ("\n\n".join([one_line(subject), *body]) + "\n").encode()
