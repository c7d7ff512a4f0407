"""The quick game's clock in a real browser."""

import re

from playwright.sync_api import expect

from italianwars.campaign.config import Config
from italianwars.campaign.create import create
from italianwars.core.settings import Settings


def test_the_clock_counts_down_the_time_voted_for_and_keeps_time_between_tabs(site, visit):
    config = Config(settings=Settings(house_rules=("quick-game",)))
    tab = visit(create(site.root / "evening", config, seed=1).root, "desk")
    tab.get_by_role("button", name="Clock", exact=True).click()
    face = tab.locator(".iw-countdown")
    expect(face).to_have_text("5:00")
    tab.locator("select").first.select_option(label="10 minutes")
    expect(face).to_have_text("10:00")
    tab.get_by_role("button", name="Start", exact=True).click()
    expect(face).to_have_text(re.compile(r"9:\d\d"))
    tab.get_by_role("button", name="Campaign", exact=True).click()
    expect(face).to_have_count(0)
    tab.get_by_role("button", name="Clock", exact=True).click()
    expect(face).to_have_text(re.compile(r"[5-9]:[0-5][1-9]"))
