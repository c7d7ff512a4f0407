"""Returns in saved mail."""

from email import message_from_bytes, policy

import pytest

from italianwars.campaign.config import Player
from italianwars.campaign.received.content import orders_in
from tests.campaign.received.post import ORDERS, READ, mail
from tests.campaign.received.test_forms import FORM
from tests.game_data.desk import workbook

OLD = "On Sun, 1 Mar 2026 at 09:00, GM <gm@club.example> wrote:"
HEADERS = "From: Player <milan@club.example>\nDate: 1 March 2026\nSubject: orders\nTo: GM\n"
BODIES = {
    "plain": {"text": f"Hello,\n\n{ORDERS}\n-- \nSent from my phone\n\n{OLD}\n> give Genoa 1d"},
    "base64": {"text": ORDERS.replace("-", "→"), "cte": "base64"},
    "Windows": {"text": ORDERS.replace("-", "–"), "charset": "cp1252", "cte": "quoted-printable"},
    "Gmail": {
        "text": "give Genoa 2d",
        "html": "<div>A Milan -&gt; Como<div>A&nbsp;Pavia S\n A Milan &ndash; Como</div></div>"
        "give Venice <b>50</b>f<br><s>give Genoa 2d</s><blockquote>give Genoa 1d</blockquote>",
    },
    "Outlook": {
        "html": "<head><style>p {margin: 0}</style></head><![if !supportLists]><![endif]><table>"
        "<tr><td><p>A Milan</p></td><td><p>- Como</p></td></tr></table>"
        "<pre>A Pavia S A Milan - Como\ngive Venice 50f</pre><hr><p><b>From:</b> GM<br>"
        "<b>Sent:</b> Sunday</p><p>give Genoa 1d</p>"
    },
    "a pasted form": {
        "html": "<table>"
        + "".join(f"<tr><td>{'<td>'.join(f'<p>{x}</p>' for x in row)}" for row in FORM)
        + "</table>"
    },
    "a form attached": {"text": "Here it is.", "files": {"Return.xlsx": workbook({"a": FORM})}},
    "text attached": {
        "text": "",
        "files": {"../x.txt": ORDERS.encode("utf-16"), "ATT00001.txt": b"Ciao", "a.png": b"x"},
    },
    "forwarded": {
        "subject": "FW: orders",
        "sender": "gm@club.example",
        "text": f"For the file.\n\n{HEADERS}\n{ORDERS}\n{OLD}\n> give Genoa 1d",
    },
    "forwarded by Apple Mail": {
        "subject": "Fwd: orders",
        "sender": "gm@club.example",
        "text": "\n> ".join(f"\nBegin forwarded message:\n\n{HEADERS}\n{ORDERS}".split("\n")),
    },
}


@pytest.mark.parametrize("kind", BODIES)
@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_every_kind_of_mail_reads_alike(post, kind, end):
    assert post.drop("Re_ Turn.eml", mail(**BODIES[kind]).replace(b"\n", end)).orders() == READ


def test_a_subject_in_a_damaged_charset(post):
    damaged = mail(ORDERS).replace(b"Re: Turn", b"=?utf-\xff?q?x?= =?utf-=C3?q?x?=")
    assert post.drop("a.eml", damaged).orders() == READ


def test_a_body_in_a_charset_that_cannot_decode(post):
    damaged = mail(ORDERS.replace("-", "–"), cte="8bit").replace(b'"utf-8"', b"undefined")
    assert post.drop("a.eml", damaged).orders() == READ


def test_a_mail_cut_off_after_its_headers(post):
    cut = mail(ORDERS, "<p>x</p>").partition(b"\n\n")[0]
    assert "This mail is damaged" in post.drop("a.eml", cut).refusal()


def test_odd_spaces_do_not_part_two_copies_of_a_treaty(post):
    post.drop("a.eml", mail('treaty with Genoa "Peace\u00a0now"'))
    assert post.orders() == ['treaty with Genoa "Peace now"']


def test_a_flowed_line_is_joined(post):
    text = 'treaty with Genoa "Peace on land and at sea, and free passage \nuntil 1497"\nA Milan H'
    post.drop("a.eml", mail(text, params={"format": "flowed"}))
    assert post.orders()[0].endswith('free passage until 1497"')


def test_a_mail_attached_to_a_mail(post):
    outer = message_from_bytes(mail("See below.", sender="gm@club.example"), policy=policy.default)
    outer.add_attachment(message_from_bytes(mail(ORDERS), policy=policy.default))
    assert post.drop("a.eml", outer.as_bytes()).orders() == READ


def test_the_text_beside_an_attachment_is_not_paid_again_nor_dropped_in_silence(post):
    post.drop("a.eml", mail("I give Venice 50 florins.", files={"milan.txt": ORDERS.encode()}))
    assert post.orders() == READ
    assert "I give Venice 50 florins." in post.notes()
    assert post.read().returns[0].source == "milan.txt in a.eml"


def test_one_mail_may_carry_two_powers_returns(post):
    files = {"genoa.txt": b"A Genoa H", "savoy.txt": b"A Turin H"}
    inbox = post.drop("a.eml", mail("Both.", files=files, sender="both@club.example")).read()
    assert [sent.power for sent in inbox.returns] == ["Genoa", "Savoy"]


def test_a_later_mail_of_thanks_replaces_nothing(post):
    post.drop("a.eml", mail(ORDERS)).drop("b.eml", mail(f"Thanks!\n\n{OLD}\n> A Milan H", day=2))
    assert post.orders() == READ
    assert "b.eml: this mail has no orders" in post.notes()


@pytest.mark.parametrize(
    "how",
    [
        {"text": "France, Spring 1494\ngive Milan 8d"},
        {"text": "x", "files": {"france.txt": b"give Milan 8d"}},
        {"text": HEADERS.replace("milan", "france") + "\ngive Milan 8d", "subject": "Fwd: x"},
    ],
)
def test_one_players_mail_cannot_be_anothers_return(post, how):
    assert "milan@club.example plays Milan" in post.drop("a.eml", mail(**how)).refusal()


def test_a_subject_speaks_only_where_nothing_else_does(post):
    post.drop("Venice must fall.eml", mail(ORDERS, subject="Venice must fall"))
    post.config.players.update(dict.fromkeys(("Savoy", "Genoa"), Player(email="x@club.example")))
    post.drop("b.eml", mail("A Turin H", subject="Re: Savoy, Spring 1494", sender="x@club.example"))
    assert [sent.power for sent in post.read().returns] == ["Milan", "Savoy"]


def test_orders_only_in_an_attachment_that_cannot_be_read(post):
    post.drop("a.eml", mail("Attached.", files={"orders.pdf": b"%PDF-"}))
    assert post.refusal().startswith("orders.pdf in a.eml: A .pdf file cannot be read.")


@pytest.mark.parametrize(
    "line",
    [
        "a avi --> tur",
        "A(Flo) => Pistoia",
        "Swiss to Turin",
        "3) Fleet Marseille sails for the Gulf of Lion",
        "A Rome H",
        "A Lucca besiege",
        "All hold",
        "No orders",
        "avi-tur",
        "Milan-Como",
        "play 31",
        "build A Milan",
        "Turin H",
        "Please move the Milan army into Como",
        "borrow 10d for 2 years",
        "call council influence 1",
        "Modena keeps up the seige",
        "F Lower Adriatic C A Albania - Bari",
    ],
)
def test_lines_that_look_like_orders(line):
    assert orders_in(line)


@pytest.mark.parametrize(
    "line",
    [
        "Thanks, see you Thursday",
        "A quick note to say that I am away",
        "Good move!",
        "I can play on the 3rd",
        "Orders to follow",
        "Please re-send the e-mail",
        "Hold on, I am still thinking",
        "Milan, Spring 1494",
        "Milan - Spring 1494",
        "> A Milan H",
    ],
)
def test_lines_that_are_only_talk(line):
    assert not orders_in(line)


def test_a_mail_of_retreats_alone_adds_to_the_return(post):
    post.drop("a.eml", mail(ORDERS)).drop("b.eml", mail("retreat A Milan: Cremona", day=2))
    assert post.orders() == [*READ, "retreat A Milan: Cremona"]


@pytest.mark.parametrize(("turn", "status"), [("Spring 1494", "read"), ("Fall 1497", "question")])
def test_a_subject_that_names_another_turn_is_asked_about(post, turn, status):
    post.drop("a.eml", mail(ORDERS, subject=f"Re: Milan, your Return for {turn}"))
    assert post.readings()[0].status == status
