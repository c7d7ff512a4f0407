"""The Desk's changes to a campaign, without a browser."""

import sys

import pytest

from italianwars.errors import InputError
from italianwars.runner.run import run_turn
from italianwars.widgets.desk import clerk, desk, post
from italianwars.widgets.desk.layout import TABS
from italianwars.widgets.desk.state import DeskState
from italianwars.widgets.server.kernels import OwnKernelSpecs
from italianwars.widgets.server.launch import landing
from tests.widgets.desk.club import TURIN, button, new_campaign, quiet_turn, shown, to_battle, walk


@pytest.fixture
def folder(tmp_path):
    return new_campaign(tmp_path / "war")


def test_every_tab_draws_while_a_battle_waits(folder):
    to_battle(folder)
    page = desk(folder.root)
    assert "Battle of Turin" in shown(page)
    for name in (each for each in TABS if each != "Clock"):  # only a house rule brings that
        button(page, name + " (1)" * (name == "Questions")).click()
        assert page.message.value == ""


def test_a_battle_is_not_offered_before_a_run_has_frozen_the_returns(folder):
    post.take_in(DeskState(folder), TURIN)
    clerk.add_lines(DeskState(folder), ["absent all: hold"])
    assert DeskState(folder).advice()[0] == "Ready to run"
    run_turn(folder, plain=True)
    assert DeskState(folder).advice()[0] == "1 question to answer"


def test_a_stale_sitting_changes_nothing(folder):
    stale = DeskState(folder)
    quiet_turn(folder)
    for change in (
        lambda: clerk.add_lines(stale, ["walls Lucca: 3"]),
        lambda: clerk.answer(stale, stale.absences[0], ["absent France: hold"]),
        lambda: clerk.remove_lines(stale, [1]),
        lambda: post.take_in(stale, TURIN),
    ):
        with pytest.raises(InputError, match="out of date"):
            change()
    assert (DeskState(folder).gm, DeskState(folder).sent) == ("", ())


def test_two_tabs_and_two_clicks_undo_one_turn(folder):
    quiet_turn(folder)
    quiet_turn(folder)
    confirmations = []
    for page in (desk(folder.root), desk(folder.root)):
        button(page, "Campaign").click()
        button(page, "Undo Summer 1494…").click()
        confirmations += [button(page, "Yes, undo Summer 1494")] * 2
    for each in confirmations:
        each.click()
    assert [turn.slug for turn in folder.sealed()] == ["1494-spring"]
    assert "out of date" in page.message.value


def test_a_bad_line_is_not_kept(folder):
    with pytest.raises(InputError, match="has no"):
        clerk.add_lines(DeskState(folder), ["remove France: A Turin"])
    assert DeskState(folder).gm == ""


def test_a_line_that_a_later_one_needs_is_not_removed(folder):
    lines = ["remove Savoy: A Turin", "place France: A Turin"]
    clerk.add_lines(DeskState(folder), lines)
    with pytest.raises(InputError, match="nothing was removed"):
        clerk.remove_lines(DeskState(folder), [1])
    clerk.remove_lines(DeskState(folder), [2])
    assert DeskState(folder).gm.splitlines() == lines[:1]


def test_a_stale_answer_shows_and_a_new_one_is_taken(folder):
    seen = to_battle(folder)
    clerk.answer(seen, seen.questions[0], ["battle Turin: Savoy wins, no losses"])
    clerk.add_lines(DeskState(folder), ["remove France: A Swiss"])
    page = desk(folder.root)
    assert "Stale: its question has changed." in shown(page)
    with pytest.raises(InputError, match="has changed"):
        clerk.answer(seen, seen.questions[0], ["battle Turin: draw, no losses"])
    seen = DeskState(folder)
    clerk.answer(seen, seen.questions[0], ["battle Turin: draw, no losses"])
    assert DeskState(folder).advice()[0] == "Ready to seal"


def test_a_late_return_needs_reopening(folder):
    post.take_in(to_battle(folder), [("milan.txt", b"A Milan H")])
    button(desk(folder.root), "Reopen the turn, in public").click()
    assert not DeskState(folder).problems


def test_the_last_file_dropped_is_the_return_and_none_is_lost(folder):
    for name, text in (
        ("france.txt", "A Swiss H"),
        ("france.txt", "A Swiss - Turin"),
        ("France.md", "A Swiss - Savoy\nF Marseille H"),
    ):
        post.take_in(DeskState(folder), [(name, text.encode())])
        assert DeskState(folder).sent[0].text.strip() == text
    assert len(list(folder.inbox.glob("[Ff]rance*"))) == 3


def test_files_that_are_no_return_are_refused_one_by_one(folder):
    dropped = [
        ("holiday.jpg", b"x"),
        ("orders.txt", b"hello"),
        ("gm.txt", b"end game"),
        ("../savoy.txt", b""),
    ]
    delivery = post.take_in(DeskState(folder), dropped)
    assert (delivery.powers, len(delivery.refusals)) == (["Savoy"], 3)
    assert [path.name for path in folder.inbox.glob("[!.]*")] == ["savoy.txt"]


def test_receipts_and_reminders(folder):
    post.take_in(DeskState(folder), TURIN)
    button(desk(folder.root), "Write receipts and reminders").click()
    for kind, count in (("receipts", 2), ("reminders", 10)):
        assert len(list((folder.outbox / kind).glob("*.eml"))) == count


def test_open_refuses_a_folder_of_other_things(tmp_path):
    (tmp_path / "letter.txt").touch()
    with pytest.raises(InputError, match="not an empty folder"):
        landing(tmp_path, "here")


def test_the_kernel_is_this_python():
    assert OwnKernelSpecs().get_kernel_spec("python3").argv[0] == sys.executable


def test_a_ruling_for_nobody_is_entered_from_its_form(folder):
    page = desk(folder.root)
    button(page, "Rulings").click()
    for name, choice in (
        ("Ruling", "Board: control of a province"),
        ("Area", "Turin"),
        ("Power", "nobody"),
    ):
        control = next(x for x in walk(page.body) if getattr(x, "description", "") == name)
        control.label = choice
        assert control.label == choice
    button(page, "Make the ruling").click()
    assert DeskState(folder).gm == "control Turin: nobody\n"


@pytest.mark.parametrize("words", ["A Florence - Pisa", "A Florence - Pistoia", "ignore"])
def test_each_reading_of_an_unclear_line_settles_it(folder, words):
    post.take_in(DeskState(folder), [("florence.txt", b"A Flo - Pis")])
    page = desk(folder.root)
    button(page, "Questions (1)").click()
    button(page, words).click()
    assert DeskState(folder).gm == f"line Florence 1: {words}\n"
    assert not DeskState(folder).questions


@pytest.mark.parametrize("way", ["hold", "automa", "caretaker"])
def test_each_way_of_calling_a_power_absent(folder, way):
    button(desk(folder.root), way.capitalize()).click()
    assert DeskState(folder).gm == f"absent France: {way}\n"
    assert len(DeskState(folder).missing) == 11


def test_a_battle_is_corrected_without_typing_its_losses_again(folder):
    seen = to_battle(folder)
    clerk.answer(
        seen, seen.questions[0], ["battle Turin: France wins", "loss Turin SA-1.1: 2 hits"]
    )
    clerk.remove_lines(DeskState(folder), [2])
    page = desk(folder.root)
    result = next(x for x in walk(page.body) if "Draw" in getattr(x, "options", ()))
    result.label = "Draw"
    button(page, "Enter the battle of Turin").click()
    assert DeskState(folder).gm.splitlines()[1:] == [
        "battle Turin: draw",
        "loss Turin SA-1.1: 2 hits",
    ]


def test_a_real_die_replaces_the_programs(folder):
    post.take_in(DeskState(folder), [("venice.txt", b"fortify Padua 100f")])
    clerk.add_lines(DeskState(folder), ["absent all: hold"])
    page = desk(folder.root)
    button(page, "Rulings").click()
    next(
        x for x in walk(page.body) if "fortify Padua" in getattr(x, "options", ())
    ).label = "fortify Padua"
    next(x for x in walk(page.body) if getattr(x, "description", "") == "D10").value = 7
    button(page, "Enter the roll").click()
    assert [roll.faces for roll in DeskState(folder).outcome.rolls if roll.entered] == [(7,)]


def test_an_address_is_checked_and_saved(folder):
    page = desk(folder.root)
    button(page, "Campaign").click()
    boxes = [x for x in walk(page.body) if getattr(x, "placeholder", "") == "E-mail address"]
    boxes[1].value = "france at example.org"
    button(page, "Save players and settings").click()
    assert "no e-mail address" in page.message.value
    boxes[1].value = "france@example.org"
    button(page, "Save players and settings").click()
    assert folder.config().players["France"].email == "france@example.org"
