"""Once each, to the right person."""

import itertools

from italianwars.campaign.config import Player
from italianwars.campaign.folder import Folder
from italianwars.campaign.results import Results
from italianwars.campaign.sealing import attempt
from italianwars.runner.post import stage_papers
from tests.campaign.club import ALL_HOLD, BATTLE, snapshot
from tests.mail import servers
from tests.mail.postal import FRANCE, MILAN, ORDERS, SAVOY, text_of
from tests.papers.press import sketch

OPENING = ["The Descent: France, Return for Spring 1494", "The Descent: The Opening, Spring 1494"]
EVERYONE = 12 + 12  # deliveries: a packet each, and the club's mail to each


def seal_with_papers(club):
    folder = Folder(club.send(gm=ALL_HOLD).root)
    with attempt(folder) as staged:
        game, outcome = staged.turn.game, staged.outcome
        past = [staged.turn.opening, Results.of(outcome.turn.slug, game, outcome)]
        stage_papers(folder, staged.stage, game, outcome, past, sketch)
        staged.commit()
        staged.tidy()


def test_each_gets_his_own_once_and_a_dry_run_changes_nothing(club):
    before = snapshot(club.root)
    assert f"Would send '{OPENING[0]}' to {FRANCE}." in club.mail("send", "--dry-run")
    assert (snapshot(club.root), club.smtp.logins) == (before, 0)
    assert f"Sent '{OPENING[0]}' to {FRANCE}." in club.mail("send")
    assert "Nothing is due" in club.mail("send")
    assert club.smtp.subjects(FRANCE) == OPENING
    assert len(club.smtp.got) == EVERYONE
    packet = club.smtp.to(FRANCE)[0]
    assert [address for address, mail in club.smtp.got if mail is packet] == [FRANCE]
    assert all(x.get_filename().startswith("france-") for x in packet.iter_attachments())
    assert packet["Date"] and packet["Message-ID"] and not packet["X-Unsent"]
    assert not any(servers.PASSWORD.encode() in x for x in snapshot(club.root).values())


def test_a_refused_address_stops_no_other_and_is_tried_again(club):
    club.smtp.refusing = {FRANCE: "550 5.1.1 No such user", MILAN: "552 5.2.2 Over quota"}
    said = club.mail("send", expect=2)
    assert "No such user). Check the address" in said
    assert "The mailbox is full" in said
    assert len(club.smtp.got) == EVERYONE - 4
    club.smtp.refusing = {}
    club.players(France=Player("Anne", "Anne <anne@example.org>")).mail("send")
    assert club.smtp.subjects("anne@example.org") == OPENING
    assert len(club.smtp.got) == EVERYONE


def test_a_line_that_drops_before_a_mail_loses_nothing_and_after_it_leaves_a_doubt(club):
    calls = itertools.count(1)
    club.smtp.on_rcpt = lambda line: next(calls) == 2 and line.abort()
    assert "In doubt" not in club.mail("send", expect=2)
    club.smtp.on_data = lambda line: club.smtp.got[-1][0] == FRANCE and line.abort()
    doubt = f"In doubt: sending '{OPENING[0]}' to {FRANCE}"
    assert doubt in club.mail("send", expect=2)
    club.smtp.on_data = lambda line: None
    assert doubt in club.mail("send")
    assert len(club.smtp.got) == EVERYONE
    club.mail("send", "--again")
    assert club.smtp.subjects(FRANCE) == [*OPENING, OPENING[0]]
    assert "doubt" not in club.mail("send")


def test_a_log_cut_short_is_read_and_a_damaged_one_sends_nothing(begun):
    log = begun.root / "mail" / "sent.jsonl"
    log.write_bytes(log.read_bytes() + b'{"time":"20')
    begun.send(milan=ORDERS).mail("send")
    assert "Nothing is due" in begun.mail("send")
    log.write_bytes(b"?" + log.read_bytes())
    assert "mail/sent.jsonl: this file is damaged (line 1)" in begun.mail("send", expect=2)
    assert len(begun.smtp.got) == 1


def test_after_an_undo_the_papers_say_which_they_replace(club):
    seal_with_papers(club)
    club.mail("send")
    club.do("undo")
    seal_with_papers(club.send(milan=ORDERS))
    assert b"undone and played again" in (club.root / "outbox" / "milan.eml").read_bytes()
    club.mail("send")
    first, _, second, results = club.smtp.to(MILAN)
    assert "Correction" not in text_of(first)
    assert second["Subject"] == f"{first['Subject']} (corrected)"
    assert f"These papers replace “{first['Subject']}”" in text_of(second)
    assert "replace “The Descent: Turn Results, Spring 1494”" in text_of(results)


def test_a_power_with_no_player_gets_no_draft_and_one_with_no_address_is_named(club):
    club.players(Genoa=Player(automa="automa"), Savoy=Player(), Milan=Player("Dave", "ask Bob"))
    club.players(Venice=Player("Eve", "eve@example.org", "caretaker"))
    club.do("papers")
    drafted = {x.stem for x in (club.root / "outbox").glob("*.eml")}
    assert drafted & {"genoa", "savoy", "milan", "venice"} == {"milan", "venice"}
    said = club.mail("send")
    assert "'ask Bob' is no e-mail address" in said
    assert "Milan, Return for Spring 1494' cannot go" in said
    assert "Savoy" not in said and "Genoa" not in said


def test_odd_addresses_are_kept_and_a_server_that_refuses_them_stops_no_other(club, certificates):
    odd = "josé.p@example.org"
    club.players(France=Player("José", f"{odd}, o'neil@münchen.example"))
    with servers.smtp(certificates, enable_SMTPUTF8=False) as old:
        club.account(smtp=f"{servers.HOST}:{old.port}")
        assert f"{odd}: '{OPENING[0]}' was refused" in club.mail("send", expect=2)
    assert old.subjects("o'neil@xn--mnchen-3ya.example") == OPENING
    club.account(smtp=f"{servers.HOST}:{club.smtp.port}").mail("send")
    assert [address for address, _ in club.smtp.got] == [odd, odd]


def test_a_stray_or_swapped_file_among_the_papers_is_never_mailed(club):
    club.do("papers")
    (club.root / "outbox" / "papers" / "public" / "notes.txt").write_bytes(b"secret")
    club.mail("send")
    seal_with_papers(club)
    public = club.spring / "reports" / "public"
    (public / "notes.txt").write_bytes(b"secret")
    club.do("papers")
    assert b"notes.txt" not in (club.root / "outbox" / "club.eml").read_bytes()
    (public / "turn-results-1494-spring.pdf").write_bytes(b"secret")
    club.mail("send")
    files = [x for mail in club.smtp.to(MILAN) for x in mail.iter_attachments()]
    assert "turn-results-1494-spring.pdf" in [x.get_filename() for x in files]
    assert b"secret" not in [x.get_payload(decode=True) for x in files]


def test_a_waiting_turn_mails_only_those_whom_it_concerns(begun):
    begun.send(**BATTLE).run(expect=3)
    begun.mail("send")
    assert begun.smtp.subjects(MILAN) == ["The Descent: Bulletin, Spring 1494"]
    assert "battle-turin.pdf" in [x.get_filename() for m in begun.smtp.to(SAVOY) for x in m.walk()]
    begun.run(expect=3)
    assert "Nothing is due" in begun.mail("send")


def test_with_no_deadline_reminders_go_only_when_the_gm_has_written_them(begun):
    begun.send(milan=ORDERS).mail("send")
    assert [address for address, _ in begun.smtp.got] == [MILAN]
    begun.do("papers")
    begun.send(savoy="A Turin H").mail("send")
    assert begun.smtp.subjects(FRANCE) == [
        "The Descent: France, a reminder of your Return for Spring 1494"
    ]
    assert begun.smtp.subjects(SAVOY) == [
        "The Descent: Savoy, receipt for your Return for Spring 1494"
    ]
    assert "Nothing is due" in begun.mail("send")


def test_a_mail_over_the_servers_size_is_refused_with_the_remedy(club, certificates):
    with servers.smtp(certificates, data_size_limit=1000) as small:
        said = club.account(smtp=f"{servers.HOST}:{small.port}").mail("send", expect=2)
    assert "too large for this server" in said
    assert not small.got
