"""The mailbox's form, the list before sending, and bounces on the Desk."""

import pytest
from ipywidgets import Dropdown

from italianwars.campaign.config import read_config
from italianwars.widgets.desk import desk
from tests.campaign.club import BATTLE
from tests.mail.postal import FRANCE, MILAN, ORDERS, letter
from tests.mail.servers import PASSWORD
from tests.mail.test_fetching import bounce
from tests.mail.test_watching import DEADLINE, WHEN
from tests.widgets.desk.club import button, shown, walk


def press(page, *labels):
    for words in labels:
        button(page, words).click()
    return page.message.value


def field(page, hint):
    return next(x for x in walk(page.widget) if hint in getattr(x, "placeholder", ""))


def test_the_form_tests_and_saves_the_mailbox_and_keeps_no_password(club, store, monkeypatch):
    monkeypatch.delenv("ITALIANWARS_MAIL_PASSWORD")
    account = read_config(club.config).mail
    page = desk(club.change(mail=None).root)
    press(page, "Papers and mail", "Send and fetch from here…")
    providers = next(
        x for x in walk(page.widget) if isinstance(x, Dropdown) and "Gmail" in x.options
    )
    providers.label = "Gmail"
    assert field(page, "imap.").value == "imap.gmail.com:993"
    typed = {"your address": account.user, "imap.": account.imap, "smtp.": account.smtp}
    for hint, value in (typed | {"own server": "club.pem", "App password": PASSWORD}).items():
        field(page, hint).value = value
    password = field(page, "App password")
    assert "The mailbox works" in press(page, "Test")
    press(page, "Save the mailbox")
    assert read_config(club.config).mail == account
    assert (list(store.kept.values()), password.value) == ([PASSWORD], "")
    press(page, "Campaign", "Save players and settings")
    assert read_config(club.config).mail == account
    assert not club.smtp.got


def test_only_what_was_listed_is_sent(club, give_notice):
    give_notice(DEADLINE, "Bring dice")
    page = desk(club.root)
    assert WHEN in shown(page) and "Bring dice" in shown(page)
    press(page, "13 mails to send…")
    assert FRANCE in shown(page)
    club.send(milan=ORDERS)
    assert "Sent 13 mails." in press(page, "Send 13 mails")
    assert "receipt for your Return" in shown(page)
    press(page, "I have sent these by hand")
    assert "Nothing is due" in club.mail("send")
    assert len(club.smtp.to(MILAN)) == 2


def test_the_gm_is_not_told_to_send_mails_that_have_gone(club):
    page = desk(club.root)
    assert "Send the mails" in shown(page)
    press(page, "13 mails to send…", "Send 13 mails")
    assert "Send the mails" not in shown(page)


def test_a_mail_without_orders_is_shown_when_it_is_fetched(begun):
    page = desk(begun.receive(letter(MILAN, "I am away", answering=begun.opening[MILAN])).root)
    assert "Milan writes “I am away”" in press(page, "Fetch mail")


def test_a_reply_that_answers_no_question_is_shown_once_when_it_is_fetched(begun):
    begun.send(**BATTLE).do("run", "--plain", expect=3)
    late, report = "Can we play on the 24th?", "battle Turin: France wins, no losses"
    asked = begun.opening
    begun.receive(letter(MILAN, late, answering=asked[MILAN]))
    begun.receive(letter(FRANCE, report, answering=asked[FRANCE]))
    page = desk(begun.root)
    said = press(page, "Fetch mail")
    assert f"Milan writes “{late}”" in said
    assert "France writes" not in said
    assert "writes" not in press(page, "Fetch mail")


@pytest.mark.parametrize(
    "late",
    [
        "one change, the rest stands\nA Pavia - Como",
        "Oops, one change, the rest stands:\nA Pavia - Como",
        "A Pavia - Como, the rest stands",
    ],
)
def test_a_change_to_frozen_orders_is_put_to_the_gm_however_it_is_worded(begun, late):
    begun.send(**BATTLE, milan=ORDERS.replace("- Como", "H")).run(expect=3)
    page = desk(begun.receive(letter(MILAN, late)).root)
    press(page, "Fetch mail")
    assert "The Returns are frozen" in shown(page)


@pytest.mark.parametrize(("way", "copies"), [("Send these again", 2), ("Clear these warnings", 1)])
def test_a_bounce_stays_on_the_desk_until_it_is_dealt_with(begun, way, copies):
    page = desk(begun.receive(bounce(begun.opening[FRANCE], FRANCE)).root)
    press(page, "Fetch mail", "Papers and mail (1)")
    assert f"bounced from {FRANCE}: 552 Mailbox full" in shown(page)
    press(page, way)
    assert "Mailbox full" not in shown(page)
    assert 1 + len(begun.smtp.got) == copies
