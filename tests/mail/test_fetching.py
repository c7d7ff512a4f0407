"""This campaign's mail comes in once, and the mailbox stays as it was."""

from datetime import UTC, datetime, timedelta

from tests.mail.postal import FRANCE, MILAN, ORDERS, SAVOY, letter, text_of

RECEIPT = "The Descent: Milan, receipt for your Return for Spring 1494"


def bounce(mail, address, action="failed"):
    head = "".join(f"{name}: {mail[name]}\n" for name in ("To", "Subject", "Message-ID"))
    return (
        f"From: MAILER-DAEMON@example.org\nTo: gm@example.org\nSubject: Undelivered Mail\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\n\nIt could not be delivered.\n--b\nContent-Type: message/delivery-status\n\n"
        f"Reporting-MTA: dns; example.org\n\nFinal-Recipient: rfc822; {address}\n"
        f"Action: {action}\nStatus: 5.2.2\nDiagnostic-Code: smtp; 552 Mailbox full\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\n{head}\n--b--\n"
    ).encode()


def test_only_the_campaigns_mail_comes_in_and_nothing_is_marked_or_deleted(begun):
    orders = letter(MILAN, ORDERS, "this week")
    begun.receive(
        orders,
        orders,
        letter(SAVOY, "A Turin H", answering=begun.opening[SAVOY]),
        letter(FRANCE, "Are you free for dinner on Friday? We could meet at eight.", "Dinner"),
        letter("shop@example.com", "Your parcel is on its way.", "Your order from Milan"),
        letter(FRANCE, "A Avignon H", "Re: Old war", In_Reply_To="<italianwars.1@example.org>"),
        begun.opening[FRANCE],
    )
    said = begun.mail("fetch")
    assert "2 new mails" in said
    assert "Left in your mailbox: 'Dinner'" in said
    assert "shop@" not in said
    assert begun.mail("fetch") == "No new mail.\n"
    assert "Spring 1494: 2 Returns in." in begun.do("check")
    with begun.imap.client(begun.user) as client:
        client.select_folder("INBOX", readonly=True)
        assert len(client.search("UNSEEN UNDELETED")) == 7


def test_a_renumbered_mailbox_brings_nothing_twice(club):
    first = letter(MILAN, ORDERS)
    with club.account(folder="Wars").imap.client(club.user) as client:
        client.create_folder("Wars")
        club.receive(first, folder="Wars").mail("fetch")
        club.fetched()[0].unlink()  # the GM has taken it out
        client.rename_folder("Wars", "Old")
        client.create_folder("Wars")
    said = club.receive(letter(SAVOY, "A Turin H"), first, folder="Wars").mail("fetch")
    assert "renumbered" in said
    assert [b"Turin" in x.read_bytes() for x in club.fetched()] == [True]


def test_a_receipt_goes_to_the_campaigns_address_and_lists_what_was_dropped(begun):
    full = letter(MILAN, ORDERS + "give Venice 50f\n", Reply_To="spy@example.com")
    full.replace_header("Date", "Mon, 1 Jan 2024 10:00:00 +0000")
    begun.receive(full).mail("fetch")
    begun.mail("send")
    begun.receive(letter(MILAN, ORDERS)).mail("fetch")
    begun.mail("send")
    assert [(address, mail["Subject"]) for address, mail in begun.smtp.got] == [
        (MILAN, RECEIPT)
    ] * 2
    assert "No longer ordered: give Venice 50f" in text_of(begun.smtp.got[1][1])


def test_bounces_and_automatic_replies_are_never_answered_and_a_bounce_is_shown(club):
    club.mail("send")
    packet, paper = club.smtp.to(FRANCE)
    away = letter(MILAN, ORDERS, answering=packet, Auto_Submitted="auto-replied")
    club.receive(
        bounce(packet, FRANCE), bounce(paper, SAVOY), bounce(paper, MILAN, "delayed"), away
    )
    club.smtp.got.clear()
    said = club.mail("fetch")
    assert f"bounced from {FRANCE}: 552 Mailbox full" in said
    assert (said.count("bounced"), club.fetched()) == (2, [])
    assert club.mail("send").count("bounced") == 2
    assert not club.smtp.got
    club.mail("send", "--again")
    assert [address for address, _ in club.smtp.got] == [FRANCE, SAVOY]


def test_a_forgery_and_a_strangers_orders_are_held_and_draw_no_receipt(begun):
    failed = "mx.example.org; spf=fail; dkim=none; dmarc=fail header.from=example.org"
    begun.receive(
        letter(MILAN, ORDERS, Authentication_Results=failed),
        letter("who@example.com", "Power: Savoy\nA Turin - Saluzzo", "Savoy's orders"),
    )
    assert begun.mail("fetch").count("Held for you") == 2
    assert "0 Returns in" in begun.do("check")
    assert "Nothing is due" in begun.mail("send")


def test_a_mail_that_came_before_the_seal_is_not_the_next_turns_return(club):
    club.mail("fetch")
    club.receive(letter(MILAN, ORDERS), when=datetime.now(UTC) - timedelta(minutes=5)).play()
    assert "it came before Summer 1494 began" in club.mail("fetch")
    assert "0 Returns in" in club.do("check")


def test_the_first_fetch_leaves_the_mail_of_earlier_turns(club):
    club.receive(letter(MILAN, ORDERS), when=datetime.now(UTC) - timedelta(days=3)).play()
    assert "Left in your mailbox" in club.mail("fetch")
    assert not club.fetched()


def test_an_oversized_mail_is_noted_and_stops_no_other(club, monkeypatch):
    monkeypatch.setattr("italianwars.mail.fetching.PACKED_BYTES", 2**20)
    heavy = letter(FRANCE, "A Avignon H", "Photographs")
    heavy.add_attachment(bytes(2**20), "image", "png", filename="table.png")
    said = club.receive(heavy, letter(MILAN, ORDERS)).mail("fetch")
    assert f"'Photographs' from {FRANCE} is over 1 MB, and stays in your mailbox" in said
    assert len(club.fetched()) == 1


def test_a_mailbox_that_is_nearly_full_is_noted(club):
    assert "full" not in club.mail("fetch")
    assert "nearly full" in club.receive(*[letter("a@example.com", "Hello")] * 96).mail("fetch")
