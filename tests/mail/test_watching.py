"""Deadlines, announcements and the unattended post."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from icalendar import Calendar

from italianwars.campaign.folder import Folder
from italianwars.mail.watching import Watch
from italianwars.runner.run import run_turn
from tests.campaign.club import ALL_HOLD
from tests.mail.postal import FRANCE, MILAN, ORDERS, letter, text_of

DEADLINE = datetime(2127, 1, 15, 20, tzinfo=ZoneInfo("Europe/Rome"))
WHEN = "Wednesday 15 January 2127, 20:00 CET"


def look(club, times=1):
    said = []
    watch = Watch(Folder(club.root), said.append)
    for _ in range(times):
        watch.look()
    return said


def in_hours(hours):
    return datetime.now(UTC) + timedelta(hours=hours)


def test_the_deadline_and_announcements_reach_mail_packet_and_calendar(club, give_notice):
    give_notice(DEADLINE, "Club night is <b>the 17th</b>")
    club.mail("send")
    packet, paper = club.smtp.to(FRANCE)
    for mail in (packet, paper):
        assert text_of(mail).startswith(f"Deadline: {WHEN}")
        assert "Club night is &lt;b&gt;the 17th" in text_of(mail, "html")
    files = {x.get_filename(): x.get_payload(decode=True) for x in packet.iter_attachments()}
    assert WHEN.encode() in files["france-packet-opening.pdf"]
    assert b"Club night" in files["france-packet-opening.pdf"]
    (event,) = Calendar.from_ical(files["deadline.ics"]).walk("VEVENT")
    assert event.decoded("dtstart") == datetime(2127, 1, 15, 19, tzinfo=UTC)
    assert "Nothing is due" in club.mail("send")


def test_a_notice_given_later_is_one_mail_to_all(begun, give_notice):
    for deadline in (DEADLINE, DEADLINE, DEADLINE + timedelta(days=1)):
        give_notice(deadline)
        begun.mail("send")
    assert (
        begun.smtp.subjects(FRANCE) == ["The Descent: News from the game master, Spring 1494"] * 2
    )
    assert "Thursday 16 January" in text_of(begun.smtp.to(FRANCE)[1])


def test_watch_sends_receipts_at_once_and_one_reminder_before_the_deadline(begun, give_notice):
    log = begun.root / "mail" / "sent.jsonl"  # as if the packets had gone a year ago
    year = datetime.now(UTC).year
    log.write_bytes(log.read_bytes().replace(b'"time":"%d' % year, b'"time":"%d' % (year - 4)))
    give_notice(in_hours(25))
    look(begun.receive(letter(MILAN, ORDERS)), 2)
    assert [address for address, _ in begun.smtp.got] == [MILAN]
    give_notice(in_hours(23))
    look(begun, 2)
    reminded = [address for address, mail in begun.smtp.got if "reminder" in mail["Subject"]]
    assert len(reminded) == len(set(reminded) - {MILAN}) == 11


def test_papers_that_have_only_just_gone_need_no_reminder(club, give_notice):
    give_notice(in_hours(2))
    club.mail("send")
    assert not look(club)


def test_watch_runs_a_turn_only_if_allowed_and_not_before_the_deadline(
    begun, give_notice, monkeypatch
):
    monkeypatch.setattr("italianwars.mail.watching.run_turn", lambda *x: run_turn(*x, plain=True))
    look(begun.send(gm=ALL_HOLD).receive(letter(MILAN, ORDERS)))
    give_notice(in_hours(1))
    look(begun.account(run_turns=True))
    assert begun.sealed() == []
    give_notice(in_hours(-1))
    look(begun, 2)
    assert begun.sealed() == ["1494-spring"]
    assert begun.smtp.subjects(FRANCE)[-1] == "The Descent: Turn Results, Spring 1494"


def test_a_refusal_is_told_once_and_not_retried_every_round(begun):
    begun.smtp.refusing = {MILAN: "450 Try later"}
    logins = begun.smtp.logins
    assert len(look(begun.send(milan=ORDERS), 3)) == 1
    assert begun.smtp.logins == logins + 1


def test_no_robot_can_draw_receipts_without_end(begun, monkeypatch):
    monkeypatch.setattr("italianwars.mail.watching.MOST_RECEIPTS", 2)
    for florins in (10, 20, 30):
        said = look(begun.send(milan=f"give Venice {florins}f"))
    assert len(begun.smtp.got) == 2
    assert "waits for you" in said[0]
