"""The GM's clicks for a turn by mail, and a packet on a phone, in a real browser."""

from base64 import b64encode

from playwright.sync_api import expect

from italianwars.campaign.create import create
from tests.mail.conftest import QUIET, certificates, imap, smtp  # noqa: F401
from tests.mail.postal import FRANCE, MILAN, ORDERS, Postal, letter, text_of
from tests.mail.servers import PASSWORD

COUNTING = "window.clicks = 0; addEventListener('click', () => window.clicks++, true)"


def test_a_quiet_turn_is_three_clicks(site, visit, imap, smtp, monkeypatch):  # noqa: F811
    monkeypatch.setenv("ITALIANWARS_MAIL_PASSWORD", PASSWORD)
    club = Postal(create(site.root / "post", QUIET, 1).root).connect(imap, smtp)
    club.mail("send")
    texts = dict.fromkeys(QUIET.addresses.values(), "All hold.") | {MILAN: ORDERS}
    club.receive(*(letter(x, text, answering=smtp.to(x)[-1]) for x, text in texts.items()))
    smtp.got.clear()
    tab = visit(club.root, "desk")
    tab.evaluate(COUNTING)
    tab.get_by_role("button", name="Fetch mail").click()
    expect(tab.get_by_role("status")).to_have_text("Fetched 12 new mails.")
    tab.get_by_role("button", name="Run and seal Spring 1494").click()
    expect(tab.locator(".iw-due tr")).to_have_count(13)
    assert not smtp.got
    tab.get_by_role("button", name="Send 13 mails").click()
    expect(tab.get_by_role("status")).to_have_text("Sent 13 mails.")
    assert tab.evaluate("clicks") == 3
    assert smtp.subjects(FRANCE) == [
        "The Descent: France, Return for Summer 1494",
        "The Descent: Turn Results, Spring 1494",
    ]

    packet = smtp.to(MILAN)[0]
    body = text_of(packet, "html")
    for picture in (x for x in packet.walk() if x.get_content_maintype() == "image"):
        inline = f"data:image/jpeg;base64,{b64encode(picture.get_content()).decode()}"
        body = body.replace(f"cid:{picture['Content-ID'][1:-1]}", inline)
    phone = tab.context.new_page()
    phone.set_viewport_size({"width": 390, "height": 844})
    phone.set_content(body)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    close_up, whole = phone.evaluate("[...document.images].map((x) => x.naturalWidth)")
    assert close_up > 1.5 * 390
    assert whole > 2 * 390
