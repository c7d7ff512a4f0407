"""The words of each mail."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from italianwars.campaign.notices import Notices
from italianwars.core.calendar import Turn
from italianwars.core.english import capital, counted
from italianwars.core.money import money
from italianwars.core.returns import Reading, Return
from italianwars.game_data.text import one_line
from italianwars.notation.quoting import QUOTED
from italianwars.papers.duties import Duty
from italianwars.papers.mail_text import Layout, MailSection, MailText, Point
from italianwars.papers.packet import key_figures
from italianwars.papers.results import news, results_title
from italianwars.papers.return_template import ReturnTemplate, return_title
from italianwars.rules.armies.muster import Mustered
from italianwars.rules.movement.events import OrderResult
from italianwars.rules.returns import line_name
from italianwars.views.notices import notices
from italianwars.views.orders import order_rows
from italianwars.views.player_view import PlayerView

_MOST_POINTS = 25  # of one list; the packet has all
_MAP = MailSection((Point("The map of Italy. The paper has a larger one."),), "The map", "map")
_REPLY = (
    "Open your page, which came with your packet, to click your orders and send them. Or send back "
    "one of the two Return files, or write your orders at the top of a reply."
)
_REVISING = (
    'To change one order, send it with the words "the rest stands". '
    "A Return that orders all your units replaces this one."
)
_VERDICTS = {
    "read": "read as",
    "warning": "CHECK, read as",
    "replaced": "REPLACED",
    "refused": "REFUSED",
    "question": "UNCLEAR",
    "not read": "not read",
}


def club_letter(campaign: str, view: PlayerView, with_reference: bool) -> MailText:
    enclosed = "The paper is attached twice: as a PDF to print, and as a page for any browser."
    return _letter(
        campaign,
        "",
        f"{results_title(view)}, {view.turn}",
        MailSection(tuple(Point(one_line(text)) for text in news(view)), "The news", "panel"),
        _MAP,
        _prose(enclosed + " The reference tables come with it." * with_reference),
    )


def packet_letter(
    campaign: str, view: PlayerView, duties: Sequence[Duty], template: ReturnTemplate | None
) -> MailText:
    power = view.reader or ""
    if template:
        about = template.title
    else:
        about = f"{view.turn} waits for you" if view.waiting else "the last packet"
    to_do = (Point(one_line(text), answers=tuple(map(one_line, x))) for text, x in duties)
    figures = (Point(value, label) for label, value in key_figures(view, power).items)
    letter = _letter(
        campaign,
        power,
        about,
        MailSection(
            tuple(to_do), "What you must do" if template or view.waiting else "The end", "panel"
        ),
        _listing(f"What became of your units in {view.turn}", _results(view, power)),
        _listing("What happened to you", _happenings(view, power)),
        _MAP,
        MailSection(tuple(figures), "Where you stand", "figures"),
        _listing("Money in and out", _payments(view, power), "figures"),
        _prose("Your private packet is attached. It is for your eyes alone."),
        _prose(*[_REPLY] * bool(template)),
    )
    return _answerable(letter, campaign, view.turn)


def reminder_letter(campaign: str, template: ReturnTemplate) -> MailText:
    about = f"a reminder of your {template.title}"
    words = f"Your {template.title} has not come yet. A fresh one is attached, in both forms."
    return _letter(campaign, template.power, about, _prose(words), _prose(_REPLY))


def notice_letter(campaign: str, turn: Turn) -> MailText:
    """A mail for notices that come after the turn's own mails have gone."""
    return _letter(campaign, "", f"News from the game master, {turn}")


def receipt_letter(
    campaign: str, turn: Turn, sent: Return, readings: Sequence[Reading], dropped: Iterable[str]
) -> MailText:
    """`readings` are those of `views.receipts.receipt`, which knows nothing of other powers.

    `dropped` are the orders of an earlier text that this one does not repeat.
    """
    faults = sum(each.status in ("refused", "question") for each in readings)
    verdict = "Every order in it can be carried out as far as you can know."
    if faults:
        verdict = f"Please look at {counted(faults, 'line')} marked in capitals."
    elif not any(each.order for each in readings):
        verdict = "It gives no orders, so all your units hold."
    which = return_title(turn, sent.second)
    letter = _letter(
        campaign,
        sent.power,
        f"receipt for your {which}",
        _prose(f"Your {which} has come. {verdict}"),
        MailSection(tuple(_readings(sent, readings)), "How it was read", "list"),
        MailSection(
            tuple(Point(one_line(x), "No longer ordered", "bad") for x in dropped), "", "list"
        ),
        _prose(_REVISING),
    )
    return _answerable(letter, campaign, turn)


def with_notices(text: MailText, given: Notices, replacing: str = "") -> MailText:
    """The same under the deadline, any announcements and a word on the papers that it replaces."""
    top = [Point(replacing, "Correction", "bad")] * bool(replacing)
    top += [Point(given.when, "Deadline", "bad")] * bool(given.deadline)
    top += [Point(one_line(each), "The game master announces") for each in given.announcements]
    subject = text.subject + " (corrected)" * bool(replacing)
    return replace(text, subject=subject, passages=(MailSection(tuple(top)), *text.passages))


def _results(view: PlayerView, power: str) -> Iterator[Point]:
    for row in order_rows(view.events).get(power, ()):
        failed = row.verdict == "failed"
        yield Point(one_line(f"{row.result}."), f"“{row.order}”", "bad" if failed else "")


def _happenings(view: PlayerView, power: str) -> Iterator[Point]:
    """What only the reader is told, and the public news that names the power. Lists are long."""
    named = re.compile(rf"\b{re.escape(power)}\b")
    events = (x for x in view.events if not isinstance(x, OrderResult | Mustered))
    for told in notices(events).values():
        yield from (Point(one_line(x.text)) for x in told if not x.public or named.search(x.text))


def _payments(view: PlayerView, power: str) -> Iterator[Point]:
    for each in view.postings:
        if each.currency == "florins" and (change := each.change_for(power)):
            amount = f"{'+' if change > 0 else '−'}{money(abs(change))}"
            label = one_line(f"{each.kind} · {each.reason}")
            yield Point(amount, label, "good" if change > 0 else "bad")


def _listing(title: str, points: Iterable[Point], look: Layout = "list") -> MailSection:
    shown = list(points)
    if len(shown) > _MOST_POINTS:
        shown[_MOST_POINTS:] = [Point("", f"The papers have {len(shown) - _MOST_POINTS} more")]
    return MailSection(tuple(shown), title, look)


def _readings(sent: Return, readings: Sequence[Reading]) -> Iterator[Point]:
    """A quoted mail is shown by its ends, or each receipt would repeat the last."""
    for is_quoted, run in groupby(readings, lambda each: each.note == QUOTED):
        points = [_reading(sent, each) for each in run]
        if is_quoted and points[2:]:
            points = [replace(points[0], label=f"{points[0].label} to l{points[-1].label[1:]}")]
        yield from points


def _reading(sent: Return, each: Reading) -> Point:
    order = f": {each.order}" if each.order and each.stands else ""
    said = "read" if each.status == "read" and str(each.order) == each.typed else ""
    choices, asked = tuple(map(one_line, each.choices)), each.status == "question"
    name = line_name(sent.power, each.line, sent.second)
    hints = (
        ["Send the line that you mean:"] * bool(choices)
        if asked
        else [f"Did you mean: {choice}" for choice in choices]
    )
    return Point(
        said or one_line(_VERDICTS[each.status] + order),
        f"Line {each.line}, “{one_line(each.typed)}”",
        "bad" if each.status in ("warning", "refused", "question") else "",
        tuple(filter(None, (one_line(each.note), *hints))),
        tuple(f"{name}: {choice}" for choice in choices if asked),
    )


def _prose(*texts: str) -> MailSection:
    return MailSection(tuple(map(Point, texts)))


def _answerable(text: MailText, campaign: str, turn: Turn) -> MailText:
    return replace(text, answer_subject=one_line(f"{campaign}: {text.power}, answer for {turn}"))


def _letter(campaign: str, power: str, about: str, *passages: MailSection) -> MailText:
    subject = one_line(f"{campaign}: {f'{power}, ' * bool(power)}{about}")
    return MailText(subject, capital(about), tuple(x for x in passages if x.points), power)
