"""Nothing replaces a Return by accident, and each text is its sender's."""

from email import message_from_bytes, policy

import pytest

from italianwars.campaign.config import Config, GameMaster, Player
from italianwars.papers.workbook import return_workbook
from tests.campaign.received.post import FULL, PLAYERS, mail

TEXT = "\n".join(FULL)
BERGAMO = "A Cremona - Bergamo"
AMENDED = [*FULL[1:], BERGAMO]
PAGE = b"""<meta content="default-src 'none'; img-src data:;"><p>Milan<p>A Cremona H"""


def with_header(content, name, value):
    return f"{name}: {value}\n".encode() + content


def test_an_untouched_form_never_beats_real_orders(post):
    forms = {
        "milan-return.txt": post.blank_form(),
        "milan v2.xlsx": post.blank_form(return_workbook),
    }
    assert post.drop("a.eml", mail(TEXT, files=forms)).orders() == FULL
    assert post.drop("b.eml", mail("Thanks", files=forms, day=2)).orders() == FULL
    for name, form in forms.items():
        assert post.drop(name, form).orders() == FULL
        assert f"{name}: this is the form as it was sent" in post.notes()


def test_an_untouched_form_alone_is_a_return_in_which_all_hold(post):
    post.drop("a.eml", mail("Here.", files={"x.txt": post.blank_form()}))
    assert post.orders() == ["A Cremona H", "A Milan H", "A Pavia H"]


@pytest.mark.parametrize(
    ("name", "later"),
    [
        (
            "b.eml",
            mail("Milan, Spring 1494\nA Cremona H", sender="mailer-daemon@club.example", day=2),
        ),
        ("b.eml", with_header(mail("All hold", day=2), "Auto-Submitted", "auto-replied")),
        (
            "b.eml",
            mail("Lovely.", files={"milan-packet.html": PAGE, "milan-packet.pdf": b"%PDF-"}, day=2),
        ),
        ("milan-packet.html", PAGE),
        ("milan v2.txt", "Thanks for the receipt!"),
    ],
)
def test_what_is_no_return_replaces_nothing(post, name, later):
    assert post.drop("a.eml", mail(TEXT)).drop(name, later).orders() == FULL
    assert name in post.notes()


@pytest.mark.parametrize(
    "later",
    [
        f"One change, everything else stays.\n{BERGAMO}",
        f"{BERGAMO}, the rest stands",
        f"Sorry, just one small correction:\n{BERGAMO}\nThanks",
        f"{BERGAMO}\nAll my other orders are unchanged.",
        f"PS {BERGAMO}",
        f"I forgot: {BERGAMO}",
    ],
)
def test_a_text_that_says_so_amends(post, later):
    assert post.drop("a.eml", mail(TEXT)).drop("b.eml", mail(later, day=2)).orders() == AMENDED


def test_an_amendment_pays_nothing_twice(post):
    post.drop("a.eml", mail("give Venice 50f\ngive Genoa 1d\ngive France 1d"))
    post.drop("b.eml", mail("give Venice 50 florins\ngive Genoa 2d\nThe rest stands.", day=2))
    assert post.asked() == ["give Genoa 1d"]
    assert post.obeyed("ignore") == ["give France 1d", "give Venice 50f", "give Genoa 2d"]


def test_an_amendment_of_nothing_is_asked_about(post):
    post.drop("a.eml", mail(f"One change, everything else stays.\n{BERGAMO}"))
    assert post.asked() == ["One change, everything else stays."]


@pytest.mark.parametrize(
    ("name", "later"),
    [
        ("milan v2.txt", BERGAMO),
        ("b.eml", mail(BERGAMO, subject="Orders v2", day=2)),
        ("b.eml", mail(f"Ignore my earlier orders.\n{BERGAMO}", day=2)),
        ("b.eml", mail(f"{BERGAMO}\nall others hold", day=2)),
    ],
)
def test_a_revision_replaces_and_what_it_drops_is_listed(post, name, later):
    post.drop("a.eml", mail(TEXT)).drop(name, later)
    assert [x for x in post.orders() if not x.endswith(" H")] == [BERGAMO]
    assert post.read().dropped == {("Milan", False): tuple(FULL[:2])}
    assert "no longer ordered: A Cremona - Parma; A Pavia - Como." in post.notes()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("a.eml", "b.eml"),
        ("milan.txt", "milan - Copy.txt"),
        ("milan.txt", "milan (Ludovico's conflicted copy 2026-03-02 2).txt"),
        ("milan.txt", "milan.sync-conflict-20260302-101500-ABC1234.txt"),
        ("milan 28 Oct.txt", "milan 3 Nov.txt"),
    ],
)
def test_a_text_that_could_be_either_is_asked_about(post, first, second):
    mails = first.endswith("eml")
    post.drop(first, mail(TEXT) if mails else TEXT)
    post.drop(second, mail(BERGAMO, day=2) if mails else BERGAMO)
    assert post.asked() == [second]
    assert post.obeyed() == post.obeyed("ignore") == FULL
    assert (post.obeyed("add"), post.obeyed("replace")) == (AMENDED, [BERGAMO])


def test_a_copy_with_the_same_orders_needs_no_question(post):
    assert post.drop("milan.txt", TEXT).drop("Copy of milan.txt", TEXT).orders() == FULL


def test_the_gms_forward_keeps_the_players_date(post):
    head = "---------- Forwarded message ---------\nFrom: Milan <milan@club.example>\n"
    head += "Date: Mon, 2 Mar 2026 at 10:00\nSubject: Orders\nTo: GM <gm@club.example>\n\n"
    late = {"sender": "gm@club.example", "subject": "Fwd: Orders", "day": 9}
    post.drop("a.eml", mail(head + TEXT.replace("Parma", "Mantua"), **late))
    assert post.drop("b.eml", mail(TEXT, day=3)).orders() == FULL


@pytest.mark.parametrize("name", ["b.eml", "Venice.eml"])
@pytest.mark.parametrize("text", ["A Padua - Verona", "Power: Venice\nA Padua - Verona"])
def test_a_stranger_is_given_no_power_until_the_gm_says(post, name, text):
    post.drop("a.eml", mail("A Padua H", sender="venice@club.example"))
    post.drop(name, mail(text, sender="who@else.example", subject="Venice", day=2))
    assert post.orders() == ["A Padua H"]
    assert [(x.file, x.named) for x in post.read().held] == [(name, ("Venice",))]
    assert not any(note.power for note in post.read().notes)
    post.gm = f'file "{name}": ignore'
    assert (post.orders(), post.read().held) == (["A Padua H"], ())
    post.gm = f'file "{name}": Venezia'
    assert post.orders() == ["A Padua - Verona"]


def test_a_letter_that_a_player_only_passes_on_is_not_his_return(post):
    outer = message_from_bytes(mail("Look at this!"), policy=policy.default)
    outer.add_attachment(
        message_from_bytes(mail(TEXT, sender="who@else.example"), policy=policy.default)
    )
    assert (post.drop("a.eml", outer.as_bytes()).read().returns, len(post.read().held)) == ((), 1)


def test_with_the_gms_address_known_no_stranger_can_forward(post):
    post.config = Config(players=PLAYERS, gm=GameMaster(email="gm@club.example"))
    text = f"From: milan@club.example\nDate: 2 March 2026\n\n{TEXT}"
    assert (
        post.drop("a.eml", mail(text, sender="gm@club.example", subject="Fw: x")).orders() == FULL
    )
    assert post.drop("a.eml", mail(text, sender="who@else.example", subject="Fw: x")).read().held


@pytest.mark.parametrize(
    "typed",
    [
        "Il Moro <milan@club.example>",
        "a@club.example, MILAN@club.example",
        "mailto:milan@club.example",
    ],
)
def test_no_spelling_of_an_address_lets_a_player_act_for_another(post, typed):
    post.config = Config(players={"Milan": Player(email=typed)})
    assert "plays Milan" in post.drop("a.eml", mail("Power: Venice\nA Padua H")).refusal()
