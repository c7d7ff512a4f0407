"""The Desk and the Charts in a real browser."""

import os
import re
import subprocess
import sys
from email import message_from_bytes

from playwright.sync_api import expect

from italianwars.campaign.folder import Folder
from italianwars.widgets.desk import clerk
from italianwars.widgets.desk.state import DeskState
from tests.widgets.desk.club import TURIN, new_campaign, quiet_turn


def press(tab, words):
    tab.get_by_role("button", name=words, exact=True).click()


def test_open_starts_a_campaign_in_a_new_folder(chromium, tmp_path):
    root = tmp_path / "our war"
    private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | {name: str(tmp_path / name) for name in private}
    command = [sys.executable, "-m", "italianwars", "open", str(root), "--no-browser"]
    context = chromium.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(90_000)
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", server.stdout.readline())[0]
            tab, asked = context.new_page(), []
            tab.on("request", lambda request: asked.append(request.url))
            tab.goto(address)
            tab.get_by_placeholder("The campaign's name").fill("Tuesday <b>Wars</b>")
            france = tab.locator(".iw-person", has_text="France")
            france.get_by_placeholder("E-mail address").fill("france@example.org")
            tab.get_by_label("Genoa").uncheck()
            press(tab, "Start the campaign")
            expect(tab.locator(".iw-next")).to_contain_text("Waiting for 11 Returns")
            expect(tab.locator(".iw-masthead")).to_contain_text("Tuesday <b>Wars</b>")
            press(tab, "Papers and mail")
            with tab.expect_download() as saved:
                tab.locator(".iw-mails tr", has_text="France").get_by_text("Mail").click()
            assert "france@example.org" in message_from_bytes(saved.value.path().read_bytes())["To"]
            with tab.expect_popup() as paper:
                tab.get_by_role("link", name="Opening (web page)").click()
            expect(paper.value.locator("body")).to_contain_text("Venice")
            assert all(url.startswith(("http://127.0.0.1:", "data:", "blob:")) for url in asked)
            stranger = chromium.new_context()
            assert stranger.request.get(address.split("/voila")[0] + "/api/contents").status == 403
            stranger.close()
        finally:
            context.close()
            server.terminate()
    assert not (root / "start.ipynb").exists()


def test_a_season_from_returns_to_charts(site, visit):
    folder = new_campaign(site.root / "season")
    tab = visit(folder.root, "desk")
    tab.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text} for name, text in TURIN]
    )
    expect(tab.get_by_role("status")).to_have_text("Taken in: France and Savoy.")
    press(tab, "All hold")
    press(tab, "Run Spring 1494")
    press(tab, "France wins")
    troop = tab.locator(".iw-line", has=tab.get_by_text("SA-1.1", exact=True))
    troop.get_by_role("button", name="2", exact=True).click()
    press(tab, "Enter the battle of Turin")
    expect(tab.locator(".iw-gm")).to_contain_text("loss Turin SA-1.1: 2 hits")
    press(tab, "Saluzzo")
    tab.get_by_role("button", name="Run and seal Spring 1494").dblclick()
    expect(tab.get_by_role("status")).to_contain_text("Spring 1494 is sealed")
    assert [turn.slug for turn in folder.sealed()] == ["1494-spring"]
    beaten = folder.last_record().results.state().field_units["Saluzzo"].troops[0]
    assert beaten.men < beaten.full_men
    expect(tab.locator(".iw-mails").get_by_role("link", name="Mail")).to_have_count(13)

    tab.get_by_role("link", name="Charts").click()
    expect(tab.get_by_alt_text("Treasuries")).to_be_visible()
    press(tab, "Ledger")
    expect(tab.locator(".iw-ledger")).to_contain_text("Venice")
    tab.get_by_label("Power").select_option("Savoy")
    expect(tab.locator(".iw-ledger")).not_to_contain_text("Venice")
    press(tab, "Map")
    expect(tab.get_by_alt_text("Control, Spring 1494")).to_be_visible()
    tab.get_by_role("slider").press("ArrowLeft")
    expect(tab.get_by_alt_text("Control, Start")).to_be_visible()


def test_a_double_click_and_a_stale_tab_are_harmless(site, visit):
    folder = new_campaign(site.root / "stale")
    quiet_turn(folder)
    clerk.add_lines(DeskState(folder), ["absent all: hold"])
    tab = visit(folder.root, "desk")
    run = tab.get_by_role("button", name="Run and seal Summer 1494")
    run.wait_for()
    quiet_turn(folder)  # as from another tab
    clerk.add_lines(DeskState(folder), ["absent all: hold"])
    run.click()
    expect(tab.get_by_role("status")).to_contain_text("out of date, so nothing was done")
    assert len(Folder(folder.root).sealed()) == 2

    press(tab, "Campaign")
    press(tab, "Undo Summer 1494…")
    tab.get_by_role("button", name="Yes, undo Summer 1494").dblclick()
    expect(tab.get_by_role("status")).to_contain_text("Summer 1494 is open again")
    press(tab, "Rulings")
    tab.get_by_role("button", name="Make the ruling").dblclick()
    expect(tab.get_by_role("status")).to_contain_text("Entered: adjust France: +1d")
    press(tab, "Returns")
    tab.locator(".iw-drop").wait_for()
    assert len(folder.sealed()) == 1
    assert DeskState(folder).gm.count("adjust") == 1
