"""The four pages as one application, in a real browser."""

import psutil
from playwright.sync_api import expect

from tests.browser.test_desk import press
from tests.game_data.club_book import club_book
from tests.widgets.desk.club import new_campaign


def go(tab, name):
    tab.locator(".iw-masthead").get_by_role("link", name=name).click()
    expect(tab.locator(".iw-masthead h1")).to_have_text(name)


def kernels(tab, site):
    return tab.request.get(f"{site.url}api/kernels?token={site.token}").json()


def test_pages_and_reloads_share_one_kernel_and_keep_what_was_typed(site, visit):
    folder = new_campaign(site.root / "one")
    tab = visit(folder.root, "desk")
    (kernel,) = kernels(tab, site)
    go(tab, "Orders")
    press(tab, "Text")
    tab.locator("textarea").press_sequentially("A Swiss - Como")
    tab.get_by_label("Return of").select_option(label="Milan (nothing yet)")
    expect(tab.locator(".iw-page")).to_contain_text("Not saved yet: France")
    expect(tab.locator("textarea")).to_have_value("")
    large = {"name": "milan.txt", "mimeType": "text/plain", "buffer": b"x" * 11_000_000}
    tab.locator("input[type=file]").set_input_files(large)
    expect(tab.get_by_role("status")).to_contain_text("is over 8 MB")
    go(tab, "Charts")
    tab.go_back()
    tab.reload()
    tab.get_by_label("Return of").select_option(label="France (not saved)")
    expect(tab.locator("textarea")).to_have_value("A Swiss - Como")
    press(tab, "Save")
    expect(tab.get_by_role("status")).to_contain_text("Saved")
    go(tab, "Desk")
    expect(tab.locator(".iw-next")).to_contain_text("Waiting for 11 Returns")
    assert [each["id"] for each in kernels(tab, site)] == [kernel["id"]]


def test_a_dead_kernel_is_noticed_and_unsaved_orders_come_back(site, visit):
    folder = new_campaign(site.root / "dead")
    tab = visit(folder.root, "orders")
    press(tab, "Text")
    tab.locator("textarea").fill("A Swiss - Como")
    expect(tab.locator(".iw-line code")).to_have_text("A Swiss - Como")
    go(tab, "Desk")
    for kernel in psutil.Process(site.pid).children():
        kernel.kill()
    expect(tab.get_by_role("alert")).to_contain_text("lost touch")
    press(tab, "Reconnect")
    expect(tab.get_by_role("alert")).to_have_count(0)
    expect(tab.locator(".iw-next")).to_be_visible()
    go(tab, "Orders")
    expect(tab.locator(".iw-line code")).to_have_text("A Swiss - Como")


def test_the_desk_works_on_after_its_old_widgets_are_swept(site, visit):
    tab = visit(new_campaign(site.root / "swept").root, "desk")
    press(tab, "Tables")
    book = {"name": "club.xlsx", "mimeType": "application/zip", "buffer": club_book(men="Heads")}
    tab.locator(".iw-drop", has_text="workbooks").locator("input").set_input_files(book)
    tab.get_by_label("“Heads”").select_option("men")
    expect(tab.locator(".iw-page")).to_contain_text("4 of 4 are only prose")
    tab.wait_for_timeout(4500)  # two beats, at each of which the kernel may sweep
    press(tab, "Confirm the tags")
    expect(tab.get_by_role("status")).to_have_text("Card 1: The player gains 3d.")
    press(tab, "Rulings")
    tab.get_by_placeholder("Type a line").press_sequentially("adjust Milan: +10d\n")
    expect(tab.locator(".iw-gm")).to_contain_text("adjust Milan: +10d")


def test_each_page_still_opens_as_a_notebook_and_its_links_work(site, visit):
    folder = new_campaign(site.root / "lab")
    tab = visit(folder.root, "desk")
    tab.goto(site.address(folder.root, "orders").replace("voila/render", "lab/tree"))
    tab.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
    tab.get_by_role("menuitem", name="Run", exact=True).click()
    tab.locator("[data-command='runmenu:run-all']").click()
    expect(tab.locator(".iw-masthead h1")).to_have_text("Orders")
    go(tab, "Desk")
    expect(tab.locator(".iw-next")).to_contain_text("Waiting for 12 Returns")
