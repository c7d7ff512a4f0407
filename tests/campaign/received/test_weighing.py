"""Which mails are Returns, and what a later mail does to an earlier Return."""

import pytest

from italianwars.campaign.create import create
from italianwars.campaign.open_turn import OpenTurn
from italianwars.campaign.sealing import attempt
from italianwars.reading.returns import read_return
from tests.campaign.received.post import ORDERS, READ, mail
from tests.kit import Trial
from tests.papers.press import CONFIG

OLD_MAIL = "\nFrom: GM <gm@club.example>\nSent: Sunday\nSubject: Turn\n\nA Milan H\n"


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("Cremona to Mantua. Thanks!", "A Cremona - Mantua"),
        ("Pavia sits tight", "A Pavia H"),
        ("Leave a garrison in Milan", "A Milan detach"),
        ("Give card 63 to Venice", "transfer 63 to Venice"),
    ],
)
def test_any_order_that_the_notation_reads_makes_a_return(post, typed, order):
    assert post.drop("a.eml", mail(typed)).orders() == [order]


def test_talk_with_an_orders_word_in_it_replaces_nothing(post):
    post.drop("a.eml", mail(ORDERS)).drop("b.eml", mail("Thanks for the support!", day=2))
    assert post.orders() == READ
    assert "b.eml: this mail has no orders" in post.notes()


def test_an_unclear_afterthought_is_asked_about_and_the_return_stands(post):
    post.drop("a.eml", mail(ORDERS + OLD_MAIL))
    post.drop("b.eml", mail("Actually make that Parma", day=2))
    (asked,) = [x for x in post.readings() if x.status == "question"]
    (sent,) = post.read().returns
    settled = read_return(sent.text, *post.at, "Milan", {asked.line: "ignore"})
    assert [str(x.order) for x in settled if x.order] == READ


def test_an_extra_is_read_though_the_return_ends_in_an_old_mail(post):
    post.drop("milan.txt", ORDERS + OLD_MAIL).drop("milan extra.txt", "repay 1d")
    assert post.orders() == [*READ, "repay 1d"]


@pytest.mark.parametrize(("year", "second"), [(1494, True), (1493, False)])
def test_a_reply_to_the_call_for_a_second_return_is_one(post, year, second):
    post.trial = Trial(spring_returns=2)
    post.drop("a.eml", mail(ORDERS, subject=f"Re: Wars: Milan, second Return for Spring {year}"))
    assert [x.second for x in post.read().returns] == [second]


def test_a_mail_with_carriage_returns_alone(post):
    post.drop("a.eml", mail(ORDERS, cte="quoted-printable").replace(b"\n", b"\r"))
    assert post.orders() == READ


def test_a_power_that_is_out_is_passed_over_until_the_gm_restores_it(tmp_path):
    folder = create(tmp_path / "club", CONFIG, 1)
    gm = folder.inbox / "gm.txt"
    gm.write_text("absent all: hold\neliminated Savoy: yes", encoding="utf-8")
    with attempt(folder) as staged:
        staged.commit()
        staged.tidy()
    (folder.inbox / "savoy.txt").write_text("give Milan 1d", encoding="utf-8")
    assert [str(x) for x in OpenTurn(folder).notes] == ["savoy.txt: Savoy is not in the game."]
    gm.write_text("eliminated Savoy: no", encoding="utf-8")
    assert [(x.power, x.status) for x in OpenTurn(folder).orders()] == [("Savoy", "read")]
