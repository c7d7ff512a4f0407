"""The page's own widgets, worked without a browser."""

import html
import re
from email.message import EmailMessage
from io import BytesIO

import pytest
from openpyxl import Workbook

from italianwars.campaign.config import Config
from italianwars.campaign.create import create
from italianwars.campaign.open_turn import OpenTurn
from italianwars.core.settings import Settings
from italianwars.runner.run import run_turn
from italianwars.widgets.common import Page
from italianwars.widgets.orders import orders_page
from italianwars.widgets.orders.screen import Screen

LETTER = "Dear GM,\n\na avi --> tur   # at last\nA Swiss - Brescia\n<b>Yours</b>, Charles\n"


@pytest.fixture
def folder(tmp_path):
    return create(tmp_path / "wars", Config(), 1)


def opened(folder, power="France"):
    screen = Screen(Page("Orders"), folder)
    screen.catch_up(power)
    return screen


def press(panel, words):
    found = re.search(rf'data-act="(\d+)">{re.escape(words)}<', html.unescape(panel.value))
    panel._handle_custom_msg({"act": int(found[1])}, [])


def said(screen):
    return html.unescape(screen.page.message.value)


def save(screen):
    press(screen._bar, "Save")
    return said(screen)


def upload(screen, name, content):
    screen.receive([(name, content)], [])


def run(folder, gm="absent all: hold\n"):
    (folder.inbox / "gm.txt").write_text(gm, encoding="utf-8")
    return run_turn(folder, plain=True)


def test_a_letter_reopens_and_saves_without_loss_and_stays_text(folder):
    (folder.inbox / "france.txt").write_text(LETTER, encoding="utf-8")
    screen = opened(folder)
    assert screen.text.value == LETTER
    assert "<b>Yours" not in screen.lines.value
    screen._clicked("Marseille", "field")
    screen._clicked("Gulf of Lyons", "")
    assert "will ask about what is unclear" in save(screen)
    expected = LETTER.replace("Brescia\n", "Brescia\nF Marseille - Gulf of Lyons\n")
    assert (folder.inbox / "france.txt").read_text(encoding="utf-8") == expected


def test_unsaved_work_outlasts_a_change_of_power_and_is_named(folder):
    screen = opened(folder)
    screen.text.value = "A Swiss H"
    screen.power.value = ("Milan", False)
    assert screen.text.value == ""
    assert "Not saved yet: France" in screen._bar.value
    screen.power.value = ("France", False)
    assert screen.text.value == "A Swiss H"


def test_keys_that_arrive_after_a_change_of_power_go_where_they_were_typed(folder):
    screen = opened(folder)
    french = screen.text
    screen.power.value = ("Milan", False)
    french.value = "A Swiss H"
    assert (screen.text.value, screen.returns.unsaved()) == ("", ["France"])


def test_unsaved_work_outlasts_the_kernel_and_saved_work_is_not_offered_again(folder):
    opened(folder).text.value = "A Swiss H\n"
    again = opened(folder)
    assert (again.text.value, again.returns.unsaved()) == ("A Swiss H\n", ["France"])
    save(again)
    assert opened(folder).returns.unsaved() == []


def test_a_stale_tab_does_not_overwrite_a_newer_file(folder):
    one, other = opened(folder), opened(folder)
    one.text.value, other.text.value = "A Swiss H\n", "A Avignon H\n"
    save(one)
    assert "has changed in the inbox" in save(other)
    assert (folder.inbox / "france.txt").read_text(encoding="utf-8") == "A Swiss H\n"
    press(other._bar, "Reload")
    assert other.text.value == "A Swiss H\n"
    press(other._bar, "Undo")
    assert other.text.value == "A Avignon H\n"


def test_a_stale_tab_does_not_save_into_the_next_turn(folder):
    screen = opened(folder)
    screen.text.value = "A Swiss H\n"
    run(folder)
    screen.power.value = ("Milan", False)
    screen.power.value = ("France", False)
    assert "this page is for Spring 1494, but Summer 1494 is open" in save(screen)
    assert not (folder.inbox / "france.txt").exists()


def test_a_frozen_return_is_explained_until_the_gm_reopens_it(folder):
    (folder.inbox / "france.txt").write_text("A Avignon - Turin\n", encoding="utf-8")
    early = opened(folder)
    run(folder)
    early.text.value = ""
    assert "frozen" in save(early)
    screen = opened(folder)
    assert "frozen" in screen._title.value
    assert "disabled>Save" in screen._bar.value
    (folder.inbox / "gm.txt").write_text("absent all: hold\nreopen\n", encoding="utf-8")
    press(screen._bar, "Reload")
    screen.text.value = "A Avignon H\n"
    assert "Saved" in save(screen)


def test_the_second_return_follows_the_published_bids(tmp_path):
    folder = create(tmp_path / "wars", Config(settings=Settings(spring_returns=2)), 1)
    (folder.inbox / "france.txt").write_text("bid M1 desired 1d top 1d", encoding="utf-8")
    (folder.inbox / "milan.txt").write_text("bid M1 desired 1d top 2d", encoding="utf-8")
    before = opened(folder, "Milan").returns.draft.context.treasury
    run(folder)
    screen = opened(folder)
    screen.power.value = ("Milan", True)
    at = screen.returns.draft.situation
    assert (at.purse, at.ready.forces.hired) == (before - 200, {"M1": "Milan"})
    screen.tools.turn_to("Forces")
    assert screen.tools.form.TITLE != "Bid"
    screen.text.value = "A Milan H\ngive France 1d\n"
    assert [x.status for x in screen.returns.draft.readings] == ["read", "refused"]
    assert "inbox/milan-second.txt" in save(screen)


def mail():
    message = EmailMessage()
    message["Subject"] = "Orders"
    message.set_content("A Swiss H\n")
    return bytes(message)


def workbook():
    book, file = Workbook(), BytesIO()
    book.active.append(["A Swiss H"])
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("orders.txt", lambda: "A Swiss H".encode("utf-16")),
        ("orders.csv", lambda: b"A Swiss H\r\n"),
        ("orders.eml", mail),
        ("orders.xlsx", workbook),
    ],
)
def test_an_upload_is_read_as_the_inbox_would_read_it(folder, name, content):
    screen = opened(folder)
    upload(screen, name, content())
    assert [str(x.order) for x in screen.returns.draft.readings] == ["A Swiss H"]


def test_an_upload_goes_to_the_power_that_it_names_and_a_bad_one_changes_nothing(folder):
    screen = opened(folder)
    upload(screen, "Milan.txt", b"A Milan H")
    assert screen.power.value == ("Milan", False)
    for name in ("milan.pdf", "milan.xlsx"):
        upload(screen, name, b"%PDF")
        assert "iw-bad" in said(screen)
        assert "at fault" not in said(screen)
    assert screen.text.value == "A Milan H"


def test_a_return_headed_for_another_power_is_not_saved(folder):
    screen = opened(folder)
    screen.text.value = "Power: Milan\nA Milan H"
    assert "its heading names Milan" in save(screen)


def test_a_double_click_removes_one_line(folder):
    screen = opened(folder)
    screen.text.value = "A Swiss H\nA Avignon H\n"
    act = int(re.search(r'data-act="(\d+)"', screen.lines.value)[1])
    for _ in range(2):
        screen.lines._handle_custom_msg({"act": act}, [])
    assert screen.text.value == "A Avignon H\n"


def test_every_form_that_is_offered_can_be_shown(folder):
    screen = opened(folder)
    for tab in ("Units", "Forces", "Cards", "Money", "Court"):
        press(screen.tools._tabs, tab)
        for title in re.findall(r'data-act="\d+">([^<]+)<', screen.tools._menu.value):
            press(screen.tools._menu, title)
            assert said(screen) == ""
    assert len(screen.tools.fillings) > 12


def test_errors_show_on_the_page(folder, tmp_path):
    assert "in no campaign" in orders_page(tmp_path).message.value
    (folder.inbox / "gm.txt").write_text("walls Atlantis: 9", encoding="utf-8")
    assert "gm.txt, line 1" in orders_page(folder.notebooks).message.value
    page = Page("Orders")
    page.guarded(lambda: {}["<i>"])()
    assert "KeyError" in page.message.value
    assert "<i>" not in page.message.value


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("PS give Milan 1d", ["A Swiss - Turin", "A Avignon H", "give Milan 1d"]),
        ("Thanks for the receipt!", ["A Swiss - Turin", "A Avignon H"]),
        ("A Swiss H\nA Avignon - Turin", ["A Swiss H", "A Avignon - Turin"]),
    ],
)
def test_an_upload_follows_the_inboxs_rule(tmp_path, text, orders):
    screen = opened(create(tmp_path / "wars", Config(), 1), "France")
    screen.text.value = "A Swiss - Turin\nA Avignon H"
    upload(screen, "note.txt", text.encode())
    assert [str(x.order) for x in screen.returns.draft.readings if x.stands] == orders


def test_a_correction_that_comes_after_a_save_stands_whatever_its_date(tmp_path):
    folder = create(tmp_path / "wars", Config(), 1)
    (folder.inbox / "france.csv").write_text("A Swiss H", encoding="utf-8")
    screen = opened(folder, "France")
    screen.text.value = "A Swiss - Savoy"
    save(screen)
    assert [x.text.strip() for x in OpenTurn(folder).sent] == ["A Swiss - Savoy"]
    later = b"From: f@club.example\nDate: 1 Mar 2020 10:00 +0000\n\nA Swiss - Turin\n"
    (folder.inbox / "france.eml").write_bytes(later)
    assert [x.text.strip() for x in OpenTurn(folder).sent] == ["A Swiss - Turin"]
