"""What the Desk tells a new GM, and the slips that it lets him take back."""

from email.message import EmailMessage
from shutil import copytree

import pytest

from italianwars.campaign.config import Config
from italianwars.campaign.create import create
from italianwars.campaign.folder import Folder
from italianwars.core.settings import Settings
from italianwars.errors import InputError
from italianwars.runner.run import run_turn
from italianwars.widgets.desk import clerk, desk, post
from italianwars.widgets.desk.state import DeskState
from italianwars.widgets.orders.returns import Returns
from tests.widgets.desk.club import button, new_campaign, quiet_turn, shown, to_battle, walk


@pytest.fixture
def folder(tmp_path):
    return new_campaign(tmp_path / "war")


@pytest.fixture(scope="module")
def club_night(tmp_path_factory):
    folder = new_campaign(tmp_path_factory.mktemp("night") / "war")
    meeting = [("imperial.txt", b"A Austria - Slavonia"), ("hungary.txt", b"A Hungary - Slavonia")]
    post.take_in(DeskState(folder), meeting)
    to_battle(folder)
    return folder


@pytest.fixture
def battles(club_night, tmp_path):
    """A copy of a campaign that waits for the battles of Slavonia and Turin."""
    return Folder(copytree(club_night.root, tmp_path / "war"))


def control(page, name):
    named = ("description", "placeholder")
    return next(x for x in walk(page.body) if name in (getattr(x, each, "") for each in named))


def reply(words):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "savoy@example.org", "Re: Savoy, Return for Spring 1494"
    mail["Date"] = "Fri, 01 May 2026 12:00:00 +0000"
    mail.set_content(words)
    return [("savoy.eml", bytes(mail))]


@pytest.mark.parametrize("name", ["campaign.toml", "data/leaders.csv"])
def test_a_damaged_file_is_named_with_what_to_do(folder, name):
    path = folder.root / name
    sound = path.read_bytes()
    path.write_bytes(b"what, is = = this\n1,2\n")
    page = desk(folder.root)
    assert path.name in page.message.value
    assert "put back a copy" in shown(page)
    assert str(folder.root) in shown(page)
    path.write_bytes(sound)
    button(page, "Try again").click()
    assert page.message.value == ""
    assert "Waiting for 12 Returns" in shown(page)


def test_no_unit_comes_or_goes_in_answer_to_a_battle(battles):
    page = desk(battles.root)
    button(page, "Rulings").click()
    ruling = control(page, "Ruling")
    ruling.label = "Board: remove a unit"
    always = set(ruling.options)
    control(page, "When").label = "In answer to battle Turin"
    assert {title for title, _ in always - set(ruling.options)} == {
        "Board: place a unit",
        "Board: remove a unit",
        "Board: move a unit",
        "Game: eliminate or restore a power",
    }
    button(page, "Make the ruling").click()
    assert DeskState(battles).gm.splitlines()[-1] == "battle Turin: adjust France: +1d"


def test_an_absence_is_taken_back(folder):
    page = desk(folder.root)
    button(page, "Hold").click()
    button(page, "Take back").click()
    assert len(DeskState(folder).missing) == 12


def test_an_answer_as_unclear_as_the_line_is_not_called_entered(folder):
    post.take_in(DeskState(folder), [("florence.txt", b"A Flo - Pis")])
    page = desk(folder.root)
    button(page, "Questions (1)").click()
    assert "Line 1 of the Return of Florence" in shown(page)
    control(page, "or type the answer").value = "A Florence - Narnia"
    button(page, "Enter").click()
    assert "does not settle it" in page.message.value
    control(page, "or type the answer").value = "Line Florence 1: A Florence - Pisa"
    button(page, "Enter").click()
    assert DeskState(folder).gm.splitlines()[-1] == "line Florence 1: A Florence - Pisa"


def test_a_dropped_reply_has_its_quotation_folded_away(folder):
    post.take_in(DeskState(folder), reply("A Turin H\n\n> one\n> <b>two</b>\n> three\n"))
    words = shown(desk(folder.root))
    assert "✓ 1 order" in words
    assert "<summary>3 lines not read." in words
    assert "&lt;b&gt;two" in words


def test_the_page_is_busy_only_while_it_works(folder, monkeypatch):
    page, during = desk(folder.root), []
    monkeypatch.setattr("click.launch", lambda _: during.extend(page.widget._dom_classes))
    button(page, "Papers and mail").click()
    button(page, "Show the folder").click()
    assert "iw-busy" in during
    assert "iw-busy" not in page.widget._dom_classes


def test_a_mailed_retreat_does_not_replace_the_return(battles):
    folder, seen = battles, DeskState(battles)
    results = ["battle Slavonia: draw, no losses", "battle Turin: France wins, no losses"]
    clerk.answer(seen, seen.questions[0], results)
    delivery = post.take_in(DeskState(folder), reply("Dear GM,\nretreat A Turin: Saluzzo\n"))
    assert "a reply, and no Return" in delivery.others[0]
    assert DeskState(folder).advice()[0] == "1 question to answer"
    page = desk(folder.root)
    button(page, "Accept retreat A Turin: Saluzzo").click()
    assert DeskState(folder).advice()[0] == "Ready to seal"
    post.take_in(DeskState(folder), reply("A Turin - Como\ngive Milan 1d\n"))
    assert DeskState(folder).advice()[0] == "The Returns are frozen"


def test_a_mail_of_a_sealed_turn_is_turned_away(folder):
    post.take_in(DeskState(folder), reply("A Turin H"))
    quiet_turn(folder)
    delivery = post.take_in(DeskState(folder), reply("A Turin H"))
    assert delivery.refusals == ["savoy.eml: this mail was taken in for Spring 1494."]
    assert not DeskState(folder).sent


def test_a_file_that_is_kept_but_does_not_count_is_pointed_out(folder):
    assert not post.take_in(DeskState(folder), [("savoy v2.txt", b"A Turin H")]).outranked
    delivery = post.take_in(DeskState(folder), reply("A Turin - Como"))
    assert "Savoy is still read from savoy v2.txt" in delivery.outranked[0]


def test_an_earlier_line_that_blocks_a_new_one_is_blamed(folder):
    clerk.add_lines(DeskState(folder), ["after remove France: A Turin"])
    with pytest.raises(InputError, match="an earlier line of yours"):
        clerk.add_lines(DeskState(folder), ["absent all: hold"])
    with pytest.raises(InputError, match=r"^gm.txt, line 2"):
        clerk.add_lines(DeskState(folder), ["remove France: A Turin"])


def test_of_two_battles_one_is_shown_and_both_can_go_to_the_dice(battles):
    page = desk(battles.root)
    assert "SA-1.1" not in shown(page)
    button(page, "Turin").click()
    assert "SA-1.1" in shown(page)
    button(page, "Leave all 2 to the dice").click()
    assert DeskState(battles).gm.splitlines()[1:] == ["battle Slavonia: dice", "battle Turin: dice"]


def test_a_second_spring_return_need_not_be_named_so(tmp_path):
    folder = create(tmp_path / "war", Config(settings=Settings(spring_returns=2)), seed=1)
    post.take_in(DeskState(folder), [("france.txt", b"bid M1 desired 75f top 1d")])
    quiet_turn(folder)
    assert DeskState(folder).advice()[0] == "Waiting for 1 second Return"
    returns = Returns(folder)
    returns.open(returns.due("Milan"))
    assert returns.key == ("Milan", True)
    post.take_in(DeskState(folder), [("france.txt", b"A Swiss H")])
    seen = DeskState(folder)
    assert [(x.second, x.text[:3]) for x in seen.sent] == [(False, "bid"), (True, "A S")]
    assert seen.advice()[0] == "Ready to seal"
    post.take_in(seen, [("milan.txt", b"bid M1 desired 2d top 2d")])
    assert DeskState(folder).advice()[0] == "The Returns are frozen"


def test_after_a_card_is_answered_the_gm_is_told_to_run_for_the_second_forms(tmp_path):
    folder = create(tmp_path / "war", Config(settings=Settings(spring_returns=2)), seed=1)
    clerk.add_lines(DeskState(folder), ["deal 23: France"])
    post.take_in(DeskState(folder), [("france.txt", b"play 23 on Milan"), ("milan.txt", b"hold 1")])
    quiet_turn(folder)
    clerk.add_lines(DeskState(folder), ["card 23: decline"])
    assert DeskState(folder).advice()[1].startswith("Run the turn for the mails")
    run_turn(folder, plain=True)
    assert DeskState(folder).advice()[1].startswith("Nothing yet from France and Milan")
